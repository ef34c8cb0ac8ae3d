#include "engine/space/explain.h"

#include "engine/rooms/exits.h"

const struct route *placement_route(struct space *space, struct source *source, bool is_new,
                                    const struct placement *placement)
{
    if (!placement->panning.is_spatial || !map_has_zones(space->rooms.model) ||
        space->listeners.active_count == 0)
        return NULL;
    if (source->event->environmental)
        return exits_current_target(&space->rooms)->best;
    return &route_of(&space->routes, source, is_new, placement->from, placement->listener)->route;
}

/* Returns the loss as a gain. */
static float add_loss(struct properties *properties, float db, enum cause cause, uint32_t id)
{
    float gain = gain_from_db(-db);
    properties_add_gain(properties, gain, cause, id);
    return gain;
}

/* Returns the product of all that the route takes, apart from distance. */
static float explain_route(const struct space *space, const struct source *source,
                           const struct route *route, struct ear ear, struct properties *properties)
{
    const struct rooms *rooms = &space->rooms;
    float gain = 1;
    if (source->event->environmental && space->listeners.active_count > 0)
        gain *= add_loss(properties, rooms->map->environmental.muffle, CAUSE_INDOORS, NO_ID);
    if (!route)
        return gain;
    if (route->kind == ROUTE_THROUGH_WALL)
        gain *=
            add_loss(properties, rooms->model->acoustics.wall_loss, CAUSE_WALL, route->source.zone);
    for (uint32_t i = 0; i < route->count; i++) {
        uint32_t portal = route->crossings[i].portal;
        gain *= add_loss(properties, rooms->map->portals.states[portal].loss, CAUSE_PORTAL, portal);
    }
    if (ear.pressed && route_takes(route, ear.portal))
        gain *= add_loss(properties, -ear.db, CAUSE_EAR, ear.portal);
    return gain;
}

static void explain(const struct space *space, const struct source *source,
                    const struct placement_level *level, const struct route *route,
                    struct properties *properties)
{
    struct ear ear = space->listeners.all[level->listener].ear;
    float others =
        level->cone * level->weight * explain_route(space, source, route, ear, properties);
    properties_add_gain(properties, others > 0 ? level->gain / others : 1, CAUSE_DISTANCE, NO_ID);
    properties_add_gain(properties, level->cone, CAUSE_CONE, NO_ID);
    properties_add_gain(properties, level->weight, CAUSE_LISTENER, level->listener);
}

void placement_explain(struct space *space, struct source *source, bool is_new,
                       const struct placement *placement, struct properties *properties)
{
    struct placement_level level = placement_level_of(placement);
    explain(space, source, &level, placement_route(space, source, is_new, placement), properties);
}

/* An environmental source has no route of its own, so its doors count as distance. */
void placement_level_explain(const struct space *space, const struct source *source,
                             const struct placement_level *level, struct properties *properties)
{
    const struct route *route = NULL;
    LIST_EACH(struct source_route, own, &source->routes, of_source) {
        if (level->is_spatial && own->key == level->key && own->listener == level->listener &&
            own->map_generation == space->rooms.map->generation)
            route = &own->route;
    }
    explain(space, source, level, route, properties);
}
