#include "load/variables.h"

#include "base/units.h"
#include "load/form.h"
#include "load/order.h"
#include "load/sections.h"

/* The range of each type of parameter, and how low `min` may be set if the range is not fixed. */
static const struct type_range {
    enum unit unit;
    float min, max;
    bool fixed;
    double least;
} type_ranges[] = {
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

enum unit variable_unit(const struct declaration *variable)
{
    const struct variable_def *def = variable->definition;
    return type_ranges[def->type].unit;
}

bool variable_needs_a_play(const struct loader *loader, const struct declaration *variable)
{
    if (variable->faulty)
        return false;
    const struct variable_def *def = variable->definition;
    while (def->follows.parameter != NO_ID)
        def = model_definition(loader->model, NAMES_VARIABLE, def->follows.parameter);
    return variable_is_built_in(def);
}

static uint32_t label_index(const struct declaration *variable, const char *text)
{
    return names_find(&variable->labels, text, strlen(text));
}

uint32_t variable_read_label(struct loader *loader, const struct declaration *variable,
                             const struct value *value)
{
    const struct variable_def *def = variable->definition;
    const char *text = value_text(loader, value, "a label");
    if (!text || variable->faulty)
        return NO_ID;
    uint32_t index = label_index(variable, text);
    if (index != NO_ID)
        return def->labels[index];
    mistake(loader, value->place, "\"%s\" has no label \"%s\"", variable->name, text);
    suggest_among(loader, text, variable->labels.texts, variable->labels.count);
    return NO_ID;
}

static void require_whole(struct loader *loader, const struct value *value, float number)
{
    if (value && number != floorf(number))
        value_refuse(loader, value, "a whole number");
}

void variable_read_value(struct loader *loader, const struct declaration *parameter,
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
    if (!number_read_float(loader, value, &field, result))
        return;
    if (*result < def->min || *result > def->max)
        mistake(loader, value->place, "%s must be from %g to %g, not %s", key, def->min, def->max,
                value->text);
    else if (def->type == VARIABLE_DISCRETE || def->type == VARIABLE_LABELED)
        require_whole(loader, value, *result);
}

bool variable_is_the_cursor(const struct loader *loader, const struct value *name)
{
    return value_is_word(name, "timeline") && !catalog_find(loader, CATALOG_VARIABLES, name->text);
}

const struct declaration *variable_read_input(struct loader *loader, const struct value *name)
{
    if (!variable_is_the_cursor(loader, name))
        return catalog_need(loader, name, SORT_BIT(SORT_PARAMETER));
    mistake(loader, name->place, "only the curves of a node can read the timeline's cursor");
    return NULL;
}

struct automation variable_read_automation(struct loader *loader, const struct value *map,
                                           const struct declaration *moved)
{
    form_read(loader, map, automation_fields, NULL);
    const struct declaration *input = variable_read_input(loader, value_get(map, "parameter"));
    struct automation automation = {.parameter = input ? input->id : NO_ID};
    struct field output = *field_find(automation_fields, "curve");
    output.unit = moved ? variable_unit(moved) : UNIT_NONE;
    number_read_curve(loader, value_get(map, "curve"), input ? variable_unit(input) : UNIT_NONE,
                      &output, &automation.curve);
    return automation;
}

static void read_labels(struct loader *loader, struct declaration *variable,
                        const struct value *list)
{
    struct variable_def *def = variable->definition;
    uint32_t count = value_item_count(list), *labels = MODEL_NEW(loader, uint32_t, count);
    if (list && count == 0)
        mistake(loader, list->place, "at least one label is needed");
    for (uint32_t i = 0; i < count; i++) {
        const char *text = name_read(loader, value_item(list, i), "label", false);
        if (!text)
            continue;
        if (names_intern(&variable->labels, &loader->scratch, text) < def->label_count)
            mistake(loader, value_item(list, i)->place, "duplicate label \"%s\"", text);
        else
            labels[def->label_count++] = loader_intern(loader, NAMES_LABEL, text);
    }
    def->labels = labels;
    variable->faulty |= count == 0 || def->label_count < count;
}

static struct variable_def *begin(struct declaration *variable)
{
    struct variable_def *def = variable->definition;
    *def = (struct variable_def){
        .id = variable->id, .label = NO_ID, .driver.parameter = NO_ID, .follows.parameter = NO_ID};
    return def;
}

static void read_selector(struct loader *loader, struct declaration *selector)
{
    struct variable_def *def = begin(selector);
    def->type = VARIABLE_SELECTOR;
    const struct value *body = selector->body, *label = value_get(body, "label");
    bool is_driven = value_get(body, "parameter") || value_get(body, "ranges");
    const struct form_part parts[] = {
        {selector_fields, .only_for = is_driven ? "a selector that no parameter drives" : NULL},
        {driver_fields, .only_for = is_driven ? NULL : "a selector that a parameter drives"},
    };
    form_read_parts(loader, body, parts, COUNT_OF(parts));
    read_labels(loader, selector,
                is_driven ? driver_read(loader, body, &def->driver) : value_get(body, "labels"));
    if (value_is_given(label) && !is_driven)
        def->label = variable_read_label(loader, selector, label);
}

static void read_labeled_range(struct loader *loader, struct declaration *parameter)
{
    static const char *const unfit[] = {"min", "max", "seek", "ease", "velocity"};
    struct variable_def *def = parameter->definition;
    for (size_t i = 0; i < COUNT_OF(unfit); i++)
        form_forbid(loader, parameter->body, unfit[i], "on a labeled parameter");
    if (!value_get(parameter->body, "labels") && !parameter->faulty)
        mistake(loader, parameter->body->place, "the key \"labels\" is missing");
    read_labels(loader, parameter, value_get(parameter->body, "labels"));
    def->max = (float)def->label_count - 1;
}

/* False if it is written and wrong. */
static bool read_range_end(struct loader *loader, const struct declaration *parameter,
                           const char *key, float *end)
{
    const struct variable_def *def = parameter->definition;
    const struct type_range *range = &type_ranges[def->type];
    const struct value *value = value_get(parameter->body, key);
    struct field field = {key, .unit = range->unit, .min = range->fixed ? *end : range->least,
                          .max = range->fixed ? *end : FIELD_HUGE};
    if (value && !number_read_float(loader, value, &field, end))
        return false;
    if (def->type == VARIABLE_DISCRETE)
        require_whole(loader, value, *end);
    return true;
}

static void read_range(struct loader *loader, struct declaration *parameter)
{
    struct variable_def *def = parameter->definition;
    const struct type_range *range = &type_ranges[def->type];
    form_forbid(loader, parameter->body, "labels", "unless the type is labeled");
    def->min = (float)(range->min * number_default_scale(loader, range->unit));
    def->max = (float)(range->max * number_default_scale(loader, range->unit));
    parameter->faulty |= !read_range_end(loader, parameter, "min", &def->min);
    parameter->faulty |= !read_range_end(loader, parameter, "max", &def->max);
    if (def->max <= def->min && !parameter->faulty) {
        const struct value *max = value_get(parameter->body, "max");
        mistake(loader, (max ? max : value_get(parameter->body, "min"))->place,
                "max (%g) must be above min (%g)", def->max, def->min);
        parameter->faulty = true;
    }
}

/* A built-in or a follower gets its value from elsewhere. */
static void make_read_only(struct loader *loader, const struct declaration *parameter,
                           const char *where)
{
    struct variable_def *def = parameter->definition;
    bool read_only = true;
    form_forbid(loader, parameter->body, "velocity", where);
    const struct value *value = value_get(parameter->body, "read_only");
    if (value_is_truth(value, &read_only) && !read_only)
        mistake(loader, value->place, "read_only cannot be false %s", where);
    def->read_only = true;
}

static void finish_built_in(struct loader *loader, const struct declaration *parameter)
{
    static const char where[] = "on a built-in parameter";
    struct variable_def *def = parameter->definition;
    make_read_only(loader, parameter, where);
    form_forbid(loader, parameter->body, "initial", where);
    form_forbid(loader, parameter->body, "follows", where);
    if (def->global)
        mistake(loader, value_get(parameter->body, "scope")->place,
                "a built-in parameter is measured for each play, so it cannot be global");
    def->initial = clampf(0, def->min, def->max);
}

static void read_parameter(struct loader *loader, struct declaration *parameter)
{
    const struct value *body = parameter->body;
    struct variable_def *def = begin(parameter);
    parameter->faulty |= !form_read(loader, body, parameter_fields, def);

    unsigned type = 0;
    def->type = value_get(body, "labels") ? VARIABLE_LABELED : VARIABLE_CONTINUOUS;
    if (form_word(loader, body, parameter_fields, "type", &type))
        def->type = VARIABLE_CONTINUOUS + type;
    else if (value_get(body, "type"))
        return;

    if (def->type == VARIABLE_LABELED) {
        read_labeled_range(loader, parameter);
    } else {
        read_range(loader, parameter);
        if (value_get(body, "seek"))
            form_forbid(loader, body, "ease", "beside \"seek\"; choose one");
    }
    def->initial = def->min;
    if (variable_is_built_in(def))
        finish_built_in(loader, parameter);
    else
        variable_read_value(loader, parameter, value_get(body, "initial"), "initial",
                            &def->initial);
}

static void read_follows(struct loader *loader, struct declaration *parameter)
{
    struct variable_def *def = parameter->definition;
    const struct value *follows = value_get(parameter->body, "follows");
    if (!value_is_given(follows) || variable_is_built_in(def))
        return;
    make_read_only(loader, parameter, "on a parameter that follows another");
    def->follows = variable_read_automation(loader, follows, parameter);
}

static void check_global(struct loader *loader, struct declaration *parameter)
{
    const struct variable_def *def = parameter->definition;
    if (def->global && variable_needs_a_play(loader, parameter))
        mistake(loader, ((const struct need *)parameter->needs.items)->place,
                "a global parameter cannot follow one that is measured for each play");
}

static void read_sways(struct loader *loader, struct declaration *parameter)
{
    /* A cycle of followers has been reported, and is not to be found again among modulators. */
    if (parameter->faulty)
        parameter->needs.count = 0;

    const struct value *map = value_get(parameter->body, "modulate");
    uint32_t count = value_entry_count(loader, map, "modulators and depths, as in {wobble: 200}");
    struct parameter_modulator *modulators = MODEL_NEW(loader, struct parameter_modulator, count);
    const struct field depth = {"a depth", .unit = variable_unit(parameter), .min = -FIELD_HUGE,
                                .max = FIELD_HUGE};
    for (uint32_t i = 0; i < count; i++) {
        const struct declaration *modulator =
            catalog_need(loader, map->entries[i].key, ANY_MODULATOR);
        modulators[i].modulator = modulator ? modulator->id : NO_ID;
        number_read_float(loader, map->entries[i].value, &depth, &modulators[i].depth);
    }
    struct variable_def *def = parameter->definition;
    def->modulators = modulators;
    def->modulator_count = count;
}

void variables_read(struct loader *loader)
{
    catalog_read_each(loader, SORT_PARAMETER, read_parameter);
    catalog_read_each(loader, SORT_PARAMETER, read_follows);
    struct ordering order =
        order_by_needs(loader, SORT_BIT(SORT_PARAMETER), "parameters that follow others");
    loader->model->parameter_order = order_ids(loader, order, SORT_BIT(SORT_PARAMETER), false);
    catalog_read_each(loader, SORT_PARAMETER, check_global);
    catalog_read_each(loader, SORT_PARAMETER, read_sways);
    catalog_read_each(loader, SORT_SELECTOR, read_selector);
}
