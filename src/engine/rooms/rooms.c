#include "engine/rooms/rooms.h"

#include <stdatomic.h>

#include "engine/state.h"

void rooms_init(struct engine *engine, const struct rooms *before)
{
    static atomic_uint generations;
    struct arena *arena = &engine->arena;
    const struct model *model = engine->model;
    struct effect_format format = effect_format_of(engine);
    struct rooms *rooms = engine->rooms = ARENA_NEW(arena, struct rooms, 1);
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

void rooms_free(struct rooms *rooms)
{
    if (rooms)
        halls_free(&rooms->halls);
}

void rooms_begin_block(struct engine *engine)
{
    if (engine->rooms->began == 0)
        engine->rooms->began = engine->rooms->changed = ++engine->stamp;
    if (!map_has_zones(engine->model))
        return;
    doorways_move(engine);
    vantages_search(engine);
    trails_review(engine);
}
