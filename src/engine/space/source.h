/* Where a play is, and how it lies to one listener. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vec3.h"
#include "engine/space/listener.h"

struct play;

struct source {
    const struct vec3 *positions; /* the play's own, else its emitter's */
    uint32_t position_count;      /* 0 if it has none */
    struct vec3 velocity, facing;
};

struct source source_of(const struct play *play);

/* From a listener to one of a source's positions. */
struct bearing {
    const struct listener *listener;
    struct vec3 direction; /* of length 1, or 0 if they are in the same place */
    struct vec3 departure; /* the same at the source's end, which differs on a route that bends */
    float distance;
};

struct bearing bearing_to(const struct listener *listener, struct vec3 position);

/* Degrees between the source's forward and its line to the listener. */
float bearing_cone_angle(const struct bearing *bearing, const struct source *source);

/* How fast the distance shrinks. */
float bearing_approach_speed(const struct bearing *bearing, const struct source *source);
