/* A running node: one start of one node of the project. This file has what all kinds share (delay,
 * conditions and passes), and nodes/ has what each kind does.
 *
 * Times are frames on the play's clock. A node's `at` is when it belongs, which need not be now:
 * it is a little ahead after a resampled clip, so that the two join exactly, and in the past after
 * a seek, so that the node catches up. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/heap.h"
#include "base/list.h"
#include "base/pool.h"
#include "engine/glide.h"
#include "engine/nodes/clip.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/timeline.h"
#include "model/node.h"

struct engine;
struct play;

struct drawn {
    float volume, pitch;
    double delay;
};

struct node {
    const struct node_def *def;
    const struct node_type *type;
    struct play *play;
    struct node *parent, *first_child, *next_sibling, *previous_sibling;
    uint32_t index; /* among its parent's children in the project; of a copy, its position */
    uint32_t depth; /* in the project's tree: 0 for the event's root */
    uint32_t busy_children;

    bool begun;
    bool idle;         /* it is over, but a `while` within it could start again */
    bool stopping;     /* it is on its way out */
    bool closing;      /* it starts nothing new, and waits for the releases below it */
    bool handing_over; /* it is fading under another */
    bool last_pass;    /* it has had a key-off */
    uint32_t pass;
    double started_at, began_at; /* its first pass, and this one */
    double busy_until;           /* the latest that anything in this pass has ended */
    double released_at;
    struct drawn drawn;
    struct glide fade;
    enum fade_shape fade_shape;
    uint32_t key_offs_spent; /* by the loops that came before it in its branch */
    const struct node *twin; /* while it starts after a seek: the one whose choices it repeats */

    double wake_at;     /* what its timer stands for */
    int64_t wake_frame; /* when that runs */
    int64_t cut_frame;
    struct heap_entry timer;
    struct list ready;

    union {
        struct clip_state clip;
        struct gate_state gate;
        struct sequence_state sequence;
        struct switch_state switch_;
        struct timeline_state timeline;
    };
};

struct nodes {
    struct pool pool;
    struct heap timers; /* by the engine's frame */
    /* To be stepped on this frame. Those that a step makes ready go first, so that all that follows
     * from one node or action is done before the next. */
    struct list ready, just_ready;
    uint32_t clips_begun;
};

#define NEVER INT64_MAX

/* Neither may add or remove nodes other than by starting and stopping them. */
#define CHILD_EACH(each, parent) \
    for (struct node * (each) = (parent)->first_child; (each); (each) = (each)->next_sibling)
#define NODE_EACH(each, root) \
    for (struct node * (each) = (root); (each); (each) = node_after(each, root))

static inline struct node *node_after(const struct node *node, const struct node *root)
{
    if (node->first_child)
        return node->first_child;
    while (node != root && !node->next_sibling)
        node = node->parent;
    return node == root ? NULL : node->next_sibling;
}

static inline bool node_is_sounding_clip(const struct node *node)
{
    return node->type == &clip_type && node->begun;
}

static inline bool node_is_running_timeline(const struct node *node)
{
    return node->type == &timeline_type && node->begun && !node->closing;
}

/* It, or one above it. */
static inline bool node_is_stopping(const struct node *node)
{
    while (node && !node->stopping)
        node = node->parent;
    return node != NULL;
}

void nodes_init(struct engine *engine);

/* Steps all nodes that are ready. Starting and stopping only queue a node, so this is the one place
 * where the tree changes under anyone's feet. */
void nodes_run(struct engine *engine);
/* Runs the earliest timer, and all that follows from it. */
void nodes_run_timer(struct engine *engine);

/* Each makes a node and draws its values; NULL if there is no room. The second is for the engine's
 * own kinds, and takes NULL for a `def` that changes nothing. */
struct node *node_create(struct node *parent, const struct node_def *def, uint32_t index);
struct node *node_create_as(const struct node_type *type, struct play *play, struct node *parent,
                            const struct node_def *def, uint32_t index);
/* Gives it the definition that has taken its own one's place. */
void node_redefine(struct node *node, const struct node_def *def);

/* It begins at `at` and its own delay. */
void node_launch(struct node *node, double at);
/* Both, for the parent's child of that index. */
struct node *node_spawn(struct node *parent, uint32_t index, double at);

/* Has its kind's wake() called for the time `at`, as much as `lead` frames beforehand. */
#define NEAREST_FRAME (-0.5) /* as a lead */
void node_wake(struct node *node, double at, double lead);
/* Its pass is over: it goes round again, or hands back to its parent. */
void node_finish(struct node *node, double at);
/* Whether another pass would follow one that ended then. */
bool node_goes_round(const struct node *node, double at);
/* An idle node is busy again, and so are those above it. */
void node_resume(struct node *node);

/* Frees it and all below it at once, telling no parent. */
void node_destroy(struct node *node);

/* Puts its timer right, after its play has been paused or resumed. */
void node_schedule(struct node *node);
