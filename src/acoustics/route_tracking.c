/* Keeps a route valid while its listener walks from zone to zone, with no need of a search. */
#include <string.h>

#include "acoustics/crossing.h"
#include "acoustics/route.h"
#include "base/macros.h"

void zone_history_add(struct zone_history *zone_history, struct map_position position)
{
    if (zone_history->count == 0 || position.zone != zone_history->now.zone) {
        memmove(zone_history->entries + 1, zone_history->entries,
                (ZONE_HISTORY_LENGTH - 1) * sizeof position);
        zone_history->entries[0] = position;
        zone_history->count = MIN(zone_history->count + 1, ZONE_HISTORY_LENGTH);
    }
    zone_history->now = position;
}

static bool cut_short(struct route *route, const struct model *model, uint32_t last_zone)
{
    uint32_t zone = route->source.zone, count = 0;
    while (zone != last_zone && count < route->count)
        zone = portal_far_side(map_portal(model, route->crossings[count++].portal), zone);
    if (zone != last_zone)
        return false;
    if (count < route->count)
        route->unsettled &= (UINT64_C(1) << count) - 1;
    route->count = count;
    return true;
}

static bool extend(struct route *route, const struct model *model,
                   const struct portal_state *portal_states, struct map_position listener)
{
    uint32_t near = route->listener.zone, far = listener.zone, best = NO_ID;
    bool from_near = map_zone(model, near)->portal_count < map_zone(model, far)->portal_count;
    const struct zone_def *zone = map_zone(model, from_near ? near : far);
    bool starts_here = route->kind == ROUTE_EXIT && route->count == 0;
    struct vec3 last = starts_here ? listener.point : route_last_point(route), best_point = last;
    float before = route->length - vec3_distance(route_last_point(route), route->listener.point);
    float least = INFINITY;
    for (uint32_t i = 0; i < zone->portal_count && route->count < MAX_CROSSINGS; i++) {
        const struct portal_def *portal = map_portal(model, zone->portals[i]);
        if (portal_far_side(portal, from_near ? near : far) != (from_near ? far : near))
            continue;
        struct vec3 point = crossing_between(&portal->box, last, listener.point);
        float length = before + vec3_distance(last, point) + vec3_distance(point, listener.point);
        if (length * portal_states[zone->portals[i]].cost_factor < least) {
            least = length * portal_states[zone->portals[i]].cost_factor;
            best = zone->portals[i];
            best_point = point;
        }
    }
    if (best != NO_ID)
        route_add(route, best, best_point);
    return best != NO_ID;
}

static bool step(struct route *route, const struct model *model,
                 const struct portal_state *portal_states, struct map_position listener)
{
    if (!cut_short(route, model, listener.zone) && !extend(route, model, portal_states, listener))
        return false;
    route->listener = listener;
    route->unsettled |= route->count ? UINT64_C(1) << (route->count - 1) : 0;
    return true;
}

bool route_track_listener(struct route *route, const struct model *model,
                          const struct portal_state *portal_states,
                          const struct zone_history *listener)
{
    if (listener->now.zone == route->listener.zone)
        return true;
    if (route->kind == ROUTE_THROUGH_WALL || route->kind == ROUTE_TOO_LONG)
        return false;
    uint32_t back = 0;
    while (back < listener->count && listener->entries[back].zone != route->listener.zone)
        back++;
    if (back == listener->count)
        return false;
    while (back-- > 0) {
        if (!step(route, model, portal_states, listener->entries[back]))
            return false;
    }
    return true;
}
