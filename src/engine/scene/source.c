#include "engine/scene/source.h"

const struct placement placement_nowhere = {
    .gain = 1, .cone = 1, .weight = 1, .lowpass = LOWPASS_OFF, .doppler = 1, .past_max = -1};

struct placement placement_blend(const struct placement *from, struct placement to, float share)
{
    to.panning.direction =
        pan_direction_blend(from->panning.direction, to.panning.direction, share);
    to.panning.head_direction =
        pan_direction_blend(from->panning.head_direction, to.panning.head_direction, share);
    to.panning.spread = lerpf(from->panning.spread, to.panning.spread, share);
    to.gain = lerpf(from->gain, to.gain, share);
    to.rooms.to_listener = lerpf(from->rooms.to_listener, to.rooms.to_listener, share);
    to.rooms.to_own = lerpf(from->rooms.to_own, to.rooms.to_own, share);
    to.lowpass = from->lowpass * powf(to.lowpass / from->lowpass, share);
    to.doppler = lerpf(from->doppler, to.doppler, share);
    return to;
}

void source_init(struct source *source, const struct emitter *emitter)
{
    source->emitter = emitter;
    list_init(&source->routes);
    list_init(&source->among_changed);
}

void source_set_event(struct source *source, const struct event_def *event,
                      const struct model *model)
{
    source->event = event;
    source->attenuation = event->attenuation;
    source->units_per_meter = model->settings.units_per_meter;
}

static struct vec3 nearest_on_segment(struct vec3 start, struct vec3 end, struct vec3 point)
{
    struct vec3 way = vec3_sub(end, start);
    float along = vec3_dot(vec3_sub(point, start), way), whole = vec3_dot(way, way);
    return along <= 0 ? start : along >= whole ? end : vec3_lerp(start, end, along / whole);
}

struct vec3 pose_point(const struct pose *pose, uint32_t index, struct vec3 listener)
{
    if (!pose->is_line)
        return pose->positions[index];
    struct vec3 nearest = pose->positions[0];
    float least = INFINITY;
    for (uint32_t i = 1; i < pose->position_count; i++) {
        struct vec3 point =
            nearest_on_segment(pose->positions[i - 1], pose->positions[i], listener);
        float distance = vec3_distance(point, listener);
        nearest = distance < least ? point : nearest;
        least = MIN(least, distance);
    }
    return nearest;
}

struct bearing bearing_to(const struct listener *listener, struct vec3 position)
{
    struct vec3 offset = vec3_sub(position, listener->vectors[VECTOR_POSITION]);
    float distance = vec3_length(offset);
    struct vec3 direction = vec3_scale(offset, distance > 1e-12f ? 1 / distance : 0);
    return (struct bearing){listener, direction, direction, distance};
}

float bearing_cone_angle(const struct bearing *bearing, const struct pose *pose)
{
    float across = vec3_length(vec3_cross(bearing->departure, pose->facing));
    float along = -vec3_dot(bearing->departure, pose->facing);
    /* A departure shorter than 1 is a blend of two routes, so its angle lies between theirs. */
    if (bearing->distance > 0 && across * across + along * along < 0.999f)
        across = sqrtf(1 - along * along);
    return across == 0 && along == 0 ? 0 : atan2f(across, along) * DEGREES_PER_RADIAN;
}

float bearing_approach_speed(const struct bearing *bearing, const struct pose *pose)
{
    return vec3_dot(bearing->listener->vectors[VECTOR_VELOCITY], bearing->direction) -
           vec3_dot(pose->velocity, bearing->departure);
}
