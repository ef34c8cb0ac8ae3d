/* Smooths the settings of effects. An effect works on a subblock of SUBBLOCK frames at a time and
 * advances its settings once a subblock, so it sounds the same at any block size. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/units.h"
#include "dsp/simd/kernels.h"
#include "dsp/tail_floor.h"

/* A value that changes linearly across one subblock. */
struct linear_ramp {
    float from, slope;
};

static inline struct linear_ramp ramp_between(float from, float to)
{
    return (struct linear_ramp){from, (to - from) / SUBBLOCK};
}

static inline float ramp_value(struct linear_ramp linear_ramp, int frame)
{
    return linear_ramp.from + linear_ramp.slope * (float)frame;
}

/* A smoother follows its target through two poles, so neither its value nor its slope jumps. */
struct smoother {
    float target, first_pole, now;
    float coefficient;
};

/* Each pole has this time constant, which is quick but too slow to click. */
#define SMOOTHING_SECONDS 0.005f

static inline struct smoother smoother_create(float seconds, uint32_t rate)
{
    return (struct smoother){.coefficient = -expm1f(-SUBBLOCK / (seconds * (float)rate))};
}

static inline void smoother_set(struct smoother *smoother, float target, bool at_once)
{
    smoother->target = target;
    if (at_once)
        smoother->first_pole = smoother->now = target;
}

static inline bool smoother_is_moving(const struct smoother *smoother)
{
    return smoother->now != smoother->target || smoother->first_pole != smoother->target;
}

/* Advances by a subblock. The value snaps to the target before rounding could stall it. */
static inline struct linear_ramp smoother_step(struct smoother *smoother)
{
    float from = smoother->now;
    if (!smoother_is_moving(smoother))
        return (struct linear_ramp){from, 0};
    float first_pole = lerpf(smoother->first_pole, smoother->target, smoother->coefficient);
    float now = lerpf(from, first_pole, smoother->coefficient);
    bool stalls = first_pole == smoother->first_pole && now == from;
    bool arrives =
        stalls || fabsf(first_pole - smoother->target) + fabsf(now - smoother->target) < 1e-6f;
    smoother->first_pole = arrives ? smoother->target : first_pole;
    smoother->now = arrives ? smoother->target : now;
    return ramp_between(from, smoother->now);
}
