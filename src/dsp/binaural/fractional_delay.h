/* Delays a signal by any number of frames, whole or not, with a short interpolating filter. */
#pragma once

#include "dsp/simd/kernels.h"

/* The filter looks ahead, so every delay is FRACTIONAL_LAG frames longer than was asked for. */
enum { FRACTIONAL_TAPS = 8, FRACTIONAL_LAG = FRACTIONAL_TAPS / 2 - 1, FRACTIONAL_STEPS = 32 };

struct fractional_delay {
    float taps[FRACTIONAL_STEPS + 1][FRACTIONAL_TAPS]; /* The oldest sample's tap comes first. */
};

/* This is not for the audio thread. */
void fractional_delay_init(struct fractional_delay *delay);

/* Reads from in[1 - FRACTIONAL_TAPS - floor(frames)] on. `frames` is not negative, and `count` is a
 * multiple of SUBBLOCK. */
void fractional_delay_run(const struct fractional_delay *delay, const struct kernels *kernels,
                          const float *in, float frames, float *out, uint32_t count);
