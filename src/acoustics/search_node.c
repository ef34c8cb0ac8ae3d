#include "acoustics/search_node.h"

#include "acoustics/crossing.h"
#include "base/macros.h"

/* A path through closed doors is kept if the clearer one is this much longer, since the clearer one
 * may be out of range. */
#define MAX_DETOUR 1.25f
/* One rough estimate is taken to err by at most this ratio against another. */
#define MAX_ROUGH_ERROR 1.2f

float search_node_distance(const struct search_node *node, const struct model *model,
                           struct vec3 point, struct vec3 *crossing)
{
    *crossing = node->parent
                    ? crossing_between(&map_portal(model, node->portal)->box, node->before, point)
                    : node->point;
    return node->length_before + vec3_distance(node->before, *crossing) +
           vec3_distance(*crossing, point);
}

void search_node_route(const struct search_node *node, enum route_kind kind,
                       struct map_position source, struct route *route)
{
    route_begin(route, kind, source, source);
    for (struct vec3 point = node->point; node->parent; node = node->parent) {
        route_add(route, node->portal, point);
        point = node->before;
    }
    route->listener = (struct map_position){node->point, node->zone};
    route->length = vec3_distance(source.point, node->point);
}

/* Returns how much longer than `b` the node `a` may be, and still dominate it. */
static float allowed_length_ratio(const struct search_node *a, const struct search_node *b)
{
    return MIN(b->cost_factor / a->cost_factor, MAX_DETOUR) * EQUAL_RATIO;
}

static float estimate(const struct search_node *node, uint32_t portal, struct vec3 point)
{
    return node->portal == portal ? node->length_before + vec3_distance(node->before, point)
                                  : node->length + vec3_distance(node->point, point);
}

enum dominance search_node_estimate_dominance(const struct search_node *a,
                                              const struct search_node *b,
                                              const struct model *model)
{
    float most = allowed_length_ratio(a, b);
    if (a->cost_factor > b->cost_factor * EQUAL_RATIO || a->length > b->length * most)
        return DOMINANCE_NO;
    const struct turned_box *box = &map_portal(model, b->portal)->box;
    const struct vec3 points[] = {turned_box_to_world(box, box->local.low),
                                  turned_box_to_world(box, box->local.high), b->point};
    bool is_close = false;
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        float by_a = estimate(a, b->portal, points[i]), by_b = estimate(b, b->portal, points[i]);
        if (by_a > by_b * most)
            return DOMINANCE_NO;
        is_close |= by_a * MAX_ROUGH_ERROR > by_b * most;
    }
    return is_close && b->is_rough ? DOMINANCE_UNSURE : DOMINANCE_YES;
}

bool search_node_dominates(const struct search_node *a, const struct search_node *b,
                           const struct model *model)
{
    const struct turned_box *box = &map_portal(model, b->portal)->box;
    const struct vec3 points[] = {b->point, turned_box_to_world(box, box->local.low),
                                  turned_box_to_world(box, box->local.high)};
    struct route by_a, by_b;
    struct map_position end = {b->point, b->zone};
    /* A point of a node's own portal is reached from the zone before. */
    search_node_route(a->portal == b->portal ? a->parent : a, ROUTE_BY_PORTALS, end, &by_a);
    search_node_route(b->parent, ROUTE_BY_PORTALS, end, &by_b);
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        route_shorten(&by_a, model, points[i], by_a.listener.point);
        route_shorten(&by_b, model, points[i], by_b.listener.point);
        if (by_a.length > by_b.length * allowed_length_ratio(a, b))
            return false;
    }
    return true;
}
