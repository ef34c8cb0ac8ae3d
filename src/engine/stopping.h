/* The ways in which a node is stopped. None prolongs a stop that is under way, and each only
 * schedules the node's cut, so they are safe while the tree is being walked. */
#pragma once

#include "model/node.h"

struct node;

/* Runs the releases of its envelopes, or fades as quickly as sounds clean. */
void node_stop(struct node *node);

/* Straight in amplitude, while its containers run on. */
void node_fade_out(struct node *node, double frames);

/* It makes way for another, by a splice or a crossfade that begins at `at`. */
void node_hand_over(struct node *node, enum fade_shape shape, double at, double frames);
/* Undoes that in mid-fade. */
void node_take_back(struct node *node, enum fade_shape shape, double at, double frames);

/* As node_stop(), but unless it has a release it is gone at `at`, and holds up no parent. */
void node_stop_promptly(struct node *node, double at);

/* It is gone on this frame, and its voices fade by themselves. */
void node_cut(struct node *node);
