/* A gain that moves to its target in a straight line over whole blocks. */
#pragma once

#include <stdint.h>

struct ramp {
    float gain; /* at the start of this block */
    float target;
    uint32_t blocks;
};

/* With no blocks it is there at once. A ramp that is under way is never hurried otherwise. */
static inline void ramp_aim(struct ramp *ramp, float target, uint32_t blocks)
{
    if (blocks == 0)
        *ramp = (struct ramp){target, target, 0};
    else if (target != ramp->target)
        *ramp = (struct ramp){ramp->gain, target, blocks > ramp->blocks ? blocks : ramp->blocks};
}

static inline void ramp_finish(struct ramp *ramp)
{
    ramp_aim(ramp, ramp->target, 0);
}

/* At the end of this block. */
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
