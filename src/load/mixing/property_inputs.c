#include "load/mixing/property_inputs.h"

#include "load/schema/schema.h"
#include "load/variables/variable_use.h"

/* Whether the map has a key for this property, and is allowed to. */
static bool may_move(struct loader *loader, const struct value *map, enum property property,
                     bool of_bus)
{
    const char *key = curve_property_fields[property].key;
    if (of_bus && (property == PROPERTY_PITCH || property == PROPERTY_PAN)) {
        schema_forbid(loader->yaml, map, key, "on a bus");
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
        loader->current->reads_time = name->location;
        return (struct input){TIMELINE_PARAMETER, UNIT_SECONDS};
    }
    const struct symbol *input = variable_read_input(loader, name);
    if (!input)
        return (struct input){NO_ID, UNIT_NONE};
    if (of_bus && variable_needs_a_play(loader, input))
        mistake(loader->yaml, name->location,
                "\"%s\" is measured for each play, so a bus cannot read it", input->name);
    return (struct input){input->id, variable_unit(input)};
}

/* Reads one item of `curves`, which has a curve for each property that it moves. */
static void read_curves(struct loader *loader, const struct value *map, bool of_bus,
                        struct array *curves)
{
    size_t before = mistake_count(loader->yaml);
    const struct schema_part parts[] = {{.fields = curve_fields},
                                        {.fields = curve_property_fields}};
    schema_read_parts(loader->yaml, map, parts, COUNT_OF(parts));
    struct input input = read_input(loader, value_get(map, "parameter"), of_bus);

    uint32_t first = curves->count;
    for (enum property property = 0; property < PROPERTY_COUNT; property++) {
        if (!may_move(loader, map, property, of_bus))
            continue;
        const struct field *field = &curve_property_fields[property];
        struct property_curve *curve =
            ARRAY_PUSH(curves, &loader->model->storage->arena, struct property_curve);
        curve->property = property;
        curve->automation.parameter = input.parameter;
        curve_read(loader->yaml, value_get(map, field->key), input.unit, field,
                   &curve->automation.curve);
    }
    if (curves->count == first && mistake_count(loader->yaml) == before)
        mistake(loader->yaml, map->location,
                "this moves nothing; give it a curve, such as \"volume\"");
}

struct routing modulators_read(struct loader *loader, const struct value *list, unsigned types)
{
    uint32_t *ids = MODEL_NEW(loader, uint32_t, value_item_count(list)), count = 0;
    seen_clear(loader->yaml);
    for (uint32_t i = 0; i < value_item_count(list); i++) {
        const struct symbol *modulator = symbol_need(loader, value_item(list, i), types);
        if (modulator && seen_add(loader->yaml, modulator->index))
            ids[count++] = modulator->id;
    }
    return (struct routing){ids, count, false};
}

static struct routing read_routing(struct loader *loader, const struct value *value)
{
    if (value_is_word(value, "disable") && !symbol_find(loader, TABLE_MODULATORS, value->text))
        return (struct routing){.replaces = true};
    if (!value_is(value, VALUE_MAP))
        return modulators_read(loader, value, ANY_MODULATOR);
    schema_read(loader->yaml, value, routing_fields, NULL);
    struct routing routing = modulators_read(loader, value_get(value, "override"), ANY_MODULATOR);
    routing.replaces = true;
    return routing;
}

static const struct routing *read_modulate(struct loader *loader, const struct value *map,
                                           bool of_bus)
{
    if (!value_is_given(map))
        return NULL;
    schema_read(loader->yaml, map, modulate_fields, NULL);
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
