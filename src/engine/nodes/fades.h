/* Fades a node in, and stops it in various ways. None of these prolongs a stop that is under way.
 * They only schedule the node's end, so they are safe while the tree is being walked. */
#pragma once

#include "engine/nodes/node.h"

/* Fades the node in from silence. The node must not have been heard yet. */
void node_fade_in(struct node *node, enum fade_shape shape, double at, double frames);

/* Runs the releases of its envelopes, or else fades as quickly as sounds clean. */
void node_stop(struct node *node);

/* Acts as node_stop() if the node or one below it has a release. Otherwise the node is freed at
 * `at`, so that its parent need not wait for a fade. */
void node_stop_promptly(struct node *node, double at);

/* Fades the node out in a straight line. The containers within it go on starting children. */
void node_fade_out(struct node *node, double frames);

/* node_crossfade_out() makes way for a successor, by a splice or a crossfade that begins at `at`.
 * node_crossfade_back() undoes that in mid-fade. */
void node_crossfade_out(struct node *node, enum fade_shape shape, double at, double frames);
void node_crossfade_back(struct node *node, enum fade_shape shape, double at, double frames);

/* A muted node runs on unheard. It must not be stopping. It comes back over `frames`. */
void node_mute(struct node *node);
void node_unmute(struct node *node, double at, double frames);

/* The node is gone on this frame, and its voices fade out by themselves. */
void node_cut(struct node *node);

/* The node will not begin before `at`, and then midway. So it fades in, and so does whatever
 * follows it in the containers that are silent meanwhile. */
void node_fade_in_after_gap(struct node *node, double at);
