#include "engine/emitter.h"

#include <string.h>

#include "engine/endless.h"
#include "engine/state.h"

void emitters_init(struct engine *engine)
{
    struct emitters *emitters = &engine->emitters;
    /* Each play can keep one removed emitter alive. */
    uint32_t capacity = MAX_EMITTERS + engine->plays.pool.capacity;
    pool_init(&emitters->pool, &engine->arena, capacity, sizeof(struct emitter));
    pool_init(&emitters->position_sets, &engine->arena, MAX_EMITTERS,
              MAX_POSITIONS * sizeof(struct vec3));
    emitters->by_handle = ARENA_NEW(&engine->arena, struct emitter *, MAX_EMITTERS);
}

struct emitter *emitter_create(struct engine *engine, uint32_t handle)
{
    struct emitters *emitters = &engine->emitters;
    struct emitter *emitter = pool_take(&emitters->pool);
    list_init(&emitter->plays);
    emitter->handle = handle;
    emitter->serial = ++emitters->serials;
    emitter->vectors[VECTOR_FORWARD] = emitter->facing = engine->listeners.world_forward;
    emitter->positions = &emitter->vectors[VECTOR_POSITION];
    emitter->volume = glide_resting(0);
    emitter->lowpass = glide_resting(LOWPASS_OFF);
    emitter->locals.pool = &engine->variables.on_emitters;
    emitter->locals.owner = engine->plays.pool.capacity + pool_index(&emitters->pool, emitter);
    emitters->by_handle[handle] = emitter;
    emitters->count++;
    return emitter;
}

static void give_back_positions(struct engine *engine, struct emitter *emitter)
{
    if (emitter->position_count > 1)
        pool_give(&engine->emitters.position_sets, emitter->positions);
    emitter->positions = &emitter->vectors[VECTOR_POSITION];
}

static void destroy_if_unused(struct engine *engine, struct emitter *emitter)
{
    if (!emitter->removed || !list_is_empty(&emitter->plays))
        return;
    give_back_positions(engine, emitter);
    locals_clear_all(engine, &emitter->locals);
    pool_give(&engine->emitters.pool, emitter);
}

void emitter_remove(struct engine *engine, uint32_t handle)
{
    struct emitter *emitter = engine->emitters.by_handle[handle];
    engine->emitters.by_handle[handle] = NULL;
    engine->emitters.count--;
    LIST_EACH(struct play, play, &emitter->plays, on_emitter) {
        /* Nobody could resume one that the emitter has paused. */
        if (play_is_endless(play) || emitter->paused)
            play_stop(play);
    }
    emitter->removed = true;
    destroy_if_unused(engine, emitter);
}

void emitter_add_play(struct emitter *emitter, struct play *play)
{
    play->emitter = emitter;
    list_append(&emitter->plays, &play->on_emitter);
}

void emitter_drop_play(struct emitter *emitter, struct play *play)
{
    list_remove(&play->on_emitter);
    destroy_if_unused(play->engine, emitter);
}

void emitter_rouse(struct engine *engine, struct emitter *emitter)
{
    engine->refresh.watchers_due = true;
    if (emitter->roused_in == engine->refresh.round)
        return;
    emitter->roused_in = engine->refresh.round;
    LIST_EACH(struct play, play, &emitter->plays, on_emitter)
        refresh_rouse(play);
}

void emitter_set_vector(struct engine *engine, struct emitter *emitter, enum vector which,
                        struct vec3 vector)
{
    if (which == VECTOR_POSITION) {
        emitter_set_positions(engine, emitter, &vector, 1);
        return;
    }
    emitter->vectors[which] = vector;
    if (which == VECTOR_FORWARD)
        direction_of(vector, &emitter->facing);
}

void emitters_follow_axes(struct engine *engine, struct vec3 old_forward)
{
    struct vec3 forward = engine->listeners.world_forward;
    for (uint32_t handle = 0; !vec3_equals(forward, old_forward) && handle < MAX_EMITTERS;
         handle++) {
        struct emitter *emitter = engine->emitters.by_handle[handle];
        if (emitter && vec3_equals(emitter->vectors[VECTOR_FORWARD], old_forward))
            emitter_set_vector(engine, emitter, VECTOR_FORWARD, forward);
    }
}

bool emitter_set_positions(struct engine *engine, struct emitter *emitter,
                           const struct vec3 *points, uint32_t count)
{
    if (count == 1) {
        give_back_positions(engine, emitter);
    } else if (emitter->position_count <= 1) {
        struct vec3 *set = pool_take(&engine->emitters.position_sets);
        if (!set)
            return false;
        emitter->positions = set;
    }
    memcpy(emitter->positions, points, count * sizeof *points);
    emitter->vectors[VECTOR_POSITION] = points[0];
    emitter->position_count = count;
    return true;
}
