#include "model/curve.h"

#include "base/units.h"

float curve_at(const struct curve *curve, float x)
{
    const struct curve_point *points = curve->points;
    uint32_t passed = 0;
    for (uint32_t end = curve->count; passed < end;) {
        uint32_t middle = (passed + end) / 2;
        if (points[middle].x <= x)
            passed = middle + 1;
        else
            end = middle;
    }

    float y = points[passed ? passed - 1 : 0].y;
    if (passed > 0 && passed < curve->count) {
        struct curve_point from = points[passed - 1], to = points[passed];
        y = lerpf(from.y, to.y, (x - from.x) / (to.x - from.x));
    }
    if (!curve->in_octaves)
        return y;
    /* A point at either limit turns the filter off, and rounding must not undo that. */
    float hz = exp2f(y);
    return hz > LOWPASS_OFF - 0.1f     ? fmaxf(hz, LOWPASS_OFF)
           : hz < HIGHPASS_OFF + 1e-4f ? fminf(hz, HIGHPASS_OFF)
                                       : hz;
}
