#include "engine/rooms/portals.h"

/* A portal slams if its loss changes by more than this in one step, whichever way it moves. */
#define SLAM_DB 3.0f

void portals_init(struct portals *portals, struct arena *arena, const struct model *model)
{
    uint32_t count = model->names[NAMES_PORTAL].count;
    portals->motions = ARENA_NEW(arena, struct portal_motion, count);
    portals->states = ARENA_NEW(arena, struct portal_state, count);
    portals->moving = ARENA_NEW(arena, uint32_t, count);
    for (uint32_t id = 0; id < count; id++) {
        const struct portal_def *def = model_definition(model, NAMES_PORTAL, id);
        portals->motions[id].slammed_at = INT64_MIN / 2;
        if (def) {
            portals->motions[id].open = glide_resting(def->open);
            portals->states[id] = portal_state_at(def, def->open);
        }
    }
}

/* Returns whether the portal is still gliding. */
static bool update_portal(struct rooms *rooms, uint32_t id)
{
    struct portals *portals = &rooms->map->portals;
    struct portal_motion *motion = &portals->motions[id];
    struct portal_state *state = &portals->states[id];
    float open = glide_at(&motion->open, rooms->clock->now), loss = state->loss;
    if (open != state->open) {
        *state = portal_state_at(map_portal(rooms->model, id), open);
        portals->moved = note_change(rooms->changes, CHANGED_ROUTES);
        if (fabsf(state->loss - loss) > SLAM_DB) {
            motion->slammed_at = rooms->clock->now;
            portals->slammed = portals->moved;
        }
    }
    return glide_is_moving(&motion->open, rooms->clock->now);
}

void portal_set(struct rooms *rooms, uint32_t id, struct glide open)
{
    struct portals *portals = &rooms->map->portals;
    struct portal_motion *motion = &portals->motions[id];
    motion->open = open;
    if (update_portal(rooms, id) && !motion->is_moving) {
        motion->is_moving = true;
        portals->moving[portals->moving_count++] = id;
    }
}

void portals_update(struct rooms *rooms)
{
    struct portals *portals = &rooms->map->portals;
    for (uint32_t i = portals->moving_count; i-- > 0;) {
        if (update_portal(rooms, portals->moving[i]))
            continue;
        portals->motions[portals->moving[i]].is_moving = false;
        portals->moving[i] = portals->moving[--portals->moving_count];
    }
}
