#include "engine/scene/source.h"

const struct placement placement_nowhere = {
    .gain = 1, .cone = 1, .weight = 1, .lowpass = LOWPASS_OFF, .doppler = 1, .past_max = -1};

static struct pan_direction blend_direction(struct pan_direction from, struct pan_direction to,
                                            float share)
{
    return (struct pan_direction){lerpf(from.right, to.right, share),
                                  lerpf(from.ahead, to.ahead, share), lerpf(from.up, to.up, share)};
}

struct placement placement_blend(const struct placement *from, struct placement to, float share)
{
    to.panning.direction = blend_direction(from->panning.direction, to.panning.direction, share);
    to.panning.head_direction =
        blend_direction(from->panning.head_direction, to.panning.head_direction, share);
    to.panning.spread = lerpf(from->panning.spread, to.panning.spread, share);
    to.gain = lerpf(from->gain, to.gain, share);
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
    source->units_per_meter = model->settings.units_per_meter;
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
