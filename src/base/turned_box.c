#include "base/turned_box.h"

#include <string.h>

#include "base/macros.h"
#include "base/units.h"

struct turned_box turned_box_around(struct vec3 centre, struct vec3 size, double degrees, int up)
{
    struct vec2 flat = vec2_from_above(size, up);
    struct turned_box box = {.cosine = 1, .up = up};
    if (fabs(fmod(degrees, 180)) == 90) {
        size = vec2_at_height((struct vec2){flat.b, flat.a}, vec3_along(size, up), up);
    } else if (fmod(degrees, 180) != 0 && (flat.a > 0 || flat.b > 0)) {
        box.cosine = (float)cos(degrees * PI / 180);
        box.sine = (float)sin(degrees * PI / 180);
    }
    box.local = box_around(turned_box_to_local(&box, centre), size);
    return box;
}

struct polygon turned_box_outline(const struct turned_box *box, struct vec2 corners[4])
{
    struct polygon outline = polygon_of_box(&box->local, box->up, corners);
    for (uint32_t i = 0; i < outline.count; i++)
        corners[i] = vec2_from_above(
            turned_box_to_world(box, vec2_at_height(corners[i], 0, box->up)), box->up);
    return outline;
}

struct box turned_box_bounds(const struct turned_box *box)
{
    struct vec2 corners[4];
    return polygon_bounds(turned_box_outline(box, corners), vec3_along(box->local.low, box->up),
                          vec3_along(box->local.high, box->up), box->up);
}

static float thickness_of(const struct turned_box *box)
{
    struct vec2 size = vec2_from_above(vec3_sub(box->local.high, box->local.low), box->up);
    return MIN(size.a, size.b);
}

/* The result has the thinner box's frame, in which it is exact if that box is flat. */
struct turned_box turned_box_overlap(const struct turned_box *a, const struct turned_box *b,
                                     float slack)
{
    enum { CAPACITY = 8 };
    struct turned_box shared = *a, cutter = *b;
    if (!box_is_turned(a) && !box_is_turned(b)) {
        shared.local = box_overlap(&a->local, &b->local);
        return shared;
    }
    if (!box_holds(&a->local, a->local.low))
        return shared;
    if (thickness_of(b) < thickness_of(a)) {
        shared = *b;
        cutter = *a;
    }
    int up = shared.up;
    struct vec3 margin = vec2_at_height((struct vec2){slack, slack}, 0, up);
    cutter.local =
        (struct box){vec3_sub(cutter.local.low, margin), vec3_add(cutter.local.high, margin)};
    struct vec2 edges[4], corners[CAPACITY], clipped[CAPACITY];
    struct polygon outline = turned_box_outline(&cutter, edges);
    for (uint32_t i = 0; i < outline.count; i++)
        edges[i] =
            vec2_from_above(turned_box_to_local(&shared, vec2_at_height(edges[i], 0, up)), up);
    struct polygon rest = polygon_of_box(&shared.local, up, corners);
    for (uint32_t i = 0; i < outline.count; i++) {
        rest.count = polygon_clip(rest, edges[i], polygon_after(outline, i), clipped, CAPACITY);
        memcpy(corners, clipped, rest.count * sizeof *corners);
    }
    struct box bounds = polygon_bounds(rest, vec3_along(cutter.local.low, up),
                                       vec3_along(cutter.local.high, up), up);
    shared.local = box_overlap(&shared.local, &bounds);
    return shared;
}
