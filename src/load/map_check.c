#include <math.h>

#include "load/map.h"

#define SLACK 0.02f /* metres by which a portal may miss */

static float slack_of(const struct loader *loader)
{
    return SLACK * loader->model->settings.units_per_meter;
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

/* Tries the corners, edges and faces of a box that is a little larger. */
static bool reaches_outside(const struct loader *loader, const struct box *portal)
{
    float slack = slack_of(loader);
    struct vec3 middle = vec3_lerp(portal->low, portal->high, 0.5f);
    struct vec3 reach =
        vec3_add(vec3_sub(portal->high, middle), (struct vec3){slack, slack, slack});
    for (int x = -1; x <= 1; x++) {
        for (int y = -1; y <= 1; y++) {
            for (int z = -1; z <= 1; z++) {
                struct vec3 offset = {(float)x * reach.x, (float)y * reach.y, (float)z * reach.z};
                if (zone_at(&loader->model->acoustics, vec3_add(middle, offset)) == OUTSIDE)
                    return true;
            }
        }
    }
    return false;
}

static void check_portal(struct loader *loader, struct declaration *portal)
{
    const struct portal_def *def = portal->definition;
    struct place place = value_get(portal->body, "position")->place;
    for (int side = 0; side < 2; side++) {
        uint32_t id = def->zones[side];
        if (id == OUTSIDE) {
            if (!reaches_outside(loader, &def->box))
                warning(loader, place,
                        "the portal \"%s\" does not touch the outside: zones lie all round it",
                        portal->name);
            continue;
        }
        float gap = gap_to(model_definition(loader->model, NAMES_ZONE, id), &def->box);
        if (gap > slack_of(loader))
            warning(loader, place,
                    "the portal \"%s\" does not touch the zone \"%s\": it is %g away", portal->name,
                    model_name(loader->model, NAMES_ZONE, id), gap);
    }
}

static uint32_t island_of(const struct declaration *zone)
{
    return ((const struct zone_def *)zone->definition)->island;
}

/* The one with the most zones, which need not be the outside's: a cave may have no way out. */
static uint32_t mainland(struct loader *loader, const struct catalog *zones)
{
    uint32_t *sizes = SCRATCH_NEW(loader, uint32_t, loader->model->names[NAMES_ZONE].count);
    uint32_t largest = OUTSIDE;
    for (uint32_t i = 0; i < zones->names.count; i++)
        sizes[island_of(catalog_at(zones, i))]++;
    for (uint32_t i = 0; i < zones->names.count; i++) {
        if (sizes[catalog_at(zones, i)->id] > sizes[largest])
            largest = catalog_at(zones, i)->id;
    }
    return largest;
}

void map_check(struct loader *loader)
{
    const struct catalog *zones = &loader->catalogs[CATALOG_ZONES];
    uint32_t main_island = mainland(loader, zones);
    for (uint32_t i = 0; i < zones->names.count; i++) {
        const struct declaration *zone = catalog_at(zones, i);
        if (zone->id != OUTSIDE && island_of(zone) != main_island)
            warning(loader, zone->place,
                    "the zone \"%s\" is cut off: no portals lead from it to \"%s\", so sound goes "
                    "straight through its walls, less wall_loss_db",
                    zone->name, model_name(loader->model, NAMES_ZONE, main_island));
    }
    catalog_read_each(loader, SORT_PORTAL, check_portal);
}
