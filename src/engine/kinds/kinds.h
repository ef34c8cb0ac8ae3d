/* The kinds of node. NODE_KINDS in model/node.h lists those of the project, and each has a file in
 * this folder that defines its `name_node`. nodes/node_type.h says what a kind may provide. */
#pragma once

#include "engine/nodes/node.h"

#define DECLARE_NODE_TYPE(NAME, name) extern const struct node_type name##_node;
NODE_KINDS(DECLARE_NODE_TYPE)
#undef DECLARE_NODE_TYPE

/* The loader makes these of a node that has a tempo. */
extern const struct node_type segment_node, segment_loop_node;

/* The engine adds these kinds itself. */
extern const struct node_type top_node, action_node, gate_node;

extern const struct node_types node_types;

/* These two are for any kind that starts all of its children at once. */
bool start_all_children(struct node *node, double at);
enum child_order children_together(const struct node_def *def);
