#include "engine/space/source.h"

#include "engine/state.h"

struct source source_of(const struct play *play)
{
    struct source source = {.facing = play->engine->listeners.world_forward};
    const struct emitter *emitter = play->emitter;
    if (emitter) {
        source = (struct source){emitter->positions, emitter->position_count,
                                 emitter->vectors[VECTOR_VELOCITY], emitter->facing};
    }
    if (play->has_position) {
        source.positions = &play->position;
        source.position_count = 1;
    }
    return source;
}

struct bearing bearing_to(const struct listener *listener, struct vec3 position)
{
    struct vec3 offset = vec3_sub(position, listener->vectors[VECTOR_POSITION]);
    float distance = vec3_length(offset);
    return (struct bearing){listener, vec3_scale(offset, distance > 1e-12f ? 1 / distance : 0),
                            distance};
}

float bearing_cone_angle(const struct bearing *bearing, const struct source *source)
{
    float across = vec3_length(vec3_cross(bearing->direction, source->facing));
    float along = -vec3_dot(bearing->direction, source->facing);
    return across == 0 && along == 0 ? 0 : atan2f(across, along) * DEGREES_PER_RADIAN;
}

float bearing_approach_speed(const struct bearing *bearing, const struct source *source)
{
    struct vec3 closing = vec3_sub(bearing->listener->vectors[VECTOR_VELOCITY], source->velocity);
    return vec3_dot(closing, bearing->direction);
}
