/* Axis-aligned boxes. A box includes its surface, and may be flat or a point. */
#pragma once

#include <stdbool.h>

#include "base/vec3.h"

struct box {
    struct vec3 low, high;
};

static inline bool boxes_touch(const struct box *a, const struct box *b)
{
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
           b->low.y <= a->high.y && a->low.z <= b->high.z && b->low.z <= a->high.z;
}

static inline bool box_holds(const struct box *box, struct vec3 point)
{
    return boxes_touch(box, &(struct box){point, point});
}

/* boxes_overlap() and box_encloses() do not count the surface. */
static inline bool boxes_overlap(const struct box *a, const struct box *b)
{
    return a->low.x < b->high.x && b->low.x < a->high.x && a->low.y < b->high.y &&
           b->low.y < a->high.y && a->low.z < b->high.z && b->low.z < a->high.z;
}

static inline bool box_encloses(const struct box *box, struct vec3 point)
{
    return boxes_overlap(box, &(struct box){point, point});
}

/* Returns the point of the box that is nearest to the given one. */
static inline struct vec3 box_nearest(const struct box *box, struct vec3 point)
{
    return vec3_min(vec3_max(point, box->low), box->high);
}

static inline struct box box_around(struct vec3 centre, struct vec3 size)
{
    struct vec3 half = vec3_scale(size, 0.5f);
    return (struct box){vec3_sub(centre, half), vec3_add(centre, half)};
}

static inline struct box box_union(const struct box *a, const struct box *b)
{
    return (struct box){vec3_min(a->low, b->low), vec3_max(a->high, b->high)};
}

/* Returns the intersection, which is inside out and holds nothing if the boxes do not touch. */
static inline struct box box_overlap(const struct box *a, const struct box *b)
{
    return (struct box){vec3_max(a->low, b->low), vec3_min(a->high, b->high)};
}
