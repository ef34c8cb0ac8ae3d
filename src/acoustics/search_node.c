#include "acoustics/search_node.h"

#include "acoustics/crossing.h"
#include "base/macros.h"

/* A way through doors is kept if the clearer one is this much longer, and so may be out of range.
 */
#define DETOUR 1.25f
#define MOST_ERROR 1.2f /* that one rough estimate is taken to have against another */

float entrance_reach(const struct entrance *entrance, const struct model *model, struct vec3 point,
                     struct vec3 *crossing)
{
    *crossing = entrance->parent ? crossing_between(&map_portal(model, entrance->portal)->box,
                                                    entrance->before, point)
                                 : entrance->point;
    return entrance->length_before + vec3_distance(entrance->before, *crossing) +
           vec3_distance(*crossing, point);
}

void entrance_route(const struct entrance *entrance, enum route_kind kind,
                    struct map_position source, struct route *route)
{
    route_begin(route, kind, source, source);
    for (struct vec3 point = entrance->point; entrance->parent; entrance = entrance->parent) {
        route_add(route, entrance->portal, point);
        point = entrance->before;
    }
    route->listener = (struct map_position){entrance->point, entrance->zone};
    route->length = vec3_distance(source.point, entrance->point);
}

/* How much longer than `b` it may be, and still beat it. */
static float leeway(const struct entrance *a, const struct entrance *b)
{
    return MIN(b->cost_factor / a->cost_factor, DETOUR) * ALIKE;
}

static float estimate(const struct entrance *entrance, uint32_t portal, struct vec3 point)
{
    return entrance->portal == portal
               ? entrance->length_before + vec3_distance(entrance->before, point)
               : entrance->length + vec3_distance(entrance->point, point);
}

enum contest entrance_seems_to_beat(const struct entrance *a, const struct entrance *b,
                                    const struct model *model)
{
    float most = leeway(a, b);
    if (a->cost_factor > b->cost_factor * ALIKE || a->length > b->length * most)
        return CONTEST_LOST;
    const struct box *box = &map_portal(model, b->portal)->box;
    const struct vec3 points[] = {box->low, box->high, b->point};
    bool is_close = false;
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        float by_a = estimate(a, b->portal, points[i]), by_b = estimate(b, b->portal, points[i]);
        if (by_a > by_b * most)
            return CONTEST_LOST;
        is_close |= by_a * MOST_ERROR > by_b * most;
    }
    return is_close && b->is_rough ? CONTEST_CLOSE : CONTEST_WON;
}

bool entrance_beats(const struct entrance *a, const struct entrance *b, const struct model *model)
{
    const struct box *box = &map_portal(model, b->portal)->box;
    const struct vec3 points[] = {b->point, box->low, box->high};
    struct route by_a, by_b;
    struct map_position end = {b->point, b->zone};
    /* A point of its own portal is reached from the zone before. */
    entrance_route(a->portal == b->portal ? a->parent : a, ROUTE_BY_PORTALS, end, &by_a);
    entrance_route(b->parent, ROUTE_BY_PORTALS, end, &by_b);
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        route_shorten(&by_a, model, points[i], by_a.listener.point);
        route_shorten(&by_b, model, points[i], by_b.listener.point);
        if (by_a.length > by_b.length * leeway(a, b))
            return false;
    }
    return true;
}
