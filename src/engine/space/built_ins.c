#include "engine/space/built_ins.h"

#include "engine/space/source.h"
#include "engine/state.h"

/* In the listener's horizontal plane: 0 ahead, 90 to the right. 0 for straight up or down. */
static float azimuth(const struct listener *listener, struct vec3 direction)
{
    float right = vec3_dot(direction, listener->right);
    float ahead = vec3_dot(direction, listener->forward);
    return fabsf(right) + fabsf(ahead) < 1e-6f ? 0 : atan2f(right, ahead) * DEGREES_PER_RADIAN;
}

static struct bearing nearest(const struct listeners *listeners, const struct source *source)
{
    struct bearing best = {.distance = INFINITY};
    for (uint32_t i = 0; i < listeners->hearing_count; i++) {
        for (uint32_t p = 0; p < source->position_count; p++) {
            struct bearing bearing =
                bearing_to(&listeners->all[listeners->hearing[i]], source->positions[p]);
            if (bearing.distance < best.distance)
                best = bearing;
        }
    }
    return best;
}

float built_in_measure(const struct play *play, enum variable_type type)
{
    struct source source = source_of(play);
    struct bearing bearing = nearest(&play->engine->listeners, &source);
    const struct listener *listener = bearing.listener;
    const struct attenuation *attenuation = play->event->attenuation;
    if (!listener)
        return 0;

    switch (type) {
    case VARIABLE_DISTANCE:
        return bearing.distance;
    case VARIABLE_DISTANCE_NORMALIZED:
        return (bearing.distance - attenuation->min) / (attenuation->max - attenuation->min);
    case VARIABLE_DIRECTION:
        return azimuth(listener, bearing.direction);
    case VARIABLE_ELEVATION:
        return asinf(clampf(vec3_dot(bearing.direction, listener->up), -1, 1)) * DEGREES_PER_RADIAN;
    case VARIABLE_CONE_ANGLE:
        return bearing_cone_angle(&bearing, &source);
    case VARIABLE_ORIENTATION:
        return azimuth(listener, source.facing);
    case VARIABLE_SPEED_RELATIVE:
        return vec3_length(vec3_sub(source.velocity, listener->vectors[VECTOR_VELOCITY]));
    case VARIABLE_SPEED_ABSOLUTE:
        return vec3_length(source.velocity);
    case VARIABLE_APPROACH_SPEED:
        return bearing_approach_speed(&bearing, &source);
    default:
        return 0;
    }
}

static bool goes_round(const struct variable_def *def)
{
    return def->type == VARIABLE_DIRECTION || def->type == VARIABLE_ORIENTATION;
}

void built_in_turn_short_way(struct mover *mover, const struct variable_def *def, float target)
{
    if (goes_round(def))
        mover->value = target + remainder(mover->value - target, 360);
}

float built_in_wrap(const struct variable_def *def, double value)
{
    return goes_round(def) && fabs(value) > 180 ? remainder(value, 360) : value;
}
