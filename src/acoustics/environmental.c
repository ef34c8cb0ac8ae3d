#include "acoustics/environmental.h"

#include "base/macros.h"
#include "base/units.h"

void exit_routes_find(struct exit_routes *ways, const struct route_search *search)
{
    ways->count = search->exit_count;
    for (uint32_t i = 0; i < ways->count; i++)
        entrance_route(search->exits[i], ROUTE_EXIT,
                       (struct map_position){search->exits[i]->point, OUTSIDE}, &ways->routes[i]);
    if (search->origin.zone == OUTSIDE)
        exit_routes_from_outside(ways, search->origin);
}

void exit_routes_from_outside(struct exit_routes *ways, struct map_position listener)
{
    route_begin(&ways->routes[0], ROUTE_EXIT, listener, listener);
    ways->count = 1;
}

bool exit_routes_track_listener(struct exit_routes *ways, const struct model *model,
                                const struct portal_state *doors,
                                const struct zone_history *listener)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ways->count; i++) {
        struct route *route = &ways->routes[i];
        if (!route_track_listener(route, model, doors, listener))
            continue;
        route_shorten(route, model, route->source.point, listener->now.point);
        if (kept++ < i)
            route_copy(&ways->routes[kept - 1], route);
    }
    ways->count = kept;
    return kept > 0;
}

void environmental_mix_outdoors(struct environmental_mix *outlook)
{
    outlook->distance_loss = outlook->muffle = 0;
    outlook->muffling = (struct muffling){0, LOWPASS_OFF};
    outlook->best = NULL;
    outlook->count = 0;
}

static void take_depth(struct environmental_mix *outlook,
                       const struct environmental_settings *settings, float depth)
{
    outlook->distance_loss =
        fminf(20 * log10f(fmaxf(depth / settings->reference, 1)), settings->most_distance_loss);
    outlook->muffle = settings->muffle * fminf(depth / settings->muffle_depth, 1);
}

static float take_way(struct environmental_mix *outlook, const struct route *way,
                      const struct model *model, const struct portal_state *doors, struct ear ear)
{
    take_depth(outlook, &model->acoustics.environmental, way->length);
    outlook->muffling = route_muffling(way, model, doors, ear);
    outlook->best = way;
    return environmental_mix_loss(outlook);
}

/* In an inner doorway its place is kept at arm's length, on the side of what lies beyond. */
static struct opening opening_of(const struct route *way,
                                 const struct environmental_settings *settings, float share)
{
    float reference = settings->reference;
    struct vec3 listener = way->listener.point;
    float distance = vec3_distance(route_last_point(way), listener);
    struct vec3 offset =
        vec3_scale(route_arrival(way, reference), MAX(distance, MIN(reference, way->length)));
    return (struct opening){way->crossings[0].portal, vec3_add(listener, offset),
                            MIN(way->length / settings->panning_depth, 1), share};
}

void environmental_mix_indoors(struct environmental_mix *outlook, const struct exit_routes *ways,
                               const struct model *model, const struct portal_state *doors,
                               struct ear ear)
{
    const struct environmental_settings *settings = &model->acoustics.environmental;
    float losses[MAX_OPENINGS], total = 0;
    uint32_t order[MAX_OPENINGS];
    if (ways->count == 0) {
        environmental_mix_outdoors(outlook);
        take_depth(outlook, settings, INFINITY);
        return;
    }
    for (uint32_t i = 0; i < ways->count; i++) {
        losses[i] = take_way(outlook, &ways->routes[i], model, doors, ear);
        uint32_t at = i;
        for (; at > 0 && losses[order[at - 1]] > losses[i]; at--)
            order[at] = order[at - 1];
        order[at] = i;
    }

    float least = take_way(outlook, &ways->routes[order[0]], model, doors, ear);
    outlook->count = MIN(ways->count, settings->openings);
    for (uint32_t i = 0; i < outlook->count; i++) {
        float gain = gain_from_db(least - losses[order[i]]);
        outlook->openings[i] = opening_of(&ways->routes[order[i]], settings, gain * gain);
        total += gain * gain;
    }
    for (uint32_t i = 0; i < outlook->count; i++)
        outlook->openings[i].share /= total;
}
