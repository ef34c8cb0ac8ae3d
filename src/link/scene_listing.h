/* A scene listing says where the emitters and the sounds are, and how far the portals stand open,
 * on one frame. The control side allocates it, and the engine fills it within one block. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vec3.h"

/* These bound the engine's work. A real sound's route is at hand, but a virtual one's may not be.
 */
enum { MAX_SCENE_EMITTERS = 8192, MAX_SCENE_SOUNDS = 8192, MAX_VIRTUAL_ROUTES = 256 };

enum scene_item_kind { SCENE_EMITTER, SCENE_PORTAL, SCENE_SOUND };

/* What gives a sound its place. */
enum sound_origin {
    ORIGIN_NONE, /* The play scatters, and has no position of its own. */
    ORIGIN_PLAY,
    ORIGIN_EMITTER,
    ORIGIN_LINE,
    ORIGIN_SCATTER,
    ORIGIN_OUTDOORS,
};

/* A sound is a part of a play that has a place of its own. */
struct scene_sound {
    uint32_t event;
    uint32_t emitter; /* This is a handle, or NO_ID. */
    uint8_t origin;
    bool is_real;
};

struct scene_item {
    enum scene_item_kind kind;
    uint32_t id; /* This is an emitter's handle, a portal's id or a play's key. */
    uint32_t first_point, point_count; /* These are an emitter's positions, or a sound's route. */
    union {
        struct vec3 facing;
        float open;
        struct scene_sound sound;
    };
};

struct scene_listing {
    /* The control side names the emitters, in the first items' ids, so that the engine need not
     * search every handle. */
    uint32_t asked_emitters;
    uint32_t count, capacity;
    uint32_t point_count, point_capacity;
    uint32_t omitted;  /* So many emitters, portals and sounds are not listed. */
    uint32_t unrouted; /* So many sounds have only a position, in place of their routes. */
    struct vec3 *points;
    struct scene_item items[];
};
