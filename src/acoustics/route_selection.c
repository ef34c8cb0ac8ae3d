#include "acoustics/route_selection.h"

#include "base/macros.h"

/* A search only estimates lengths, so close rivals are tightened before one is chosen. That is
 * dear, and worth it only where the route is short or the estimates are rough. */
enum { FINALISTS = 8, SHORT_ROUTE = 4, MOST_CROSSINGS_TRIED = 64 };
#define CLOSE 1.15f
#define ROUGHLY_CLOSE 1.35f

enum { STRIDE = 256 };

struct finalist {
    const struct entrance *entrance;
    float length, cost;
};

bool route_select_without_search(struct route *route, const struct model *model,
                                 struct map_position source, struct map_position listener)
{
    bool together = source.zone == listener.zone;
    if (!together && map_joins(model, source.zone, listener.zone))
        return false;
    route_begin(route, together ? ROUTE_BY_PORTALS : ROUTE_THROUGH_WALL, source, listener);
    return true;
}

/* Cheapest first. Returns how many there are. */
static int shortlist(struct finalist finalists[FINALISTS], const struct route_search *search,
                     const struct model *model, struct route_source source)
{
    const struct attenuation *attenuation = source.attenuation;
    bool is_inverse = attenuation->rolloff == ROLLOFF_INVERSE && !attenuation->volume.count;
    float bar = INFINITY;
    int count = 0;
    for (const struct entrance *entrance = search_entrances(search, source.position.zone);
         entrance && !(is_inverse && entrance_cost(entrance) > bar); entrance = entrance->next) {
        float straight =
            entrance->length_before + vec3_distance(entrance->before, source.position.point);
        if (distance_cost(attenuation, straight) * entrance->cost_factor > bar)
            continue;
        struct vec3 crossing;
        float length = entrance_reach(entrance, model, source.position.point, &crossing);
        struct finalist newcomer = {entrance, length,
                                    distance_cost(attenuation, length) * entrance->cost_factor};
        int at = count;
        for (; at > 0 && newcomer.cost < finalists[at - 1].cost; at--) {
            if (at < FINALISTS)
                finalists[at] = finalists[at - 1];
        }
        if (at < FINALISTS)
            finalists[at] = newcomer;
        count = MIN(count + 1, FINALISTS);
        bar = finalists[0].cost * ROUGHLY_CLOSE;
    }
    return count;
}

static bool is_ripe(const struct route_search *search, const struct model *model,
                    struct route_source source)
{
    struct finalist finalists[FINALISTS], *best = finalists;
    if (search_is_done(search))
        return true;
    return shortlist(finalists, search, model, source) > 0 &&
           MAX(best->length, source.attenuation->min) * best->entrance->cost_factor *
                   ROUGHLY_CLOSE <
               search_lower_bound(search);
}

bool route_search_until_selectable(struct route_search *search, const struct model *model,
                                   const struct portal_state *doors, struct route_source source,
                                   int64_t *steps)
{
    while (!is_ripe(search, model, source)) {
        if (*steps <= 0)
            return false;
        *steps -= search_advance(search, model, doors, STRIDE);
    }
    return true;
}

static bool may_win(const struct finalist *rival, const struct finalist *first)
{
    if (rival->entrance->is_rough)
        return rival->cost <= first->cost * ROUGHLY_CLOSE;
    return first->entrance->crossings <= SHORT_ROUTE && rival->cost <= first->cost * CLOSE;
}

void route_select(struct route *route, const struct route_search *search, const struct model *model,
                  const struct portal_state *doors, struct route_source source)
{
    struct finalist finalists[FINALISTS];
    int count = shortlist(finalists, search, model, source);
    if (count == 0) {
        route_begin(route, ROUTE_TOO_LONG, source.position, search->origin);
        return;
    }
    entrance_route(finalists[0].entrance, ROUTE_BY_PORTALS, source.position, route);
    uint32_t tried = route->count;
    for (int i = 1; i < count; i++) {
        if (!may_win(&finalists[i], finalists))
            continue;
        if ((tried += finalists[i].entrance->crossings) > MOST_CROSSINGS_TRIED)
            break;
        struct route rival;
        entrance_route(finalists[i].entrance, ROUTE_BY_PORTALS, source.position, &rival);
        route_shorten(&rival, model, source.position.point, search->origin.point);
        route_shorten(route, model, source.position.point, search->origin.point);
        if (route_cost(&rival, doors, source.attenuation) <
            route_cost(route, doors, source.attenuation))
            route_copy(route, &rival);
    }
}
