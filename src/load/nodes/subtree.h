/* Measures a node together with all that is below it. */
#pragma once

#include "load/nodes/node_reader.h"

/* The node must be finished. Results are cached, so once the sounds and events that it refers to
 * have been measured, the recursion goes no deeper than one definition's own nesting. */
struct subtree_facts subtree_of(const struct node_def *node);

/* Returns the lowest that the node's own pitch and its curves can come to. */
float node_lowest_pitch(const struct node_def *node);
