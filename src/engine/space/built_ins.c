#include "engine/space/built_ins.h"

/* The azimuth is 0 ahead of the listener, and 90 to the right. Straight up or down gives 0. */
static float azimuth(const struct listener *listener, struct vec3 direction)
{
    float right = vec3_dot(direction, listener->right);
    float ahead = vec3_dot(direction, listener->forward);
    return fabsf(right) + fabsf(ahead) < 1e-6f ? 0 : atan2f(right, ahead) * DEGREES_PER_RADIAN;
}

static struct bearing nearest(const struct listeners *listeners, const struct pose *pose)
{
    struct bearing best = {.distance = INFINITY};
    for (uint32_t i = 0; i < listeners->active_count; i++) {
        for (uint32_t p = 0; p < pose_point_count(pose); p++) {
            const struct listener *listener = &listeners->all[listeners->active[i]];
            struct bearing bearing =
                bearing_to(listener, pose_point(pose, p, listener->vectors[VECTOR_POSITION]));
            if (bearing.distance < best.distance)
                best = bearing;
        }
    }
    return best;
}

float built_in_measure(const struct listeners *listeners, const struct source *source,
                       enum variable_type type)
{
    struct pose pose = source_pose(source, listeners);
    struct bearing bearing = nearest(listeners, &pose);
    const struct listener *listener = bearing.listener;
    const struct attenuation *attenuation = source->event->attenuation;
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
        return bearing_cone_angle(&bearing, &pose);
    case VARIABLE_ORIENTATION:
        return azimuth(listener, pose.facing);
    case VARIABLE_SPEED_RELATIVE:
        return vec3_length(vec3_sub(pose.velocity, listener->vectors[VECTOR_VELOCITY]));
    case VARIABLE_SPEED_ABSOLUTE:
        return vec3_length(pose.velocity);
    case VARIABLE_APPROACH_SPEED:
        return bearing_approach_speed(&bearing, &pose);
    default:
        return 0;
    }
}

static bool is_angle(const struct variable_def *def)
{
    return def->type == VARIABLE_DIRECTION || def->type == VARIABLE_ORIENTATION;
}

void built_in_take_short_way(struct slew *slew, const struct variable_def *def, float target)
{
    if (is_angle(def))
        slew->value = target + remainder(slew->value - target, 360);
}

float built_in_wrap(const struct variable_def *def, double value)
{
    return is_angle(def) && fabs(value) > 180 ? remainder(value, 360) : value;
}
