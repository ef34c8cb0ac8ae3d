/* A play's own time: how far into its sound it is. It counts the engine's frames, at the speed of
 * the event's pitch, and both timelines and the tempo grid run by it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "engine/mixer/playhead.h"

struct node;
struct play;

struct pace {
    struct playhead playhead;
    double skew;
    float semitones;
};

/* The time is `time` at the frame `at`. `root` is the node whose pitch is the event's. */
void pace_start(struct play *play, const struct node *root, double at, double time);

/* Follows the event's pitch over so many blocks, or at once with none. Call it as playhead_turn()
 * is called. Returns whether it is still turning. */
bool pace_turn(struct play *play, uint32_t blocks);

/* Its speed as a pitch, less the event's pitch: 0 unless that has just changed. */
float pace_semitones_behind(const struct play *play);

/* Between the play's clock and its own time, at the present speed. */
double pace_time_at(const struct play *play, double frame);
double pace_frame_of(const struct play *play, double time);
double pace_speed(const struct play *play);
