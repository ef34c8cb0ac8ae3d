/* The table of node kinds, and the questions that it answers about any node. */
#pragma once

#include "load/nodes/node_reader.h"

extern const struct node_reader *const node_readers[NODE_KIND_COUNT];

/* Returns the key that names the node's kind in a project file. */
const char *node_kind_name(const struct node_def *node);

/* Any thread may call this on a loaded model. */
struct child_description node_describe_child(const struct model *model, const struct node_def *node,
                                             uint32_t index);

/* Gives the node its id, if its kind remembers a choice. The node must have its children. */
void node_identify(struct loader *loader, struct symbol *owner, struct node_def *node);
