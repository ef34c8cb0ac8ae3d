/* The level below which a tail counts as having died away. */
#pragma once

#include <math.h>
#include <stdbool.h>

#include "dsp/simd/kernels.h"

/* The floor is -110 dBFS, which leaves room for a wet level above 0 dB. */
#define TAIL_FLOOR 3e-6f

static inline bool subblock_is_audible(const float *samples)
{
    int heard = 0;
    for (int i = 0; i < SUBBLOCK; i++)
        heard |= fabsf(samples[i]) > TAIL_FLOOR;
    return heard;
}
