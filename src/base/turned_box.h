/* Boxes that may be turned about the vertical axis. Each is a plain box in a frame of its own,
 * which shares the world's origin. */
#pragma once

#include "base/polygon.h"

struct turned_box {
    struct box local;
    /* The frame is turned by this angle, from the horizontal axis `a` towards `b`. A sine of 0
     * means that it is the world's frame, whatever the other members say. */
    float cosine, sine;
    int up;
};

/* The angle is in degrees from `a` towards `b`. A point, or a box that is turned by whole right
 * angles, stays in the world's frame. */
struct turned_box turned_box_around(struct vec3 centre, struct vec3 size, double degrees, int up);

static inline bool box_is_turned(const struct turned_box *box)
{
    return box->sine != 0;
}

static inline struct vec3 vec3_turn(struct vec3 point, float cosine, float sine, int up)
{
    struct vec2 flat = vec2_from_above(point, up);
    struct vec2 turned = {cosine * flat.a - sine * flat.b, sine * flat.a + cosine * flat.b};
    return vec2_at_height(turned, vec3_along(point, up), up);
}

static inline struct vec3 turned_box_to_world(const struct turned_box *box, struct vec3 point)
{
    return box_is_turned(box) ? vec3_turn(point, box->cosine, box->sine, box->up) : point;
}

static inline struct vec3 turned_box_to_local(const struct turned_box *box, struct vec3 point)
{
    return box_is_turned(box) ? vec3_turn(point, box->cosine, -box->sine, box->up) : point;
}

/* Returns the point of the box that is nearest to the given one. */
static inline struct vec3 turned_box_nearest(const struct turned_box *box, struct vec3 point)
{
    return turned_box_to_world(box, box_nearest(&box->local, turned_box_to_local(box, point)));
}

/* Returns the box as seen from above, anticlockwise, in the `corners` that the caller provides. */
struct polygon turned_box_outline(const struct turned_box *box, struct vec2 corners[4]);
/* Returns the least axis-aligned box that holds this one. */
struct box turned_box_bounds(const struct turned_box *box);

/* Returns a box round what the two have in common, which holds nothing if they do not touch. Where
 * either is turned, they count as touching across a horizontal gap of `slack`. */
struct turned_box turned_box_overlap(const struct turned_box *a, const struct turned_box *b,
                                     float slack);
