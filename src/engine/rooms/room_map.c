#include "engine/rooms/room_map.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "engine/rooms/listener_search.h"
#include "engine/rooms/portals.h"

static bool build(struct room_map *map, const struct model *model)
{
    jmp_buf exhausted;
    if (setjmp(exhausted))
        return false;
    map->arena.on_exhaustion = &exhausted;
    for (uint32_t id = 0; id < model->names[NAMES_ZONE].count; id++) {
        const struct zone_def *zone = model_definition(model, NAMES_ZONE, id);
        map->has_reverb |= zone && zone->preset.wet > 0;
    }
    if (map_has_zones(model)) {
        map->unheard_gain = gain_from_db(-model->acoustics.unheard_loss) * (1 + 1e-5f);
        portals_init(&map->portals, &map->arena, model);
        for (uint32_t number = 0; number < MAX_LISTENERS; number++)
            listener_search_init(&map->searches[number], &map->arena, model);
        route_cache_init(&map->cache, &map->arena, model);
    }
    map->arena.on_exhaustion = NULL;
    return true;
}

struct room_map *room_map_create(const struct model *model, struct room_map *previous,
                                 const struct model *previous_model)
{
    if (previous && maps_are_equal(previous_model, model)) {
        atomic_fetch_add(&previous->references, 1);
        return previous;
    }
    struct room_map *map = calloc(1, sizeof *map);
    if (!map)
        return NULL;
    atomic_init(&map->references, 1);
    map->generation = previous ? previous->generation + 1 : 1;
    if (build(map, model))
        return map;
    room_map_release(map);
    return NULL;
}

void room_map_release(struct room_map *map)
{
    if (!map || atomic_fetch_sub(&map->references, 1) > 1)
        return;
    arena_free(&map->arena);
    free(map);
}

void rooms_set_map(struct rooms *rooms, struct room_map *map, const struct model *model)
{
    if (map != rooms->map) {
        note_change(rooms->changes, CHANGED_MAP);
        note_change(rooms->changes, CHANGED_ROUTES);
    }
    rooms->map = map;
    rooms->model = model;
}

void rooms_save_dormant(const struct rooms *rooms, const struct reload *reload)
{
    for (uint32_t id = 0; id < reload->from->names[NAMES_PORTAL].count; id++) {
        const struct portal_def *def = model_definition(reload->from, NAMES_PORTAL, id);
        if (def)
            dormant_save(reload->dormant, (struct dormant_name){DORMANT_PORTAL, id, NO_ID, 0},
                         DORMANT_VALUE, def->open, rooms->map->portals.motions[id].open.to);
    }
}

static void restore_dormant(struct rooms *rooms, const struct reload *reload)
{
    LIST_EACH(struct dormant_value, value, &reload->dormant->all, link) {
        if (value->name.owner != DORMANT_PORTAL)
            continue;
        const struct portal_def *def = model_definition(reload->to, NAMES_PORTAL, value->name.id);
        if (def && dormant_applies(value, 0, def->open))
            portal_set(rooms, value->name.id, glide_resting((float)value->live));
        dormant_resolve(reload->dormant, value, def != NULL);
    }
}

void rooms_carry_over(struct rooms *rooms, const struct room_map *previous,
                      const struct reload *reload)
{
    restore_dormant(rooms, reload);
    if (rooms->map == previous && !reload->is_reset)
        return;
    for (uint32_t id = 0; id < reload->from->names[NAMES_PORTAL].count; id++) {
        const struct portal_def *def = model_definition(reload->to, NAMES_PORTAL, id);
        const struct portal_def *old_def = model_definition(reload->from, NAMES_PORTAL, id);
        if (!def || !old_def)
            continue;
        struct portal_motion old = previous->portals.motions[id];
        bool is_kept = reload_keeps(reload, old_def->open, def->open);
        portal_set(rooms, id, is_kept ? old.open : glide_resting(def->open));
        rooms->map->portals.motions[id].slammed_at =
            reload->is_reset ? rooms->clock->now : old.slammed_at;
    }
}
