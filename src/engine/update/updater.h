/* Keeps every play's voices up to date with all that they depend on, doing as little as it can.
 *
 * A play is refreshed at the start of a block if it has been invalidated, or if the change log
 * shows a change that it depends on. Real plays check the log in every block, and virtual ones take
 * turns. Nodes that start or stop within a block are dealt with on their own frame. */
#pragma once

#include "engine/nodes/node.h"
#include "engine/update/tracer.h"

struct updater {
    struct nodes *nodes;
    struct plays *plays;
    struct world *world;

    uint64_t polled_stamp;  /* Plays have been told to look for every change up to this stamp. */
    uint64_t watched_stamp; /* Watching nodes have seen every change up to this stamp. */
    uint64_t labels_stamp;  /* The global labels were last noted at this stamp. */
    int64_t prefetch_outdated_until; /* A play whose look ahead is due by this frame looks now. */
    uint32_t next_turn;              /* This is an index in the pool of plays. */
    /* This many turns have yet to be taken. In the first few, even a far play must look. */
    uint32_t turns_owed, far_turns_owed;
    struct tracer tracer;
};

static inline struct updater updater_create(struct nodes *nodes)
{
    return (struct updater){.nodes = nodes, .plays = nodes->plays, .world = nodes->plays->world};
}

/* refresh.c runs once in each block, after the commands of its first frame. */
void updater_refresh_plays(struct updater *updater);

/* frame.c runs on any frame. */

/* Steps all nodes that are ready, and gives the clips that they open their params and voices. */
void updater_run_nodes(struct updater *updater);

/* Tells watching nodes of changed parameters and labels, and runs what follows from that. */
void updater_run_watchers(struct updater *updater);

/* Gives the clips that have opened on this frame the values that hold after its last message. */
void updater_end_frame(struct updater *updater);

/* held_plays.c runs at the start of each block, and lets the plays whose audio has come go on. */
void updater_release_held_plays(struct updater *updater);

/* streams.c keeps the pages of clips coming. */

/* After a block's commands, this asks for the pages that will be needed soon, or might be. */
void updater_want_pages(struct updater *updater);

/* Before the block is mixed, this makes a clip virtual if its pages are late, and real again once
 * they have come. */
void updater_check_pages(struct updater *updater);
