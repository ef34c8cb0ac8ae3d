/* The table of node kinds, and the questions that it answers about any node. */
#pragma once

#include "load/nodes/node_reader.h"

extern const struct node_reader *const node_readers[NODE_KIND_COUNT];

/* Returns the traits of a node that has been read. */
const struct node_reader *node_reader_of(const struct node_def *node);

/* Sets `kind` from the first key of the map that names one, and returns how many do. */
int node_find_kind(struct loader *loader, const struct value *map, enum node_kind *kind);

/* Lists those keys, for a message. */
const char *node_list_kinds(struct loader *loader);

/* Returns the key that names the node's kind in a project file. */
const char *node_kind_name(const struct node_def *node);

/* Any thread may call this on a loaded model. */
struct child_description node_describe_child(const struct model *model, const struct node_def *node,
                                             uint32_t index);

/* Gives the node its id, if its kind remembers a choice. The node must have its children. */
void node_identify(struct loader *loader, struct symbol *owner, struct node_def *node);
