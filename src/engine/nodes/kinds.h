/* What each kind of node does. A kind is one file with one of these structs. */
#pragma once

#include <stdbool.h>

#include "model/node.h"

struct node;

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
    /* It has begun, and is about to be freed. */
    void (*end)(struct node *node);
};

extern const struct node_type clip_type, layers_type, random_type, switch_type;
extern const struct node_type *const node_types[NODE_KIND_COUNT];

/* The engine adds two kinds of its own. The top of a play holds the event's sound, once or once
 * for each position. A gate stands above each node that has `while`, and starts and stops it. */
extern const struct node_type top_type, gate_type;

struct gate_state {
    const struct node_def *def;
    bool open;
};

/* Starts the play's sound again that far in, with the choices that it has made. */
void top_seek(struct node *top, double seconds);
