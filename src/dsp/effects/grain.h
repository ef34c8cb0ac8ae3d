/* Effects work a grain of SUBBLOCK frames at a time and move their settings on once a grain, so
 * they sound the same at any size of block. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/units.h"
#include "dsp/kernels.h"

#define TAIL_FLOOR 3e-6f /* -110 dBFS, which leaves room for a wet level above 0 dB */

static inline bool grain_is_heard(const float *samples)
{
    int heard = 0;
    for (int i = 0; i < SUBBLOCK; i++)
        heard |= fabsf(samples[i]) > TAIL_FLOOR;
    return heard;
}

/* A value that runs straight across one grain. */
struct stroke {
    float from, slope;
};

static inline struct stroke stroke_between(float from, float to)
{
    return (struct stroke){from, (to - from) / SUBBLOCK};
}

static inline float stroke_at(struct stroke stroke, int frame)
{
    return stroke.from + stroke.slope * (float)frame;
}

/* Follows a goal through two poles, so that neither it nor its slope ever jumps. */
struct glide {
    float goal, midway, now;
    float pace;
};

#define GLIDE_SECONDS 0.005f /* for each pole: quick, but too slow to click */

static inline struct glide glide_over(float seconds, uint32_t rate)
{
    return (struct glide){.pace = -expm1f(-SUBBLOCK / (seconds * (float)rate))};
}

static inline void glide_aim(struct glide *glide, float goal, bool at_once)
{
    glide->goal = goal;
    if (at_once)
        glide->midway = glide->now = goal;
}

static inline bool glide_moves(const struct glide *glide)
{
    return glide->now != glide->goal || glide->midway != glide->goal;
}

/* Moves on by a grain. It arrives exactly, before rounding could stall it. */
static inline struct stroke glide_step(struct glide *glide)
{
    float from = glide->now;
    if (!glide_moves(glide))
        return (struct stroke){from, 0};
    float midway = lerpf(glide->midway, glide->goal, glide->pace);
    float now = lerpf(from, midway, glide->pace);
    bool stalls = midway == glide->midway && now == from;
    bool arrives = stalls || fabsf(midway - glide->goal) + fabsf(now - glide->goal) < 1e-6f;
    glide->midway = arrives ? glide->goal : midway;
    glide->now = arrives ? glide->goal : now;
    return stroke_between(from, glide->now);
}
