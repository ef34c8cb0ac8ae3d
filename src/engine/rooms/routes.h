/* Keeps the route from each of a source's positions to each listener, from block to block.
 *
 * A route is shortened whenever its source is placed. Whether another route has become better is
 * checked for only a few routes in each block, since a new search puts all of them in doubt. */
#pragma once

#include "engine/rooms/cutoff_glide.h"
#include "engine/rooms/rooms.h"

/* What reaches a listener from one position. */
struct arrival {
    struct vec3 direction, departure; /* These are as in struct bearing. */
    float distance;
    float loss; /* This is the dB lost to everything but distance. */
    float lowpass;
    float gain; /* This is what is left after the distance and the loss. */
    /* A send to a room has this gain after the distance, and the loss leaves `route_gain` of that.
     * It is 0 if the map has no reverb. */
    float send_gain, route_gain;
    bool is_unheard;
};

/* See arrival.h. */
struct arrival_blend {
    bool has_begun;
    struct arrival from, current;
    int64_t start, end;
    struct cutoff_glide cutoff;
};

struct source_route {
    struct list of_source, in_queue;
    struct source *source;
    uint32_t key;
    uint8_t listener;
    bool is_real, is_in_doubt; /* These two say which queue it is in. */

    /* These record how things stood when the route was selected. */
    uint32_t map_generation, search_serial;
    struct vec3 selected_at;
    uint64_t portals_slammed;

    int64_t teleported_at;
    int64_t
        disturbed_at;  /* There was a teleport then, or a slam on a route it has left or taken. */
    bool has_switched; /* It has taken other portals since its arrival was last worked out. */
    struct arrival_blend blend;
    struct route route;
};

struct route_queue {
    struct list checked, in_doubt;
};

struct routes {
    struct rooms *rooms;
    struct pool pool;
    struct route_queue queues[2]; /* The first is for virtual sources, and the second for real. */
    uint32_t searches_seen;
    struct source_route spare; /* This stands in if the pool is empty, and keeps no state. */
};

void routes_init(struct routes *routes, struct arena *arena, struct rooms *rooms,
                 uint32_t source_capacity);

/* Returns the route from one of the source's points. It is made if need be, and brought up to date.
 * A new source takes the best route at once. */
struct source_route *route_of(struct routes *routes, struct source *source, bool is_new,
                              struct source_point point, uint32_t listener);

/* It is harmless to drop a route that does not exist. */
void route_drop(struct routes *routes, struct source *source, uint32_t key, uint32_t listener);
void routes_drop_point(struct routes *routes, struct source *source, uint32_t key);
void routes_drop_all(struct routes *routes, struct source *source);

/* Checks some of the routes that are in doubt. Call it once in each block. */
void routes_review(struct routes *routes);
