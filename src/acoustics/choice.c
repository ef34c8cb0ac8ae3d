#include "acoustics/choice.h"

/* A search only estimates lengths through wide portals. Where a few close rivals are short enough
 * for that to matter, each is tightened before one is chosen. */
enum { FINALISTS = 3, SHORT_ROUTE = 4 };
#define CLOSE 1.15f

struct finalist {
    const struct entrance *entrance;
    float cost;
};

bool choose_without_search(struct route *route, const struct model *model, struct spot source,
                           struct spot listener)
{
    bool together = source.zone == listener.zone;
    if (!together && map_joins(model, source.zone, listener.zone))
        return false;
    route_begin(route, together ? ROUTE_OPEN : ROUTE_WALLED, source, listener);
    return true;
}

void route_by(struct route *route, enum route_kind kind, const struct route_search *search,
              const struct entrance *entrance, struct spot source)
{
    route_begin(route, kind, source, search->origin);
    for (struct vec3 point = entrance->point; entrance->parent; entrance = entrance->parent) {
        route_add(route, entrance->portal, point);
        point = entrance->before;
    }
}

/* Cheapest first. Those that there are not enough entrances for have none. */
static void shortlist(struct finalist finalists[FINALISTS], const struct route_search *search,
                      const struct model *model, struct spot source)
{
    for (int i = 0; i < FINALISTS; i++)
        finalists[i] = (struct finalist){NULL, INFINITY};
    for (const struct entrance *entrance = search_entrances(search, source.zone);
         entrance && entrance_cost(entrance) <= finalists[0].cost * CLOSE;
         entrance = entrance->next) {
        float straight = entrance->length_before + vec3_distance(entrance->before, source.point);
        if (straight * entrance->toll > finalists[0].cost * CLOSE)
            continue;
        struct vec3 crossing;
        struct finalist newcomer = {
            entrance, entrance_reach(entrance, model, source.point, &crossing) * entrance->toll};
        int at = FINALISTS;
        for (; at > 0 && newcomer.cost < finalists[at - 1].cost; at--) {
            if (at < FINALISTS)
                finalists[at] = finalists[at - 1];
        }
        if (at < FINALISTS)
            finalists[at] = newcomer;
    }
}

bool choice_is_ripe(const struct route_search *search, const struct model *model,
                    struct spot source)
{
    struct finalist finalists[FINALISTS];
    shortlist(finalists, search, model, source);
    return search_is_done(search) || finalists[0].cost * CLOSE < search_horizon(search);
}

void choose_route(struct route *route, const struct route_search *search, const struct model *model,
                  const struct door *doors, struct spot source)
{
    struct finalist finalists[FINALISTS];
    shortlist(finalists, search, model, source);
    if (!finalists[0].entrance) {
        route_begin(route, ROUTE_LOST, source, search->origin);
        return;
    }
    route_by(route, ROUTE_OPEN, search, finalists[0].entrance, source);
    for (int i = 1; i < FINALISTS && route->count <= SHORT_ROUTE; i++) {
        if (!finalists[i].entrance || finalists[i].cost > finalists[0].cost * CLOSE)
            break;
        struct route rival;
        route_by(&rival, ROUTE_OPEN, search, finalists[i].entrance, source);
        route_tighten(&rival, model, source.point, search->origin.point);
        route_tighten(route, model, source.point, search->origin.point);
        if (route_cost(&rival, doors) < route_cost(route, doors))
            route_copy(route, &rival);
    }
}
