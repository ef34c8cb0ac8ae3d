#include "acoustics/map.h"

struct spot map_locate(const struct model *model, struct vec3 point)
{
    const struct acoustics *acoustics = &model->acoustics;
    uint32_t zone = OUTSIDE, rank = UINT32_MAX;
    for (uint32_t at = 0; at < acoustics->index_count;) {
        const struct zone_node *node = &acoustics->index[at];
        bool enters = node->rank < rank && box_holds(&node->box, point);
        if (enters && node->zone != NO_ID) {
            zone = node->zone;
            rank = node->rank;
        }
        at = enters ? at + 1 : node->after;
    }
    return (struct spot){point, zone};
}
