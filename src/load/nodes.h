/* Reads trees of nodes. What is particular to a kind is left to its reader in kinds.h. */
#pragma once

#include "load/loader.h"

/* A node with every default. */
struct node_def *node_def_create(struct loader *loader, enum node_kind kind);

/* Gives a random node or a sequence its id, once it has its children. Leaves other kinds alone. */
void node_identify(struct loader *loader, struct declaration *owner, struct node_def *node);

/* Gives the node these children (of struct node_def *). */
void node_adopt(struct loader *loader, struct node_def *node, const struct array *children);

/* Reads a file name or a map, which may have the keys that a child of `parent` has. */
struct node_def *node_read_child(struct loader *loader, const struct value *value,
                                 enum node_kind parent);

/* Gives the node the children in a list of nodes and globs. Returns the item that each came from.
 */
const struct value *const *node_read_list(struct loader *loader, struct node_def *node,
                                          const struct value *list);

/* Reads an event's root, and into `event` the keys that their table can fill. NULL if it has no
 * sound, which is a mistake unless it `may_be_silent`. */
struct node_def *node_read_root(struct loader *loader, const struct value *value,
                                struct event_def *event, bool may_be_silent);

/* Works out what had to wait for the clips, and for the sounds and events that the declaration
 * refers to. Those must be finished, and none faulty. */
void nodes_finish(struct loader *loader, struct declaration *declaration);
