/* Keeps each play's clips up to date with all that they depend on, doing as little as it can.
 *
 * A play is refreshed at the start of a block if it has been roused, by a command or because one
 * of its values is moving, or if something that it listens to has changed. Plays that are heard
 * look for such changes in every block; virtual ones take turns. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/heap.h"
#include "base/list.h"

struct engine;
struct play;

struct refresh {
    struct list attentive, resting; /* every play is in one of the two */
    struct list roused, watching;
    struct list in_doubt;  /* their importance and distance date from before they were roused */
    struct list unsettled; /* their nodes have changed on this frame */
    struct list fresh;     /* they have a clip that opens on this frame */
    struct heap appointments;
    uint32_t play_count, turns_owed, turn_blocks;
    uint64_t round;
    uint64_t seen, watched; /* the engine's stamps */
    bool watchers_due;

    /* How many blocks a change is smoothed over: one that jumps, and one that is renewed in every
     * block anyway. */
    uint32_t jump_blocks, flow_blocks;
};

void refresh_init(struct engine *engine);
void refresh_add(struct play *play);
void refresh_remove(struct play *play);

/* A client has changed something of the play's. */
void refresh_rouse(struct play *play);
/* Its importance changes by itself from that frame of its own clock, so look soon afterwards. */
void refresh_after(struct play *play, double frame);
/* Its nodes have changed, and refresh_settle() must look at them before time moves on. */
void refresh_unsettle(struct play *play);
/* Counts the nodes in it that want their watch() called. */
void refresh_watch(struct play *play, int change);

/* Brings global parameters, modulators and buses up to the present frame. */
void refresh_world(struct engine *engine);

void refresh_block(struct engine *engine);
void refresh_watchers(struct engine *engine);
void refresh_settle(struct engine *engine);
/* Gives the clips that open on this frame the values that hold after its last message. */
void refresh_end_frame(struct engine *engine);

/* For the ranking, when it has changed its mind about a play. */
void refresh_voices(struct play *play);
