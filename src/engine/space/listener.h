/* The ears in the scene. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "acoustics/route.h"
#include "base/vec3.h"
#include "link/command.h"
#include "model/space.h"

struct listener {
    bool exists;
    float weight;
    struct vec3 vectors[VECTOR_COUNT]; /* as they were sent */
    struct vec3 right, up, forward;    /* the last usable orientation: square, and of length 1 */
    struct ear ear;
};

struct listeners {
    struct listener all[MAX_LISTENERS];
    bool stand_in; /* listener 0 is at the origin only because no client has set any */
    struct vec3 world_forward, world_up;
    bool right_handed;

    uint8_t hearing[MAX_LISTENERS]; /* the numbers of those that exist and have weight */
    uint32_t hearing_count;

    uint64_t changed; /* the engine's stamp */
    /* No listener has come nearer to any point by more than this has grown. A far play need not
     * look again until it has grown by the play's margin. */
    double travelled;
};

/* No play counts on a wider margin, so adding this to `travelled` makes all of them look. */
#define WIDEST_MARGIN 1e6f

void listeners_init(struct listeners *listeners, enum axes axes);

/* Those that face as they began take the new defaults. */
void listeners_set_axes(struct listeners *listeners, enum axes axes);

/* Makes the listener if it does not exist. */
void listener_claim(struct listeners *listeners, uint32_t number);
void listener_remove(struct listeners *listeners, uint32_t number);
void listener_set_vector(struct listeners *listeners, uint32_t number, enum vector which,
                         struct vec3 vector);
void listener_set_weight(struct listeners *listeners, uint32_t number, float weight);

/* Scales a vector to length 1. If it has no direction, returns false and leaves `unit` alone. */
bool direction_of(struct vec3 vector, struct vec3 *unit);
