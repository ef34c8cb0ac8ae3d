/* Commands on their way, and the actions of old plays, may outlive the model that they are for. */
#include <string.h>

#include "engine/state.h"

bool variable_is_alike(uint32_t id, const struct model *from, const struct model *to)
{
    const struct variable_def *a = model_definition(from, NAMES_VARIABLE, id);
    const struct variable_def *b = model_definition(to, NAMES_VARIABLE, id);
    return a && b && a->type == b->type && a->label_count == b->label_count &&
           (a->label_count == 0 ||
            memcmp(a->labels, b->labels, a->label_count * sizeof *a->labels) == 0);
}

static bool same_kind(const struct kind *a, const struct kind *b)
{
    bool same_range = a->min == b->min && a->max == b->max;
    return a->type == b->type && a->plug_in == b->plug_in &&
           (same_range || strcmp(a->name, b->name) == 0);
}

bool modulator_is_alike(uint32_t id, const struct model *from, const struct model *to)
{
    const struct modulator_def *a = model_definition(from, NAMES_MODULATOR, id);
    const struct modulator_def *b = model_definition(to, NAMES_MODULATOR, id);
    if (!a || !b || a->type != b->type)
        return false;
    return a->type == MODULATOR_GENERATOR ? a->generator.type == b->generator.type
                                          : same_kind(a->kind, b->kind);
}

bool setting_update(struct setting *setting, uint32_t variable, const struct model *from,
                    const struct model *to)
{
    const struct variable_def *was = model_definition(from, NAMES_VARIABLE, variable);
    const struct variable_def *def = model_definition(to, NAMES_VARIABLE, variable);
    if (!def)
        return true; /* old plays may still read it */
    if (!was || (was->label_count > 0) != (def->label_count > 0) ||
        (was->type == VARIABLE_SELECTOR) != (def->type == VARIABLE_SELECTOR))
        return false;
    if (def->type == VARIABLE_SELECTOR)
        return setting->label == NO_ID || variable_label_index(def, setting->label) != NO_ID;
    if (def->type != VARIABLE_LABELED || variable_is_alike(variable, from, to))
        return true;
    uint32_t label = was->labels[(uint32_t)variable_fit(was, setting->glide.to)];
    uint32_t index = variable_label_index(def, label);
    setting->glide = glide_resting((float)index);
    return index != NO_ID;
}

static bool update_variable(struct command *command, const struct model *from,
                            const struct model *to)
{
    const struct variable_def *def = model_definition(to, NAMES_VARIABLE, command->id);
    bool sets = command->operation == OP_VARIABLE && command->access == ACCESS_SET;
    if (!def || !sets)
        return variable_is_alike(command->id, from, to);
    bool is_selector = def->type == VARIABLE_SELECTOR;
    struct setting setting = {glide_resting(is_selector ? 0 : (float)command->number),
                              .label = is_selector ? command->label : NO_ID};
    if (!setting_update(&setting, command->id, from, to))
        return false;
    if (!is_selector)
        command->number = variable_fit(def, setting.glide.to);
    return true;
}

static bool update_member(struct command *command, const struct model *from, const struct model *to)
{
    const struct bus_def *was = model_definition(from, NAMES_BUS, command->subject);
    const struct bus_def *def = model_definition(to, NAMES_BUS, command->subject);
    command->id = command->operation == OP_SEND
                      ? channel_strip_find_send(&def->strip, was->strip.sends[command->id].bus)
                      : channel_strip_find_effect(&def->strip, &was->strip.effects[command->id]);
    return command->id != NO_ID;
}

static bool stages_stand(const struct command *command, const struct model *from,
                         const struct model *to)
{
    const struct stage_def *stages = command->list.items;
    if (command->access != ACCESS_SET)
        return to->names[NAMES_MODULATOR].count <= from->names[NAMES_MODULATOR].count;
    for (uint32_t i = 0; i < command->list.count; i++) {
        if (!modulator_is_alike(stages[i].control, from, to))
            return false;
    }
    return true;
}

static bool routing_stands(const struct routing_list *list, const struct model *to)
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (!model_definition(to, NAMES_MODULATOR, list->modulators[i]))
            return false;
    }
    return true;
}

bool command_update(struct command *command, const struct model *from, const struct model *to)
{
    if ((command->scope == SCOPE_BUS && !model_definition(to, NAMES_BUS, command->subject)) ||
        (command->scope == SCOPE_MIX && !model_definition(to, NAMES_MIX, command->subject)))
        return false;
    switch (command->operation) {
    case OP_POST:
        return model_definition(to, NAMES_EVENT, command->id) != NULL;
    case OP_STOP:
        return command->id == NO_ID || command->id < to->names[NAMES_EVENT].count;
    case OP_VARIABLE:
    case OP_CLEAR_VARIABLE:
        return update_variable(command, from, to);
    case OP_CONTROL:
    case OP_CLEAR_CONTROL:
    case OP_MODULATOR:
    case OP_BYPASS:
    case OP_RUN_GENERATOR:
    case OP_GENERATOR_SETTING:
    case OP_DEBUG_GENERATOR:
    case OP_STAGE:
        return modulator_is_alike(command->id, from, to);
    case OP_OPENING:
    case OP_EAR:
        return command->id == NO_ID || model_definition(to, NAMES_PORTAL, command->id);
    case OP_STAGES:
        return stages_stand(command, from, to);
    case OP_ROUTING:
        return routing_stands(command->list.items, to);
    case OP_SEND:
    case OP_EFFECT:
        return update_member(command, from, to);
    default:
        return true;
    }
}

bool action_still_applies(const struct action_def *action, const struct model *from,
                          const struct model *to)
{
    switch (action->type) {
    case ACTION_SET:
    case ACTION_SELECT:
        return variable_is_alike(action->target, from, to);
    case ACTION_ACTIVATE:
    case ACTION_DEACTIVATE:
        return model_definition(to, NAMES_MIX, action->target) != NULL;
    case ACTION_START:
        return modulator_is_alike(action->target, from, to);
    default:
        return true;
    }
}
