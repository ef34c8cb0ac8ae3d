/* A gain that moves to its target in a straight line over whole blocks. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A gain that moves in a straight line over one block. */
struct block_gain {
    float from, to;
};

static inline struct block_gain block_gain_times(struct block_gain a, struct block_gain b)
{
    return (struct block_gain){a.from * b.from, a.to * b.to};
}

static inline bool block_gain_is_silent(struct block_gain gain)
{
    return gain.from == 0 && gain.to == 0;
}

struct ramp {
    float gain; /* This is the gain at the start of the current block. */
    float target;
    uint32_t blocks;
};

/* Jumps to the target if `blocks` is 0. Otherwise a ramp under way is never shortened. */
static inline void ramp_to(struct ramp *ramp, float target, uint32_t blocks)
{
    if (blocks == 0)
        *ramp = (struct ramp){target, target, 0};
    else if (target != ramp->target)
        *ramp = (struct ramp){ramp->gain, target, blocks > ramp->blocks ? blocks : ramp->blocks};
}

static inline void ramp_finish(struct ramp *ramp)
{
    ramp_to(ramp, ramp->target, 0);
}

/* Returns the gain at the end of the current block. */
static inline float ramp_next(const struct ramp *ramp)
{
    return ramp->blocks > 1 ? ramp->gain + (ramp->target - ramp->gain) / (float)ramp->blocks
                            : ramp->target;
}

static inline void ramp_advance(struct ramp *ramp)
{
    ramp->gain = ramp_next(ramp);
    ramp->blocks -= ramp->blocks > 0;
}

/* Returns the gain over the current block, and moves on to the next. */
static inline struct block_gain ramp_take_block(struct ramp *ramp)
{
    float from = ramp->gain;
    ramp_advance(ramp);
    return (struct block_gain){from, ramp->gain};
}
