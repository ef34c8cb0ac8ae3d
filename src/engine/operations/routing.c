/* Which modulators apply to one property of a play or a bus. */
#include <string.h>

#include "engine/operations/handler.h"

/* Returns whether the routings above these count too. */
static bool add_to_answer(struct routing_list *list, const struct routing *routings,
                          enum property property)
{
    for (uint32_t i = 0; routings && i < routings[property].count; i++) {
        uint32_t id = routings[property].modulators[i], at = 0;
        while (at < list->count && list->modulators[at] != id)
            at++;
        if (at == list->count && at < COUNT_OF(list->modulators))
            list->modulators[list->count++] = id;
    }
    return !routings || !routings[property].replaces;
}

static void tell_routing(struct routing_list *list, const struct target *target,
                         const struct client_routing *client, enum property property)
{
    list->how = client ? client->how[property] : REROUTE_INHERIT;
    if (!add_to_answer(list, client_routings(client), property))
        return;
    if (target->bus) {
        add_to_answer(list, target->bus->def->inputs.modulate, property);
        return;
    }
    const struct event_def *event = target->play->event;
    if (add_to_answer(list, event->root ? event->root->inputs.modulate : NULL, property) &&
        event->classes)
        add_to_answer(list, event->classes->inputs.modulate, property);
}

static enum outcome access_routing(struct command_context *context, struct command *command,
                                   struct target *target)
{
    struct client_routing **own =
        target->bus ? &target->bus->routing : &target->play->settings.routing;
    struct routing_list *list = command->list.items;
    enum property property = command->which;
    if (command->access != ACCESS_SET) {
        tell_routing(list, target, *own, property);
        return OUTCOME_DONE;
    }
    struct client_routing *client = *own =
        *own ? *own : pool_take(&context->world->client_routings);
    if (!client)
        return OUTCOME_FULL;
    memcpy(client->modulators[property], list->modulators, list->count * sizeof *list->modulators);
    client->how[property] = list->how;
    client->routings[property] =
        (struct routing){client->modulators[property], list->count,
                         list->how == REROUTE_OVERRIDE || list->how == REROUTE_DISABLE};
    if (target->bus)
        buses_note_routing(&context->world->buses);
    return OUTCOME_DONE;
}

static bool modulators_exist(struct command *command, const struct model *from,
                             const struct model *to)
{
    (void)from;
    const struct routing_list *list = command->list.items;
    for (uint32_t i = 0; i < list->count; i++) {
        if (!model_definition(to, NAMES_MODULATOR, list->modulators[i]))
            return false;
    }
    return true;
}

const struct handler routing_handler = {.run = access_routing, .recheck = modulators_exist};
