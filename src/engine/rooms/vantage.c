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
    struct spot now = vantage->footprints.now, then = survey->search.origin;
    if (vantage->version == 0 || now.zone != then.zone ||
        survey->doors != engine->rooms->doorways.moved)
        return true;
    return vec3_distance(now.point, then.point) > acoustics->reroute_distance &&
           (acoustics->cache_size == 0 || !cell_equals(cell_of(engine->model, now), survey->cell));
}

static void begin_survey(const struct engine *engine, struct survey *survey, struct spot origin)
{
    search_begin(&survey->search, origin);
    survey->cell = cell_of(engine->model, origin);
    survey->doors = engine->rooms->doorways.moved;
}

static void begin(const struct engine *engine, struct vantage *vantage)
{
    begin_survey(engine, &vantage->surveys[!vantage->ready], vantage->footprints.now);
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
        route_cache_empty(&rooms->cache);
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
    struct footprints *footprints = &vantage->footprints;
    struct vec3 point = engine->listeners.all[listener].vectors[VECTOR_POSITION];
    uint32_t zone = footprints->now.zone;
    if (footprints->count == 0 || !vec3_equals(point, footprints->now.point))
        footprints_add(footprints, map_locate(engine->model, point));
    if (footprints->now.zone != zone)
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
           ready->search.origin.zone == vantage->footprints.now.zone;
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
    if (vantage->footprints.count == 0 ||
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
                            struct chooser source, struct route *route)
{
    struct rooms *rooms = engine->rooms;
    struct route_key key = {cell_of(engine->model, source.spot), survey->cell,
                            law_of(source.attenuation)};
    bool same_doors = survey->doors == rooms->cache_doors;
    const struct route *cached = same_doors ? route_cache_find(&rooms->cache, key) : NULL;
    if (cached) {
        route_copy(route, cached);
        return;
    }
    engine->trails.chosen++;
    choose_route(route, &survey->search, engine->model, rooms->doorways.doors, source);
    if (same_doors)
        route_cache_add(&rooms->cache, key, route);
}

static bool misleads(const struct engine *engine, const struct survey *survey, struct spot listener)
{
    struct spot origin = survey->search.origin;
    return survey->search.round == 0 || survey->doors < engine->rooms->doorways.slammed ||
           vec3_distance(origin.point, listener.point) >
               LEAP_METRES * engine->model->settings.units_per_meter;
}

/* Returns whether it has gone far enough for the source, in what is left of this block's time. */
static bool send_scout(struct engine *engine, struct vantage *vantage, struct chooser source)
{
    struct rooms *rooms = engine->rooms;
    if (misleads(engine, &vantage->scout, vantage->footprints.now))
        begin_survey(engine, &vantage->scout, vantage->footprints.now);
    int64_t allowed = (int64_t)(most_haste(engine) / SCOUTS_SHARE) - rooms->haste, left = allowed;
    bool is_ripe =
        choice_ripen(&vantage->scout.search, engine->model, rooms->doorways.doors, source, &left);
    rooms->haste += (uint32_t)(allowed - left);
    return is_ripe;
}

bool vantage_choose(struct engine *engine, struct vantage *vantage, struct chooser source,
                    struct route *route)
{
    if (choose_without_search(route, engine->model, source.spot, vantage->footprints.now))
        return true;
    if (vantage->version == 0)
        return false;
    const struct survey *survey = &vantage->surveys[vantage->ready];
    if (misleads(engine, survey, vantage->footprints.now) && send_scout(engine, vantage, source))
        survey = &vantage->scout;
    choose_by_cache(engine, survey, source, route);
    return route_follow(route, engine->model, engine->rooms->doorways.doors, &vantage->footprints);
}
