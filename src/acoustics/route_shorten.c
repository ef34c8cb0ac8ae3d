/* Shortens a route by string pulling. Each crossing in turn slides to its best point between its
 * neighbours, and unsettles them if it has moved. Most crossings rest against a door's frame, so
 * the move of an end seldom reaches far along the route. */
#include "acoustics/crossing.h"
#include "acoustics/route.h"
#include "base/macros.h"
#include "base/units.h"

enum { SWEEPS_BEFORE_GUESS = 3, MAX_SWEEPS = 24 };

/* A slide by less than this share of the shorter leg, about half a degree, is ignored. */
#define MIN_SLIDE 0.008f
/* Crossings that are within this share of the longer leg move together. */
#define CLUSTER_RATIO 0.1f
#define NO_LEG 1e-5f /* A leg of less than this share of the whole length has no direction. */
/* A turned portal cannot be written to meet another exactly, so a gap of this many metres counts as
 * none. */
#define TURNED_SLACK 0.01f

static float turned_slack(const struct model *model)
{
    return TURNED_SLACK * model->settings.units_per_meter;
}

static float square_between(struct vec3 a, struct vec3 b)
{
    return vec3_dot(vec3_sub(a, b), vec3_sub(a, b));
}

static struct vec3 point_after(const struct route *route, uint32_t index)
{
    return index + 1 < route->count ? route->crossings[index + 1].point : route->listener.point;
}

static inline struct vec3 point_before(const struct route *route, uint32_t index)
{
    if (index > 0)
        return route->crossings[index - 1].point;
    return route->kind == ROUTE_EXIT ? point_after(route, 0) : route->source.point;
}

static const struct turned_box *box_at(const struct route *route, const struct model *model,
                                       uint32_t index)
{
    return &map_portal(model, route->crossings[index].portal)->box;
}

static void move(struct route *route, uint32_t index, struct vec3 point)
{
    uint64_t bit = UINT64_C(1) << index;
    route->crossings[index].point = point;
    route->unsettled |= bit >> 1 | (index + 1 < route->count ? bit << 1 : 0);
}

/* Guesses the points from `first` up to `end`, between a and b. The portal that lies furthest off
 * the straight line is pinned, and then the same is done on either side of it. */
static void guess(const struct route *route, const struct model *model, struct vec3 *points,
                  uint32_t first, uint32_t end, struct vec3 a, struct vec3 b)
{
    float longest = vec3_distance(a, b) * (1 + NO_LEG);
    uint32_t pinned = end;
    for (uint32_t i = first; i < end; i++) {
        points[i] = crossing_between(box_at(route, model, i), a, b);
        float detour = vec3_distance(a, points[i]) + vec3_distance(points[i], b);
        if (detour > longest) {
            longest = detour;
            pinned = i;
        }
    }
    if (pinned == end)
        return;
    guess(route, model, points, first, pinned, a, points[pinned]);
    guess(route, model, points, pinned + 1, end, points[pinned], b);
}

static float length_by(const struct vec3 *points, uint32_t first, uint32_t end, struct vec3 a,
                       struct vec3 b)
{
    float length = 0;
    for (uint32_t i = first; i < end; a = points[i++])
        length += vec3_distance(a, points[i]);
    return length + vec3_distance(a, b);
}

/* Moves the crossings from `first` up to `end` all at once, if that makes the way shorter: to a
 * fresh guess, or else along what their portals have in common. One by one they would take long to
 * straighten a line of sight, and where portals meet they would hold each other in the corner. */
static void move_together(struct route *route, const struct model *model, uint32_t first,
                          uint32_t end)
{
    struct vec3 points[MAX_CROSSINGS], after = point_after(route, end - 1);
    struct turned_box shared = *box_at(route, model, first);
    struct vec3 before = first == 0 && route->kind == ROUTE_EXIT
                             ? turned_box_nearest(&shared, after)
                             : point_before(route, first);
    for (uint32_t i = first; i < end; i++) {
        points[i] = route->crossings[i].point;
        shared = turned_box_overlap(&shared, box_at(route, model, i), turned_slack(model));
    }
    float present = length_by(points, first, end, before, after) * (1 - NO_LEG);
    guess(route, model, points, first, end, before, after);
    float guessed = length_by(points, first, end, before, after), joined = INFINITY;
    struct vec3 corners[MAX_CROSSINGS];
    if (box_holds(&shared.local, shared.local.low)) {
        struct vec3 corner = crossing_between(&shared, before, after);
        for (uint32_t i = first; i < end; i++)
            corners[i] = turned_box_nearest(box_at(route, model, i), corner);
        joined = length_by(corners, first, end, before, after);
    }
    for (uint32_t i = first; i < end && MIN(guessed, joined) < present; i++)
        move(route, i, joined < guessed ? corners[i] : points[i]);
}

static void slide(struct route *route, const struct model *model, uint32_t index)
{
    struct vec3 before = point_before(route, index), after = point_after(route, index);
    struct vec3 best = crossing_between(box_at(route, model, index), before, after);
    float in = square_between(before, best), out = square_between(best, after);
    route->unsettled &= ~(UINT64_C(1) << index);
    if (square_between(best, route->crossings[index].point) > MIN_SLIDE * MIN_SLIDE * MIN(in, out))
        move(route, index, best);

    uint32_t first = index, end = index + 1;
    float close = CLUSTER_RATIO * CLUSTER_RATIO * MAX(in, out);
    while (first > 0 && square_between(route->crossings[first - 1].point, best) <= close)
        first--;
    while (end < route->count && square_between(route->crossings[end].point, best) <= close)
        end++;
    if (end - first > 1)
        move_together(route, model, first, end);
}

/* Returns the arccosine to within a ten-thousandth of a radian, which is all that a cutoff
 * needs. */
static float angle_of(float cosine)
{
    float x = fabsf(cosine);
    /* So small a turn is only the slack that sliding leaves. */
    if (x > 1 - 2 * MIN_SLIDE * MIN_SLIDE)
        return cosine > 0 ? 0 : (float)PI;
    float angle =
        sqrtf(1 - x) * (1.5707288f + x * (-0.2121144f + x * (0.074261f - 0.0187293f * x)));
    return cosine > 0 ? angle : (float)PI - angle;
}

/* Whether the leg that ends at crossing `index`, or at the listener, has a turned portal's end. */
static bool meets_turned_portal(const struct route *route, const struct model *model,
                                uint32_t index)
{
    return (index > 0 && box_is_turned(box_at(route, model, index - 1))) ||
           (index < route->count && box_is_turned(box_at(route, model, index)));
}

/* A leg of no length has no direction, so the turn is between those on either side of it. */
static void measure(struct route *route, const struct model *model)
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
        if (leg <= shortest || (leg <= turned_slack(model) && meets_turned_portal(route, model, i)))
            continue;
        if (last_leg > 0)
            route->turn += angle_of(vec3_dot(heading, step) / (last_leg * leg));
        heading = step;
        last_leg = leg;
    }
}

void route_shorten(struct route *route, const struct model *model, struct vec3 source,
                   struct vec3 listener)
{
    if (route->count > 0) {
        bool moved = route->kind != ROUTE_EXIT && !vec3_equals(source, route->source.point);
        route->unsettled |= moved;
        route->unsettled |= (uint64_t)!vec3_equals(listener, route->listener.point)
                            << (route->count - 1);
        if (!route->unsettled)
            return;
    }
    route->source.point = source;
    route->listener.point = listener;
    for (int sweep = 0; sweep < MAX_SWEEPS && route->unsettled; sweep++) {
        if (sweep == SWEEPS_BEFORE_GUESS && route->count > 2)
            move_together(route, model, 0, route->count);
        for (uint32_t step = 0; step < route->count; step++) {
            uint32_t index = sweep % 2 ? route->count - 1 - step : step;
            if (route->unsettled >> index & 1)
                slide(route, model, index);
        }
    }
    if (route->kind == ROUTE_EXIT)
        route->source.point = route->count ? route->crossings[0].point : listener;
    measure(route, model);
}
