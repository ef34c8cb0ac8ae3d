/* Emitters: the things in a game that sounds are posted on. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/list.h"
#include "base/pool.h"
#include "base/vec3.h"
#include "engine/glide.h"
#include "engine/variables.h"
#include "link/command.h"
#include "model/modulation.h"

struct engine;
struct play;

struct emitter {
    struct list plays;
    uint32_t serial; /* from 1; what its histories are kept under */
    uint32_t handle;
    bool removed; /* it has lost its name, and lasts only as long as its plays */
    bool paused;
    uint64_t roused_in; /* the round of refreshing for which its plays were last roused */

    struct vec3 vectors[VECTOR_COUNT]; /* as they were sent */
    struct vec3 facing;                /* the last usable forward, of length 1 */
    struct vec3 *positions;            /* its one in `vectors`, or several from the pool */
    uint32_t position_count;

    struct glide volume, lowpass;
    struct locals locals;
};

struct emitters {
    struct pool pool, position_sets;
    struct emitter **by_handle;
    uint32_t count, serials;
};

void emitters_init(struct engine *engine);
/* After a reload: those that faced the project's forward axis still do. */
void emitters_follow_axes(struct engine *engine, struct vec3 old_forward);

/* The handle must be free. */
struct emitter *emitter_create(struct engine *engine, uint32_t handle);

/* Stops its endless plays, and lets the others finish where they are. */
void emitter_remove(struct engine *engine, uint32_t handle);

void emitter_add_play(struct emitter *emitter, struct play *play);
void emitter_drop_play(struct emitter *emitter, struct play *play);

/* Has its plays look again at the start of the next block. */
void emitter_rouse(struct engine *engine, struct emitter *emitter);

void emitter_set_vector(struct engine *engine, struct emitter *emitter, enum vector which,
                        struct vec3 vector);
/* At least one. False if there is no room. */
bool emitter_set_positions(struct engine *engine, struct emitter *emitter,
                           const struct vec3 *points, uint32_t count);
