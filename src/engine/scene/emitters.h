/* Emitters are the things in a game that events are posted on. */
#pragma once

#include "engine/scene/listeners.h"
#include "engine/variables/variables.h"

struct emitter {
    struct list plays;
    uint32_t serial; /* Serials count from 1, and are not reused as handles are. */
    uint32_t handle;
    bool is_removed; /* The emitter has lost its name, and lasts only as long as its plays. */
    bool paused;
    uint64_t invalidated_in, moved_in; /* See emitter_invalidate_plays() in plays/invalidation.c. */

    struct vec3 vectors[VECTOR_COUNT]; /* These are as they were sent. */
    struct vec3 facing;                /* This is the last usable forward, of length 1. */
    struct vec3 *positions;            /* One lies in `vectors`, and several lie in a pool. */
    uint32_t position_count;
    uint32_t zone; /* This is the zone that a game has named, or NO_ID. */
    struct glide volume, lowpass;
    struct locals locals;
};

struct emitters {
    struct variables *variables;
    const struct listeners *listeners;

    struct pool pool, position_sets;
    struct emitter **by_handle;
    uint32_t count, serials;
    uint32_t first_owner; /* The owners of locals below this number are plays. */
};

/* The first two members must be set. */
void emitters_init(struct emitters *emitters, struct arena *arena, uint32_t play_capacity);

/* After a change of axes, emitters that faced along the forward axis still do. */
void emitters_follow_axes(struct emitters *emitters, struct vec3 old_forward);

/* The handle must be free. */
struct emitter *emitter_create(struct emitters *emitters, uint32_t handle);

/* Frees the handle. The emitter itself goes once its last play has left it. */
void emitter_remove(struct emitters *emitters, struct emitter *emitter);
void emitter_remove_play(struct emitters *emitters, struct emitter *emitter, struct list *link);

void emitter_set_vector(struct emitters *emitters, struct emitter *emitter, enum vector which,
                        struct vec3 vector);

/* There must be at least one point. Returns false if there is no room. */
bool emitter_set_positions(struct emitters *emitters, struct emitter *emitter,
                           const struct vec3 *points, uint32_t count);
