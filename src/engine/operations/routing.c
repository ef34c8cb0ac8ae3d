/* Which modulators apply to one property of a play, an event or a bus, or to an effect's setting.
 */
#include <string.h>

#include "engine/operations/handler.h"

/* The index is a property's or a setting's. Returns whether the routings above these count too. */
static bool add_to_answer(struct routing_list *list, const struct routing *routings, uint32_t index)
{
    for (uint32_t i = 0; routings && i < routings[index].count; i++) {
        uint32_t id = routings[index].modulators[i], at = 0;
        while (at < list->count && list->modulators[at] != id)
            at++;
        if (at == list->count && at < COUNT_OF(list->modulators))
            list->modulators[list->count++] = id;
    }
    return !routings || !routings[index].replaces;
}

static void add_those_of_event(struct routing_list *list, const struct event_def *event,
                               enum property property)
{
    if (add_to_answer(list, event->root ? event->root->inputs.modulate : NULL, property) &&
        event->classes)
        add_to_answer(list, event->classes->inputs.modulate, property);
}

static void tell_routing(struct routing_list *list, const struct target *target,
                         const struct client_routing *client, enum property property)
{
    list->how = client ? client->how[property] : REROUTE_INHERIT;
    if (!add_to_answer(list, client_routings(client), property))
        return;
    if (target->bus)
        add_to_answer(list, target->bus->def->inputs.modulate, property);
    else
        add_those_of_event(list, target->play->event, property);
}

static enum outcome access_client_routing(struct command_context *context, struct command *command,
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

static enum outcome access_routing(struct command_context *context, struct command *command,
                                   struct target *target)
{
    const struct model *model = context->world->model;
    struct routing_list *list = command->list.items;
    if (command->scope == SCOPE_GLOBAL)
        add_those_of_event(list, model_event(model, command->id), command->which);
    else if (command->which != ROUTING_OF_EFFECT)
        return access_client_routing(context, command, target);
    else if (command->setting != SETTING_BYPASS)
        add_to_answer(list, target->bus->def->strip.effects[command->id].modulate,
                      command->setting);
    return OUTCOME_DONE;
}

static bool names_exist(struct command *command, const struct model *from, const struct model *to)
{
    if (command->scope == SCOPE_GLOBAL)
        return event_exists(command, from, to);
    if (command->which == ROUTING_OF_EFFECT)
        return effect_handler.recheck(command, from, to);
    const struct routing_list *list = command->list.items;
    for (uint32_t i = 0; i < list->count; i++) {
        if (!model_definition(to, NAMES_MODULATOR, list->modulators[i]))
            return false;
    }
    return true;
}

const struct handler routing_handler = {.run = access_routing, .recheck = names_exist};
