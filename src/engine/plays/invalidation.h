/* A play's voices are worked out again only when there is a reason to. Whatever changes something
 * of one play calls play_invalidate(), which queues the play, and update/ refreshes it later.
 *
 * Changes to the world are not announced to each play. They go in the change log, and
 * update/dependencies.c lists which of them a play depends on. */
#pragma once

#include <math.h>

#include "base/heap.h"
#include "base/list.h"

struct emitter;
struct play;

enum stale_reason {
    /* A speed is still ramping, or the play's rank may have changed. Reapplying its modulators is
     * enough, unless it has another reason too. */
    STALE_MODULATION,
    /* A position has jumped, so the play must be placed again, with long ramps. */
    STALE_PLACEMENT,
    /* Something is moving smoothly, so the play needs a full refresh with short ramps. */
    STALE_VALUES,
    /* A value has jumped, so the play needs a full refresh with long ramps. */
    STALE_JUMP,
    /* Nodes have started or stopped. Unlike the others, this is dealt with on the same frame. */
    STALE_NODES,
};

/* Each link below belongs to the queue of the same name. */
struct play_refresh {
    struct list stale, unranked, nodes_changed, watching;
    struct heap_entry timer;
    bool has_jumped;
    bool
        has_steady_values; /* Since the last full refresh, only places and modulators have moved. */
    uint32_t watchers;     /* This many nodes watch the play's parameters and labels. */

    /* The rest is update/'s own. */
    struct list every_block;
    double *turn; /* This is the play's entry in `turns`. */
    bool is_polled_every_block;
    bool has_steady_placement; /* Nothing about its placement is being smoothed. */
    bool is_outranked;    /* It is virtual for want of voices, or because a client holds it so. */
    bool has_steady_rank; /* Only its clips' levels can change its rank. */
    uint64_t seen;        /* The play has taken in every change up to this stamp. */
    uint64_t round;       /* It was last refreshed in this round. */
    double far_until;     /* It ignores the listeners until they have moved this far. */
    int64_t jumped_at, ramps_until;
    struct list opening;
};

#define NO_TURN ((double)NAN)

struct refresh_queues {
    struct list stale;         /* These plays are refreshed at the start of the next block. */
    struct list unranked;      /* These have jumped since their importance was worked out. */
    struct list nodes_changed; /* These are dealt with before time moves on. */
    struct list watching;      /* These have nodes that watch. */
    struct heap timers;        /* These become stale at a later frame. */
    bool watchers_are_due;

    /* Plays that are real or watching check the change log in every block. The rest take turns. */
    struct list every_block;
    /* For each index in the pool of plays, this is how far the listeners must have moved to concern
     * that play, or NO_TURN. So the turns of far plays cost no visit. */
    double *turns;
    struct list opening; /* These have a clip that opens on this frame. */
    uint64_t round;      /* Rounds count blocks from 1. */
    uint64_t epoch;      /* The epoch goes up whenever plays leave `stale` or `unranked`. */
};

void refresh_queues_init(struct refresh_queues *queues, struct arena *arena, uint32_t capacity);
void refresh_queues_add(struct play *play);
void refresh_queues_remove(struct play *play);

/* Returns NULL if no play is unranked. */
struct play *refresh_queues_take_unranked(struct refresh_queues *queues);
void refresh_queues_end_round(struct refresh_queues *queues);

void play_invalidate(struct play *play, enum stale_reason reason);

/* Invalidates all of an emitter's plays, for STALE_PLACEMENT or STALE_JUMP. */
void emitter_invalidate_plays(struct refresh_queues *queues, struct emitter *emitter,
                              enum stale_reason reason);

/* Brings the play's entry in `turns` up to date. */
void play_note_turn(struct play *play);

/* A node that wants its `watch` called adds 1 here when it begins, and -1 when it ends. */
void play_count_watcher(struct play *play, int change);
