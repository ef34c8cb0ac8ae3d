#include "engine/scene/emitters.h"

#include <string.h>

void emitters_init(struct emitters *emitters, struct arena *arena, uint32_t play_capacity)
{
    /* Each play can keep one removed emitter alive. */
    pool_init(&emitters->pool, arena, MAX_EMITTERS + play_capacity, sizeof(struct emitter));
    pool_init(&emitters->position_sets, arena, MAX_EMITTERS, MAX_POSITIONS * sizeof(struct vec3));
    emitters->by_handle = ARENA_NEW(arena, struct emitter *, MAX_EMITTERS);
    emitters->first_owner = play_capacity;
}

struct emitter *emitter_create(struct emitters *emitters, uint32_t handle)
{
    struct emitter *emitter = pool_take(&emitters->pool);
    list_init(&emitter->plays);
    emitter->handle = handle;
    emitter->zone = NO_ID;
    emitter->serial = ++emitters->serials;
    emitter->vectors[VECTOR_FORWARD] = emitter->facing = emitters->listeners->world_forward;
    emitter->positions = &emitter->vectors[VECTOR_POSITION];
    emitter->volume = glide_resting(0);
    emitter->lowpass = glide_resting(LOWPASS_OFF);
    emitter->locals.pool = &emitters->variables->on_emitters;
    emitter->locals.owner = emitters->first_owner + pool_index(&emitters->pool, emitter);
    emitters->by_handle[handle] = emitter;
    emitters->count++;
    return emitter;
}

static void free_positions(struct emitters *emitters, struct emitter *emitter)
{
    if (emitter->position_count > 1)
        pool_give(&emitters->position_sets, emitter->positions);
    emitter->positions = &emitter->vectors[VECTOR_POSITION];
}

static void free_if_unused(struct emitters *emitters, struct emitter *emitter)
{
    if (!emitter->is_removed || !list_is_empty(&emitter->plays))
        return;
    free_positions(emitters, emitter);
    locals_clear_all(emitters->variables, &emitter->locals);
    pool_give(&emitters->pool, emitter);
}

void emitter_remove(struct emitters *emitters, struct emitter *emitter)
{
    emitters->by_handle[emitter->handle] = NULL;
    emitters->count--;
    emitter->is_removed = true;
    free_if_unused(emitters, emitter);
}

void emitter_remove_play(struct emitters *emitters, struct emitter *emitter, struct list *link)
{
    list_remove(link);
    free_if_unused(emitters, emitter);
}

void emitter_set_vector(struct emitters *emitters, struct emitter *emitter, enum vector which,
                        struct vec3 vector)
{
    if (which == VECTOR_POSITION) {
        emitter_set_positions(emitters, emitter, &vector, 1);
        return;
    }
    emitter->vectors[which] = vector;
    if (which == VECTOR_FORWARD)
        normalize(vector, &emitter->facing);
}

void emitters_follow_axes(struct emitters *emitters, struct vec3 old_forward)
{
    struct vec3 forward = emitters->listeners->world_forward;
    if (vec3_equals(forward, old_forward))
        return;
    for (uint32_t handle = 0; handle < MAX_EMITTERS; handle++) {
        struct emitter *emitter = emitters->by_handle[handle];
        if (emitter && vec3_equals(emitter->vectors[VECTOR_FORWARD], old_forward))
            emitter_set_vector(emitters, emitter, VECTOR_FORWARD, forward);
    }
}

bool emitter_set_positions(struct emitters *emitters, struct emitter *emitter,
                           const struct vec3 *points, uint32_t count)
{
    if (count == 1) {
        free_positions(emitters, emitter);
    } else if (emitter->position_count <= 1) {
        struct vec3 *set = pool_take(&emitters->position_sets);
        if (!set)
            return false;
        emitter->positions = set;
    }
    memcpy(emitter->positions, points, count * sizeof *points);
    emitter->vectors[VECTOR_POSITION] = points[0];
    emitter->position_count = count;
    return true;
}
