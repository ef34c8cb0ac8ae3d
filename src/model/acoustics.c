#include "model/acoustics.h"

#include <float.h>

#include <stddef.h>

#include "base/names.h"

/* The leaf's box must lie over or under the point. */
static bool outline_holds(const struct acoustics *acoustics, const struct zone_node *leaf,
                          struct vec3 point)
{
    struct polygon floor = acoustics->floors[leaf->zone];
    return floor.count == 0 ||
           polygon_side_of(floor, vec2_from_above(point, acoustics->up)) != POLYGON_OUTSIDE;
}

/* Returns the smallest leaf that a vertical line touches, or NULL. */
static const struct zone_node *smallest_on(const struct acoustics *acoustics, struct box line)
{
    const struct zone_node *smallest = NULL;
    uint32_t rank = UINT32_MAX;
    for (uint32_t at = 0; at < acoustics->zone_tree_size;) {
        const struct zone_node *node = &acoustics->zone_tree[at];
        bool enters = node->rank < rank && boxes_touch(&node->box, &line);
        if (enters && node->zone != NO_ID && outline_holds(acoustics, node, line.low)) {
            smallest = node;
            rank = node->rank;
        }
        at = enters ? at + 1 : node->after;
    }
    return smallest;
}

/* Returns the height of the highest floor among the leaves that a vertical line touches. */
static float highest_floor_on(const struct acoustics *acoustics, struct box line)
{
    float highest = -INFINITY;
    for (uint32_t at = 0; at < acoustics->zone_tree_size;) {
        const struct zone_node *node = &acoustics->zone_tree[at];
        bool enters = boxes_touch(&node->box, &line);
        if (enters && node->zone != NO_ID && outline_holds(acoustics, node, line.low))
            highest = fmaxf(highest, vec3_along(node->box.low, acoustics->up));
        at = enters ? at + 1 : node->after;
    }
    return highest;
}

uint32_t zone_at(const struct acoustics *acoustics, struct vec3 point)
{
    int up = acoustics->up;
    struct vec2 flat = vec2_from_above(point, up);
    float reach = vec3_along(point, up) + acoustics->floor_margin;
    struct box line = {point, vec2_at_height(flat, reach, up)};
    const struct zone_node *leaf = smallest_on(acoustics, line);
    /* Only a leaf whose ceiling is within reach can lie beneath another's floor. */
    if (leaf && vec3_along(leaf->box.high, up) <= reach) {
        float floor = highest_floor_on(acoustics, line);
        if (floor >= vec3_along(leaf->box.high, up)) {
            /* The number after 0 is denormal, which the audio thread takes for 0. */
            float above = fmaxf(nextafterf(floor, INFINITY), floor + FLT_MIN);
            line.low = vec2_at_height(flat, above, up);
            leaf = smallest_on(acoustics, line);
        }
    }
    return leaf ? leaf->zone : OUTSIDE;
}
