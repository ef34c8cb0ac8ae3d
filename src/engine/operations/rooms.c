#include "engine/operations/operations.h"
#include "engine/rooms/account.h"
#include "engine/space/source.h"
#include "engine/state.h"

_Static_assert(MAX_CROSSINGS + 2 <= MAX_ROUTE_POINTS, "a route and its ends fit the answer");

enum outcome access_opening(struct engine *engine, struct command *command,
                            const struct target *target)
{
    (void)target;
    struct glide open = engine->rooms->doorways.all[command->id].open;
    access_glide(engine, command, &open, engine->now);
    if (command->access == ACCESS_SET)
        doorway_set(engine, command->id, open);
    return OUTCOME_DONE;
}

enum outcome place_ear(struct engine *engine, struct command *command, const struct target *target)
{
    target->listener->ear = (struct ear){command->id != NO_ID, command->id, (float)command->number};
    engine->rooms->changed = ++engine->stamp;
    return OUTCOME_DONE;
}

enum outcome take_snapshot(struct engine *engine, struct command *command,
                           const struct target *target)
{
    (void)target;
    earshot_snapshot(engine, command->snapshot);
    return OUTCOME_DONE;
}

enum outcome tell_route(struct engine *engine, struct command *command, const struct target *target)
{
    struct play *play = target->play;
    struct placement placement = placement_of(play, 0);
    const struct route *route = account_route(play, &placement);
    struct vec3 *points = command->list.items;
    uint32_t count = 0;
    bool is_placed = placement.panning.spatial && !play->event->environmental;
    if (is_placed && engine->listeners.hearing_count > 0)
        points[count++] = source_of(play).positions[placement.position];
    for (uint32_t i = 0; route && i < route->count; i++)
        points[count++] = route->crossings[i].point;
    if (count > 0)
        points[count++] = engine->listeners.all[placement.listener].vectors[VECTOR_POSITION];
    command->list.count = count;
    return OUTCOME_DONE;
}
