#include "engine/rooms/vantage.h"

#include "engine/state.h"

/* For all listeners together: about half a percent of a core. */
enum { STEPS_A_SECOND = 100000, LEAST_STEPS = 64 };
enum { LEISURE = 3 }; /* how much slower it goes while doors and zone stay the same */

/* For all hurried searches together: about a third of a block's time. */
enum { HASTE_A_SECOND = 3000000, LEAST_HASTE = 2048 };
enum { SCOUTS_SHARE = 8 }; /* scouts have one part in this many of that */

void vantage_init(struct vantage *vantage, struct arena *arena, const struct model *model)
{
    for (size_t i = 0; i < COUNT_OF(vantage->surveys); i++)
        search_init(&vantage->surveys[i].search, arena, model);
    search_init(&vantage->scout.search, arena, model);
}

/* Within one cell the cache would answer as before, so there is no point in searching again. */
static bool is_out_of_date(const struct engine *engine, const struct vantage *vantage)
{
    const struct acoustics *acoustics = &engine->model->acoustics;
    const struct survey *survey = &vantage->surveys[vantage->ready];
    struct map_position now = vantage->zone_history.now, then = survey->search.origin;
    if (vantage->version == 0 || now.zone != then.zone ||
        survey->doors != engine->rooms->doorways.moved)
        return true;
    return vec3_distance(now.point, then.point) > acoustics->reroute_distance &&
           (acoustics->cache_size == 0 || !cell_equals(cell_of(engine->model, now), survey->cell));
}

static void begin_survey(const struct engine *engine, struct survey *survey,
                         struct map_position origin)
{
    search_begin(&survey->search, origin);
    survey->cell = cell_of(engine->model, origin);
    survey->doors = engine->rooms->doorways.moved;
}

static void begin(const struct engine *engine, struct vantage *vantage)
{
    begin_survey(engine, &vantage->surveys[!vantage->ready], vantage->zone_history.now);
    vantage->searching = true;
}

static uint32_t advance(struct engine *engine, struct vantage *vantage, uint32_t steps)
{
    struct rooms *rooms = engine->rooms;
    struct survey *survey = &vantage->surveys[!vantage->ready];
    uint32_t taken = search_advance(&survey->search, engine->model, rooms->doorways.doors, steps);
    if (!search_is_done(&survey->search))
        return taken;
    vantage->searching = vantage->hurried = false;
    vantage->ready = !vantage->ready;
    vantage->version = ++rooms->versions;
    if (survey->doors > rooms->cache_doors) {
        route_cache_clear(&rooms->cache);
        rooms->cache_doors = survey->doors;
    }
    weather_rouse(engine);
    trails_doubt_all(engine);
    return taken;
}

static uint32_t most_haste(const struct engine *engine)
{
    return MAX(HASTE_A_SECOND / engine->rate * engine->block, LEAST_HASTE);
}

static void hasten(struct engine *engine, struct vantage *vantage)
{
    struct rooms *rooms = engine->rooms;
    uint32_t most = most_haste(engine);
    if (rooms->haste < most)
        rooms->haste += advance(engine, vantage, most - rooms->haste);
}

static void bring_up_to_date(struct engine *engine, struct vantage *vantage, uint32_t listener)
{
    struct zone_history *zone_history = &vantage->zone_history;
    struct vec3 point = engine->listeners.all[listener].vectors[VECTOR_POSITION];
    uint32_t zone = zone_history->now.zone;
    if (zone_history->count == 0 || !vec3_equals(point, zone_history->now.point))
        zone_history_add(zone_history, map_locate(engine->model, point));
    if (zone_history->now.zone != zone)
        engine->rooms->changed = ++engine->stamp;
    if (!vantage->searching && is_out_of_date(engine, vantage))
        begin(engine, vantage);
    if (vantage->hurried) {
        hasten(engine, vantage);
    } else if (vantage->searching) {
        uint32_t taken = advance(engine, vantage, vantage->steps);
        vantage->steps -= MIN(taken, vantage->steps);
    }
    vantage->seen = engine->stamp;
}

static bool only_strolls(const struct engine *engine, const struct vantage *vantage)
{
    const struct survey *ready = &vantage->surveys[vantage->ready];
    return vantage->searching && ready->doors == engine->rooms->doorways.moved &&
           ready->search.origin.zone == vantage->zone_history.now.zone;
}

void vantages_search(struct engine *engine)
{
    const struct listeners *listeners = &engine->listeners;
    uint32_t steps = STEPS_A_SECOND * engine->block / engine->rate;
    engine->rooms->haste = 0;
    for (uint32_t i = 0; i < listeners->hearing_count; i++) {
        struct vantage *vantage = &engine->rooms->vantages[listeners->hearing[i]];
        uint32_t share = listeners->hearing_count * (only_strolls(engine, vantage) ? LEISURE : 1);
        vantage->steps = MAX(steps / share, LEAST_STEPS);
        bring_up_to_date(engine, vantage, listeners->hearing[i]);
    }
}

struct vantage *vantage_of(struct engine *engine, uint32_t listener)
{
    struct vantage *vantage = &engine->rooms->vantages[listener];
    if (vantage->zone_history.count == 0 ||
        MAX(engine->listeners.changed, engine->rooms->doorways.moved) > vantage->seen)
        bring_up_to_date(engine, vantage, listener);
    return vantage;
}

bool vantage_hurry(struct engine *engine, struct vantage *vantage)
{
    if (!vantage->hurried)
        begin(engine, vantage);
    vantage->hurried = true;
    hasten(engine, vantage);
    return !vantage->hurried;
}

static void choose_by_cache(struct engine *engine, const struct survey *survey,
                            struct route_source source, struct route *route)
{
    struct rooms *rooms = engine->rooms;
    struct route_key key = {cell_of(engine->model, source.position), survey->cell,
                            attenuation_hash(source.attenuation)};
    bool same_doors = survey->doors == rooms->cache_doors;
    const struct route *cached = same_doors ? route_cache_find(&rooms->cache, key) : NULL;
    if (cached) {
        route_copy(route, cached);
        return;
    }
    engine->trails.chosen++;
    route_select(route, &survey->search, engine->model, rooms->doorways.doors, source);
    if (same_doors)
        route_cache_add(&rooms->cache, key, route);
}

static bool misleads(const struct engine *engine, const struct survey *survey,
                     struct map_position listener)
{
    struct map_position origin = survey->search.origin;
    return survey->search.generation == 0 || survey->doors < engine->rooms->doorways.slammed ||
           vec3_distance(origin.point, listener.point) >
               LEAP_METRES * engine->model->settings.units_per_meter;
}

/* Returns whether it has gone far enough for the source, in what is left of this block's time. */
static bool send_scout(struct engine *engine, struct vantage *vantage, struct route_source source)
{
    struct rooms *rooms = engine->rooms;
    if (misleads(engine, &vantage->scout, vantage->zone_history.now))
        begin_survey(engine, &vantage->scout, vantage->zone_history.now);
    int64_t allowed = (int64_t)(most_haste(engine) / SCOUTS_SHARE) - rooms->haste, left = allowed;
    bool is_ripe = route_search_until_selectable(&vantage->scout.search, engine->model,
                                                 rooms->doorways.doors, source, &left);
    rooms->haste += (uint32_t)(allowed - left);
    return is_ripe;
}

bool vantage_choose(struct engine *engine, struct vantage *vantage, struct route_source source,
                    struct route *route)
{
    if (route_select_without_search(route, engine->model, source.position,
                                    vantage->zone_history.now))
        return true;
    if (vantage->version == 0)
        return false;
    const struct survey *survey = &vantage->surveys[vantage->ready];
    if (misleads(engine, survey, vantage->zone_history.now) && send_scout(engine, vantage, source))
        survey = &vantage->scout;
    choose_by_cache(engine, survey, source, route);
    return route_track_listener(route, engine->model, engine->rooms->doorways.doors,
                                &vantage->zone_history);
}
