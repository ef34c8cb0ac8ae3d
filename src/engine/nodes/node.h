/* A running node is one start of one node of the project. This file makes, schedules and frees
 * them. playback/passes.c runs them, and kinds/ says what each kind does.
 *
 * Times are frames on the play's clock. A node's `at` is the time at which it belongs, which need
 * not be now. After a resampled clip it is a little ahead, so that the two join exactly. After a
 * seek it is in the past, so that the node catches up. For a node that is joined to the bars before
 * it, `at` is the frame of its bar 1, and may lie as far ahead as its pickup is long. */
#pragma once

#include "engine/nodes/node_type.h"
#include "engine/nodes/player.h"
#include "engine/nodes/tree.h"

#define NEVER INT64_MAX

/* A joined part begins this many frames early, while the clips before it are all still running. The
 * margin is for rounding, and for LEAVE_LEAD, which must lie between the two. */
enum { JOIN_LEAD = MAX_SPLICE_LEAD + 6 };

/* The values that a node drew from its ranges when it was made. */
struct drawn_values {
    float values[PROPERTY_COUNT];
    struct duration delay;
};

/* How a transition leaves a case. */
struct leaving {
    enum { NOT_LEAVING, MAY_LEAVE, WILL_LEAVE, HAS_LEFT } state;
    bool is_at_end, rings_out;
    float fade; /* This is in frames. */
    double at;
};

/* What a node needs if its event `has_score`. These times are on the play's timebase, so that they
 * move with its pitch.
 *
 * A parent goes on to its next child or pass when it has no busy child. A child stops being busy by
 * ending, by going idle, or by becoming a tail, which still runs. A node that would end but has
 * tails below it is over: it then becomes a tail too if something follows it, and else stays busy
 * until they end. Stopping, closing and replacing act on a node whether or not it is a tail. */
struct node_music {
    bool is_joined;      /* Its present pass has its bar 1 on the end of the bars before it. */
    bool joins_children; /* So has the next child that it starts. */
    bool is_tail;        /* Its parent has moved on, and it only rings out. */
    bool is_over;        /* It has nothing more to start, and waits for the tails below it. */
    bool is_muted;       /* It would begin where a transition is to leave. */
    bool timer_follows_pitch;
    bool has_passed_conditions;
    /* If it is skipped, the part after it needs this many frames for its pickup. */
    float decision_lead;
    uint32_t tails;    /* So many of its children are tails. */
    float tempo_speed; /* Its envelope's times in beats are divided by this. */
    /* If it is entered midway, it is heard from that time on. Until then its parent keeps the
     * point. */
    const struct entry_point *entry;
    double entered_at;
    double timer_at;
    double pass_at, previous_pass_sounded_at;
    struct leaving leaving;
};

struct node {
    const struct node_def *def;
    const struct node_def *gated; /* A gate starts this definition. Other nodes have NULL. */
    const struct node_type *type;
    struct play *play;
    struct node *parent, *first_child, *next_sibling, *previous_sibling;
    /* This is its index among its parent's children in the project. Under the top, it is the index
     * of an action, or of the position that a copy of the sound is for. */
    uint32_t index;
    uint32_t depth; /* This is its depth in the project's tree, where the event's root has 0. */
    uint32_t busy_children;

    bool has_begun;
    bool is_idle;      /* It is over, but a `while` within it could start again. */
    bool is_stopping;  /* It is fading out or releasing. */
    bool is_closing;   /* It starts nothing new, and waits for the releases below it. */
    bool is_replaced;  /* It is fading out under its successor. */
    bool is_last_pass; /* A key-off has ended its loop. */

    uint32_t pass;
    uint32_t key_offs_spent; /* The loops before it in its branch have used this many. */
    double started_at, pass_began_at;
    double busy_until; /* This is the latest that anything in this pass has ended. */
    double released_at;
    struct drawn_values drawn;
    struct node_music music;
    struct source_point place; /* The key is 0 unless the node has a place of its own. */
    struct glide fade;
    enum fade_shape fade_shape;
    /* After a seek, the node repeats the choices of this one, which it replaces. The pointer is
     * cleared once `begin` has returned, so a kind must copy what it needs for later choices. */
    const struct node *original;

    double wake_at;     /* The timer stands for this exact time. */
    int64_t wake_frame; /* The timer runs on this frame. */
    int64_t cut_frame;  /* A stopping node is freed on this frame. */
    struct heap_entry timer;
    struct list ready;

    union {
        struct player player;
        unsigned char state[sizeof(struct player)]; /* See node_state(). */
    };
};

/* A kind keeps its own struct here. It is zeroed when the node is made, but not between passes. */
static inline void *node_state(const struct node *node)
{
    return (void *)node->state;
}
#define ASSERT_NODE_STATE_FITS(type) \
    _Static_assert(sizeof(type) <= sizeof(struct player), #type " fits in a node")

static inline struct nodes *nodes_of(const struct node *node)
{
    return tree_of(node->play)->nodes;
}

/* Walking. The body of a loop may start and stop nodes, since that only schedules them. */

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

/* A sounding node has a player that is running, whether or not that has a real voice. */
static inline bool node_is_sounding(const struct node *node)
{
    return node->has_begun && node->type->has_player;
}

static inline bool node_is_running(const struct node *node)
{
    return node->has_begun && !node->is_closing;
}

/* A node's parent waits for it while it is busy. */
static inline bool node_is_busy(const struct node *node)
{
    return !node->is_idle && !node->music.is_tail;
}

/* A gate stands for the node below it. */
static inline const struct node_def *node_written_def(const struct node *node)
{
    return node->gated ? node->gated : node->def;
}

/* Returns the frame at which the present pass began or will begin, or else had its bar 1. */
static inline double node_pass_start(const struct node *node)
{
    return node->has_begun ? play_frame_of(node->play, node->music.pass_at) : node->wake_at;
}

static inline bool node_is_within_tail(const struct node *node)
{
    while (node && !node->music.is_tail)
        node = node->parent;
    return node != NULL;
}

static inline bool node_is_muted(const struct node *node)
{
    while (node && !node->music.is_muted)
        node = node->parent;
    return node != NULL;
}

static inline bool node_or_ancestor_is_stopping(const struct node *node)
{
    while (node && !node->is_stopping)
        node = node->parent;
    return node != NULL;
}

/* Returns the part of its play that the node sounds with. The node must not be the top. */
static inline struct play_part node_part(const struct node *node)
{
    struct play_part part = {0};
    for (; node->parent; node = node->parent) {
        part.copy = node->index;
        part.point = !part.point && node->place.key != 0 ? &node->place : part.point;
    }
    return part;
}

/* Making. Each of these returns NULL if there is no room. */

/* Makes a node, or a gate for it, and draws its values. */
struct node *node_create(struct node *parent, const struct node_def *def, uint32_t index);

/* Makes one of the engine's own kinds. A `def` of NULL stands for one that changes nothing. */
struct node *node_create_as(const struct node_type *type, struct play *play, struct node *parent,
                            const struct node_def *def, uint32_t index);

/* Has the node and all below it sound from a position of their own, for as long as it lasts. */
void node_set_place(struct node *node, struct vec3 position, uint32_t zone);

/* Has the node begin at `at`, after its own delay. */
void node_launch(struct node *node, double at);

/* Does the same for a node with no delay, whose start moves with the play's pitch until it comes.
 */
void node_launch_in_tempo(struct node *node, double at);

/* Makes and launches the parent's child of that index. Several starts of one child may overlap. */
struct node *node_start_child(struct node *parent, uint32_t index, double at);

struct duration draw_duration(struct random *random, struct duration_range range);

/* Returns false for a node that was made with no `def`. */
bool node_has_own_def(const struct node *node);

/* Gives the node a new definition. Each drawn value moves with the middle of its range. */
void node_redefine(struct node *node, const struct node_def *def);

/* Frees the node and all below it at once, without telling its parent. */
void node_destroy(struct node *node);

/* Frees the children that are over but for a `while` within them. */
void node_destroy_idle_children(struct node *node);

/* Scheduling */

/* Has `wake` called for the time `at`, up to `lead` frames beforehand. A node has one timer, so
 * this replaces any earlier request. */
#define NEAREST_FRAME (-0.5) /* This lead rounds the time to the nearest frame. */
void node_wake(struct node *node, double at, double lead);

/* Does the same for a time that moves with the play's pitch, early enough for a splice and for a
 * pickup. node_follow_tempo() moves such a timer, and leaves any other alone. */
void node_wake_in_tempo(struct node *node, double at);
void node_follow_tempo(struct node *node);

/* Sets the node's timer again, after its cut frame or its play's clock has changed. */
void node_schedule(struct node *node);

/* Makes an idle node busy again, and all above it. */
void node_make_busy(struct node *node);

/* Returns whether another pass would follow one that ended at that time. */
bool node_has_another_pass(const struct node *node, double at);
