/* Warns of zones and portals that can hardly be meant. Maps are drawn in many ways, so a doubtful
 * case gets no warning. */
#include <math.h>

#include "load/space/exposure.h"
#include "load/space/map_check.h"

/* A portal may miss a zone's box by SLACK metres, and a zone that a smaller one overlaps by OVERLAP
 * metres. */
#define SLACK 0.1f
#define OVERLAP 0.5f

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

/* The floor margin is for feet, and does not move the border between two zones. */
static uint32_t drawn_zone_at(const struct checker *checker, struct vec3 point)
{
    struct acoustics drawn = checker->model->acoustics;
    drawn.floor_margin = 0;
    return zone_at(&drawn, point);
}

static float gap_to(const struct checker *checker, uint32_t id, const struct turned_box *portal)
{
    const struct zone_def *zone = model_definition(checker->model, NAMES_ZONE, id);
    struct vec2 portal_corners[4], zone_corners[4];
    struct polygon outline = turned_box_outline(portal, portal_corners);
    double least = INFINITY;
    for (uint32_t i = 0; i < zone->box_count && least > 0; i++) {
        const struct box *box = &zone->boxes[i];
        struct box shared = box_overlap(box, &portal->local);
        double across = polygon_distance(
            outline, zone_outline(&checker->model->acoustics, id, box, zone_corners));
        least = fmin(least, hypot(across, fminf(size_along(&shared, portal->up), 0)));
    }
    return (float)least;
}

static float tolerance_for(const struct checker *checker, uint32_t zone)
{
    return units_of(checker, zone == OUTSIDE ? SLACK : OVERLAP);
}

static bool is_near(const struct checker *checker, struct turned_box portal, uint32_t zone)
{
    for (int axis = 0; axis < 3; axis++)
        widen(&portal.local, axis, tolerance_for(checker, zone));
    return zone_is_exposed(checker->model, zone, &portal);
}

/* Returns how much of each end of a portal may be sunk in a floor or a wall. */
static float sunk_margin(const struct checker *checker, const struct box *portal, int axis)
{
    return fminf(units_of(checker, SLACK), size_along(portal, axis) / 4);
}

/* Finds the zones at the portal's two ends along the axis, and returns whether they differ. */
static bool crosses_border(const struct checker *checker, const struct turned_box *portal, int axis,
                           uint32_t ends[2])
{
    float size = size_along(&portal->local, axis);
    float half =
        size > 0 ? size / 2 - sunk_margin(checker, &portal->local, axis) : units_of(checker, SLACK);
    for (int end = 0; end < 2; end++) {
        struct vec3 point = middle_of(&portal->local);
        *along(&point, axis) += end ? half : -half;
        ends[end] = drawn_zone_at(checker, turned_box_to_world(portal, point));
    }
    return ends[0] != ends[1];
}

/* Whether the portal plainly leads from its other zone to a third, so that `zone` only lies beside
 * the passage. If so, `ends` gets the two zones that the portal does join. */
static bool touches_only_by_edge(const struct checker *checker, const struct portal_def *portal,
                                 uint32_t zone, uint32_t ends[2])
{
    const struct box *box = &portal->box.local;
    float thinnest = fminf(size_along(box, 0), fminf(size_along(box, 1), size_along(box, 2)));
    uint32_t other = portal_far_side(portal, zone);
    struct turned_box passage = portal->box;
    bool leads_on = false;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t found[2];
        bool crosses = crosses_border(checker, &portal->box, axis, found);
        bool may_be_the_way =
            crosses || size_along(box, axis) < thinnest + units_of(checker, SLACK);
        widen(&passage.local, axis,
              may_be_the_way ? tolerance_for(checker, zone) : -sunk_margin(checker, box, axis));
        if (crosses && (found[0] == other || found[1] == other)) {
            leads_on = true;
            ends[0] = found[0];
            ends[1] = found[1];
        }
    }
    return leads_on && !zone_is_exposed(checker->model, zone, &passage);
}

static const char *zone_name(const struct checker *checker, uint32_t id)
{
    return model_name(checker->model, NAMES_ZONE, id);
}

static void check_side(const struct checker *checker, const struct symbol *portal, uint32_t id)
{
    const struct portal_def *def = portal->definition;
    struct location location = value_get(portal->body, "position")->location;
    float gap = id == OUTSIDE ? 0 : gap_to(checker, id, &def->box);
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
            is_exposed[node->zone] = leaf_is_exposed(checker->model, node);
    }
    return is_exposed;
}

/* The middle of a concave floor may be outside it, so a point beside its first edge stands in. */
static struct vec3 point_within(const struct checker *checker, const struct zone_def *zone)
{
    int up = checker->model->acoustics.up;
    struct vec3 middle = middle_of(zone->boxes);
    struct vec2 point = vec2_from_above(middle, up);
    for (int side = -1; side <= 1 && zone->floor.count > 0; side += 2) {
        if (polygon_side_of(zone->floor, point) == POLYGON_INSIDE)
            break;
        struct vec2 from = zone->floor.corners[0], to = zone->floor.corners[1];
        float step = (float)side / 1024;
        point = (struct vec2){(from.a + to.a) / 2 + step * (to.b - from.b),
                              (from.b + to.b) / 2 - step * (to.a - from.a)};
    }
    return vec2_at_height(point, vec3_along(middle, up), up);
}

static void warn_of_hidden(const struct checker *checker, const struct symbol *zone)
{
    const struct zone_def *def = zone->definition;
    warning(checker->yaml, zone->location,
            "the zone \"%s\" is hidden by \"%s\", so nothing is ever in it: a point is in the "
            "smallest %s that holds it, or the first of that size",
            zone->name, zone_name(checker, drawn_zone_at(checker, point_within(checker, def))),
            def->floor.count > 0 ? "shape" : "box");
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
