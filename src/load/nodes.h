/* Reads trees of nodes. A new kind is a field table in model/fields.c and a reader here. */
#pragma once

#include "load/loader.h"

/* A node with every default. */
struct node_def *node_def_create(struct loader *loader, enum node_kind kind);

/* Gives the node these children (of struct node_def *). */
void node_adopt(struct loader *loader, struct node_def *node, const struct array *children);

/* Fills a node from node_def_create() with a file name or a map. `event` is the event whose root it
 * is, which takes its own keys from the same map, or NULL. */
void node_read(struct loader *loader, const struct value *value, struct node_def *node,
               struct event_def *event);
