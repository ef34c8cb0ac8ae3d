#include "engine/rooms/listener_search.h"

/* All listeners share these steps, which take about half a percent of a core. */
enum { STEPS_A_SECOND = 100000, LEAST_STEPS = 64 };
/* A search runs this many times slower while the portals and the listener's zone stay the same. */
enum { ROUTINE_SLOWDOWN = 3 };
/* All urgent searches share these steps, which take about a third of a block's time. */
enum { URGENT_STEPS_A_SECOND = 3000000, LEAST_URGENT_STEPS = 2048 };
/* Partial searches may take one part in this many of the urgent steps. */
enum { PARTIAL_DIVISOR = 8 };

void listener_search_init(struct listener_search *search, struct arena *arena,
                          const struct model *model)
{
    for (size_t i = 0; i < COUNT_OF(search->runs); i++)
        search_init(&search->runs[i].search, arena, model);
    search_init(&search->partial.search, arena, model);
}

/* Searching */

/* Within one cell the cache would answer as before, so there is no point in searching again. */
static bool is_out_of_date(const struct rooms *rooms, const struct listener_search *search)
{
    const struct acoustics *acoustics = &rooms->model->acoustics;
    const struct search_run *run = complete_run(search);
    struct map_position now = search->zones.now, then = run->search.origin;
    if (search->serial == 0 || now.zone != then.zone ||
        run->portals_moved != rooms->map->portals.moved)
        return true;
    return vec3_distance(now.point, then.point) > acoustics->reroute_distance &&
           (acoustics->cache_size == 0 || !cell_equals(cell_of(rooms->model, now), run->cell));
}

static void begin_run(const struct rooms *rooms, struct search_run *run, struct map_position origin)
{
    search_begin(&run->search, origin);
    run->cell = cell_of(rooms->model, origin);
    run->portals_moved = rooms->map->portals.moved;
}

static void begin_next_run(const struct rooms *rooms, struct listener_search *search)
{
    begin_run(rooms, &search->runs[!search->complete], search->zones.now);
    search->is_running = true;
}

/* Returns how many steps it took. */
static uint32_t advance(struct rooms *rooms, struct listener_search *search, uint32_t steps)
{
    struct room_map *map = rooms->map;
    struct search_run *run = &search->runs[!search->complete];
    uint32_t taken = search_advance(&run->search, rooms->model, map->portals.states, steps);
    if (!search_is_done(&run->search))
        return taken;
    search->is_running = search->is_urgent = false;
    search->complete = !search->complete;
    search->serial = ++rooms->completed_searches;
    if (run->portals_moved > map->cache_portals_moved) {
        route_cache_clear(&map->cache);
        map->cache_portals_moved = run->portals_moved;
    }
    return taken;
}

static uint32_t urgent_steps_a_block(const struct engine_clock *clock)
{
    return MAX(URGENT_STEPS_A_SECOND / clock->rate * clock->block, LEAST_URGENT_STEPS);
}

static void advance_urgently(struct rooms *rooms, struct listener_search *search)
{
    uint32_t most = urgent_steps_a_block(rooms->clock);
    if (rooms->map->urgent_steps < most)
        rooms->map->urgent_steps += advance(rooms, search, most - rooms->map->urgent_steps);
}

static void update(struct rooms *rooms, struct listener_search *search, uint32_t listener)
{
    struct zone_history *zones = &search->zones;
    struct vec3 point = rooms->listeners->all[listener].vectors[VECTOR_POSITION];
    uint32_t zone = zones->now.zone, named = rooms->listeners->all[listener].zone;
    if (zones->count == 0 || !vec3_equals(point, zones->now.point) || named != search->named_zone)
        zone_history_add(zones, map_locate_named(rooms->model, point, named));
    search->named_zone = named;
    if (zones->now.zone != zone)
        note_change(rooms->changes, CHANGED_ROUTES);
    if (!search->is_running && is_out_of_date(rooms, search))
        begin_next_run(rooms, search);
    if (search->is_urgent) {
        advance_urgently(rooms, search);
    } else if (search->is_running) {
        uint32_t taken = advance(rooms, search, search->steps_left);
        search->steps_left -= MIN(taken, search->steps_left);
    }
    search->updated_stamp = latest_stamp(rooms->changes);
}

static bool is_routine(const struct rooms *rooms, const struct listener_search *search)
{
    const struct search_run *run = complete_run(search);
    return search->is_running && run->portals_moved == rooms->map->portals.moved &&
           run->search.origin.zone == search->zones.now.zone;
}

void listener_searches_run(struct rooms *rooms)
{
    const struct listeners *listeners = rooms->listeners;
    uint32_t steps = STEPS_A_SECOND * rooms->clock->block / rooms->clock->rate;
    rooms->map->urgent_steps = 0;
    for (uint32_t i = 0; i < listeners->active_count; i++) {
        struct listener_search *search = &rooms->map->searches[listeners->active[i]];
        uint32_t slowdown = is_routine(rooms, search) ? ROUTINE_SLOWDOWN : 1;
        search->steps_left = MAX(steps / (listeners->active_count * slowdown), LEAST_STEPS);
        update(rooms, search, listeners->active[i]);
    }
}

struct listener_search *listener_search_of(struct rooms *rooms, uint32_t listener)
{
    struct listener_search *search = &rooms->map->searches[listener];
    if (search->zones.count == 0 || rooms->map->portals.moved > search->updated_stamp ||
        changed_since(rooms->changes, CHANGED_LISTENER, search->updated_stamp))
        update(rooms, search, listener);
    return search;
}

bool listener_search_hurry(struct rooms *rooms, struct listener_search *search)
{
    if (!search->is_urgent)
        begin_next_run(rooms, search);
    search->is_urgent = true;
    advance_urgently(rooms, search);
    return !search->is_urgent;
}

/* Selecting */

static void select_with_cache(struct rooms *rooms, const struct search_run *run,
                              struct route_source source, struct route *route)
{
    struct room_map *map = rooms->map;
    struct route_key key = {cell_of(rooms->model, source.position), run->cell,
                            attenuation_hash(source.attenuation)};
    bool suits_cache = run->portals_moved == map->cache_portals_moved;
    const struct route *cached = suits_cache ? route_cache_find(&map->cache, key) : NULL;
    if (cached) {
        route_copy(route, cached);
        return;
    }
    rooms->selected_routes++;
    route_select(route, &run->search, rooms->model, map->portals.states, source);
    if (suits_cache)
        route_cache_add(&map->cache, key, route);
}

static bool is_too_old_to_select_from(const struct rooms *rooms, const struct search_run *run,
                                      struct map_position listener)
{
    return run->search.generation == 0 || run->portals_moved < rooms->map->portals.slammed ||
           vec3_distance(run->search.origin.point, listener.point) > rooms_teleport_distance(rooms);
}

/* Returns whether the partial run has gone far enough for the source, in the steps that are left.
 */
static bool search_partially(struct rooms *rooms, struct listener_search *search,
                             struct route_source source)
{
    struct room_map *map = rooms->map;
    if (is_too_old_to_select_from(rooms, &search->partial, search->zones.now))
        begin_run(rooms, &search->partial, search->zones.now);
    int64_t allowed =
        (int64_t)(urgent_steps_a_block(rooms->clock) / PARTIAL_DIVISOR) - map->urgent_steps;
    int64_t left = allowed;
    bool is_far_enough = route_search_until_selectable(&search->partial.search, rooms->model,
                                                       map->portals.states, source, &left);
    map->urgent_steps += (uint32_t)(allowed - left);
    return is_far_enough;
}

bool listener_search_select(struct rooms *rooms, struct listener_search *search,
                            struct route_source source, struct route *route)
{
    if (route_select_without_search(route, rooms->model, source.position, search->zones.now))
        return true;
    if (search->serial == 0)
        return false;
    const struct search_run *run = complete_run(search);
    if (is_too_old_to_select_from(rooms, run, search->zones.now) &&
        search_partially(rooms, search, source))
        run = &search->partial;
    select_with_cache(rooms, run, source, route);
    return route_track_listener(route, rooms->model, rooms->map->portals.states, &search->zones);
}
