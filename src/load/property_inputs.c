#include "load/property_inputs.h"

#include <math.h>

#include "base/units.h"
#include "load/form.h"
#include "load/variables.h"

static void read_label_condition(struct loader *loader, const struct declaration *variable,
                                 const struct value *list, struct condition *condition)
{
    /* A lone `null` may be a label, and anything else that is empty is a mistake. */
    uint32_t count = list->type == VALUE_LIST ? list->count : 1;
    uint32_t *labels = MODEL_NEW(loader, uint32_t, count);
    if (count == 0)
        mistake(loader, list->place, "at least one label is needed");
    for (uint32_t i = 0; i < count; i++)
        labels[i] = variable_read_label(loader, variable, value_item(list, i));
    condition->labels = labels;
    condition->label_count = count;
}

static void read_condition(struct loader *loader, const struct entry *entry,
                           struct condition *condition)
{
    const struct declaration *variable = catalog_need(loader, entry->key, ANY_VARIABLE);
    if (!variable || variable->faulty)
        return;
    condition->variable = variable->id;
    if (variable->labels.count > 0) {
        read_label_condition(loader, variable, entry->value, condition);
        return;
    }
    struct field field = {variable->name, .unit = variable_unit(variable), .min = -INFINITY,
                          .max = INFINITY};
    double low = 0, high = 0;
    number_read_span(loader, entry->value, &field, &low, &high);
    condition->low = (float)clamp(low, -2 * FIELD_HUGE, 2 * FIELD_HUGE);
    condition->high = (float)clamp(high, -2 * FIELD_HUGE, 2 * FIELD_HUGE);
}

struct conditions conditions_read(struct loader *loader, const struct value *map)
{
    uint32_t count = value_entry_count(loader, map, "conditions, as in {floor: wood}");
    struct condition *items = count ? MODEL_NEW(loader, struct condition, count) : NULL;
    for (uint32_t i = 0; i < count; i++)
        read_condition(loader, &map->entries[i], &items[i]);
    return (struct conditions){items, count};
}

/* Whether the map's key for this property is there and may be. */
static bool may_move(struct loader *loader, const struct value *map, enum property property,
                     bool of_bus)
{
    const char *key = curve_property_fields[property].key;
    if (of_bus && (property == PROPERTY_PITCH || property == PROPERTY_PAN)) {
        form_forbid(loader, map, key, "on a bus");
        return false;
    }
    return value_get(map, key) != NULL;
}

struct input {
    uint32_t parameter;
    enum unit unit;
};

static struct input read_input(struct loader *loader, const struct value *name, bool of_bus)
{
    if (!of_bus && variable_is_the_cursor(loader, name)) {
        loader->reading->reads_time = name->place;
        return (struct input){TIMELINE_PARAMETER, UNIT_SECONDS};
    }
    const struct declaration *input = variable_read_input(loader, name);
    if (!input)
        return (struct input){NO_ID, UNIT_NONE};
    if (of_bus && variable_needs_a_play(loader, input))
        mistake(loader, name->place, "\"%s\" is measured for each play, so a bus cannot read it",
                input->name);
    return (struct input){input->id, variable_unit(input)};
}

/* One item of `curves`, which has a curve for each property that it moves. */
static void read_curves(struct loader *loader, const struct value *map, bool of_bus,
                        struct array *curves)
{
    size_t before = loader->diagnostics.mistake_count;
    const struct form_part parts[] = {{.fields = curve_fields}, {.fields = curve_property_fields}};
    form_read_parts(loader, map, parts, COUNT_OF(parts));
    struct input input = read_input(loader, value_get(map, "parameter"), of_bus);

    uint32_t first = curves->count;
    for (enum property property = 0; property < PROPERTY_COUNT; property++) {
        if (!may_move(loader, map, property, of_bus))
            continue;
        const struct field *field = &curve_property_fields[property];
        struct property_curve *curve =
            ARRAY_PUSH(curves, &loader->model->arena, struct property_curve);
        curve->property = property;
        curve->automation.parameter = input.parameter;
        number_read_curve(loader, value_get(map, field->key), input.unit, field,
                          &curve->automation.curve);
    }
    if (curves->count == first && loader->diagnostics.mistake_count == before)
        mistake(loader, map->place, "this moves nothing; give it a curve, such as \"volume\"");
}

struct routing modulators_read(struct loader *loader, const struct value *list, unsigned sorts)
{
    uint32_t *ids = MODEL_NEW(loader, uint32_t, value_item_count(list)), count = 0;
    marks_clear(loader);
    for (uint32_t i = 0; i < value_item_count(list); i++) {
        const struct declaration *modulator = catalog_need(loader, value_item(list, i), sorts);
        if (modulator && marks_add(loader, modulator->index))
            ids[count++] = modulator->id;
    }
    return (struct routing){ids, count, false};
}

static struct routing read_routing(struct loader *loader, const struct value *value)
{
    if (value_is_word(value, "disable") && !catalog_find(loader, CATALOG_MODULATORS, value->text))
        return (struct routing){.replaces = true};
    if (!value_is(value, VALUE_MAP))
        return modulators_read(loader, value, ANY_MODULATOR);
    form_read(loader, value, routing_fields, NULL);
    struct routing routing = modulators_read(loader, value_get(value, "override"), ANY_MODULATOR);
    routing.replaces = true;
    return routing;
}

static const struct routing *read_modulate(struct loader *loader, const struct value *map,
                                           bool of_bus)
{
    if (!value_is_given(map))
        return NULL;
    form_read(loader, map, modulate_fields, NULL);
    struct routing *routings = MODEL_NEW(loader, struct routing, MODULATED_COUNT);
    for (enum property property = 0; property < MODULATED_COUNT; property++) {
        if (may_move(loader, map, property, of_bus))
            routings[property] =
                read_routing(loader, value_get(map, modulate_fields[property].key));
    }
    return routings;
}

struct property_inputs property_inputs_read(struct loader *loader, const struct value *map,
                                            bool of_bus)
{
    const struct value *list = value_get(map, "curves");
    struct array curves = {0};
    for (uint32_t i = 0; i < value_item_count(list); i++)
        read_curves(loader, value_item(list, i), of_bus, &curves);
    return (struct property_inputs){curves.items, curves.count,
                                    read_modulate(loader, value_get(map, "modulate"), of_bus)};
}
