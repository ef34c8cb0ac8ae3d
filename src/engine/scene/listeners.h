/* The listeners: where each is, which way it faces, and how much it counts. */
#pragma once

#include "acoustics/route.h"
#include "engine/core/change_log.h"
#include "link/command.h"
#include "mix/panning/panner.h"
#include "model/space.h"

/* No play waits for the listeners to move further than this. So adding it to `moved` makes
 * every play look at them again. */
#define LONGEST_MOVEMENT 1e6f

struct listener {
    bool exists;
    float weight;
    struct vec3 vectors[VECTOR_COUNT]; /* These are as they were sent. */
    struct vec3 right, up, forward;    /* These are the last usable axes, made orthonormal. */
    struct ear ear;
    uint32_t zone; /* This is the zone that a game has named, or NO_ID. */
};

struct listeners {
    struct change_log *changes;

    struct listener all[MAX_LISTENERS];
    bool is_default; /* Listener 0 exists, at the origin, only because no client has set any. */
    struct vec3 world_forward, world_up;
    bool is_right_handed;

    /* These are the numbers of the listeners that exist and have weight. */
    uint8_t active[MAX_LISTENERS];
    uint32_t active_count;

    /* This sums the distances that all listeners have moved. A distant play need not be placed
     * again until the sum has grown by as much as the play is out of range. */
    double moved;
};

void listeners_init(struct listeners *listeners, struct change_log *changes, enum axes axes);

/* Listeners that still face the default way take the new default. */
void listeners_set_axes(struct listeners *listeners, enum axes axes);

/* Call this before changing a listener. It makes the listener if need be, and notes the change. */
void listener_prepare_change(struct listeners *listeners, uint32_t number);

void listener_remove(struct listeners *listeners, uint32_t number);
void listener_set_vector(struct listeners *listeners, uint32_t number, enum vector which,
                         struct vec3 vector);
void listener_set_weight(struct listeners *listeners, uint32_t number, float weight);
void listener_set_zone(struct listeners *listeners, uint32_t number, uint32_t zone);
void listener_set_ear(struct listeners *listeners, uint32_t number, struct ear ear);

/* Returns a direction of the world in the listener's own axes. */
static inline struct pan_direction listener_direction(const struct listener *listener,
                                                      struct vec3 way)
{
    return (struct pan_direction){vec3_dot(way, listener->right), vec3_dot(way, listener->forward),
                                  vec3_dot(way, listener->up)};
}

/* Scales a vector to length 1. If it has no direction, returns false and leaves `unit` alone. */
bool normalize(struct vec3 vector, struct vec3 *unit);
