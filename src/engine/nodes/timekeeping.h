/* Runs timebases at the speed of the sound, so that jumps, transitions and beats stay exact under
 * any pitch. Call the functions that follow a pitch as playhead_ramp() is called. Each of them
 * returns whether the speed is still ramping. */
#pragma once

#include "engine/nodes/node.h"

/* A play's timebase */

/* The time is `time` at the frame `at`. The pitch at `root` is the event's pitch. */
void play_start_timebase(struct play *play, const struct node *root, double at, double time);

/* Follows the event's pitch over that many blocks, or at once with 0. */
bool play_follow_pitch(struct play *play, uint32_t blocks);

/* Returns the timebase's speed as a pitch, less the event's. That is 0 unless it has just changed.
 */
float play_pitch_lag(const struct play *play);

/* A node's timebase */

/* The time is 0 at the frame `at`. */
void node_start_timebase(struct node *node, double at);

/* These skip a node that has no timebase. The second is for when only modulators have moved. */
bool node_follow_pitch(struct node *node, const struct properties *of_copy, float doppler,
                       uint32_t blocks);
bool node_follow_modulation(struct node *node, uint32_t blocks);

/* Returns when a child must start, to be as far on as if it had started at that time of the node's.
 */
double node_start_for_time(struct node *node, double time);

/* A clip that is in step with a grid of beats must not be moved by Doppler. */
bool node_is_held_to_grid(const struct node *node);
