/* The addresses of parameters and selectors, whose ranges and labels the project decides. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "base/units.h"
#include "control/addresses/services.h"
#include "control/addresses/types.h"
#include "control/dispatch/describe.h"
#include "control/dispatch/tree.h"
#include "control/project/versions.h"
#include "osc/packet.h"

static const struct variable_def *def_of(const struct model *model, const struct command *command)
{
    return model_definition(model, NAMES_VARIABLE, command->id);
}

static bool refuse_label(struct call *call, const struct variable_def *def, struct span typed)
{
    struct spelling spelling = spelling_start(typed.text, typed.length);
    for (uint32_t i = 0; i < def->label_count; i++)
        spelling_offer(&spelling, model_name(call->model, NAMES_LABEL, def->labels[i]));
    return call_refuse(call, ERROR_UNKNOWN_NAME, "\"%s\" has no label \"%.*s\"%s",
                       model_name(call->model, NAMES_VARIABLE, def->id), (int)spelling.length,
                       typed.text, spelling_hint(spelling.nearest).text);
}

/* A number is the label with that text, else an index. */
static bool read_label_index(struct call *call, const struct variable_def *def, uint32_t *index)
{
    const struct osc_argument *argument = &call->arguments[0];
    if (argument->type == OSC_TEXT) {
        struct span typed = {argument->text, strlen(argument->text)};
        uint32_t label = names_find(&call->model->names[NAMES_LABEL], typed.text, typed.length);
        *index = variable_label_index(def, label);
        return *index != NO_ID || refuse_label(call, def, typed);
    }

    double number = 0;
    if (!call_number(call, 0, &number))
        return false;
    for (*index = 0; *index < def->label_count; ++*index) {
        const char *text = model_name(call->model, NAMES_LABEL, def->labels[*index]);
        char *end = NULL;
        double spelt = strtod(text, &end);
        if (*end == '\0' && fabs(spelt - number) <= fabs(number) * 1e-7)
            return true;
    }
    *index = (uint32_t)clamp(round(number), 0, def->label_count - 1);
    return true;
}

static bool may_select(struct call *call, const struct variable_def *def)
{
    if (def->driver.parameter == NO_ID || call->command.scope != SCOPE_GLOBAL)
        return true;
    return !call->command.from_pattern &&
           call_refuse(call, ERROR_READ_ONLY, "its global label follows the parameter \"%s\"",
                       model_name(call->model, NAMES_VARIABLE, def->driver.parameter));
}

static bool read_selector(struct call *call)
{
    const struct variable_def *def = def_of(call->model, &call->command);
    uint32_t index = 0;
    if (!may_select(call, def) || !call_expect(call, 1, 1, "one label") ||
        !read_label_index(call, def, &index))
        return false;
    call->command.label = def->labels[index];
    return true;
}

/* A pattern passes over the parameters that cannot be set. */
static bool may_set(struct call *call, const struct variable_def *def)
{
    const char *name = model_name(call->model, NAMES_VARIABLE, def->id);
    bool misplaced = def->global && call->command.scope != SCOPE_GLOBAL;
    bool held = def->global && def->hold;
    if (!misplaced && !held && !def->read_only)
        return true;
    if (call->command.from_pattern)
        return false;
    if (misplaced)
        return call_refuse(call, ERROR_BAD_ARGUMENT, "\"%s\" is global: set it with /param/%s",
                           name, name);
    if (held)
        return call_refuse(call, ERROR_HELD, "\"%s\" is held at its initial value", name);
    return call_refuse(call, ERROR_READ_ONLY, "\"%s\" is %s", name,
                       variable_is_built_in(def)         ? "measured from the scene"
                       : def->follows.parameter != NO_ID ? "led by another parameter"
                                                         : "read-only");
}

static bool read_parameter(struct call *call)
{
    const struct variable_def *def = def_of(call->model, &call->command);
    uint32_t index = 0;
    double number = 0;
    if (!may_set(call, def) || !call_expect(call, 1, 2, GLIDE_USAGE) || !call_glide(call))
        return false;
    if (def->type == VARIABLE_LABELED &&
        !(call->prefixes.taper != TAPER_NONE && osc_is_number(call->arguments))) {
        if (!read_label_index(call, def, &index))
            return false;
        number = index;
    } else if (!call_value(call, &number)) {
        return false;
    }
    call->command.number = variable_fit(def, (float)clamp(number, def->min, def->max));
    return true;
}

static bool read_clear(struct call *call)
{
    const struct variable_def *def = def_of(call->model, &call->command);
    return def->type == VARIABLE_SELECTOR ? may_select(call, def) : may_set(call, def);
}

static void answer_variable(const struct reply *reply)
{
    const struct model *model = reply->model;
    const struct command *command = reply->command;
    const struct variable_def *def = def_of(model, command);
    /* The value may have been set while the parameter had another range. */
    float number = def->type == VARIABLE_SELECTOR ? 0 : variable_fit(def, (float)command->number);
    struct osc_argument value = osc_float(number);
    if (def->type == VARIABLE_DISCRETE) {
        value = osc_int(number);
    } else if (def->type == VARIABLE_LABELED || def->type == VARIABLE_SELECTOR) {
        uint32_t label =
            def->type == VARIABLE_LABELED ? def->labels[(uint32_t)number] : command->label;
        value = osc_text(label == NO_ID ? "" : model_name(model, NAMES_LABEL, label));
    }
    reply_value(reply, value);
}

static struct scale parameter_scale(const struct model *model, const struct address *row,
                                    const struct command *command)
{
    (void)row;
    const struct variable_def *def = def_of(model, command);
    return (struct scale){SCALE_LINEAR, def->min, def->max, NULL};
}

static void describe_variable(struct call *call, struct description *description)
{
    const struct variable_def *def = def_of(call->model, &call->command);
    bool is_selector = def->type == VARIABLE_SELECTOR;
    description->is_writable = is_selector ? may_select(call, def) : may_set(call, def);
    description->is_redundant = def->global && call->command.scope != SCOPE_GLOBAL;
    if (is_selector || def->type == VARIABLE_LABELED) {
        description->types = "s";
        description->labels = def->labels;
        description->choice_count = def->label_count;
    } else {
        description->types = def->type == VARIABLE_DISCRETE ? "i" : "f";
        description_set_range(description, def->min, def->max);
    }
}

/* A play may still be playing under any version of the project that the engine has. */
static bool may_have_parameter(const struct call *call)
{
    const struct handles *plays = &call->delivery->dispatcher->registry->plays;
    if (call->command.scope != SCOPE_PLAY || def_of(call->model, &call->command)->global)
        return true;
    const struct handle *play = handles_find(plays, call->play.text, call->play.length);
    if (!play || play->event == NO_ID)
        return true;
    LIST_EACH(struct model_version, version, &call_services(call)->versions->all, link) {
        const struct namesakes *each = model_namesakes(version->model, play->event);
        for (; each; each = each->next) {
            if (event_parameter(each->event, call->command.id))
                return true;
        }
    }
    return false;
}

const struct value_type parameter_type = {.describe = describe_variable,
                                          .may_answer = may_have_parameter,
                                          .read = read_parameter,
                                          .answer = answer_variable,
                                          .scale = parameter_scale};
const struct value_type selector_type = {
    .describe = describe_variable, .read = read_selector, .answer = answer_variable};
const struct value_type clear_type = {.read = read_clear};

/* The form with the name as its first argument is the same call as the one with it in the address,
 * and a query is answered at that address. */
static bool make_named(struct call *call)
{
    const struct branch *below = call->branch->first_child;
    char digits[DIGITS_BYTES], address[OSC_MAX_ADDRESS];
    struct span name;
    if (!call_expect(call, 1, UINT32_MAX, "a name, and then its value") ||
        !call_name(call, 0, digits, &name) || !slot_fill(call, below->slot, name))
        return false;
    snprintf(address, sizeof address, "%s/%s", call->address, name.text);
    struct call inner = *call;
    inner.address = address;
    inner.branch = below;
    inner.arguments++;
    inner.count--;
    call_make(&inner);
    return true;
}

const struct value_type named_type = {.make = make_named, .is_alias = true};
