#include "engine/rooms/routes.h"

#include "engine/rooms/listener_search.h"

/* The pool has one route for each source, and this many more for further positions and
 * listeners. */
enum { EXTRA_ROUTES = 4096 };

/* Each queue has this budget. A review costs 1, and 1 more for each crossing that it handles. */
enum { REVIEW_COST_A_SECOND = 24000, LEAST_REVIEW_COST = 16, COST_OF_SELECTING = 3 };

/* Another route must cost less than this share, so that two equal routes do not alternate. */
#define HYSTERESIS 0.995f

void routes_init(struct routes *routes, struct arena *arena, struct rooms *rooms,
                 uint32_t source_capacity)
{
    routes->rooms = rooms;
    pool_init(&routes->pool, arena, source_capacity + EXTRA_ROUTES, sizeof(struct source_route));
    for (size_t i = 0; i < COUNT_OF(routes->queues); i++) {
        list_init(&routes->queues[i].checked);
        list_init(&routes->queues[i].in_doubt);
    }
}

/* A source asks for its routes in the same order each time, so the next one is kept in front. */
static struct source_route *find(struct source *source, uint32_t key, uint32_t listener)
{
    LIST_EACH(struct source_route, own, &source->routes, of_source) {
        if (own->key != key || own->listener != listener)
            continue;
        if (own->of_source.next != &source->routes) {
            list_remove(&own->of_source);
            list_append(&source->routes, &own->of_source);
        }
        return own;
    }
    return NULL;
}

static struct source_route *create(struct routes *routes, struct source *source, uint32_t key,
                                   uint32_t listener)
{
    struct source_route *own = pool_take(&routes->pool);
    if (own) {
        list_append(&source->routes, &own->of_source);
        list_init(&own->in_queue);
    } else {
        own = &routes->spare;
        own->map_generation = 0;
        own->blend.has_begun = false;
    }
    own->source = source;
    own->key = key;
    own->listener = (uint8_t)listener;
    return own;
}

static void destroy(struct routes *routes, struct source_route *own)
{
    list_remove(&own->of_source);
    list_remove(&own->in_queue);
    pool_give(&routes->pool, own);
}

void route_drop(struct routes *routes, struct source *source, uint32_t key, uint32_t listener)
{
    struct source_route *own = find(source, key, listener);
    if (own)
        destroy(routes, own);
}

void routes_drop_point(struct routes *routes, struct source *source, uint32_t key)
{
    LIST_EACH(struct source_route, own, &source->routes, of_source) {
        if (own->key == key)
            destroy(routes, own);
    }
}

void routes_drop_all(struct routes *routes, struct source *source)
{
    LIST_EACH(struct source_route, own, &source->routes, of_source)
        destroy(routes, own);
}

/* Queues */

static void doubt_all_after_a_search(struct routes *routes)
{
    if (routes->searches_seen == routes->rooms->completed_searches)
        return;
    routes->searches_seen = routes->rooms->completed_searches;
    for (size_t i = 0; i < COUNT_OF(routes->queues); i++) {
        struct route_queue *queue = &routes->queues[i];
        list_prepend_all(&queue->checked, &queue->in_doubt);
        list_prepend_all(&queue->in_doubt, &queue->checked);
    }
}

static void enqueue(struct routes *routes, struct source_route *own, bool is_in_doubt)
{
    doubt_all_after_a_search(routes);
    struct route_queue *queue = &routes->queues[own->source->is_real];
    own->is_real = own->source->is_real;
    own->is_in_doubt = is_in_doubt;
    list_remove(&own->in_queue);
    list_append(is_in_doubt ? &queue->in_doubt : &queue->checked, &own->in_queue);
}

/* Selecting */

static bool select_route(struct rooms *rooms, const struct source_route *own,
                         struct listener_search *search, struct map_position from,
                         struct route *route)
{
    return listener_search_select(rooms, search,
                                  (struct route_source){from, own->source->attenuation}, route);
}

static void note_selection(const struct rooms *rooms, struct source_route *own,
                           const struct listener_search *search, struct map_position from)
{
    own->search_serial = search->serial;
    own->selected_at = from.point;
    own->portals_slammed = rooms->map->portals.slammed;
}

static void note_slams(const struct rooms *rooms, struct source_route *own)
{
    const struct portal_motion *motions = rooms->map->portals.motions;
    for (uint32_t i = 0; i < own->route.count; i++)
        own->disturbed_at =
            MAX(own->disturbed_at, motions[own->route.crossings[i].portal].slammed_at);
}

static void switch_route(const struct rooms *rooms, struct source_route *own,
                         const struct route *route)
{
    if (own->map_generation == rooms->map->generation)
        note_slams(rooms, own);
    /* A route that was only waiting for a search is not one to blend from. */
    if (own->route.kind == ROUTE_TOO_LONG)
        own->teleported_at = rooms->clock->now;
    route_copy(&own->route, route);
    note_slams(rooms, own);
    own->map_generation = rooms->map->generation;
    own->has_switched = true;
}

static void select_now(struct rooms *rooms, struct source_route *own,
                       struct listener_search *search, struct map_position from)
{
    struct route route;
    bool is_found =
        select_route(rooms, own, search, from, &route) ||
        (listener_search_hurry(rooms, search) && select_route(rooms, own, search, from, &route));
    if (!is_found) /* Nothing arrives until the search that is running has finished. */
        route_begin(&route, ROUTE_TOO_LONG, from, search->zones.now);
    note_selection(rooms, own, search, from);
    switch_route(rooms, own, &route);
}

static bool has_moved_far(const struct model *model, const struct source_route *own,
                          struct map_position from)
{
    struct map_position then = {own->selected_at, from.zone};
    return vec3_distance(from.point, then.point) > model->acoustics.reroute_distance &&
           (model->acoustics.cache_size == 0 ||
            !cell_equals(cell_of(model, from), cell_of(model, then)));
}

static bool may_have_better_route(const struct rooms *rooms, const struct source_route *own,
                                  const struct listener_search *search, struct map_position from)
{
    return (own->route.count > 0 || own->route.kind == ROUTE_TOO_LONG) &&
           (own->search_serial != search->serial ||
            own->portals_slammed != rooms->map->portals.slammed ||
            has_moved_far(rooms->model, own, from));
}

/* Returns whether the route still joins its two ends. */
static bool follow_ends(const struct rooms *rooms, struct source_route *own,
                        const struct listener_search *search, struct map_position from)
{
    struct route *route = &own->route;
    float teleport = rooms_teleport_distance(rooms);
    if (vec3_distance(from.point, route->source.point) > teleport ||
        vec3_distance(search->zones.now.point, route->listener.point) > teleport)
        own->teleported_at = own->disturbed_at = rooms->clock->now;
    own->has_switched |= search->zones.now.zone != route->listener.zone;
    return from.zone == route->source.zone &&
           route_track_listener(route, rooms->model, rooms->map->portals.states, &search->zones);
}

struct source_route *route_of(struct routes *routes, struct source *source, bool is_new,
                              struct source_point point, uint32_t listener)
{
    struct rooms *rooms = routes->rooms;
    struct listener_search *search = listener_search_of(rooms, listener);
    struct source_route *own = find(source, point.key, listener);
    own = own ? own : create(routes, source, point.key, listener);
    bool is_on_this_map = own->map_generation == rooms->map->generation;
    struct map_position from = {point.position, point.zone};
    if (!map_knows_zone(rooms->model, point.zone))
        from = map_locate_near(rooms->model, point.position,
                               is_on_this_map ? own->route.source.zone : OUTSIDE);
    bool is_valid = is_on_this_map && follow_ends(rooms, own, search, from);
    bool is_in_doubt = is_valid && may_have_better_route(rooms, own, search, from);
    if (!is_valid || (is_in_doubt && (own->teleported_at == rooms->clock->now || is_new))) {
        select_now(rooms, own, search, from);
        is_in_doubt = false;
    }
    route_shorten(&own->route, rooms->model, point.position, search->zones.now.point);
    if (own != &routes->spare &&
        (!is_on_this_map || own->is_real != source->is_real || (is_in_doubt && !own->is_in_doubt)))
        enqueue(routes, own, is_in_doubt);
    return own;
}

/* Reviewing */

/* Where length costs nothing, as within `min`, the shorter route still decides the direction. */
static bool is_better(const struct rooms *rooms, const struct source_route *own,
                      const struct route *other)
{
    const struct portal_state *portals = rooms->map->portals.states;
    const struct attenuation *attenuation = own->source->attenuation;
    float cost = route_cost(&own->route, portals, attenuation);
    bool is_shorter = other->length < own->route.length * HYSTERESIS;
    return route_cost(other, portals, attenuation) < cost * (is_shorter ? 1 : HYSTERESIS);
}

/* Returns what the review cost. */
static uint32_t review(struct rooms *rooms, struct source_route *own)
{
    struct listener_search *search = &rooms->map->searches[own->listener];
    struct route *route = &own->route, other;
    struct map_position from = route->source;
    if (own->map_generation != rooms->map->generation ||
        !rooms->listeners->all[own->listener].exists ||
        !may_have_better_route(rooms, own, search, from) ||
        !select_route(rooms, own, search, from, &other))
        return 1;
    note_selection(rooms, own, search, from);
    if (route_same_portals(route, &other))
        return 1 + other.count / 4;
    bool is_valid = follow_ends(rooms, own, search, from);
    route_shorten(route, rooms->model, from.point, search->zones.now.point);
    route_shorten(&other, rooms->model, from.point, search->zones.now.point);
    if (!is_valid || is_better(rooms, own, &other)) {
        switch_route(rooms, own, &other);
        rooms_note_changed_source(rooms, own->source);
    }
    return 1 + other.count;
}

void routes_review(struct routes *routes)
{
    struct rooms *rooms = routes->rooms;
    uint32_t budget =
        MAX(REVIEW_COST_A_SECOND * rooms->clock->block / rooms->clock->rate, LEAST_REVIEW_COST);
    doubt_all_after_a_search(routes);
    for (size_t i = 0; i < COUNT_OF(routes->queues); i++) {
        struct list *in_doubt = &routes->queues[i].in_doubt;
        for (uint32_t cost = 0; cost < budget && !list_is_empty(in_doubt);) {
            struct source_route *own = CONTAINER_OF(in_doubt->next, struct source_route, in_queue);
            enqueue(routes, own, false);
            uint64_t selected = rooms->selected_routes;
            cost += review(rooms, own);
            cost += rooms->selected_routes > selected ? COST_OF_SELECTING : 0;
        }
    }
}
