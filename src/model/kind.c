#include "model/kind.h"

#include "base/units.h"

bool kind_is_logarithmic(const struct kind *kind)
{
    return kind->type == KIND_LOWPASS || kind->type == KIND_HIGHPASS ||
           kind->type == KIND_FREQUENCY;
}

static float within(float value, float low, float high, float if_nan)
{
    return isnan(value) ? if_nan : clampf(value, low, high);
}

float kind_to_units(const struct kind *kind, float n)
{
    n = clampf(n, 0, 1);
    float units = kind->type == KIND_VOLUME    ? db_from_gain(n)
                  : kind->type == KIND_PLUG_IN ? kind->plug_in->to_units(n)
                  : kind_is_logarithmic(kind)  ? kind->min * powf(kind->max / kind->min, n)
                                               : lerpf(kind->min, kind->max, n);
    return within(units, kind->min, kind->max, kind->min);
}

float kind_to_reported_units(const struct kind *kind, float n)
{
    float units = kind_to_units(kind, n);
    if (kind->type == KIND_VOLUME)
        return db_without_noise(units);
    float noise = kind_is_logarithmic(kind) ? 1e-6f * units : 2e-7f * (kind->max - kind->min);
    return clampf(without_noise(units, noise), kind->min, kind->max);
}

float kind_from_units(const struct kind *kind, float units)
{
    units = clampf(units, kind->min, kind->max);
    float n = kind->type == KIND_VOLUME    ? gain_from_db(units)
              : kind->type == KIND_PLUG_IN ? kind->plug_in->from_units(units)
              : kind_is_logarithmic(kind)  ? logf(units / kind->min) / logf(kind->max / kind->min)
                                           : (units - kind->min) / (kind->max - kind->min);
    return within(n, 0, 1, kind->neutral);
}

float kind_mix(const struct kind *kind, float a, float b)
{
    switch (kind->type) {
    case KIND_BIPOLAR:
        return a + b - 0.5f;
    case KIND_ADDITIVE:
        return a + b;
    case KIND_LOWPASS:
        return fminf(a, b);
    case KIND_HIGHPASS:
        return fmaxf(a, b);
    case KIND_PLUG_IN:
        return within(kind->plug_in->mix(a, b), 0, 1, a);
    default:
        return a * b;
    }
}
