#include "engine/rooms/rooms.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "engine/state.h"

static void build(struct rooms *rooms, const struct rooms *before, const struct engine *engine)
{
    static atomic_uint generations;
    struct arena *arena = &rooms->arena;
    const struct model *model = engine->model;
    struct effect_format format = effect_format_of(engine);
    rooms->generation = atomic_fetch_add(&generations, 1) + 1;
    halls_init(&rooms->halls, before ? &before->halls : &(struct halls){0}, arena, model, &format);
    if (!map_has_zones(model))
        return;

    rooms->unheard_gain = gain_from_db(-model->acoustics.unheard_loss) * (1 + 1e-5f);
    doorways_init(&rooms->doorways, arena, model);
    for (uint32_t number = 0; number < MAX_LISTENERS; number++)
        vantage_init(&rooms->vantages[number], arena, model);
    route_cache_init(&rooms->cache, arena, model);
}

void rooms_init(struct engine *engine, const struct engine *before)
{
    bool is_same = before && maps_are_equal(before->model, engine->model);
    engine->rooms = is_same ? before->rooms : calloc(1, sizeof *engine->rooms);
    if (!engine->rooms)
        longjmp(*engine->arena.on_exhaustion, 1);
    atomic_fetch_add(&engine->rooms->references, 1);
    if (is_same)
        return;
    engine->rooms->arena.on_exhaustion = engine->arena.on_exhaustion;
    build(engine->rooms, before ? before->rooms : NULL, engine);
}

void rooms_free(struct rooms *rooms)
{
    if (!rooms || atomic_fetch_sub(&rooms->references, 1) > 1)
        return;
    halls_free(&rooms->halls);
    arena_free(&rooms->arena);
    free(rooms);
}

void rooms_begin_block(struct engine *engine)
{
    if (!map_has_zones(engine->model))
        return;
    doorways_move(engine);
    vantages_search(engine);
    trails_review(engine);
}
