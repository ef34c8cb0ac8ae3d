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

float attenuation_gain(const struct attenuation *attenuation, float distance)
{
    float edge = (attenuation->max - distance) / (EDGE_SHARE * attenuation->max);
    return edge > 0 ? MIN(edge, 1) * rolloff_gain(attenuation, distance) : 0;
}
