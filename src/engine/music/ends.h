/* Foresees when a running node's music will end: at its last bar if it has `bars`, or else with its
 * sound. Each function returns a frame of the play's clock, as speeds and conditions now stand, or
 * infinity if that cannot be told yet. */
#pragma once

#include "engine/nodes/node.h"

/* Returns the end of the node's last pass. */
double node_foresee_end(const struct node *node);

/* Returns the first end of a pass from that frame on. If the node does not loop, or what it plays
 * never ends, that is the end of a pass of what it plays. */
double node_foresee_exit(const struct node *node, double from);

/* These two stand in for a kind that has no `foresee_end` or `foresee_exit`. */
double foresee_end_of_children(const struct node *node);
double foresee_exit_of_children(const struct node *node, double from);

/* Returns the first of these markers on any timeline within the node, from that frame on. */
double node_foresee_marker(struct node *node, struct label_list markers, double from);
