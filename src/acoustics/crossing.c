/* The best point is the box's nearest to some point of the line from a to b, so the search is for
 * one fraction of that line. While the same sides of the box hold the point back, the best fraction
 * is that of the ends' distances from those sides. The length is convex in the fraction, so each
 * try also tells which way the answer lies. */
#include "acoustics/crossing.h"

enum { MAX_TRIES = 12 };
#define NEAR_ENOUGH 1e-5f

/* Returns 1 on each axis where the point lies on a side of the box, and 0 where it can slide. */
static struct vec3 held_axes(const struct box *box, struct vec3 point)
{
    return (struct vec3){point.x == box->low.x || point.x == box->high.x,
                         point.y == box->low.y || point.y == box->high.y,
                         point.z == box->low.z || point.z == box->high.z};
}

static float length_on(struct vec3 axes, struct vec3 v)
{
    return sqrtf(vec3_dot(axes, (struct vec3){v.x * v.x, v.y * v.y, v.z * v.z}));
}

/* Returns where the line meets the plane of a flat portal, which is exact if it goes through. */
static float first_guess(const struct box *box, struct vec3 a, struct vec3 b)
{
    struct vec3 flat = {box->low.x == box->high.x, box->low.y == box->high.y,
                        box->low.z == box->high.z};
    struct vec3 before = vec3_sub(a, box->low), after = vec3_sub(b, box->low);
    float near = fabsf(vec3_dot(flat, before)), far = fabsf(vec3_dot(flat, after));
    return near + far > 0 ? near / (near + far) : 0.5f;
}

static struct vec3 local_crossing(const struct box *box, struct vec3 a, struct vec3 b)
{
    struct vec3 point = box->low;
    if (vec3_equals(box->low, box->high))
        return point;
    float fraction = first_guess(box, a, b), least = 0, most = 1;
    float close = NEAR_ENOUGH * NEAR_ENOUGH * vec3_dot(vec3_sub(a, b), vec3_sub(a, b));
    for (int tries = 0; tries < MAX_TRIES; tries++) {
        struct vec3 on_line = vec3_lerp(a, b, fraction);
        point = box_nearest(box, on_line);
        struct vec3 miss = vec3_sub(point, on_line);
        if (vec3_dot(miss, miss) <= close)
            break;
        struct vec3 held = held_axes(box, point);
        float near = length_on(held, vec3_sub(a, point)), far = length_on(held, vec3_sub(b, point));
        float better = near + far > 0 ? near / (near + far) : fraction;
        if (fabsf(better - fraction) < NEAR_ENOUGH)
            break;
        *(better > fraction ? &least : &most) = fraction;
        fraction = better > least && better < most ? better : (least + most) / 2;
    }
    return point;
}

struct vec3 crossing_between(const struct turned_box *box, struct vec3 a, struct vec3 b)
{
    return turned_box_to_world(
        box, local_crossing(&box->local, turned_box_to_local(box, a), turned_box_to_local(box, b)));
}
