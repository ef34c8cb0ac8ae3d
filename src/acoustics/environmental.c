#include "acoustics/environmental.h"

#include "base/macros.h"
#include "base/units.h"

void exit_routes_find(struct exit_routes *exits, const struct route_search *search)
{
    exits->count = search->exit_count;
    for (uint32_t i = 0; i < exits->count; i++)
        search_node_route(search->exits[i], ROUTE_EXIT,
                          (struct map_position){search->exits[i]->point, OUTSIDE},
                          &exits->routes[i]);
    if (search->origin.zone == OUTSIDE)
        exit_routes_from_outside(exits, search->origin);
}

void exit_routes_from_outside(struct exit_routes *exits, struct map_position listener)
{
    route_begin(&exits->routes[0], ROUTE_EXIT, listener, listener);
    exits->count = 1;
}

bool exit_routes_track_listener(struct exit_routes *exits, const struct model *model,
                                const struct portal_state *portal_states,
                                const struct zone_history *listener)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < exits->count; i++) {
        struct route *route = &exits->routes[i];
        if (!route_track_listener(route, model, portal_states, listener))
            continue;
        route_shorten(route, model, route->source.point, listener->now.point);
        if (kept++ < i)
            route_copy(&exits->routes[kept - 1], route);
    }
    exits->count = kept;
    return kept > 0;
}

void environmental_target_outdoors(struct environmental_target *target)
{
    target->distance_loss = target->muffle = 0;
    target->muffling = (struct muffling){0, LOWPASS_OFF};
    target->best = NULL;
    target->count = 0;
}

static void apply_depth(struct environmental_target *target,
                        const struct environmental_settings *settings, float depth)
{
    target->distance_loss =
        fminf(20 * log10f(fmaxf(depth / settings->reference, 1)), settings->most_distance_loss);
    target->muffle = settings->muffle * fminf(depth / settings->muffle_depth, 1);
}

static float apply_route(struct environmental_target *target, const struct route *route,
                         const struct model *model, const struct portal_state *portal_states,
                         struct ear ear)
{
    apply_depth(target, &model->acoustics.environmental, route->length);
    target->muffling = route_muffling(route, model, portal_states, ear);
    target->best = route;
    return environmental_target_loss(target);
}

/* In an inner doorway, the opening is kept at arm's length, on the side of what lies beyond. */
static struct opening opening_of(const struct route *route,
                                 const struct environmental_settings *settings, float share)
{
    float reference = settings->reference;
    struct vec3 listener = route->listener.point;
    float distance = vec3_distance(route_last_point(route), listener);
    struct vec3 offset =
        vec3_scale(route_arrival(route, reference), MAX(distance, MIN(reference, route->length)));
    return (struct opening){route->crossings[0].portal, vec3_add(listener, offset),
                            MIN(route->length / settings->panning_depth, 1), share};
}

void environmental_target_indoors(struct environmental_target *target,
                                  const struct exit_routes *exits, const struct model *model,
                                  const struct portal_state *portal_states, struct ear ear)
{
    const struct environmental_settings *settings = &model->acoustics.environmental;
    float losses[MAX_OPENINGS], total = 0;
    uint32_t order[MAX_OPENINGS];
    if (exits->count == 0) {
        environmental_target_outdoors(target);
        apply_depth(target, settings, INFINITY);
        return;
    }
    for (uint32_t i = 0; i < exits->count; i++) {
        losses[i] = apply_route(target, &exits->routes[i], model, portal_states, ear);
        uint32_t at = i;
        for (; at > 0 && losses[order[at - 1]] > losses[i]; at--)
            order[at] = order[at - 1];
        order[at] = i;
    }

    float least = apply_route(target, &exits->routes[order[0]], model, portal_states, ear);
    target->count = MIN(exits->count, settings->openings);
    for (uint32_t i = 0; i < target->count; i++) {
        float gain = gain_from_db(least - losses[order[i]]);
        target->openings[i] = opening_of(&exits->routes[order[i]], settings, gain * gain);
        total += gain * gain;
    }
    for (uint32_t i = 0; i < target->count; i++)
        target->openings[i].share /= total;
}
