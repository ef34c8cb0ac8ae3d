#include "engine/rooms/exits.h"

#include "engine/rooms/listener_search.h"

/* Returns whether the exits lead to where the listener now is. */
static bool find_exits(struct rooms *rooms, const struct listener_search *search)
{
    struct room_map *map = rooms->map;
    if (map->exits_serial != search->serial)
        exit_routes_find(&map->exits, &complete_run(search)->search);
    map->exits_serial = search->serial;
    return search->serial != 0 && exit_routes_track_listener(&map->exits, rooms->model,
                                                             map->portals.states, &search->zones);
}

static void update_mix(struct rooms *rooms, struct listener_search *search, struct ear ear)
{
    struct room_map *map = rooms->map;
    uint32_t zone = search->zones.now.zone;
    if (zone == OUTSIDE) {
        exit_routes_from_outside(&map->exits, search->zones.now);
        map->exits_serial = search->serial;
        environmental_target_outdoors(&map->environmental);
        return;
    }
    bool needs_search = !find_exits(rooms, search) && map_joins(rooms->model, zone, OUTSIDE) &&
                        (search->serial == 0 || complete_run(search)->search.origin.zone != zone);
    if (needs_search && listener_search_hurry(rooms, search))
        find_exits(rooms, search);
    environmental_target_indoors(&map->environmental, &map->exits, rooms->model,
                                 map->portals.states, ear);
}

const struct environmental_target *exits_current_target(struct rooms *rooms)
{
    struct room_map *map = rooms->map;
    if (!map_has_zones(rooms->model)) {
        environmental_target_outdoors(&map->environmental);
        return &map->environmental;
    }
    uint32_t listener = rooms->listeners->active[0];
    struct listener_search *search = listener_search_of(rooms, listener);
    if (map->exits_serial != search->serial || search->serial == 0 ||
        changed_since(rooms->changes, CHANGED_LISTENER, map->environmental_stamp) ||
        changed_since(rooms->changes, CHANGED_ROUTES, map->environmental_stamp))
        update_mix(rooms, search, rooms->listeners->all[listener].ear);
    map->environmental_stamp = latest_stamp(rooms->changes);
    return &map->environmental;
}
