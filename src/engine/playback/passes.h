/* Runs nodes. This is what all kinds share: conditions, passes, and telling the parent of an end.
 */
#pragma once

#include "engine/nodes/node.h"

/* Steps every node that is ready. Starting and stopping only schedule a node, so every node begins
 * and ends within this call. Whenever none is ready, it plans the plays that need it. */
void nodes_step_ready(struct nodes *nodes);

/* A kind calls this from its `wake` when its pass is over. The node and even its play may be gone
 * afterwards. */
void node_end_pass(struct node *node, double at);

/* A kind calls this from its `wake` when what follows its last bar must begin. That bar ends at
 * `at`. The node goes on, as a tail. */
void node_hand_over(struct node *node, double at);
