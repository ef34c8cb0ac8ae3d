#include "engine/rooms/trail.h"

#include "engine/state.h"

enum { SPARE_TRAILS = 4096 }; /* beyond one for each play, for further positions and listeners */

/* For each of the two turns. A review counts one, and one more for each crossing that it handles.
 */
enum { EFFORT_A_SECOND = 24000, LEAST_EFFORT = 16, EFFORT_OF_A_CHOICE = 3 };

#define INCUMBENCY 0.995f /* so that routes which are as good as each other do not take turns */

void trails_init(struct engine *engine)
{
    struct trails *trails = &engine->trails;
    pool_init(&trails->pool, &engine->arena, engine->plays.pool.capacity + SPARE_TRAILS,
              sizeof(struct trail));
    for (size_t i = 0; i < COUNT_OF(trails->turns); i++) {
        list_init(&trails->turns[i].settled);
        list_init(&trails->turns[i].doubted);
    }
}

/* A play looks at its trails in the same order each time, so the one that it wants is in front. */
static struct trail *find(struct play *play, uint32_t position, uint32_t listener)
{
    LIST_EACH(struct trail, trail, &play->trails, of_play) {
        if (trail->position != position || trail->listener != listener)
            continue;
        if (trail->of_play.next != &play->trails) {
            list_remove(&trail->of_play);
            list_append(&play->trails, &trail->of_play);
        }
        return trail;
    }
    return NULL;
}

static void line_up(struct trail *trail, bool doubted)
{
    struct turns *turns = &trail->play->engine->trails.turns[trail->play->granted];
    trail->is_heard = trail->play->granted;
    trail->doubted = doubted;
    list_remove(&trail->in_turn);
    list_append(doubted ? &turns->doubted : &turns->settled, &trail->in_turn);
}

static struct trail *create(struct play *play, uint32_t position, uint32_t listener)
{
    struct trails *trails = &play->engine->trails;
    struct trail *trail = pool_take(&trails->pool);
    if (trail) {
        list_append(&play->trails, &trail->of_play);
        list_init(&trail->in_turn);
    } else {
        trail = &trails->spare;
        trail->generation = trail->begun = 0;
    }
    trail->play = play;
    trail->position = (uint8_t)position;
    trail->listener = (uint8_t)listener;
    return trail;
}

static void destroy(struct trail *trail)
{
    list_remove(&trail->of_play);
    list_remove(&trail->in_turn);
    pool_give(&trail->play->engine->trails.pool, trail);
}

void trail_drop(struct play *play, uint32_t position, uint32_t listener)
{
    struct trail *trail = find(play, position, listener);
    if (trail)
        destroy(trail);
}

void trails_drop_all(struct play *play)
{
    LIST_EACH(struct trail, trail, &play->trails, of_play)
        destroy(trail);
}

static bool choose(struct trail *trail, struct vantage *vantage, struct map_position source,
                   struct route *route)
{
    struct route_source chooser = {source, trail->play->event->attenuation};
    return vantage_choose(trail->play->engine, vantage, chooser, route);
}

static void note_choice(struct trail *trail, const struct vantage *vantage,
                        struct map_position source)
{
    trail->version = vantage->version;
    trail->chosen_at = source.point;
    trail->slams = trail->play->engine->rooms->doorways.slammed;
}

static void feel_slams(struct trail *trail)
{
    const struct doorway *doorways = trail->play->engine->rooms->doorways.all;
    for (uint32_t i = 0; i < trail->route.count; i++)
        trail->shocked_at =
            MAX(trail->shocked_at, doorways[trail->route.crossings[i].portal].slammed_at);
}

static void take_route(struct trail *trail, const struct route *route)
{
    uint32_t generation = trail->play->engine->rooms->generation;
    if (trail->generation == generation)
        feel_slams(trail);
    if (trail->route.kind == ROUTE_TOO_LONG) /* it was only waiting for a search */
        trail->leapt_at = trail->play->engine->now;
    route_copy(&trail->route, route);
    feel_slams(trail);
    trail->generation = generation;
    trail->switched = true;
}

static void choose_now(struct trail *trail, struct vantage *vantage, struct map_position source)
{
    struct route route;
    bool found =
        choose(trail, vantage, source, &route) ||
        (vantage_hurry(trail->play->engine, vantage) && choose(trail, vantage, source, &route));
    if (!found) /* until the search that is under way is done */
        route_begin(&route, ROUTE_TOO_LONG, source, vantage->zone_history.now);
    note_choice(trail, vantage, source);
    take_route(trail, &route);
}

static bool has_strayed(const struct trail *trail, struct map_position source)
{
    const struct model *model = trail->play->engine->model;
    struct map_position then = {trail->chosen_at, source.zone};
    return vec3_distance(source.point, then.point) > model->acoustics.reroute_distance &&
           (model->acoustics.cache_size == 0 ||
            !cell_equals(cell_of(model, source), cell_of(model, then)));
}

static bool is_in_doubt(const struct trail *trail, const struct vantage *vantage,
                        struct map_position source)
{
    return (trail->route.count > 0 || trail->route.kind == ROUTE_TOO_LONG) &&
           (trail->version != vantage->version ||
            trail->slams != trail->play->engine->rooms->doorways.slammed ||
            has_strayed(trail, source));
}

/* Returns whether the route is still a true one. */
static bool follow(struct trail *trail, const struct vantage *vantage, struct map_position source)
{
    const struct engine *engine = trail->play->engine;
    struct route *route = &trail->route;
    float leap = LEAP_METRES * engine->model->settings.units_per_meter;
    if (vec3_distance(source.point, route->source.point) > leap ||
        vec3_distance(vantage->zone_history.now.point, route->listener.point) > leap)
        trail->leapt_at = trail->shocked_at = engine->now;
    trail->switched |= vantage->zone_history.now.zone != route->listener.zone;
    return source.zone == route->source.zone &&
           route_track_listener(route, engine->model, engine->rooms->doorways.doors,
                                &vantage->zone_history);
}

struct trail *trail_of(struct play *play, uint32_t position, uint32_t listener, struct vec3 source)
{
    struct engine *engine = play->engine;
    struct vantage *vantage = vantage_of(engine, listener);
    struct trail *trail = find(play, position, listener);
    trail = trail ? trail : create(play, position, listener);
    bool is_current = trail->generation == engine->rooms->generation;
    struct map_position spot =
        map_locate_near(engine->model, source, is_current ? trail->route.source.zone : OUTSIDE);

    bool holds = is_current && follow(trail, vantage, spot);
    bool doubted = holds && is_in_doubt(trail, vantage, spot);
    if (!holds || (doubted && (trail->leapt_at == engine->now || play_is_new(play)))) {
        choose_now(trail, vantage, spot);
        doubted = false;
    }
    route_shorten(&trail->route, engine->model, source, vantage->zone_history.now.point);
    if (trail != &engine->trails.spare &&
        (!is_current || trail->is_heard != play->granted || (doubted && !trail->doubted)))
        line_up(trail, doubted);
    return trail;
}

void trails_doubt_all(struct engine *engine)
{
    for (size_t i = 0; i < COUNT_OF(engine->trails.turns); i++) {
        struct turns *turns = &engine->trails.turns[i];
        list_prepend_all(&turns->settled, &turns->doubted);
        list_prepend_all(&turns->doubted, &turns->settled);
    }
}

/* Where length costs nothing, as within `min`, the shorter way still decides the direction. */
static bool is_better(const struct trail *trail, const struct route *rival)
{
    const struct play *play = trail->play;
    const struct portal_state *doors = play->engine->rooms->doorways.doors;
    float present = route_cost(&trail->route, doors, play->event->attenuation);
    bool is_shorter = rival->length < trail->route.length * INCUMBENCY;
    return route_cost(rival, doors, play->event->attenuation) <
           present * (is_shorter ? 1 : INCUMBENCY);
}

/* Returns the effort that it took. */
static uint32_t review(struct trail *trail)
{
    struct engine *engine = trail->play->engine;
    const struct listener *listener = &engine->listeners.all[trail->listener];
    struct vantage *vantage = &engine->rooms->vantages[trail->listener];
    struct route *route = &trail->route, rival;
    struct map_position source = route->source;
    if (trail->generation != engine->rooms->generation || !listener->exists ||
        !is_in_doubt(trail, vantage, source) || !choose(trail, vantage, source, &rival))
        return 1;
    note_choice(trail, vantage, source);
    if (route_same_portals(route, &rival))
        return 1 + rival.count / 4;

    bool holds = follow(trail, vantage, source);
    route_shorten(route, engine->model, source.point, vantage->zone_history.now.point);
    route_shorten(&rival, engine->model, source.point, vantage->zone_history.now.point);
    if (!holds || is_better(trail, &rival)) {
        take_route(trail, &rival);
        refresh_rouse(trail->play);
    }
    return 1 + rival.count;
}

void trails_review(struct engine *engine)
{
    uint32_t allowance = MAX(EFFORT_A_SECOND * engine->block / engine->rate, LEAST_EFFORT);
    for (size_t i = 0; i < COUNT_OF(engine->trails.turns); i++) {
        struct list *doubted = &engine->trails.turns[i].doubted;
        for (uint32_t effort = 0; effort < allowance && !list_is_empty(doubted);) {
            struct trail *trail = CONTAINER_OF(doubted->next, struct trail, in_turn);
            line_up(trail, false);
            uint64_t chosen = engine->trails.chosen;
            effort += review(trail);
            effort += engine->trails.chosen > chosen ? EFFORT_OF_A_CHOICE : 0;
        }
    }
}
