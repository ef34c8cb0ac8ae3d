#include "load/variables/variable_use.h"

#include <math.h>

#include "load/schema/schema.h"

const struct parameter_range parameter_ranges[] = {
    [VARIABLE_CONTINUOUS] = {UNIT_NONE, 0, 1, .least = -FIELD_HUGE},
    [VARIABLE_DISCRETE] = {UNIT_NONE, 0, 1, .least = -FIELD_HUGE},
    [VARIABLE_DISTANCE] = {UNIT_LENGTH, 0, 100, .least = 0},
    [VARIABLE_DISTANCE_NORMALIZED] = {UNIT_NONE, 0, 1, .fixed = true},
    [VARIABLE_DIRECTION] = {UNIT_DEGREES, -180, 180, .fixed = true},
    [VARIABLE_ELEVATION] = {UNIT_DEGREES, -90, 90, .fixed = true},
    [VARIABLE_CONE_ANGLE] = {UNIT_DEGREES, 0, 180, .fixed = true},
    [VARIABLE_ORIENTATION] = {UNIT_DEGREES, -180, 180, .fixed = true},
    [VARIABLE_SPEED_RELATIVE] = {UNIT_SPEED, 0, 100, .least = 0},
    [VARIABLE_SPEED_ABSOLUTE] = {UNIT_SPEED, 0, 100, .least = 0},
    [VARIABLE_APPROACH_SPEED] = {UNIT_SPEED, -100, 100, .least = -FIELD_HUGE},
};

enum unit variable_unit(const struct symbol *variable)
{
    const struct variable_def *def = variable->definition;
    return parameter_ranges[def->type].unit;
}

bool variable_needs_a_play(const struct loader *loader, const struct symbol *variable)
{
    if (variable->faulty)
        return false;
    const struct variable_def *def = variable->definition;
    while (def->follows.parameter != NO_ID)
        def = model_definition(loader->model, NAMES_VARIABLE, def->follows.parameter);
    return variable_is_built_in(def);
}

static uint32_t label_index(const struct symbol *variable, const char *text)
{
    return names_find(&variable->labels, text, strlen(text));
}

uint32_t variable_read_label(struct loader *loader, const struct symbol *variable,
                             const struct value *value)
{
    const struct variable_def *def = variable->definition;
    const char *text = value_text(loader->yaml, value, "a label");
    if (!text || variable->faulty)
        return NO_ID;
    uint32_t index = label_index(variable, text);
    if (index != NO_ID)
        return def->labels[index];
    mistake(loader->yaml, value->location, "\"%s\" has no label \"%s\"", variable->name, text);
    suggest_among(loader->yaml, text, variable->labels.texts, variable->labels.count);
    return NO_ID;
}

void variable_require_whole(struct loader *loader, const struct value *value, float number)
{
    if (value && number != floorf(number))
        value_refuse(loader->yaml, value, "a whole number");
}

void variable_read_value(struct loader *loader, const struct symbol *parameter,
                         const struct value *value, const char *key, float *result)
{
    const struct variable_def *def = parameter->definition;
    if (!value || parameter->faulty)
        return;
    if (def->type == VARIABLE_LABELED && value->type == VALUE_TEXT) {
        uint32_t index = label_index(parameter, value->text);
        if (index != NO_ID || value->text[strspn(value->text, "-.0123456789")]) {
            variable_read_label(loader, parameter, value);
            *result = (float)index;
            return;
        }
    }
    /* The range is compared as floats, in which its ends have been rounded. */
    struct field field = {key, .unit = variable_unit(parameter), .min = -FIELD_HUGE,
                          .max = FIELD_HUGE};
    if (!number_read_float(loader->yaml, value, &field, result))
        return;
    if (*result < def->min || *result > def->max)
        mistake(loader->yaml, value->location, "%s must be from %g to %g, not %s", key, def->min,
                def->max, value->text);
    else if (def->type == VARIABLE_DISCRETE || def->type == VARIABLE_LABELED)
        variable_require_whole(loader, value, *result);
}

bool variable_is_the_cursor(const struct loader *loader, const struct value *name)
{
    return value_is_word(name, "timeline") && !symbol_find(loader, TABLE_VARIABLES, name->text);
}

const struct symbol *variable_read_input(struct loader *loader, const struct value *name)
{
    if (!variable_is_the_cursor(loader, name))
        return symbol_need(loader, name, SYMBOL_BIT(SYMBOL_PARAMETER));
    mistake(loader->yaml, name->location,
            "only the curves of a node can read the timeline's cursor");
    return NULL;
}

struct automation variable_read_curve_of(struct loader *loader, const struct value *map,
                                         const struct field *output)
{
    schema_read(loader->yaml, map, automation_fields, NULL);
    const struct symbol *input = variable_read_input(loader, value_get(map, "parameter"));
    struct automation automation = {.parameter = input ? input->id : NO_ID};
    curve_read(loader->yaml, value_get(map, "curve"), input ? variable_unit(input) : UNIT_NONE,
               output, &automation.curve);
    return automation;
}

struct automation variable_read_automation(struct loader *loader, const struct value *map,
                                           const struct symbol *moved)
{
    struct field output = *field_find(automation_fields, "curve");
    output.unit = moved ? variable_unit(moved) : UNIT_NONE;
    return variable_read_curve_of(loader, map, &output);
}
