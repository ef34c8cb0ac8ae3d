#include "load/map.h"

#include <stdlib.h>

#include "base/macros.h"

struct leaf {
    struct zone_node node;
    double key; /* that it is being sorted by; ties go by rank */
};

static int by_key(const void *a, const void *b)
{
    const struct leaf *one = a, *other = b;
    if (one->key != other->key)
        return one->key < other->key ? -1 : 1;
    return COMPARE(one->node.rank, other->node.rank);
}

/* The one along which their middles are spread furthest. */
static int widest_axis(const struct leaf *leaves, uint32_t count)
{
    struct vec3 low = vec3_add(leaves->node.box.low, leaves->node.box.high), high = low;
    for (uint32_t i = 1; i < count; i++) {
        struct vec3 middle = vec3_add(leaves[i].node.box.low, leaves[i].node.box.high);
        low = vec3_min(low, middle);
        high = vec3_max(high, middle);
    }
    struct vec3 spread = vec3_sub(high, low);
    return spread.x >= MAX(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2;
}

/* Writes the tree of these leaves from `at` on, and returns where it ends. */
static uint32_t plant(struct zone_node *nodes, uint32_t at, struct leaf *leaves, uint32_t count)
{
    if (count == 1) {
        nodes[at] = leaves->node;
        return nodes[at].after = at + 1;
    }
    int axis = widest_axis(leaves, count);
    for (uint32_t i = 0; i < count; i++)
        leaves[i].key = vec3_along(vec3_add(leaves[i].node.box.low, leaves[i].node.box.high), axis);
    qsort(leaves, count, sizeof *leaves, by_key);
    uint32_t first = at + 1, second = plant(nodes, first, leaves, count / 2);
    uint32_t end = plant(nodes, second, leaves + count / 2, count - count / 2);
    nodes[at] = (struct zone_node){box_union(&nodes[first].box, &nodes[second].box), end, NO_ID,
                                   MIN(nodes[first].rank, nodes[second].rank)};
    return end;
}

/* The model's own, while it may still be changed. */
static struct zone_def *zone_of(const struct loader *loader, uint32_t id)
{
    return (struct zone_def *)model_definition(loader->model, NAMES_ZONE, id);
}

static bool is_whole(const struct acoustics *acoustics, const struct zone_node *leaf)
{
    for (uint32_t at = 0; at < acoustics->zone_tree_size;) {
        const struct zone_node *node = &acoustics->zone_tree[at];
        bool enters = node->rank < leaf->rank && boxes_overlap(&node->box, &leaf->box);
        if (enters && node->zone != NO_ID)
            return false;
        at = enters ? at + 1 : node->after;
    }
    return true;
}

void map_index(struct loader *loader)
{
    const struct catalog *zones = &loader->catalogs[CATALOG_ZONES];
    struct array all = {0};
    for (uint32_t i = 0; i < zones->names.count; i++) {
        const struct zone_def *def = catalog_at(zones, i)->definition;
        for (uint32_t b = 0; b < def->box_count; b++) {
            const struct box *box = &def->boxes[b];
            struct vec3 size = vec3_sub(box->high, box->low);
            struct leaf leaf = {{*box, 0, catalog_at(zones, i)->id, all.count},
                                (double)size.x * size.y * size.z};
            *SCRATCH_PUSH(loader, &all, struct leaf) = leaf;
        }
    }
    if (all.count == 0)
        return;

    struct leaf *leaves = all.items;
    qsort(leaves, all.count, sizeof *leaves, by_key);
    for (uint32_t i = 0; i < all.count; i++)
        leaves[i].node.rank = i;
    struct zone_node *nodes = MODEL_NEW(loader, struct zone_node, 2 * all.count - 1);
    loader->model->acoustics.zone_tree_size = plant(nodes, 0, leaves, all.count);
    loader->model->acoustics.zone_tree = nodes;
    for (uint32_t i = 0; i < all.count; i++) {
        struct zone_def *zone = zone_of(loader, leaves[i].node.zone);
        zone->is_plain_box =
            zone->box_count == 1 && is_whole(&loader->model->acoustics, &leaves[i].node);
    }
}

static void list_portals(struct loader *loader)
{
    const struct catalog *portals = &loader->catalogs[CATALOG_PORTALS];
    struct array *lists = SCRATCH_NEW(loader, struct array, loader->model->names[NAMES_ZONE].count);
    for (uint32_t i = 0; i < portals->names.count; i++) {
        const struct portal_def *def = catalog_at(portals, i)->definition;
        for (int side = 0; side < 2; side++) {
            struct array *list = &lists[def->zones[side]];
            *ARRAY_PUSH(list, &loader->model->arena, uint32_t) = catalog_at(portals, i)->id;
            zone_of(loader, def->zones[side])->portals = list->items;
            zone_of(loader, def->zones[side])->portal_count = list->count;
        }
    }
}

/* An island is known by the id of its first zone. `stack` has room for every zone. */
static void flood(struct loader *loader, uint32_t island, uint32_t *stack)
{
    uint32_t count = 0;
    for (stack[count++] = island; count > 0;) {
        uint32_t id = stack[--count];
        struct zone_def *zone = zone_of(loader, id);
        zone->island = island;
        for (uint32_t i = 0; i < zone->portal_count; i++) {
            uint32_t beyond = portal_far_side(
                model_definition(loader->model, NAMES_PORTAL, zone->portals[i]), id);
            if (marks_add(loader, beyond))
                stack[count++] = beyond;
        }
    }
}

void map_join(struct loader *loader)
{
    const struct catalog *zones = &loader->catalogs[CATALOG_ZONES];
    uint32_t *stack = SCRATCH_NEW(loader, uint32_t, zones->names.count);
    list_portals(loader);
    marks_clear(loader);
    for (uint32_t i = 0; i < zones->names.count; i++) {
        if (marks_add(loader, catalog_at(zones, i)->id))
            flood(loader, catalog_at(zones, i)->id, stack);
    }
}
