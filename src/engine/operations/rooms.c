/* Portals, ears, named zones, routes and /hear. */
#include "engine/operations/handler.h"
#include "engine/plays/play_route.h"
#include "engine/rooms/portals.h"

static bool names_no_portal(const struct command *command)
{
    return command->id == NO_ID;
}

static bool portal_exists(struct command *command, const struct model *from, const struct model *to)
{
    (void)from;
    return names_no_portal(command) || model_definition(to, NAMES_PORTAL, command->id);
}

static enum outcome access_opening(struct command_context *context, struct command *command,
                                   struct target *target)
{
    (void)target;
    struct rooms *rooms = &context->world->space.rooms;
    struct glide open = rooms->map->portals.motions[command->id].open;
    access_glide(rooms->clock, command, &open, rooms->clock->now);
    if (command->access == ACCESS_SET)
        portal_set(rooms, command->id, open);
    return OUTCOME_DONE;
}

const struct handler opening_handler = {.run = access_opening, .recheck = portal_exists};

static enum outcome set_ear(struct command_context *context, struct command *command,
                            struct target *target)
{
    (void)target;
    listener_set_ear(&context->world->space.listeners, command->subject,
                     (struct ear){!names_no_portal(command), command->id, (float)command->number});
    return OUTCOME_DONE;
}

const struct handler ear_handler = {
    .run = set_ear, .recheck = portal_exists, .only_removes = names_no_portal};

static uint32_t zone_in_force(const struct model *model, const struct target *target)
{
    const struct emitter *emitter = target->emitter;
    return emitter ? map_locate_named(model, emitter->vectors[VECTOR_POSITION], emitter->zone).zone
                   : map_locate_named(model, target->listener->vectors[VECTOR_POSITION],
                                      target->listener->zone)
                         .zone;
}

static enum outcome access_zone(struct command_context *context, struct command *command,
                                struct target *target)
{
    if (command->access == ACCESS_GET_NOW)
        command->id = zone_in_force(context->world->model, target);
    else if (command->access == ACCESS_GET)
        command->id = target->emitter ? target->emitter->zone : target->listener->zone;
    else if (target->emitter)
        target->emitter->zone = command->id;
    else
        listener_set_zone(&context->world->space.listeners, command->subject, command->id);
    return OUTCOME_DONE;
}

static bool zone_exists(struct command *command, const struct model *from, const struct model *to)
{
    (void)from;
    return command->id == NO_ID || model_definition(to, NAMES_ZONE, command->id);
}

const struct handler zone_handler = {.run = access_zone, .recheck = zone_exists};

static enum outcome take_snapshot(struct command_context *context, struct command *command,
                                  struct target *target)
{
    (void)target;
    const struct rooms *rooms = &context->world->space.rooms;
    struct snapshot *snapshot = command->snapshot;
    emissions_snapshot(context->nodes, snapshot);
    uint32_t portals = map_has_zones(rooms->model) ? rooms->model->names[NAMES_PORTAL].count : 0;
    snapshot->portal_count = MIN(snapshot->portal_count, portals);
    for (uint32_t id = 0; id < snapshot->portal_count; id++)
        snapshot->openings[id] = rooms->map->portals.states[id].open;
    return OUTCOME_DONE;
}

const struct handler hear_handler = {.run = take_snapshot, .recheck = needs_no_recheck};

/* A play that scatters has the route of its latest child. */
static struct play_part routed_part(const struct play *play)
{
    NODE_EACH(node, play->top) {
        if (node->place.key != 0)
            return node_part(node);
    }
    return (struct play_part){0};
}

static enum outcome tell_route(struct command_context *context, struct command *command,
                               struct target *target)
{
    (void)context;
    command->list.count = play_route(target->play, routed_part(target->play), command->list.items);
    return OUTCOME_DONE;
}

const struct handler route_handler = {.run = tell_route, .recheck = needs_no_recheck};
