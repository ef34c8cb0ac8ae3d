#include "model/curve.h"

#include "base/units.h"

struct curve_bend curve_bend_create(struct curve_point from, struct curve_point to,
                                    float start_slope, float end_slope)
{
    double width = (double)to.x - from.x, rise = (double)to.y - from.y;
    double start = isnan(start_slope) ? 0 : start_slope * width - rise;
    double end = isnan(end_slope) ? 0 : end_slope * width - rise;
    struct curve_bend bend = {(float)start, (float)end, from.x, from.x};

    /* Over t from 0 to 1, the derivative is a t^2 + b t + c. This form of its roots stays accurate
     * as `a` nears 0. */
    double a = 3 * (start + end), b = -4 * start - 2 * end, c = rise + start;
    double discriminant = b * b - 4 * a * c;
    if (discriminant <= 0)
        return bend;
    double q = -(b + copysign(sqrt(discriminant), b)) / 2;
    const double roots[] = {c / q, a != 0 ? q / a : 0};
    for (int i = 0; i < 2; i++) {
        if (roots[i] > 0 && roots[i] < 1)
            *(2 * a * roots[i] + b < 0 ? &bend.peak : &bend.trough) =
                (float)(from.x + roots[i] * width);
    }
    return bend;
}

/* Returns y on the segment that starts at the point `index`. The segment must have some width. */
static float segment_at(const struct curve *curve, uint32_t index, float x)
{
    struct curve_point from = curve->points[index], to = curve->points[index + 1];
    float t = (x - from.x) / (to.x - from.x), y = lerpf(from.y, to.y, t);
    if (!curve->bends)
        return y;
    const struct curve_bend *bend = &curve->bends->segments[index];
    y += t * (1 - t) * ((1 - t) * bend->start - t * bend->end);
    return clampf(y, curve->bends->min, curve->bends->max);
}

static float value_of(const struct curve *curve, float y)
{
    if (!curve->in_octaves)
        return y;
    /* A point at either limit turns the filter off, and rounding must not undo that. */
    float hz = exp2f(y);
    return hz > LOWPASS_OFF - 0.1f     ? fmaxf(hz, LOWPASS_OFF)
           : hz < HIGHPASS_OFF + 1e-4f ? fminf(hz, HIGHPASS_OFF)
                                       : hz;
}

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
    bool is_inside = passed > 0 && passed < curve->count;
    return value_of(curve, is_inside ? segment_at(curve, passed - 1, x)
                                     : points[passed ? passed - 1 : 0].y);
}

float curve_lowest(const struct curve *curve)
{
    float lowest = curve->points[0].y;
    for (uint32_t i = 0; i + 1 < curve->count; i++) {
        lowest = fminf(lowest, curve->points[i + 1].y);
        if (curve->bends && curve->bends->segments[i].trough > curve->points[i].x)
            lowest = fminf(lowest, segment_at(curve, i, curve->bends->segments[i].trough));
    }
    return value_of(curve, lowest);
}
