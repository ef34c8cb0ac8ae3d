/* A trail is the route from one of a play's positions to one listener, kept from block to block.
 * It is pulled tight whenever the play looks. Whether another route is now better is asked in
 * turns, so many in a block, since a new search puts them all in doubt at once. */
#pragma once

#include "acoustics/route_cache.h"
#include "base/list.h"
#include "base/pool.h"
#include "engine/rooms/dimming.h"

struct engine;
struct play;

/* What reaches a listener from one position. */
struct reception {
    struct vec3 direction, departure; /* as in struct bearing */
    float distance;
    float loss; /* dB, to all but distance */
    float lowpass;
    float gain; /* what is left after both */
    bool unheard;
};

struct trail {
    struct list of_play, in_turn;
    struct play *play;
    uint8_t position, listener;
    bool is_heard, doubted; /* which turns it takes, and whether it has asked for one */
    uint32_t generation;    /* of the rooms that its route belongs to */
    uint32_t version;       /* of the search that it was chosen from */
    struct vec3 chosen_at;  /* where its source then was */
    uint64_t slams;         /* the doorways' `slammed` at that time */
    int64_t leapt_at;
    int64_t shocked_at; /* by that, or by a slam on a route that it has left or taken */

    /* reception.c */
    bool switched; /* to other portals, since it last looked */
    bool begun;
    struct reception from, at;
    int64_t start, end;
    struct dimming dimming;

    struct route route;
};

struct turns {
    struct list settled, doubted;
};

struct trails {
    struct pool pool;
    struct turns turns[2]; /* of plays that are virtual, and of those that are heard */
    struct trail spare;    /* with no memory, for when the pool is empty */
    uint64_t chosen;       /* routes that were not in the cache */
};

void trails_init(struct engine *engine);

/* The play's trail, made if need be, and brought up to date. */
struct trail *trail_of(struct play *play, uint32_t position, uint32_t listener, struct vec3 source);
/* Harmless if there is none. */
void trail_drop(struct play *play, uint32_t position, uint32_t listener);
void trails_drop_all(struct play *play);

void trails_doubt_all(struct engine *engine);
void trails_review(struct engine *engine);

/* reception.c. With a change of route blended, and the cutoff on its way to its rung. */
const struct reception *reception_of(struct trail *trail);
