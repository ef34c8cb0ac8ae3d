#include "engine/rooms/doorways.h"

#include "engine/state.h"

#define LEAP_DB 3.0f

void doorways_init(struct doorways *doorways, struct arena *arena, const struct model *model)
{
    uint32_t count = model->names[NAMES_PORTAL].count;
    *doorways = (struct doorways){.all = ARENA_NEW(arena, struct doorway, count),
                                  .doors = ARENA_NEW(arena, struct portal_state, count),
                                  .moving = ARENA_NEW(arena, uint32_t, count)};
    for (uint32_t id = 0; id < count; id++) {
        const struct portal_def *portal = model_definition(model, NAMES_PORTAL, id);
        doorways->all[id].slammed_at = INT64_MIN / 2;
        if (portal) {
            doorways->all[id].open = glide_resting(portal->open);
            doorways->doors[id] = portal_state_at(portal, portal->open);
        }
    }
}

/* Returns whether it has further to go. */
static bool swing(struct engine *engine, uint32_t portal)
{
    struct doorways *doorways = &engine->rooms->doorways;
    const struct glide *glide = &doorways->all[portal].open;
    struct portal_state *door = &doorways->doors[portal];
    float open = glide_at(glide, engine->now), loss = door->loss;
    if (open != door->open) {
        *door = portal_state_at(map_portal(engine->model, portal), open);
        engine->rooms->changed = doorways->moved = ++engine->stamp;
        if (fabsf(door->loss - loss) > LEAP_DB) {
            doorways->all[portal].slammed_at = engine->now;
            doorways->slammed = engine->stamp;
        }
    }
    return glide_is_moving(glide, engine->now);
}

void doorway_set(struct engine *engine, uint32_t portal, struct glide open)
{
    struct doorways *doorways = &engine->rooms->doorways;
    struct doorway *doorway = &doorways->all[portal];
    doorway->open = open;
    if (swing(engine, portal) && !doorway->listed) {
        doorway->listed = true;
        doorways->moving[doorways->moving_count++] = portal;
    }
}

void doorways_move(struct engine *engine)
{
    struct doorways *doorways = &engine->rooms->doorways;
    for (uint32_t i = doorways->moving_count; i-- > 0;) {
        if (swing(engine, doorways->moving[i]))
            continue;
        doorways->all[doorways->moving[i]].listed = false;
        doorways->moving[i] = doorways->moving[--doorways->moving_count];
    }
}
