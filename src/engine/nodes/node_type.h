/* What the engine needs to know about a kind of node. Each kind is one file in engine/kinds/ with
 * one of these structs, and no other code asks which kind a node is.
 *
 * Only `begin` is required. A kind that starts its children and waits for them needs nothing else:
 * delays, conditions, loops, envelopes, fades and stopping are handled for every kind alike. */
#pragma once

#include "model/node.h"

struct choice;
struct grid;
struct length_context;
struct node;
struct node_timebase;
struct prefetch;
struct properties;

/* Says which of its children one pass of a node is sure to play. key_off.c counts the endless loops
 * that lie ahead by this. */
enum child_order {
    CHILDREN_UNCERTAIN, /* It depends on parameters, labels or time. */
    CHILDREN_TOGETHER,
    CHILDREN_IN_TURN,
    CHILDREN_ONE_OF,
};

/* A part of a cursor's way on which it makes no jump. Positions are in frames. */
struct stretch {
    double from, to;  /* The end is infinite if the cursor runs on past everything. */
    double origin_at; /* The cursor would be at 0 on this frame of the play's clock. */
    double speed;
    uint32_t jumps; /* So many lie between now and this stretch. */
};

static inline double stretch_frame_of(const struct stretch *stretch, double position)
{
    return stretch->origin_at + position / stretch->speed;
}

/* A kind with a cursor keeps the time of its whole play, and the nearest grid above follows it. */
struct cursor_type {
    double (*position)(const struct node *node); /* This is in frames. */
    bool (*is_sustained)(const struct node *node);
    /* `is_synchronous` says whether the child is held in step with the cursor. `child_start`
     * returns the frame at which the child must start to be so. */
    bool (*is_synchronous)(const struct node *node, uint32_t index);
    double (*child_start)(struct node *node, uint32_t index);
    /* Whether the cursor will stop the child, even if the child is endless. */
    bool (*will_stop_child)(const struct node *node, uint32_t index);
    /* The node takes the play's key-offs, and the loops below it get none. */
    void (*key_off)(struct node *node);
    /* These foresee its way. `next_stretch` returns false if none follows, or none can be told. */
    struct stretch (*first_stretch)(const struct node *node);
    bool (*next_stretch)(const struct node *node, struct stretch *stretch);
    double (*foresee_marker)(const struct node *node, struct label_list markers, double from);
    /* Does the same for a new start of the node, on the frame `start`. */
    double (*foresee_marker_afresh)(const struct node *node, double start,
                                    struct label_list markers, double from);
};

struct node_type {
    /* Running. Every `at` is a frame on the play's clock: see node.h. */

    /* Starts a pass. The pass lasts while any child is busy, and with no busy child only if this
     * returns true. A kind that has more to start later must also say so from `advance`. */
    bool (*begin)(struct node *node, double at);
    /* The last busy child has ended. Returns whether the pass goes on all the same. */
    bool (*advance)(struct node *node, double at);
    /* The time that was given to node_wake() has come. A kind that sets a timer must have this. If
     * the pass is now over and no child is busy, it calls node_end_pass() in playback/passes.h. A
     * node that `is_closing` is not woken, unless it is the top. */
    void (*wake)(struct node *node, double at);
    /* Undoes `begin`, before the next pass or before the node is freed. */
    void (*end)(struct node *node);
    /* A key-off has made this pass the last of an endless loop. */
    void (*end_loop)(struct node *node);

    /* Changes the volume or pitch of one child. */
    void (*add_child_properties)(const struct node *node, uint32_t index,
                                 struct properties *properties);

    /* Watching. These are called only between play_count_watcher(play, 1) and its undoing. */

    /* The play's parameters or labels may have changed. */
    void (*watch)(struct node *node);
    /* The play has come to a beat or a bar. */
    void (*on_beat)(struct node *node, double at);

    /* Keeping time. */

    /* Returns the timebase of a node that keeps time at the speed of the clips below it, or NULL.
     */
    struct node_timebase *(*timebase)(struct node *node);
    /* That timebase has changed its speed. */
    void (*retime)(struct node *node);
    /* Moves the node to that time. Only the top and a kind with a `cursor` need this. */
    void (*seek)(struct node *node, double seconds);
    const struct cursor_type *cursor;

    /* Music. engine/music/ says how these are used. */

    /* Returns the grid that the node lays over all below it. */
    struct grid *(*grid)(const struct node *node);
    /* Returns the child that a start would play first, as labels now stand, or NULL if that is
     * drawn. A kind that starts its children together needs none. */
    const struct node_def *(*first_part)(const struct node_def *def, const struct node *reader);
    /* Notes what else the node chose, beside the index of the child that plays. For a clip that is
     * NULL. To resume, `begin` takes the same from node_resumed_choice(). */
    void (*note_choice)(const struct node *node, const struct node *child, struct choice *choice);
    /* Whether the end of the child that is playing is not, for now, the node's own end. */
    bool (*holds_child)(const struct node *node);
    /* Returns the frames that are to pass after that child's end. */
    double (*rest_after_child)(const struct node *node);
    /* Returns the frames of a pickup for which the node is looking for a line. */
    double (*pickup_ahead)(const struct node *node);
    /* Each of these sets the node's timer, by how things now stand. */
    void (*plan_join)(struct node *node);
    void (*plan_transition)(struct node *node);
    /* The first returns the end of the present pass. The second is as node_foresee_exit(). */
    double (*foresee_end)(const struct node *node);
    double (*foresee_exit)(const struct node *node, double from);
    /* Returns how much later than the node its running child began, on the play's timebase. */
    double (*child_lag)(const struct node *node);
    /* Returns how far into its pass the node will be at that frame, at its own pitch. */
    double (*seconds_in_pass)(const struct node *node, double at);
    /* The node's case is left at its end, so it must not loop from there on. Whatever cannot play
     * out fades over `fade` frames. */
    void (*ring_out)(struct node *node, double at, double fade);

    /* Looking ahead. */

    /* Whether the running node could go on for ever, apart from `loop`. */
    bool (*is_endless)(const struct node *node);
    /* Returns the nth of the children that this pass has yet to start in turn, or NULL. */
    const struct node_def *(*upcoming_child)(const struct node *node, uint32_t n);
    /* Without this, the order is CHILDREN_UNCERTAIN. */
    enum child_order (*child_order)(const struct node_def *def);
    /* Calls prefetch_node() on whatever the running node will start soon, or might at any time. */
    void (*prefetch_ahead)(const struct node *node);
    /* These two are described in length.h and prefetch.h. Without them, all children start
     * together. */
    double (*pass_seconds)(const struct node_def *def, struct length_context context);
    void (*prefetch_from)(const struct node_def *def, double seconds, struct prefetch *prefetch);

    /* Returns how the node sets a parameter for everything below it, or NULL. */
    const struct override *(*find_override)(const struct node_def *def, uint32_t parameter);

    /* Reloading. The first two run on a worker, for definitions with equally many children. */

    /* Returns whether a running node can take the new definition. Without this it always can, so
     * its `def` may change between any two calls. */
    bool (*has_same_shape)(const struct node_def *old, const struct node_def *new);
    /* If this is false, or the tempo has changed, `redefine_times` is called on the running node.
     */
    bool (*has_same_times)(const struct node_def *old, const struct node_def *new);
    void (*redefine_times)(struct node *node);

    bool passes_bars; /* The node has the pickup and the end of the child that it plays. */
    bool has_player;  /* The node plays a clip by player.h, which also makes its passes. */
    bool is_action;   /* The node is one of the event's actions, and no part of its sound. */
};

/* The engine adds two kinds of its own. The top of a play holds the event's actions and its sound.
 * A gate stands above each node that has `while`, and starts and stops that node. */
struct node_types {
    const struct node_type *of_kind[NODE_KIND_COUNT];
    const struct node_type *top, *gate;
};
