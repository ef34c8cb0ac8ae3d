/* Parameters, labels and time as one node reads them. A node above it may set a parameter for it.
 */
#pragma once

#include "engine/nodes/walk.h"

float node_parameter(const struct node *node, uint32_t id);

/* The variable is a selector or a labeled parameter. */
uint32_t node_label(const struct node *node, uint32_t id);

bool node_conditions_hold(const struct node *node, const struct conditions *conditions);

/* Returns the seconds at the play's cursor if it has one, or else on its timebase. */
double play_time(const struct play *play);

/* These two do the same for a walk. */
uint32_t walk_label(const struct node_walk *walk, uint32_t id);
bool walk_conditions_hold(const struct node_walk *walk, const struct conditions *conditions);
