/* Extends a play with its tree of running nodes, and holds what all trees share. */
#pragma once

#include "engine/nodes/beats.h"
#include "engine/nodes/bookmarks.h"
#include "engine/nodes/emissions.h"
#include "engine/nodes/key_off.h"
#include "engine/nodes/quantize.h"
#include "engine/nodes/splices.h"
#include "engine/nodes/timebase.h"
#include "engine/plays/play.h"

struct play_tree {
    struct play play;
    struct nodes *nodes;
    struct timebase timebase; /* This runs by the event's pitch. */
    struct node *cursor;      /* This running node keeps the play's time, or it is NULL. */
    struct grid grid;         /* This is the top's. */
    struct list grids;        /* These may lead, and the oldest is first. */
    struct beats beats;
    struct quantizing quantizing;
    struct list bookmarks;
    double cut_at;    /* A span of a timeline last cut its clip short on this frame, or it is 0. */
    double foresight; /* Some pickup needs to know the lines of this many frames ahead. */
    struct key_offs key_offs;
    struct recent_loudness recent;

    uint32_t copies; /* The top node holds this many copies of the sound. */
    /* The play's nodes have taken this many steps in the block that starts at that frame. */
    float steps;
    uint32_t catch_up_steps;
    int64_t steps_block;
    float earlier_steps; /* A catch-up that is still going on took these in the blocks before. */
    int64_t next_prefetch;
    struct list among_prefetching, among_held, among_unplanned;
    uint64_t sound_hash; /* A reload notes here how the play sounded before. */
};

struct nodes {
    struct plays *plays;
    const struct node_types *types;
    struct random random;

    struct pool pool;
    struct heap timers; /* The keys are frames on the engine's clock. */
    /* These nodes are stepped on this frame. Those that a step has just made ready go first, so
     * that all that follows from one node or action is done before the next. */
    struct list ready, just_ready;

    struct list with_tempo;     /* These are plays, oldest first. */
    struct list unplanned;      /* These plays wait for music/planner.c. */
    struct list with_lines_due; /* These plays have come to a line of a grid. */
    struct list prefetching;    /* These are all plays, by when each next looks ahead. */
    struct list held;           /* These plays stand still until a clip that has opened is read. */
    struct list streaming;      /* These players' pages may come and go. */
    struct list fading;         /* These are players whose voices need a gain line. */
    struct list with_cues;      /* These are players whose files have cue points. */
    uint32_t players_begun;
    struct pool bookmarks;
    struct splices splices;
    struct ended_plays ended;
};

/* The plays must have been given the size of a struct play_tree. */
void nodes_init(struct nodes *nodes, struct arena *arena, struct plays *plays,
                const struct node_types *types, uint64_t seed);

/* Makes a play with no nodes yet. */
struct play *tree_create(struct nodes *nodes, uint32_t key, const struct event_def *event,
                         struct emitter *emitter);

/* Frees the play and its nodes. */
void tree_free(struct play *play);

static inline struct play_tree *tree_of(const struct play *play)
{
    return (struct play_tree *)play;
}

/* These two convert between the play's clock and its timebase, at the current speed. */
static inline double play_time_at(const struct play *play, double frame)
{
    return timebase_time_at(&tree_of(play)->timebase, frame);
}

static inline double play_frame_of(const struct play *play, double time)
{
    return timebase_frame_of(&tree_of(play)->timebase, time);
}

/* Call it whenever a beat, a join or a transition of the play may have moved. */
static inline void play_invalidate_plan(const struct play *play)
{
    if (play->event->has_tempo || play->event->has_score)
        list_append_once(&tree_of(play)->nodes->unplanned, &tree_of(play)->among_unplanned);
}

/* Returns the frame whose pass is the last of a loop that a key-off has ended. That is now, unless
 * a seek is catching up with a loop that had already ended. */
static inline double last_pass_frame(const struct play *play)
{
    double taken = play_frame_of(play, tree_of(play)->key_offs.taken_at);
    return fmin(play_now(play), floor(taken + 0.5));
}
