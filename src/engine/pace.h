/* Own time: how far into its sound a play or a node is. It counts the engine's frames, at a speed.
 * A play's runs by the event's pitch, and the tempo grid by it. A timeline or a live switch keeps
 * another, which runs as a plain clip within it would: by every pitch above that, and by Doppler.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "engine/mixer/playhead.h"

struct node;
struct play;
struct voicing;

struct pace {
    struct playhead playhead;
    double skew;
    float semitones;
};

struct node_pace {
    struct pace pace;
    float unmodulated_semitones, doppler;
};

/* Between the play's clock and an own time, at the present speed. */
double pace_time_at(const struct pace *pace, double frame);
double pace_frame_of(const struct pace *pace, double time);
double pace_speed(const struct pace *pace);

/* A play's */

/* The time is `time` at the frame `at`. `root` is the node whose pitch is the event's. */
void pace_start(struct play *play, const struct node *root, double at, double time);

/* Follows the event's pitch over so many blocks, or at once with none. Call it as playhead_turn()
 * is called. Returns whether it is still turning. */
bool pace_turn(struct play *play, uint32_t blocks);

/* Its speed as a pitch, less the event's pitch: 0 unless that has just changed. */
float pace_semitones_behind(const struct play *play);

/* A node's */

/* Its time is 0 at the frame `at`. */
void node_pace_start(struct node *node, double at);

/* As clip_refresh() and clip_ride(), for any other node; they pass over one that keeps no time.
 * Each returns whether it is still turning. */
bool node_pace_refresh(struct node *node, const struct voicing *of_copy, float doppler,
                       uint32_t blocks);
bool node_pace_ride(struct node *node, uint32_t blocks);

/* When a child must start, to be as far on as if it had started at that time of the node's. */
double node_pace_start_for(struct node *node, double time);
