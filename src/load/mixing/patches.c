#include "load/mixing/patches.h"

#include "load/mixing/modulation_kinds.h"
#include "load/schema/schema.h"
#include "load/variables/variable_use.h"

static uint32_t read_control(struct loader *loader, const struct value *name)
{
    const struct symbol *control = symbol_need(loader, name, SYMBOL_BIT(SYMBOL_CONTROL));
    return control ? control->id : NO_ID;
}

static uint32_t read_parameter(struct loader *loader, const struct value *name)
{
    const struct symbol *parameter = variable_read_input(loader, name);
    if (parameter && variable_needs_a_play(loader, parameter))
        mistake(loader->yaml, name->location,
                "\"%s\" is measured for each play, so a patch cannot read it", parameter->name);
    return parameter ? parameter->id : NO_ID;
}

static void read_shape(struct loader *loader, const struct value *map, struct patch_input *input)
{
    const struct value *curve = value_get(map, "curve");
    if (!value_is(curve, VALUE_LIST) && !value_is(curve, VALUE_MAP)) {
        unsigned shape = PATCH_LINEAR;
        schema_word(loader->yaml, map, patch_input_fields, "curve", &shape);
        input->shape = shape;
        return;
    }
    input->shape = PATCH_POINTS;
    const struct curve *points = &input->points;
    if (curve_read(loader->yaml, curve, UNIT_NONE, field_find(patch_input_fields, "curve"),
                   &input->points) &&
        (points->points[0].x < 0 || points->points[points->count - 1].x > 1))
        mistake(loader->yaml, curve->location,
                "a patch's input is normalised, so x must be from 0 to 1");
}

static uint32_t intern_hold(struct loader *loader, const struct patch_input *input, uint32_t index)
{
    const char *name = scratch_format(loader->yaml, "%u %u %u %u", loader->current->id, index,
                                      input->control, input->parameter);
    return loader_intern(loader, NAMES_HOLD, name);
}

static struct patch_input read_input(struct loader *loader, const struct value *value,
                                     uint32_t index)
{
    struct patch_input input = {.control = NO_ID, .parameter = NO_ID, .hold = NO_ID};
    if (value->type != VALUE_MAP) {
        input.control = read_control(loader, value);
        return input;
    }
    const struct value *control = value_get(value, "control"),
                       *parameter = value_get(value, "parameter");
    bool has_good_keys = schema_read(loader->yaml, value, patch_input_fields, NULL);
    if (control) {
        schema_forbid(loader->yaml, value, "parameter", "beside \"control\"; choose one");
        input.control = read_control(loader, control);
    } else if (parameter) {
        input.parameter = read_parameter(loader, parameter);
    } else if (has_good_keys) {
        mistake(loader->yaml, value->location, "an input needs \"control\" or \"parameter\"");
    }
    read_shape(loader, value, &input);
    bool holds = false;
    if (schema_flag(loader->yaml, value, patch_input_fields, "hold", &holds) && holds)
        input.hold = intern_hold(loader, &input, index);
    return input;
}

static void read_patch(struct loader *loader, struct symbol *patch)
{
    struct modulator_def *def = patch->definition;
    *def = (struct modulator_def){.id = patch->id, .type = MODULATOR_PATCH};
    schema_read(loader->yaml, patch->body, patch_fields, def);
    def->kind = kind_resolve(loader, value_get(patch->body, "kind"));

    const struct value *list = value_get(patch->body, "inputs");
    uint32_t count = value_item_count(list);
    struct patch_input *inputs = MODEL_NEW(loader, struct patch_input, count);
    def->patch = (struct patch_def){inputs, .input_count = count};
    for (uint32_t i = 0; i < count; i++) {
        inputs[i] = read_input(loader, value_item(list, i), i);
        def->patch.holds |= inputs[i].hold != NO_ID;
    }
}

void patches_read(struct loader *loader)
{
    symbols_read_each(loader, SYMBOL_PATCH, read_patch);
    loader->model->held_input_count = loader->model->names[NAMES_HOLD].count;
}
