/* Polygons in the horizontal plane. A polygon includes its edges, may run either way round, and
 * need not be convex. */
#pragma once

#include <stdint.h>

#include "base/box.h"

/* A point seen from above. `a` and `b` are the two horizontal axes, in x, y, z order. */
struct vec2 {
    float a, b;
};

struct polygon {
    const struct vec2 *corners;
    uint32_t count;
};

/* `up` is the vertical axis: 1 for y, or 2 for z. */
static inline struct vec2 vec2_from_above(struct vec3 point, int up)
{
    return (struct vec2){point.x, up == 1 ? point.z : point.y};
}

static inline struct vec3 vec2_at_height(struct vec2 point, float height, int up)
{
    return up == 1 ? (struct vec3){point.a, height, point.b}
                   : (struct vec3){point.a, point.b, height};
}

/* Returns the point's distance to the left of the line, times the distance between the line's two
 * points. Doubles keep the sign right, so that no point falls between polygons that share an edge.
 */
static inline double vec2_left_of(struct vec2 from, struct vec2 to, struct vec2 point)
{
    return ((double)to.a - from.a) * ((double)point.b - from.b) -
           ((double)to.b - from.b) * ((double)point.a - from.a);
}

/* Returns the corner at which the edge from corner `index` ends. */
static inline struct vec2 polygon_after(struct polygon polygon, uint32_t index)
{
    return polygon.corners[index + 1 < polygon.count ? index + 1 : 0];
}

/* Returns the box as seen from above, in the `corners` that the caller provides. */
struct polygon polygon_of_box(const struct box *box, int up, struct vec2 corners[4]);
/* Returns the least box that holds the polygon between two heights. */
struct box polygon_bounds(struct polygon polygon, float low, float high, int up);
double polygon_area(struct polygon polygon);

enum polygon_side { POLYGON_OUTSIDE, POLYGON_EDGE, POLYGON_INSIDE };
enum polygon_side polygon_side_of(struct polygon polygon, struct vec2 point);

/* Returns whether two edges that are not neighbours cross or touch, and gives their indices. */
bool polygon_crosses_itself(struct polygon polygon, uint32_t edges[2]);
/* Returns whether the line of some edge has one polygon on each side, so that they cannot overlap.
 * Concave polygons may fail this and still not overlap. */
bool polygons_are_separated(struct polygon one, struct polygon other);
/* Returns 0 if the polygons touch. Either may be as thin as a line or a point. */
double polygon_distance(struct polygon one, struct polygon other);

/* Writes the part of a convex polygon that is on or to the left of the line, and returns its count
 * of corners. That is at most `capacity`, for which one more than the polygon has is enough. */
uint32_t polygon_clip(struct polygon convex, struct vec2 from, struct vec2 to, struct vec2 *corners,
                      uint32_t capacity);
