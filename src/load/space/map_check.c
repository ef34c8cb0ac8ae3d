/* Warns of zones and portals that can hardly be meant. Maps are drawn in many ways, so a doubtful
 * case gets no warning. */
#include <math.h>

#include "load/space/map_check.h"

/* A portal may miss a zone's box by SLACK metres, and a zone that a smaller one overlaps by OVERLAP
 * metres. */
#define SLACK 0.1f
#define OVERLAP 0.5f

enum { MAX_STEPS = 2048 }; /* The limit bounds the search for an uncovered part of one box. */

struct checker {
    struct yaml_context *yaml;
    const struct model *model;
};

static float units_of(const struct checker *checker, float metres)
{
    return metres * checker->model->settings.units_per_meter;
}

static float *along(struct vec3 *point, int axis)
{
    return axis == 0 ? &point->x : axis == 1 ? &point->y : &point->z;
}

static float size_along(const struct box *box, int axis)
{
    return vec3_along(box->high, axis) - vec3_along(box->low, axis);
}

static struct vec3 middle_of(const struct box *box)
{
    return vec3_lerp(box->low, box->high, 0.5f);
}

static void widen(struct box *box, int axis, float margin)
{
    *along(&box->low, axis) -= margin;
    *along(&box->high, axis) += margin;
}

struct probe {
    const struct acoustics *acoustics;
    uint32_t rank; /* Only boxes of a lower rank can cover the region. */
    uint32_t steps;
};

/* Whether the boxes of the zone tree, from index `at` on, leave some of the region uncovered. */
static bool is_uncovered(struct probe *probe, struct box region, uint32_t at)
{
    const struct zone_node *cover = NULL;
    while (!cover) {
        if (at == probe->acoustics->zone_tree_size || ++probe->steps > MAX_STEPS)
            return true;
        const struct zone_node *node = &probe->acoustics->zone_tree[at];
        bool enters = node->rank < probe->rank && boxes_overlap(&node->box, &region);
        cover = enters && node->zone != NO_ID ? node : NULL;
        at = enters ? at + 1 : node->after;
    }
    /* Each part of the region that sticks out of the cover is tested, and then cut off. */
    for (int axis = 0; axis < 3; axis++) {
        float low = vec3_along(cover->box.low, axis), high = vec3_along(cover->box.high, axis);
        struct box below = region, above = region;
        *along(&below.high, axis) = low;
        *along(&above.low, axis) = high;
        if ((size_along(&below, axis) > 0 && is_uncovered(probe, below, at)) ||
            (size_along(&above, axis) > 0 && is_uncovered(probe, above, at)))
            return true;
        *along(&region.low, axis) = fmaxf(vec3_along(region.low, axis), low);
        *along(&region.high, axis) = fminf(vec3_along(region.high, axis), high);
    }
    return false;
}

static bool leaf_is_exposed(const struct acoustics *acoustics, const struct zone_node *leaf,
                            const struct box *region)
{
    return is_uncovered(&(struct probe){acoustics, leaf->rank, 0}, box_overlap(&leaf->box, region),
                        0);
}

/* Whether some point of the region is in the zone, and not in a smaller box of another. */
static bool zone_is_exposed(const struct acoustics *acoustics, uint32_t zone, struct box region)
{
    if (zone == OUTSIDE)
        return is_uncovered(&(struct probe){acoustics, UINT32_MAX, 0}, region, 0);
    for (uint32_t at = 0; at < acoustics->zone_tree_size;) {
        const struct zone_node *node = &acoustics->zone_tree[at];
        bool enters = boxes_touch(&node->box, &region);
        if (enters && node->zone == zone && leaf_is_exposed(acoustics, node, &region))
            return true;
        at = enters ? at + 1 : node->after;
    }
    return false;
}

static float gap_to(const struct zone_def *zone, const struct box *portal)
{
    float least = INFINITY;
    for (uint32_t i = 0; i < zone->box_count; i++) {
        struct vec3 in_zone = box_nearest(&zone->boxes[i], portal->low);
        struct vec3 in_portal = box_nearest(portal, in_zone);
        least = fminf(least, vec3_distance(in_portal, box_nearest(&zone->boxes[i], in_portal)));
    }
    return least;
}

static float tolerance_for(const struct checker *checker, uint32_t zone)
{
    return units_of(checker, zone == OUTSIDE ? SLACK : OVERLAP);
}

static bool is_near(const struct checker *checker, struct box portal, uint32_t zone)
{
    for (int axis = 0; axis < 3; axis++)
        widen(&portal, axis, tolerance_for(checker, zone));
    return zone_is_exposed(&checker->model->acoustics, zone, portal);
}

/* Returns how much of each end of a portal may be sunk in a floor or a wall. */
static float sunk_margin(const struct checker *checker, const struct box *portal, int axis)
{
    return fminf(units_of(checker, SLACK), size_along(portal, axis) / 4);
}

/* Finds the zones at the portal's two ends along the axis, and returns whether they differ. */
static bool crosses_border(const struct checker *checker, const struct box *portal, int axis,
                           uint32_t ends[2])
{
    float size = size_along(portal, axis);
    float half =
        size > 0 ? size / 2 - sunk_margin(checker, portal, axis) : units_of(checker, SLACK);
    for (int end = 0; end < 2; end++) {
        struct vec3 point = middle_of(portal);
        *along(&point, axis) += end ? half : -half;
        ends[end] = zone_at(&checker->model->acoustics, point);
    }
    return ends[0] != ends[1];
}

/* Whether the portal plainly leads from its other zone to a third, so that `zone` only lies beside
 * the passage. If so, `ends` gets the two zones that the portal does join. */
static bool touches_only_by_edge(const struct checker *checker, const struct portal_def *portal,
                                 uint32_t zone, uint32_t ends[2])
{
    const struct box *box = &portal->box;
    float thinnest = fminf(size_along(box, 0), fminf(size_along(box, 1), size_along(box, 2)));
    uint32_t other = portal_far_side(portal, zone);
    struct box passage = *box;
    bool leads_on = false;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t found[2];
        bool crosses = crosses_border(checker, box, axis, found);
        bool may_be_the_way =
            crosses || size_along(box, axis) < thinnest + units_of(checker, SLACK);
        widen(&passage, axis,
              may_be_the_way ? tolerance_for(checker, zone) : -sunk_margin(checker, box, axis));
        if (crosses && (found[0] == other || found[1] == other)) {
            leads_on = true;
            ends[0] = found[0];
            ends[1] = found[1];
        }
    }
    return leads_on && !zone_is_exposed(&checker->model->acoustics, zone, passage);
}

static const char *zone_name(const struct checker *checker, uint32_t id)
{
    return model_name(checker->model, NAMES_ZONE, id);
}

static void check_side(const struct checker *checker, const struct symbol *portal, uint32_t id)
{
    const struct portal_def *def = portal->definition;
    struct location location = value_get(portal->body, "position")->location;
    float gap =
        id == OUTSIDE ? 0 : gap_to(model_definition(checker->model, NAMES_ZONE, id), &def->box);
    uint32_t ends[2];
    if (gap > units_of(checker, SLACK))
        warning(checker->yaml, location,
                "the portal \"%s\" does not touch the zone \"%s\": it is %g away", portal->name,
                zone_name(checker, id), gap);
    else if (id == OUTSIDE && !is_near(checker, def->box, id))
        warning(checker->yaml, location,
                "the portal \"%s\" does not touch the outside: zones lie all round it",
                portal->name);
    else if (id != OUTSIDE && !is_near(checker, def->box, id))
        warning(checker->yaml, location,
                "the portal \"%s\" does not touch the zone \"%s\": a smaller zone takes its place "
                "there, and a portal belongs where its zones meet",
                portal->name, zone_name(checker, id));
    else if (touches_only_by_edge(checker, def, id, ends))
        warning(checker->yaml, location,
                "the portal \"%s\" touches %s only with its edge: it leads from \"%s\" to \"%s\"",
                portal->name,
                id == OUTSIDE
                    ? "the outside"
                    : scratch_format(checker->yaml, "the zone \"%s\"", zone_name(checker, id)),
                zone_name(checker, ends[0]), zone_name(checker, ends[1]));
}

/* Returns, for each zone id, whether any point is in the zone. */
static const bool *find_exposed_zones(const struct checker *checker)
{
    const struct acoustics *acoustics = &checker->model->acoustics;
    bool *is_exposed = SCRATCH_NEW(checker->yaml, bool, checker->model->names[NAMES_ZONE].count);
    is_exposed[OUTSIDE] = true;
    for (uint32_t at = 0; at < acoustics->zone_tree_size; at++) {
        const struct zone_node *node = &acoustics->zone_tree[at];
        if (node->zone != NO_ID && !is_exposed[node->zone])
            is_exposed[node->zone] = leaf_is_exposed(acoustics, node, &node->box);
    }
    return is_exposed;
}

static void warn_of_hidden(const struct checker *checker, const struct symbol *zone)
{
    const struct zone_def *def = zone->definition;
    warning(checker->yaml, zone->location,
            "the zone \"%s\" is hidden by \"%s\", so nothing is ever in it: a point is in the "
            "smallest box that holds it, or the first of that size",
            zone->name,
            zone_name(checker, zone_at(&checker->model->acoustics, middle_of(def->boxes))));
}

static uint32_t island_of(const struct model *model, uint32_t zone)
{
    return ((const struct zone_def *)model_definition(model, NAMES_ZONE, zone))->island;
}

/* Returns the island with the most zones. It need not be the outside's, as a cave may have no
 * exit. */
static uint32_t largest_island(const struct checker *checker)
{
    const struct model *model = checker->model;
    const struct map_item *zones = model->zones.items;
    uint32_t *sizes = SCRATCH_NEW(checker->yaml, uint32_t, model->names[NAMES_ZONE].count);
    uint32_t largest = OUTSIDE;
    for (uint32_t i = 0; i < model->zones.count; i++) {
        if (model_has_loaded(model, zones[i].bank))
            sizes[island_of(model, zones[i].id)]++;
    }
    for (uint32_t i = 0; i < model->zones.count; i++) {
        if (model_has_loaded(model, zones[i].bank) && sizes[zones[i].id] > sizes[largest])
            largest = zones[i].id;
    }
    return largest;
}

void map_check(struct loader *loader, const struct model *model, uint32_t bank)
{
    const struct checker *checker = &(struct checker){loader->yaml, model};
    const struct symbol_table *zones = &loader->tables[TABLE_ZONES];
    const struct symbol_table *portals = &loader->tables[TABLE_PORTALS];
    const bool *is_exposed = find_exposed_zones(checker);
    uint32_t main_island = largest_island(checker);
    for (uint32_t i = 0; i < zones->names.count; i++) {
        const struct symbol *zone = symbol_at(zones, i);
        if (zone->bank != bank)
            continue;
        if (!is_exposed[zone->id])
            warn_of_hidden(checker, zone);
        else if (zone->id != OUTSIDE && island_of(model, zone->id) != main_island)
            warning(loader->yaml, zone->location,
                    "the zone \"%s\" is cut off: no portals lead from it to \"%s\", so sound goes "
                    "straight through its walls, less wall_loss_db",
                    zone->name, zone_name(checker, main_island));
    }
    for (uint32_t i = 0; i < portals->names.count; i++) {
        const struct symbol *portal = symbol_at(portals, i);
        const struct portal_def *def = portal->definition;
        for (int side = 0; side < 2 && portal->bank == bank; side++) {
            if (is_exposed[def->zones[side]])
                check_side(checker, portal, def->zones[side]);
        }
    }
}
