#include "model/map.h"

#include <stdio.h>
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

struct builder {
    struct model *model;
    struct arena *arena, scratch;
    struct map_items zones, portals; /* These are the ones in force. */
};

/* Returns the model's own copy of the zone, which is writable until the map is built. */
static struct zone_def *zone_of(const struct builder *builder, uint32_t id)
{
    return (struct zone_def *)model_definition(builder->model, NAMES_ZONE, id);
}

/* Where floors are costly to tell apart, the leaf counts as divided, which only slows lookups. */
static bool is_undivided(const struct acoustics *acoustics, const struct zone_node *leaf)
{
    enum { MAX_COMPARISONS = 32 };
    struct vec2 own[4], other[4];
    struct polygon outline = zone_outline(acoustics, leaf->zone, &leaf->box, own);
    for (uint32_t at = 0, compared = 0; at < acoustics->zone_tree_size;) {
        const struct zone_node *node = &acoustics->zone_tree[at];
        bool enters = node->rank < leaf->rank && boxes_overlap(&node->box, &leaf->box);
        if (enters && node->zone != NO_ID &&
            (++compared > MAX_COMPARISONS ||
             !polygons_are_separated(outline,
                                     zone_outline(acoustics, node->zone, &node->box, other))))
            return false;
        at = enters ? at + 1 : node->after;
    }
    return true;
}

static double volume_of(const struct zone_def *zone, const struct box *box, int up)
{
    struct vec3 size = vec3_sub(box->high, box->low);
    return zone->floor.count > 0 ? polygon_area(zone->floor) * vec3_along(size, up)
                                 : (double)size.x * size.y * size.z;
}

static void list_floors(struct builder *builder)
{
    struct polygon *floors =
        ARENA_NEW(builder->arena, struct polygon, builder->model->names[NAMES_ZONE].count);
    for (uint32_t i = 0; i < builder->zones.count; i++)
        floors[builder->zones.items[i].id] = zone_of(builder, builder->zones.items[i].id)->floor;
    builder->model->acoustics.floors = floors;
}

static void build_zone_tree(struct builder *builder)
{
    struct acoustics *acoustics = &builder->model->acoustics;
    uint32_t count = 0;
    for (uint32_t i = 0; i < builder->zones.count; i++)
        count += zone_of(builder, builder->zones.items[i].id)->box_count;
    acoustics->zone_tree = NULL;
    acoustics->zone_tree_size = 0;
    if (count == 0)
        return;

    struct leaf *leaves = ARENA_NEW(&builder->scratch, struct leaf, count);
    for (uint32_t i = 0, at = 0; i < builder->zones.count; i++) {
        uint32_t id = builder->zones.items[i].id;
        const struct zone_def *def = zone_of(builder, id);
        for (uint32_t j = 0; j < def->box_count; j++, at++) {
            const struct box *box = &def->boxes[j];
            leaves[at] = (struct leaf){{*box, 0, id, at}, volume_of(def, box, acoustics->up)};
        }
    }
    qsort(leaves, count, sizeof *leaves, by_key);
    for (uint32_t i = 0; i < count; i++)
        leaves[i].node.rank = i;
    struct zone_node *nodes = ARENA_NEW(builder->arena, struct zone_node, 2 * count - 1);
    acoustics->zone_tree_size = build_tree(nodes, 0, leaves, count);
    acoustics->zone_tree = nodes;
    for (uint32_t i = 0; i < count; i++) {
        struct zone_def *zone = zone_of(builder, leaves[i].node.zone);
        zone->is_undivided = zone->box_count == 1 && is_undivided(acoustics, &leaves[i].node);
    }
}

static void list_portals(struct builder *builder)
{
    const struct map_items *portals = &builder->portals;
    for (uint32_t i = 0; i < 2 * portals->count; i++) {
        const struct portal_def *def = portals->items[i / 2].def;
        zone_of(builder, def->zones[i % 2])->portal_count++;
    }
    for (uint32_t i = 0; i < builder->zones.count; i++) {
        struct zone_def *zone = zone_of(builder, builder->zones.items[i].id);
        zone->portals = ARENA_NEW(builder->arena, uint32_t, zone->portal_count);
        zone->portal_count = 0;
    }
    for (uint32_t i = 0; i < 2 * portals->count; i++) {
        const struct portal_def *def = portals->items[i / 2].def;
        struct zone_def *zone = zone_of(builder, def->zones[i % 2]);
        ((uint32_t *)zone->portals)[zone->portal_count++] = portals->items[i / 2].id;
    }
}

/* Marks the zones of an island, which is numbered by its first zone. `stack` has room for every
 * zone. */
static void mark_island(struct builder *builder, uint32_t island, uint32_t *stack)
{
    uint32_t count = 0;
    zone_of(builder, island)->island = island;
    for (stack[count++] = island; count > 0;) {
        uint32_t id = stack[--count];
        const struct zone_def *zone = zone_of(builder, id);
        for (uint32_t i = 0; i < zone->portal_count; i++) {
            uint32_t beyond = portal_far_side(
                model_definition(builder->model, NAMES_PORTAL, zone->portals[i]), id);
            if (zone_of(builder, beyond)->island == NO_ID) {
                zone_of(builder, beyond)->island = island;
                stack[count++] = beyond;
            }
        }
    }
}

static void find_islands(struct builder *builder)
{
    uint32_t *stack = ARENA_NEW(&builder->scratch, uint32_t, builder->zones.count);
    for (uint32_t i = 0; i < builder->zones.count; i++) {
        if (zone_of(builder, builder->zones.items[i].id)->island == NO_ID)
            mark_island(builder, builder->zones.items[i].id, stack);
    }
}

static bool refuse_namesakes(const struct model *model, enum name_space space,
                             const struct map_items *earlier, struct map_item item,
                             struct bank_fault *fault)
{
    const struct map_item *first = earlier->items;
    while (first->id != item.id)
        first++;
    fault->bank = item.bank;
    snprintf(fault->text, sizeof fault->text,
             "the banks \"%s\" and \"%s\" both have the %s \"%s\", so only one can be loaded",
             model_name(model, NAMES_BANK, first->bank), model_name(model, NAMES_BANK, item.bank),
             space == NAMES_ZONE ? "zone" : "portal", model_name(model, space, item.id));
    return false;
}

/* Defines the items of the loaded banks, and lists them. */
static bool put_in_force(struct builder *builder, enum name_space space, struct map_items all,
                         struct map_items *in_force, struct bank_fault *fault)
{
    struct model *model = builder->model;
    struct map_item *items = ARENA_NEW(&builder->scratch, struct map_item, all.count);
    const void **definitions = ARENA_NEW(builder->arena, const void *, model->names[space].count);
    model->definitions[space] = definitions;
    in_force->items = items;
    for (uint32_t i = 0; i < all.count; i++) {
        struct map_item item = all.items[i];
        if (!model_has_loaded(model, item.bank))
            continue;
        if (definitions[item.id])
            return refuse_namesakes(model, space, in_force, item, fault);
        definitions[item.id] = item.def;
        items[in_force->count++] = item;
    }
    return true;
}

static void copy_zones(struct builder *builder)
{
    struct zone_def *copies = ARENA_NEW(builder->arena, struct zone_def, builder->zones.count);
    for (uint32_t i = 0; i < builder->zones.count; i++) {
        copies[i] = *(const struct zone_def *)builder->zones.items[i].def;
        copies[i].island = NO_ID;
        builder->model->definitions[NAMES_ZONE][builder->zones.items[i].id] = &copies[i];
    }
}

static bool build(struct builder *builder, struct bank_fault *fault)
{
    const struct model *model = builder->model;
    jmp_buf exhausted;
    if (setjmp(exhausted))
        return false;
    builder->arena->on_exhaustion = builder->scratch.on_exhaustion = &exhausted;
    if (!put_in_force(builder, NAMES_ZONE, model->zones, &builder->zones, fault) ||
        !put_in_force(builder, NAMES_PORTAL, model->portals, &builder->portals, fault))
        return false;
    if (builder->portals.count > MAX_PORTALS) {
        *fault = (struct bank_fault){builder->portals.items[MAX_PORTALS].bank,
                                     "more than 4,096 portals would be loaded"};
        return false;
    }
    copy_zones(builder);
    list_floors(builder);
    build_zone_tree(builder);
    list_portals(builder);
    find_islands(builder);
    return true;
}

bool map_build(struct model *model, struct bank_fault *fault)
{
    *fault = (struct bank_fault){MAIN_PROJECT, .text = "out of memory"};
    storage_release(model->map_storage);
    model->map_storage = storage_create(NULL);
    if (!model->map_storage)
        return false;
    struct builder builder = {model, .arena = &model->map_storage->arena};
    bool is_built = build(&builder, fault);
    builder.arena->on_exhaustion = NULL;
    arena_free(&builder.scratch);
    return is_built;
}
