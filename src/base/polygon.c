#include "base/polygon.h"

#include "base/macros.h"

struct polygon polygon_of_box(const struct box *box, int up, struct vec2 corners[4])
{
    struct vec2 low = vec2_from_above(box->low, up), high = vec2_from_above(box->high, up);
    corners[0] = low;
    corners[1] = (struct vec2){high.a, low.b};
    corners[2] = high;
    corners[3] = (struct vec2){low.a, high.b};
    return (struct polygon){corners, 4};
}

struct box polygon_bounds(struct polygon polygon, float low, float high, int up)
{
    struct box bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < polygon.count; i++) {
        bounds.low = vec3_min(bounds.low, vec2_at_height(polygon.corners[i], low, up));
        bounds.high = vec3_max(bounds.high, vec2_at_height(polygon.corners[i], high, up));
    }
    return bounds;
}

double polygon_area(struct polygon polygon)
{
    double twice = 0;
    for (uint32_t i = 2; i < polygon.count; i++)
        twice += vec2_left_of(polygon.corners[0], polygon.corners[i - 1], polygon.corners[i]);
    return fabs(twice) / 2;
}

/* The point must be on the line through the two ends. */
static bool is_between(struct vec2 from, struct vec2 to, struct vec2 point)
{
    return MIN(from.a, to.a) <= point.a && point.a <= MAX(from.a, to.a) &&
           MIN(from.b, to.b) <= point.b && point.b <= MAX(from.b, to.b);
}

/* A point is inside if a ray from it along `a` crosses an odd number of edges. */
enum polygon_side polygon_side_of(struct polygon polygon, struct vec2 point)
{
    bool is_inside = false;
    struct vec2 from = polygon.corners[polygon.count - 1];
    for (uint32_t i = 0; i < polygon.count; from = polygon.corners[i++]) {
        struct vec2 to = polygon.corners[i];
        if (point.b < MIN(from.b, to.b) || point.b > MAX(from.b, to.b))
            continue;
        double left = vec2_left_of(from, to, point);
        if (left == 0 && is_between(from, to, point))
            return POLYGON_EDGE;
        if ((from.b > point.b) != (to.b > point.b))
            is_inside ^= (left > 0) == (to.b > from.b);
    }
    return is_inside ? POLYGON_INSIDE : POLYGON_OUTSIDE;
}

static bool edges_touch(struct vec2 p, struct vec2 q, struct vec2 r, struct vec2 s)
{
    double left_r = vec2_left_of(p, q, r), left_s = vec2_left_of(p, q, s);
    if (left_r * left_s > 0)
        return false;
    double left_p = vec2_left_of(r, s, p), left_q = vec2_left_of(r, s, q);
    return (left_r * left_s < 0 && left_p * left_q < 0) || (left_r == 0 && is_between(p, q, r)) ||
           (left_s == 0 && is_between(p, q, s)) || (left_p == 0 && is_between(r, s, p)) ||
           (left_q == 0 && is_between(r, s, q));
}

bool polygon_crosses_itself(struct polygon polygon, uint32_t edges[2])
{
    for (uint32_t i = 0; i < polygon.count; i++) {
        for (uint32_t j = i + 2; j < polygon.count - (i == 0); j++) {
            if (edges_touch(polygon.corners[i], polygon_after(polygon, i), polygon.corners[j],
                            polygon_after(polygon, j))) {
                edges[0] = i;
                edges[1] = j;
                return true;
            }
        }
    }
    return false;
}

static bool lies_left_of(struct polygon polygon, struct vec2 from, struct vec2 to)
{
    for (uint32_t i = 0; i < polygon.count; i++) {
        if (vec2_left_of(from, to, polygon.corners[i]) < 0)
            return false;
    }
    return true;
}

static bool has_separating_edge(struct polygon owner, struct polygon beyond)
{
    for (uint32_t i = 0; i < owner.count; i++) {
        struct vec2 start = owner.corners[i], end = polygon_after(owner, i);
        if ((lies_left_of(beyond, end, start) && lies_left_of(owner, start, end)) ||
            (lies_left_of(beyond, start, end) && lies_left_of(owner, end, start)))
            return true;
    }
    return false;
}

bool polygons_are_separated(struct polygon one, struct polygon other)
{
    return has_separating_edge(one, other) || has_separating_edge(other, one);
}

static double square_to_edge(struct vec2 from, struct vec2 to, struct vec2 point)
{
    double edge_a = (double)to.a - from.a, edge_b = (double)to.b - from.b;
    double a = (double)point.a - from.a, b = (double)point.b - from.b;
    double along = a * edge_a + b * edge_b, square = edge_a * edge_a + edge_b * edge_b;
    double fraction = along <= 0 ? 0 : along >= square ? 1 : along / square;
    a -= fraction * edge_a;
    b -= fraction * edge_b;
    return a * a + b * b;
}

double polygon_distance(struct polygon one, struct polygon other)
{
    if (polygon_side_of(one, other.corners[0]) != POLYGON_OUTSIDE ||
        polygon_side_of(other, one.corners[0]) != POLYGON_OUTSIDE)
        return 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < one.count; i++) {
        struct vec2 p = one.corners[i], q = polygon_after(one, i);
        for (uint32_t j = 0; j < other.count; j++) {
            struct vec2 r = other.corners[j], s = polygon_after(other, j);
            if (edges_touch(p, q, r, s))
                return 0;
            least = fmin(least, fmin(square_to_edge(p, q, r), square_to_edge(r, s, p)));
        }
    }
    return sqrt(least);
}

uint32_t polygon_clip(struct polygon convex, struct vec2 from, struct vec2 to, struct vec2 *corners,
                      uint32_t capacity)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < convex.count && count < capacity; i++) {
        struct vec2 p = convex.corners[i], q = polygon_after(convex, i);
        double left_p = vec2_left_of(from, to, p), left_q = vec2_left_of(from, to, q);
        if (left_p >= 0)
            corners[count++] = p;
        if (left_p * left_q < 0 && count < capacity) {
            double fraction = left_p / (left_p - left_q);
            corners[count++] = (struct vec2){(float)(p.a + fraction * ((double)q.a - p.a)),
                                             (float)(p.b + fraction * ((double)q.b - p.b))};
        }
    }
    return count;
}
