#include "control/dispatch/slots.h"

#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "base/text.h"
#include "control/dispatch/tree.h"
#include "dsp/effects/effect.h"

static const struct {
    const char *noun;
    enum name_space space; /* Only a slot whose names the project defines has a space. */
    enum scope scope;      /* The scope is global unless the name is the command's target. */
} slots[SLOT_COUNT] = {
    [SLOT_PLAY] = {"play", .scope = SCOPE_PLAY},
    [SLOT_EMITTER] = {"emitter", .scope = SCOPE_EMITTER},
    [SLOT_LISTENER] = {"listener", .scope = SCOPE_LISTENER},
    [SLOT_BUS] = {"bus", NAMES_BUS, SCOPE_BUS},
    [SLOT_MIX] = {"mix", NAMES_MIX, SCOPE_MIX},
    [SLOT_SELECTOR] = {"selector", NAMES_VARIABLE, SCOPE_GLOBAL},
    [SLOT_GENERATOR] = {"generator", NAMES_MODULATOR, SCOPE_GLOBAL},
    [SLOT_PORTAL] = {"portal", NAMES_PORTAL, SCOPE_GLOBAL},
    [SLOT_ZONE] = {"zone", NAMES_ZONE, SCOPE_GLOBAL},
    [SLOT_BANK] = {"bank", NAMES_BANK, SCOPE_GLOBAL},
    [SLOT_GROUP] = {"group", NAMES_GROUP, SCOPE_GLOBAL},
    [SLOT_INDEX] = {"index", .scope = SCOPE_GLOBAL},
    [SLOT_SEND] = {"send", .scope = SCOPE_GLOBAL},
    [SLOT_EFFECT] = {"effect", .scope = SCOPE_GLOBAL},
    [SLOT_SETTING] = {"setting", .scope = SCOPE_GLOBAL},
    [SLOT_EVENT] = {"event", NAMES_EVENT, SCOPE_GLOBAL},
    [SLOT_PARAMETER] = {"parameter", NAMES_VARIABLE, SCOPE_GLOBAL},
    [SLOT_CONTROL] = {"control", NAMES_ADDRESS, SCOPE_GLOBAL},
    [SLOT_MODULATOR] = {"modulator", NAMES_MODULATOR, SCOPE_GLOBAL},
};

enum slot slot_named(struct span part)
{
    for (enum slot slot = SLOT_NONE + 1; slot < SLOT_COUNT && part.text[0] == '<'; slot++) {
        if (text_equals(slots[slot].noun, part.text + 1, part.length - 2))
            return slot;
    }
    return SLOT_NONE;
}

static bool fits(const struct model *model, enum slot slot, uint32_t id)
{
    const void *def = model_definition(model, slots[slot].space, id);
    if (def && slot == SLOT_GENERATOR)
        return ((const struct modulator_def *)def)->type == MODULATOR_GENERATOR;
    if (!def || slots[slot].space != NAMES_VARIABLE)
        return def != NULL;
    bool is_selector = ((const struct variable_def *)def)->type == VARIABLE_SELECTOR;
    return is_selector == (slot == SLOT_SELECTOR);
}

static bool is_nested(enum slot slot)
{
    return slot == SLOT_SEND || slot == SLOT_EFFECT || slot == SLOT_SETTING;
}

static const struct channel_strip *strip_of(const struct model *model,
                                            const struct command *command)
{
    return &((const struct bus_def *)model_definition(model, NAMES_BUS, command->subject))->strip;
}

const struct foleyd_setting *setting_of(const struct model *model, const struct command *command,
                                        uint32_t index)
{
    static const struct foleyd_setting bypass = {"bypass", FOLEYD_UNIT_FLAG, 0, 1, 0, NULL};
    if (command->scope != SCOPE_BUS) {
        const struct modulator_def *def = model_definition(model, NAMES_MODULATOR, command->id);
        const struct foleyd_generator *type = def->generator.type;
        return index < type->setting_count ? &type->settings[index] : NULL;
    }
    const struct effect_type *type =
        effect_types[strip_of(model, command)->effects[command->id].type];
    return index < type->setting_count ? &type->settings[index]
           : index == SETTING_BYPASS   ? &bypass
                                       : NULL;
}

enum { MAX_NESTED = MAX(MAX(MAX_SENDS, MAX_EFFECTS), SETTING_BYPASS + 1) };

/* Returns NULL if there is no name at that index. */
static const char *nested_name(const struct call *call, enum slot slot, uint32_t index)
{
    if (slot == SLOT_SETTING) {
        const struct foleyd_setting *setting = setting_of(call->model, &call->command, index);
        return setting ? setting->name : NULL;
    }
    const struct channel_strip *strip = strip_of(call->model, &call->command);
    if (slot == SLOT_EFFECT)
        return index < strip->effect_count ? strip->effects[index].name : NULL;
    return index < strip->send_count ? model_name(call->model, NAMES_BUS, strip->sends[index].bus)
                                     : NULL;
}

/* The nearest name is sought later, when it is known whether anyone will be told. */
static bool refuse_unknown(struct call *call, enum slot slot, struct span name, uint32_t id)
{
    const char *noun = slots[slot].noun;
    int length = (int)MIN(name.length, (size_t)NAME_MAX_BYTES);
    if (call->refusal->code != ERROR_NONE)
        return false;
    if (slots[slot].space == NAMES_VARIABLE && model_definition(call->model, NAMES_VARIABLE, id))
        return call_refuse(call, ERROR_UNKNOWN_NAME, "\"%.*s\" is a %s, not a %s", length,
                           name.text, slot == SLOT_SELECTOR ? "parameter" : "selector", noun);

    call_refuse(call, ERROR_UNKNOWN_NAME, "there is no %s \"%.*s\"", noun, length, name.text);
    size_t start = strcspn(call->refusal->explanation, "\"") + 1;
    call->refusal->misspelling = (struct misspelling){slot, (uint8_t)start, (uint8_t)length};
    return false;
}

/* A lost member of a family can be posted, and stopping it does nothing. The plays of an event that
 * has left the project can still be stopped. */
static bool fill_unknown(struct call *call, enum slot slot, struct span name, uint32_t id)
{
    enum operation operation =
        slot == SLOT_EVENT && call->may_name_lost_event ? call->branch->row->operation : OP_NOTHING;
    if (operation == OP_STOP && id != NO_ID) {
        call->command.id = id;
        return true;
    }
    if ((operation != OP_POST && operation != OP_STOP) ||
        !model_may_have_lost_event(call->model, name.text, name.length) ||
        name_fault(name.text, name.length, true))
        return refuse_unknown(call, slot, name, id);
    call->lost_event = name;
    return operation == OP_POST;
}

static bool fill_from_project(struct call *call, enum slot slot, struct span name)
{
    uint32_t id = names_find(&call->model->names[slots[slot].space], name.text, name.length);
    /* The plays of a bank's event can be stopped after the bank has been unloaded. */
    if (!fits(call->model, slot, id) && !(slot == SLOT_EVENT && model_namesakes(call->model, id)))
        return fill_unknown(call, slot, name, id);
    if (slot == SLOT_CONTROL)
        id = ((const struct modulator_def *)model_definition(call->model, NAMES_ADDRESS, id))->id;
    *(slots[slot].scope == SCOPE_GLOBAL ? &call->command.id : &call->command.subject) = id;
    return true;
}

static bool refuse_nested(struct call *call, enum slot slot, struct span name)
{
    struct spelling spelling = spelling_start(name.text, name.length);
    for (uint32_t index = 0; index < MAX_NESTED; index++) {
        if (nested_name(call, slot, index))
            spelling_offer(&spelling, nested_name(call, slot, index));
    }
    return call_refuse(call, ERROR_UNKNOWN_NAME, "there is no %s \"%.*s\"%s", slots[slot].noun,
                       (int)spelling.length, name.text, spelling_hint(spelling.nearest).text);
}

static bool fill_nested(struct call *call, enum slot slot, struct span name)
{
    for (uint32_t index = 0; index < MAX_NESTED; index++) {
        const char *nested = nested_name(call, slot, index);
        if (!nested || !text_equals(nested, name.text, name.length))
            continue;
        if (slot == SLOT_SETTING)
            call->command.setting = (uint8_t)index;
        else
            call->command.id = index;
        return true;
    }
    return refuse_nested(call, slot, name);
}

bool slot_is_index(struct span name)
{
    return name.length > 0 && name.length <= 9 && strspn(name.text, DIGITS) >= name.length;
}

static bool fill_index(struct call *call, struct span name)
{
    if (!slot_is_index(name))
        return call_refuse(call, ERROR_BAD_ARGUMENT,
                           "a profile's index is a whole number of up to 9 digits");
    call->command.id = (uint32_t)strtoul(name.text, NULL, 10);
    return true;
}

bool slot_fill(struct call *call, enum slot slot, struct span name)
{
    if (slots[slot].scope != SCOPE_GLOBAL)
        call->command.scope = slots[slot].scope;
    if (slot == SLOT_LISTENER) {
        call->command.subject = (uint32_t)(name.length == 1 ? name.text[0] - '0' : MAX_LISTENERS);
        return call->command.subject < MAX_LISTENERS ||
               call_refuse(call, ERROR_UNKNOWN_NAME, "listeners are numbered from 0 to 7");
    }
    if (slot == SLOT_INDEX)
        return fill_index(call, name);
    if (is_nested(slot))
        return fill_nested(call, slot, name);
    if (slot != SLOT_PLAY && slot != SLOT_EMITTER)
        return fill_from_project(call, slot, name);

    *(slot == SLOT_PLAY ? &call->play : &call->emitter) = name;
    const char *fault = name_fault(name.text, name.length, false);
    return !fault ||
           call_refuse(call, ERROR_BAD_ARGUMENT, "the %s's name %s", slots[slot].noun, fault);
}

const struct handles *slot_handles(const struct call *call, enum slot slot)
{
    const struct registry *registry = call->delivery->dispatcher->registry;
    return slot == SLOT_PLAY ? &registry->plays : slot == SLOT_EMITTER ? &registry->emitters : NULL;
}

void slot_each_name_in_project(const struct model *model, enum slot slot, uint64_t from,
                               name_visitor *visit, void *context)
{
    const struct names *names = &model->names[slots[slot].space];
    for (uint64_t id = from; id < names->count; id++) {
        if (fits(model, slot, (uint32_t)id) && !visit(context, names->texts[id], id))
            return;
    }
}

void slot_each_name(const struct call *call, enum slot slot, uint64_t from, name_visitor *visit,
                    void *context)
{
    const struct handles *handles = slot_handles(call, slot);
    if (handles) {
        LIST_EACH(struct handle, handle, &handles->all, link) {
            if (handle->serial >= from && !visit(context, handle->name, handle->serial))
                return;
        }
    } else if (slot == SLOT_LISTENER) {
        while (from < MAX_LISTENERS && visit(context, (char[]){(char)('0' + from), '\0'}, from))
            from++;
    } else if (is_nested(slot)) {
        for (uint64_t index = from; index < MAX_NESTED; index++) {
            const char *nested = nested_name(call, slot, (uint32_t)index);
            if (nested && !visit(context, nested, index))
                return;
        }
    } else if (slot != SLOT_INDEX) {
        slot_each_name_in_project(call->model, slot, from, visit, context);
    }
}
