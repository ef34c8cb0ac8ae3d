#include "acoustics/route_selection.h"

#include "base/macros.h"

/* A search only estimates lengths, so close candidates are shortened before one is selected. That
 * is costly, and worth it only where the route is short or the estimates are rough. */
enum { MAX_CANDIDATES = 8, SHORT_ROUTE = 4, MAX_CROSSINGS_TRIED = 64 };
#define CLOSE 1.15f
#define ROUGHLY_CLOSE 1.35f

enum { STEPS_PER_ADVANCE = 256 };

struct candidate {
    const struct search_node *node;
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

/* Lists the best candidates, cheapest first, and returns how many there are. */
static int shortlist(struct candidate candidates[MAX_CANDIDATES], const struct route_search *search,
                     const struct model *model, struct route_source source)
{
    const struct attenuation *attenuation = source.attenuation;
    bool is_inverse = attenuation->rolloff == ROLLOFF_INVERSE && !attenuation->volume.count;
    float cost_limit = INFINITY;
    int count = 0;
    for (const struct search_node *node = search_first_node(search, source.position.zone);
         node && !(is_inverse && search_node_cost(node) > cost_limit); node = node->next) {
        float straight = node->length_before + vec3_distance(node->before, source.position.point);
        if (distance_cost(attenuation, straight) * node->cost_factor > cost_limit)
            continue;
        struct vec3 crossing;
        float length = search_node_distance(node, model, source.position.point, &crossing);
        struct candidate candidate = {node, length,
                                      distance_cost(attenuation, length) * node->cost_factor};
        int at = count;
        for (; at > 0 && candidate.cost < candidates[at - 1].cost; at--) {
            if (at < MAX_CANDIDATES)
                candidates[at] = candidates[at - 1];
        }
        if (at < MAX_CANDIDATES)
            candidates[at] = candidate;
        count = MIN(count + 1, MAX_CANDIDATES);
        cost_limit = candidates[0].cost * ROUGHLY_CLOSE;
    }
    return count;
}

static bool can_select(const struct route_search *search, const struct model *model,
                       struct route_source source)
{
    struct candidate candidates[MAX_CANDIDATES], *best = candidates;
    if (search_is_done(search))
        return true;
    return shortlist(candidates, search, model, source) > 0 &&
           MAX(best->length, source.attenuation->min) * best->node->cost_factor * ROUGHLY_CLOSE <
               search_lower_bound(search);
}

bool route_search_until_selectable(struct route_search *search, const struct model *model,
                                   const struct portal_state *portal_states,
                                   struct route_source source, int64_t *steps)
{
    while (!can_select(search, model, source)) {
        if (*steps <= 0)
            return false;
        *steps -= search_advance(search, model, portal_states, STEPS_PER_ADVANCE);
    }
    return true;
}

static bool may_win(const struct candidate *other, const struct candidate *first)
{
    if (other->node->is_rough)
        return other->cost <= first->cost * ROUGHLY_CLOSE;
    return first->node->crossings <= SHORT_ROUTE && other->cost <= first->cost * CLOSE;
}

void route_select(struct route *route, const struct route_search *search, const struct model *model,
                  const struct portal_state *portal_states, struct route_source source)
{
    struct candidate candidates[MAX_CANDIDATES];
    int count = shortlist(candidates, search, model, source);
    if (count == 0) {
        route_begin(route, ROUTE_TOO_LONG, source.position, search->origin);
        return;
    }
    search_node_route(candidates[0].node, ROUTE_BY_PORTALS, source.position, route);
    uint32_t tried = route->count;
    for (int i = 1; i < count; i++) {
        if (!may_win(&candidates[i], candidates))
            continue;
        if ((tried += candidates[i].node->crossings) > MAX_CROSSINGS_TRIED)
            break;
        struct route other;
        search_node_route(candidates[i].node, ROUTE_BY_PORTALS, source.position, &other);
        route_shorten(&other, model, source.position.point, search->origin.point);
        route_shorten(route, model, source.position.point, search->origin.point);
        if (route_cost(&other, portal_states, source.attenuation) <
            route_cost(route, portal_states, source.attenuation))
            route_copy(route, &other);
    }
}
