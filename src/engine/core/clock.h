/* The engine's one clock, which counts output frames. */
#pragma once

#include <math.h>
#include <stdint.h>

#include "base/macros.h"

/* This is the quickest that a sound can come or go without a click. */
#define QUICK_FADE_SECONDS 0.010

/* A value that jumps is ramped over at most this long. */
#define JUMP_RAMP_SECONDS 0.025
/* A value that is renewed in every block is ramped over at least this long. */
#define GLIDE_RAMP_SECONDS 0.005

struct engine_clock {
    uint32_t rate, block;
    uint32_t jump_blocks, glide_blocks; /* These are the two ramps' lengths. */
    int64_t block_start;
    int64_t now; /* The commands and timers of this frame of the block are being run. */
};

static inline struct engine_clock engine_clock_create(uint32_t rate, uint32_t block)
{
    double blocks_a_second = (double)rate / block;
    uint32_t glide_blocks = (uint32_t)ceil(GLIDE_RAMP_SECONDS * blocks_a_second);
    uint32_t jump_blocks = (uint32_t)(JUMP_RAMP_SECONDS * blocks_a_second);
    return (struct engine_clock){rate, block, MAX(jump_blocks, glide_blocks), glide_blocks, 0, 0};
}

/* Rounds to the nearest frame. */
static inline double clock_frames(const struct engine_clock *clock, double seconds)
{
    return floor(seconds * clock->rate + 0.5);
}

static inline int64_t clock_block_end(const struct engine_clock *clock)
{
    return clock->block_start + clock->block;
}
