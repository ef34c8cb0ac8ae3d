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

/* If the event's pitch is on its way somewhere, this gives the speed of a clip that is on its way
 * to `step` with it. Otherwise it returns false. */
bool play_share_ramp(const struct play *play, int64_t step, struct playhead *speed);

/* A node's timebase */

/* The time is 0 at the frame `at`. */
void node_start_timebase(struct node *node, double at);

/* These are the stages of a refresh, as in update/sound.h. They skip a node that has no timebase,
 * and the last two return whether its speed is ramping. */
void node_take_pitch(struct node *node, const struct properties *of_copy);
bool node_follow_doppler(struct node *node, float doppler, uint32_t blocks);
bool node_follow_modulation(struct node *node, uint32_t blocks);

/* Returns when a child must start, to be as far on as if it had started at that time of the node's.
 */
double node_start_for_time(struct node *node, double time);

/* A clip that is in step with a grid of beats must not be moved by Doppler. */
bool node_is_held_to_grid(const struct node *node);

/* Times in tempo */

/* These return the speed of the node's own pitch with all above it, and that of the nearest tempo.
 * Neither takes in Doppler. */
double node_speed(const struct node *node);
double node_tempo_speed(const struct node *node);

/* A time in seconds is rounded to whole frames. One in beats is not, or it would drift. */
double node_frames(const struct node *node, struct duration duration);

/* These return the most frames that may sound before bar 1, of a child that the node has yet to
 * start or of the node itself. */
double node_pickup_of_child(const struct node *node, const struct node_def *def);
double node_pickup(const struct node *node);
