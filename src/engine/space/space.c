#include "engine/space/space.h"

#include "engine/rooms/listener_search.h"
#include "engine/rooms/portals.h"

void space_init(struct space *space, struct arena *arena, const struct engine_clock *clock,
                struct change_log *changes, struct variables *variables, enum axes axes,
                uint32_t source_capacity)
{
    space->clock = clock;
    listeners_init(&space->listeners, changes, axes);
    space->emitters = (struct emitters){.variables = variables, .listeners = &space->listeners};
    emitters_init(&space->emitters, arena, source_capacity);
    space->rooms =
        (struct rooms){.clock = clock, .changes = changes, .listeners = &space->listeners};
    list_init(&space->rooms.changed_sources);
    routes_init(&space->routes, arena, &space->rooms, source_capacity);
    environmental_init(&space->environmental, arena, &space->rooms, source_capacity);
    ringing_rooms_init(&space->ringing, &space->routes);
}

void space_set_axes(struct space *space, enum axes axes)
{
    struct vec3 old_forward = space->listeners.world_forward;
    listeners_set_axes(&space->listeners, axes);
    emitters_follow_axes(&space->emitters, old_forward);
}

void space_begin_block(struct space *space)
{
    if (!map_has_zones(space->rooms.model))
        return;
    portals_update(&space->rooms);
    listener_searches_run(&space->rooms);
    environmental_check_searches(&space->environmental);
    routes_review(&space->routes);
}

void space_drop_source(struct space *space, struct source *source)
{
    routes_drop_all(&space->routes, source);
    environmental_drop(&space->environmental, source);
}
