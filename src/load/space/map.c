#include "load/space/map.h"

#include <stdlib.h>

#include "base/macros.h"

struct leaf {
    struct zone_node node;
    double key; /* The current sort key. Ties go by rank. */
};

static int by_key(const void *a, const void *b)
{
    const struct leaf *one = a, *other = b;
    if (one->key != other->key)
        return one->key < other->key ? -1 : 1;
    return COMPARE(one->node.rank, other->node.rank);
}

/* Returns the axis along which the leaves' centres are spread furthest. */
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

/* Writes the tree of these leaves from index `at` on, and returns the index after it. */
static uint32_t build_tree(struct zone_node *nodes, uint32_t at, struct leaf *leaves,
                           uint32_t count)
{
    if (count == 1) {
        nodes[at] = leaves->node;
        return nodes[at].after = at + 1;
    }
    int axis = widest_axis(leaves, count);
    for (uint32_t i = 0; i < count; i++)
        leaves[i].key = vec3_along(vec3_add(leaves[i].node.box.low, leaves[i].node.box.high), axis);
    qsort(leaves, count, sizeof *leaves, by_key);
    uint32_t first = at + 1, second = build_tree(nodes, first, leaves, count / 2);
    uint32_t end = build_tree(nodes, second, leaves + count / 2, count - count / 2);
    nodes[at] = (struct zone_node){box_union(&nodes[first].box, &nodes[second].box), end, NO_ID,
                                   MIN(nodes[first].rank, nodes[second].rank)};
    return end;
}

/* Returns the model's zone as writable, which it is until the load ends. */
static struct zone_def *zone_of(const struct loader *loader, uint32_t id)
{
    return (struct zone_def *)model_definition(loader->model, NAMES_ZONE, id);
}

static bool is_undivided(const struct acoustics *acoustics, const struct zone_node *leaf)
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

void map_build_zone_tree(struct loader *loader)
{
    const struct symbol_table *zones = &loader->tables[TABLE_ZONES];
    struct array all = {0};
    for (uint32_t i = 0; i < zones->names.count; i++) {
        const struct zone_def *def = symbol_at(zones, i)->definition;
        for (uint32_t b = 0; b < def->box_count; b++) {
            const struct box *box = &def->boxes[b];
            struct vec3 size = vec3_sub(box->high, box->low);
            struct leaf leaf = {{*box, 0, symbol_at(zones, i)->id, all.count},
                                (double)size.x * size.y * size.z};
            *SCRATCH_PUSH(loader->yaml, &all, struct leaf) = leaf;
        }
    }
    if (all.count == 0)
        return;

    struct leaf *leaves = all.items;
    qsort(leaves, all.count, sizeof *leaves, by_key);
    for (uint32_t i = 0; i < all.count; i++)
        leaves[i].node.rank = i;
    struct zone_node *nodes = MODEL_NEW(loader, struct zone_node, 2 * all.count - 1);
    loader->model->acoustics.zone_tree_size = build_tree(nodes, 0, leaves, all.count);
    loader->model->acoustics.zone_tree = nodes;
    for (uint32_t i = 0; i < all.count; i++) {
        struct zone_def *zone = zone_of(loader, leaves[i].node.zone);
        zone->is_plain_box =
            zone->box_count == 1 && is_undivided(&loader->model->acoustics, &leaves[i].node);
    }
}

static void list_portals(struct loader *loader)
{
    const struct symbol_table *portals = &loader->tables[TABLE_PORTALS];
    struct array *lists =
        SCRATCH_NEW(loader->yaml, struct array, loader->model->names[NAMES_ZONE].count);
    for (uint32_t i = 0; i < portals->names.count; i++) {
        const struct portal_def *def = symbol_at(portals, i)->definition;
        for (int side = 0; side < 2; side++) {
            struct array *list = &lists[def->zones[side]];
            *ARRAY_PUSH(list, &loader->model->arena, uint32_t) = symbol_at(portals, i)->id;
            zone_of(loader, def->zones[side])->portals = list->items;
            zone_of(loader, def->zones[side])->portal_count = list->count;
        }
    }
}

/* Marks the zones of an island, which is numbered by its first zone. `stack` has room for every
 * zone. */
static void mark_island(struct loader *loader, uint32_t island, uint32_t *stack)
{
    uint32_t count = 0;
    for (stack[count++] = island; count > 0;) {
        uint32_t id = stack[--count];
        struct zone_def *zone = zone_of(loader, id);
        zone->island = island;
        for (uint32_t i = 0; i < zone->portal_count; i++) {
            uint32_t beyond = portal_far_side(
                model_definition(loader->model, NAMES_PORTAL, zone->portals[i]), id);
            if (seen_add(loader->yaml, beyond))
                stack[count++] = beyond;
        }
    }
}

void map_find_islands(struct loader *loader)
{
    const struct symbol_table *zones = &loader->tables[TABLE_ZONES];
    uint32_t *stack = SCRATCH_NEW(loader->yaml, uint32_t, zones->names.count);
    list_portals(loader);
    seen_clear(loader->yaml);
    for (uint32_t i = 0; i < zones->names.count; i++) {
        if (seen_add(loader->yaml, symbol_at(zones, i)->id))
            mark_island(loader, symbol_at(zones, i)->id, stack);
    }
}
