/* Pulls a route tight, as one would a string: each crossing in turn slides to its best point between
 * its neighbours, and loosens them if it has moved. Most rest against a door's frame, so the move of
 * an end seldom reaches far along. */
#include "acoustics/crossing.h"
#include "acoustics/route.h"
#include "base/macros.h"

enum { MOST_SWEEPS = 24 };

#define LEAST_SLIDE 0.004f /* of the shorter leg: about a quarter of a degree */
#define HUDDLE 0.1f        /* a leg this much shorter than the one before it */
#define NO_LEG 1e-5f       /* of the whole length: too short to have a direction */

static struct vec3 point_after(const struct route *route, uint32_t index)
{
    return index + 1 < route->count ? route->crossings[index + 1].point : route->listener.point;
}

static struct vec3 point_before(const struct route *route, uint32_t index)
{
    if (index > 0)
        return route->crossings[index - 1].point;
    return route->kind == ROUTE_WAY_OUT ? point_after(route, 0) : route->source.point;
}

static const struct box *box_at(const struct route *route, const struct model *model,
                                uint32_t index)
{
    return &map_portal(model, route->crossings[index].portal)->box;
}

static void move(struct route *route, uint32_t index, struct vec3 point)
{
    uint64_t bit = UINT64_C(1) << index;
    route->crossings[index].point = point;
    route->loose |= bit >> 1 | (index + 1 < route->count ? bit << 1 : 0);
}

static float length_by(struct vec3 a, struct vec3 b, struct vec3 c, struct vec3 d)
{
    return vec3_distance(a, b) + vec3_distance(b, c) + vec3_distance(c, d);
}

/* Where two portals meet, their crossings hold each other in the corner. They leave it together. */
static void slide_pair(struct route *route, const struct model *model, uint32_t index)
{
    const struct crossing *pair = &route->crossings[index];
    struct vec3 after = point_after(route, index + 1);
    struct vec3 before = index == 0 && route->kind == ROUTE_WAY_OUT
                             ? box_nearest(box_at(route, model, 0), after)
                             : point_before(route, index);
    struct vec3 first = crossing_between(box_at(route, model, index), before, after);
    struct vec3 second = crossing_between(box_at(route, model, index + 1), first, after);
    first = crossing_between(box_at(route, model, index), before, second);
    if (length_by(before, first, second, after) <
        length_by(before, pair[0].point, pair[1].point, after) * (1 - NO_LEG)) {
        move(route, index, first);
        move(route, index + 1, second);
    }
}

static float angle_between(struct vec3 a, struct vec3 b, float lengths)
{
    float cosine = vec3_dot(a, b) / lengths;
    return cosine > 0.999999f ? 0 : acosf(MAX(cosine, -1));
}

static void slide(struct route *route, const struct model *model, uint32_t index)
{
    struct crossing *crossing = &route->crossings[index];
    struct vec3 before = point_before(route, index), after = point_after(route, index);
    struct vec3 best = crossing_between(box_at(route, model, index), before, after);
    float in = vec3_distance(before, best), out = vec3_distance(best, after);
    route->loose &= ~(UINT64_C(1) << index);
    if (vec3_distance(best, crossing->point) > LEAST_SLIDE * MIN(in, out))
        move(route, index, best);
    if (index + 1 < route->count && out <= HUDDLE * in)
        slide_pair(route, model, index);
}

/* A leg of no length has no direction, so the turn is between those on either side of it. */
static void measure(struct route *route)
{
    struct vec3 at = route->source.point, heading = {0};
    float last_leg = 0, shortest = NO_LEG * vec3_distance(at, route->listener.point);
    route->length = route->turn = 0;
    for (uint32_t i = 0; i <= route->count; i++) {
        struct vec3 next = i < route->count ? route->crossings[i].point : route->listener.point;
        struct vec3 step = vec3_sub(next, at);
        float leg = vec3_length(step);
        route->length += leg;
        at = next;
        if (leg <= shortest)
            continue;
        if (last_leg > 0)
            route->turn += angle_between(heading, step, last_leg * leg);
        heading = step;
        last_leg = leg;
    }
}

void route_tighten(struct route *route, const struct model *model, struct vec3 source,
                   struct vec3 listener)
{
    if (route->count > 0) {
        bool moved = route->kind != ROUTE_WAY_OUT && !vec3_equals(source, route->source.point);
        route->loose |= moved;
        route->loose |= (uint64_t)!vec3_equals(listener, route->listener.point)
                        << (route->count - 1);
        if (!route->loose)
            return;
    }
    route->source.point = source;
    route->listener.point = listener;
    for (int sweep = 0; sweep < MOST_SWEEPS && route->loose; sweep++) {
        for (uint32_t step = 0; step < route->count; step++) {
            uint32_t index = sweep % 2 ? route->count - 1 - step : step;
            if (route->loose >> index & 1)
                slide(route, model, index);
        }
    }
    if (route->kind == ROUTE_WAY_OUT)
        route->source.point = route->count ? route->crossings[0].point : listener;
    measure(route);
}
