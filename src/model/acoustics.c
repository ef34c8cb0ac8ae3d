#include "model/acoustics.h"

#include "base/names.h"

uint32_t zone_at(const struct acoustics *acoustics, struct vec3 point)
{
    uint32_t zone = OUTSIDE, rank = UINT32_MAX;
    for (uint32_t at = 0; at < acoustics->zone_tree_size;) {
        const struct zone_node *node = &acoustics->zone_tree[at];
        bool enters = node->rank < rank && box_holds(&node->box, point);
        if (enters && node->zone != NO_ID) {
            zone = node->zone;
            rank = node->rank;
        }
        at = enters ? at + 1 : node->after;
    }
    return zone;
}
