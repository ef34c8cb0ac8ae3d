/* A value that moves in a straight line between two frames. Reading it changes nothing. */
#pragma once

#include <math.h>
#include <stdbool.h>

#include "base/units.h"

struct glide {
    float from, to;
    double start, end;
};

static inline struct glide glide_resting(float value)
{
    return (struct glide){value, value, -INFINITY, -INFINITY};
}

static inline bool glide_is_moving(const struct glide *glide, double frame)
{
    return frame < glide->end;
}

static inline float glide_at(const struct glide *glide, double frame)
{
    if (frame >= glide->end)
        return glide->to;
    if (frame <= glide->start)
        return glide->from;
    return lerpf(glide->from, glide->to, (frame - glide->start) / (glide->end - glide->start));
}

/* Starts from the value that the glide has at `now`. It jumps if `frames` is not positive. */
static inline void glide_to(struct glide *glide, float value, double now, double frames)
{
    *glide = (struct glide){glide_at(glide, now), value, now, now + fmax(frames, 0)};
}

/* Returns the next frame at which the slope changes, or infinity. */
static inline double glide_next_corner(const struct glide *glide, double frame)
{
    return frame < glide->start ? glide->start : frame < glide->end ? glide->end : INFINITY;
}
