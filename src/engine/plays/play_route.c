#include "engine/plays/play_route.h"

#include "engine/space/explain.h"

_Static_assert(MAX_CROSSINGS + 2 <= MAX_ROUTE_POINTS, "a route and its ends fit the answer");

uint32_t play_route(struct play *play, struct play_part part, struct vec3 *points)
{
    struct space *space = &play->world->space;
    struct placement placement = play_query_placement(play, part);
    const struct route *route =
        placement_route(space, &play->source, play_is_new(play), &placement);
    plays_take_space_changes(play->plays);

    uint32_t count = 0;
    bool has_position = placement.panning.is_spatial && !play->event->environmental;
    if (has_position && space->listeners.active_count > 0)
        points[count++] = placement.from.position;
    for (uint32_t i = 0; route && i < route->count; i++)
        points[count++] = route->crossings[i].point;
    if (count > 0)
        points[count++] = space->listeners.all[placement.listener].vectors[VECTOR_POSITION];
    return count;
}
