#include "model/space.h"

#include "base/macros.h"
#include "base/units.h"

#define EDGE_SHARE 0.1f /* A sound fades to nothing over this last share of `max`. */

static float rolloff_gain(const struct attenuation *attenuation, float distance)
{
    if (attenuation->volume.count)
        return gain_from_db(curve_at(&attenuation->volume, distance));
    if (distance <= attenuation->min || attenuation->rolloff == ROLLOFF_NONE)
        return 1;
    if (attenuation->rolloff == ROLLOFF_LINEAR)
        return (attenuation->max - distance) / (attenuation->max - attenuation->min);
    return attenuation->min / distance;
}

static float edge_gain(const struct attenuation *attenuation, float distance)
{
    return MIN((attenuation->max - distance) / (EDGE_SHARE * attenuation->max), 1);
}

float attenuation_gain(const struct attenuation *attenuation, float distance)
{
    float edge = edge_gain(attenuation, distance);
    return edge > 0 ? edge * rolloff_gain(attenuation, distance) : 0;
}

float attenuation_send_gain(const struct attenuation *attenuation, float distance, float share)
{
    float edge = edge_gain(attenuation, distance);
    return edge > 0 ? edge * powf(rolloff_gain(attenuation, distance), share) : 0;
}

float attenuation_least_gain(const struct attenuation *attenuation)
{
    return rolloff_gain(attenuation, (1 - EDGE_SHARE) * attenuation->max);
}
