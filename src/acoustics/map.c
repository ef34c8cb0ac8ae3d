#include "acoustics/map.h"

#include <string.h>

/* Padding could only make equal maps seem to differ, which costs a search and nothing else. */
static bool same_bytes(const void *a, const void *b, size_t size)
{
    return a == b || (a && b && memcmp(a, b, size) == 0);
}

static bool same_zone(const struct zone_def *a, const struct zone_def *b)
{
    if (!a || !b)
        return a == b;
    return a->medium == b->medium && same_bytes(&a->preset, &b->preset, sizeof a->preset) &&
           a->box_count == b->box_count &&
           same_bytes(a->boxes, b->boxes, a->box_count * sizeof *a->boxes) &&
           a->floor.count == b->floor.count &&
           same_bytes(a->floor.corners, b->floor.corners,
                      a->floor.count * sizeof *a->floor.corners);
}

bool maps_are_equal(const struct model *a, const struct model *b)
{
    if (a->map_storage == b->map_storage)
        return true;
    uint32_t zones = a->names[NAMES_ZONE].count, portals = a->names[NAMES_PORTAL].count;
    bool same = zones == b->names[NAMES_ZONE].count && portals == b->names[NAMES_PORTAL].count &&
                same_bytes(&a->acoustics, &b->acoustics, offsetof(struct acoustics, zone_tree)) &&
                a->acoustics.zone_tree_size == b->acoustics.zone_tree_size &&
                same_bytes(a->acoustics.zone_tree, b->acoustics.zone_tree,
                           a->acoustics.zone_tree_size * sizeof *a->acoustics.zone_tree);
    for (uint32_t id = 0; same && id < zones; id++)
        same = same_zone(model_definition(a, NAMES_ZONE, id), model_definition(b, NAMES_ZONE, id));
    for (uint32_t id = 0; same && id < portals; id++)
        same = same_bytes(model_definition(a, NAMES_PORTAL, id),
                          model_definition(b, NAMES_PORTAL, id), sizeof(struct portal_def));
    return same;
}
