/* What each kind of node does. A kind is one file with one of these structs. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "engine/pace.h"
#include "model/node.h"

struct node;
struct voicing;

/* All but `begin` may be NULL. */
struct node_type {
    /* Starts a pass. It lasts while any child is busy, or else only if this returns true. */
    bool (*begin)(struct node *node, double at);
    /* No child is busy any more. Returns whether the pass goes on all the same. */
    bool (*advance)(struct node *node, double at);
    /* The time that it gave to node_wake() has come. */
    void (*wake)(struct node *node, double at);
    /* The play's parameters or labels may have changed. See refresh_watch(). */
    void (*watch)(struct node *node);
    /* Adds to the voicing of its child of that index. */
    void (*weigh)(const struct node *node, uint32_t index, struct voicing *voicing);
    /* The play has come to a line of its grid. Only while it watches. */
    void (*line)(struct node *node, double at);
    /* Asks for the pages of streams that it may need without notice. Only while it watches. */
    void (*anticipate)(const struct node *node);
    /* Undoes `begin`, before the next pass or before the node is freed. */
    void (*end)(struct node *node);
};

extern const struct node_type clip_type, random_type, sequence_type, layers_type, switch_type,
    blend_type, timeline_type;
extern const struct node_type *const node_types[NODE_KIND_COUNT];

/* The engine adds three kinds of its own. The top of a play holds the event's actions and its
 * sound, once or once for each position. An action is a node, so it waits, pauses and is cancelled
 * as any does. A gate stands above each node that has `while`, and starts and stops it. */
extern const struct node_type top_type, action_type, gate_type;

struct gate_state {
    const struct node_def *def;
    bool open;
};

struct sequence_state {
    uint32_t place; /* in this pass; if it steps, its turn on the emitter */
    uint32_t index; /* of the child that plays, or has just played */
    uint64_t seed;  /* of its order, if that is random */
};

struct switch_state {
    uint32_t current;     /* a child's index, or NO_ID */
    struct node_pace own; /* if it is live */
};

bool layers_begin(struct node *node, double at);

/* How many children a sequence plays in one pass, and which at that place of it. */
uint32_t sequence_length(const struct node_def *def);
uint32_t sequence_child_at(const struct node_def *def, uint32_t place, uint64_t seed);

/* Starts the play's sound again that far in, with the choices that it has made. */
void top_seek(struct node *top, double seconds);
