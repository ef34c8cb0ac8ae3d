/* Delays channels by a whole number of frames, so that nothing is dulled. A new delay is reached by
 * a crossfade, so that nothing is bent in pitch. */
#pragma once

#include <stdbool.h>

#include "dsp/effects/lines.h"

struct echo {
    struct lines lines;
    uint32_t rate;
    uint32_t delay, next, wanted; /* it fades from `delay` to `next`, and only then to `wanted` */
    uint32_t faded, fade_grains;
    uint32_t quiet; /* frames since anything that could be heard was written */
};

size_t echo_size(uint32_t channels, float longest_seconds, uint32_t rate);

/* Returns the end of the memory that it took. */
void *echo_start(struct echo *echo, void *memory, uint32_t channels, float longest_seconds,
                 uint32_t rate);

/* The delay is never less than a grain. */
void echo_aim(struct echo *echo, float seconds, bool at_once);

/* Each grain is read, and then written. */
void echo_read(struct echo *echo, float grains[][SUBBLOCK]);
void echo_write(struct echo *echo, float grains[][SUBBLOCK]);

bool echo_rings(const struct echo *echo);
