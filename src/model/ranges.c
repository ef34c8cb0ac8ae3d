#include "model/ranges.h"

#include <math.h>

#include "base/units.h"

static bool is_cutoff(enum property property)
{
    return property == PROPERTY_LOWPASS || property == PROPERTY_HIGHPASS;
}

struct range node_range(const struct node_def *def, enum property property)
{
    if (property == PROPERTY_VOLUME)
        return def->volume;
    if (property == PROPERTY_PITCH)
        return def->pitch;
    struct float_range range = property == PROPERTY_LOWPASS    ? def->lowpass
                               : property == PROPERTY_HIGHPASS ? def->highpass
                                                               : def->pan;
    return (struct range){range.low, range.high};
}

float range_middle(struct range range, enum property property)
{
    if (is_cutoff(property))
        return (float)sqrt(range.low * range.high);
    float middle = (float)((range.low + range.high) / 2);
    return property == PROPERTY_VOLUME ? fmaxf(middle, SILENCE_DB) : middle;
}

/* A range keeps its width at silence too, where all of it lies at or below SILENCE_DB. */
static double move_volume(struct range range, double value, float middle)
{
    if (isinf(range.low))
        return middle;
    if (middle <= SILENCE_DB)
        return value + (SILENCE_DB - range.high);
    return value + ((double)middle - (float)((range.low + range.high) / 2));
}

double range_move_value(struct range range, enum property property, double value, float middle)
{
    if (range.low == range.high)
        return middle;
    if (property == PROPERTY_VOLUME)
        return move_volume(range, value, middle);
    float from = range_middle(range, property);
    return is_cutoff(property) ? value * ((double)middle / from) : value + ((double)middle - from);
}

float range_carry_value(struct range from, struct range to, enum property property, float value)
{
    if (from.low == to.low && from.high == to.high)
        return value;
    double moved = range_move_value(from, property, value, range_middle(to, property));
    return (float)clamp(moved, to.low, to.high);
}
