#include "load/variables/variables.h"

#include "base/units.h"
#include "load/context/order.h"
#include "load/schema/schema.h"
#include "load/variables/driver.h"
#include "load/variables/labels_in_use.h"
#include "load/variables/variable_use.h"

static void read_labels(struct loader *loader, struct symbol *variable, const struct value *list)
{
    struct variable_def *def = variable->definition;
    uint32_t count = value_item_count(list), *labels = MODEL_NEW(loader, uint32_t, count);
    if (list && count == 0)
        mistake(loader->yaml, list->location, "at least one label is needed");
    for (uint32_t i = 0; i < count; i++) {
        const char *text = name_read(loader->yaml, value_item(list, i), "label", false);
        if (!text)
            continue;
        if (names_intern(&variable->labels, &loader->yaml->scratch, text) < def->label_count)
            mistake(loader->yaml, value_item(list, i)->location, "duplicate label \"%s\"", text);
        else
            labels[def->label_count++] = loader_intern(loader, NAMES_LABEL, text);
    }
    def->labels = labels;
    variable->faulty |= count == 0 || def->label_count < count;
}

static struct variable_def *begin(struct symbol *variable)
{
    struct variable_def *def = variable->definition;
    *def = (struct variable_def){.id = variable->id,
                                 .label = NO_ID,
                                 .fallback = NO_ID,
                                 .driver.parameter = NO_ID,
                                 .follows.parameter = NO_ID};
    return def;
}

static void read_fallback(struct loader *loader, const struct symbol *variable)
{
    const struct value *label = value_get(variable->body, "fallback");
    if (value_is_given(label))
        ((struct variable_def *)variable->definition)->fallback =
            variable_read_label(loader, variable, label);
}

static void read_selector(struct loader *loader, struct symbol *selector)
{
    struct variable_def *def = begin(selector);
    def->type = VARIABLE_SELECTOR;
    const struct value *body = selector->body, *label = value_get(body, "label");
    bool is_driven = value_get(body, "parameter") || value_get(body, "ranges");
    const struct schema_part parts[] = {
        {selector_fields, .only_for = is_driven ? "a selector that no parameter drives" : NULL},
        {driver_fields, .only_for = is_driven ? NULL : "a selector that a parameter drives"},
        {.fields = fallback_fields},
    };
    schema_read_parts(loader->yaml, body, parts, COUNT_OF(parts));
    read_labels(loader, selector,
                is_driven ? driver_read(loader, body, &def->driver) : value_get(body, "labels"));
    if (value_is_given(label) && !is_driven)
        def->label = variable_read_label(loader, selector, label);
    read_fallback(loader, selector);
}

static void read_labeled_range(struct loader *loader, struct symbol *parameter)
{
    static const char *const unfit[] = {"min", "max", "seek", "ease", "velocity"};
    struct variable_def *def = parameter->definition;
    for (size_t i = 0; i < COUNT_OF(unfit); i++)
        schema_forbid(loader->yaml, parameter->body, unfit[i], "on a labeled parameter");
    if (!value_get(parameter->body, "labels") && !parameter->faulty)
        mistake(loader->yaml, parameter->body->location, "the key \"labels\" is missing");
    read_labels(loader, parameter, value_get(parameter->body, "labels"));
    read_fallback(loader, parameter);
    def->max = (float)def->label_count - 1;
}

/* Returns false if the key is present and has a mistake. */
static bool read_range_end(struct loader *loader, const struct symbol *parameter, const char *key,
                           float *end)
{
    const struct variable_def *def = parameter->definition;
    const struct parameter_range *range = &parameter_ranges[def->type];
    const struct value *value = value_get(parameter->body, key);
    struct field field = {key, .unit = range->unit, .min = range->fixed ? *end : range->least,
                          .max = range->fixed ? *end : FIELD_HUGE};
    if (value && !number_read_float(loader->yaml, value, &field, end))
        return false;
    if (def->type == VARIABLE_DISCRETE)
        variable_require_whole(loader, value, *end);
    return true;
}

static void read_range(struct loader *loader, struct symbol *parameter)
{
    struct variable_def *def = parameter->definition;
    const struct parameter_range *range = &parameter_ranges[def->type];
    schema_forbid(loader->yaml, parameter->body, "labels", "unless the type is labeled");
    schema_forbid(loader->yaml, parameter->body, "fallback", "unless the type is labeled");
    def->min = (float)(range->min * number_default_scale(loader->yaml, range->unit));
    def->max = (float)(range->max * number_default_scale(loader->yaml, range->unit));
    parameter->faulty |= !read_range_end(loader, parameter, "min", &def->min);
    parameter->faulty |= !read_range_end(loader, parameter, "max", &def->max);
    if (def->max <= def->min && !parameter->faulty) {
        const struct value *max = value_get(parameter->body, "max");
        mistake(loader->yaml, (max ? max : value_get(parameter->body, "min"))->location,
                "max (%g) must be above min (%g)", def->max, def->min);
        parameter->faulty = true;
    }
}

/* A built-in or a follower gets its value from elsewhere. */
static void make_read_only(struct loader *loader, const struct symbol *parameter, const char *where)
{
    struct variable_def *def = parameter->definition;
    bool read_only = true;
    schema_forbid(loader->yaml, parameter->body, "velocity", where);
    const struct value *value = value_get(parameter->body, "read_only");
    if (value_is_truth(value, &read_only) && !read_only)
        mistake(loader->yaml, value->location, "read_only cannot be false %s", where);
    def->read_only = true;
}

static void finish_built_in(struct loader *loader, const struct symbol *parameter)
{
    static const char where[] = "on a built-in parameter";
    struct variable_def *def = parameter->definition;
    make_read_only(loader, parameter, where);
    schema_forbid(loader->yaml, parameter->body, "initial", where);
    schema_forbid(loader->yaml, parameter->body, "follows", where);
    if (def->global)
        mistake(loader->yaml, value_get(parameter->body, "scope")->location,
                "a built-in parameter is measured for each play, so it cannot be global");
    def->initial = clampf(0, def->min, def->max);
}

static void read_parameter(struct loader *loader, struct symbol *parameter)
{
    const struct value *body = parameter->body;
    struct variable_def *def = begin(parameter);
    parameter->faulty |= !schema_read(loader->yaml, body, parameter_fields, def);

    unsigned type = 0;
    def->type = value_get(body, "labels") ? VARIABLE_LABELED : VARIABLE_CONTINUOUS;
    if (schema_word(loader->yaml, body, parameter_fields, "type", &type))
        def->type = VARIABLE_CONTINUOUS + type;
    else if (value_get(body, "type"))
        return;

    if (def->type == VARIABLE_LABELED) {
        read_labeled_range(loader, parameter);
    } else {
        read_range(loader, parameter);
        if (value_get(body, "seek"))
            schema_forbid(loader->yaml, body, "ease", "beside \"seek\"; choose one");
    }
    def->initial = def->min;
    if (variable_is_built_in(def))
        finish_built_in(loader, parameter);
    else
        variable_read_value(loader, parameter, value_get(body, "initial"), "initial",
                            &def->initial);
}

static void read_follows(struct loader *loader, struct symbol *parameter)
{
    struct variable_def *def = parameter->definition;
    const struct value *follows = value_get(parameter->body, "follows");
    if (!value_is_given(follows) || variable_is_built_in(def))
        return;
    make_read_only(loader, parameter, "on a parameter that follows another");
    def->follows = variable_read_automation(loader, follows, parameter);
}

static void check_global(struct loader *loader, struct symbol *parameter)
{
    const struct variable_def *def = parameter->definition;
    if (def->global && variable_needs_a_play(loader, parameter))
        mistake(loader->yaml, ((const struct need *)parameter->needs.items)->location,
                "a global parameter cannot follow one that is measured for each play");
}

static void read_modulators(struct loader *loader, struct symbol *parameter)
{
    /* A cycle of followers has been reported, and is not to be found again among modulators. */
    if (parameter->faulty)
        parameter->needs.count = 0;

    const struct value *map = value_get(parameter->body, "modulate");
    uint32_t count =
        value_entry_count(loader->yaml, map, "modulators and depths, as in {wobble: 200}");
    struct parameter_modulator *modulators = MODEL_NEW(loader, struct parameter_modulator, count);
    const struct field depth = {"a depth", .unit = variable_unit(parameter), .min = -FIELD_HUGE,
                                .max = FIELD_HUGE};
    for (uint32_t i = 0; i < count; i++) {
        const struct symbol *modulator = symbol_need(loader, map->entries[i].key, ANY_MODULATOR);
        modulators[i].modulator = modulator ? modulator->id : NO_ID;
        number_read_float(loader->yaml, map->entries[i].value, &depth, &modulators[i].depth);
    }
    struct variable_def *def = parameter->definition;
    def->modulators = modulators;
    def->modulator_count = count;
}

void variables_read(struct loader *loader)
{
    symbols_read_each(loader, SYMBOL_PARAMETER, read_parameter);
    symbols_read_each(loader, SYMBOL_PARAMETER, read_follows);
    struct ordering order =
        order_by_needs(loader, SYMBOL_BIT(SYMBOL_PARAMETER), "parameters that follow others");
    loader->model->parameter_order = order_ids(loader, order, SYMBOL_BIT(SYMBOL_PARAMETER), false);
    symbols_read_each(loader, SYMBOL_PARAMETER, check_global);
    symbols_read_each(loader, SYMBOL_PARAMETER, read_modulators);
    symbols_read_each(loader, SYMBOL_SELECTOR, read_selector);
    labels_in_use_create(loader);
}
