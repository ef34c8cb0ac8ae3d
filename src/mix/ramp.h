/* A gain that moves to its target in a straight line over whole blocks. */
#pragma once

#include <stdint.h>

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
