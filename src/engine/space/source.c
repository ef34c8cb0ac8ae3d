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
    struct vec3 direction = vec3_scale(offset, distance > 1e-12f ? 1 / distance : 0);
    return (struct bearing){listener, direction, direction, distance};
}

float bearing_cone_angle(const struct bearing *bearing, const struct source *source)
{
    float across = vec3_length(vec3_cross(bearing->departure, source->facing));
    float along = -vec3_dot(bearing->departure, source->facing);
    /* One that is shortened lies between two ways, and its angle between theirs. */
    if (bearing->distance > 0 && across * across + along * along < 0.999f)
        across = sqrtf(1 - along * along);
    return across == 0 && along == 0 ? 0 : atan2f(across, along) * DEGREES_PER_RADIAN;
}

float bearing_approach_speed(const struct bearing *bearing, const struct source *source)
{
    return vec3_dot(bearing->listener->vectors[VECTOR_VELOCITY], bearing->direction) -
           vec3_dot(source->velocity, bearing->departure);
}
