#include "load/dynamics.h"
#include "load/form.h"
#include "load/order.h"
#include "load/sections.h"

static void read_generator(struct loader *loader, struct declaration *generator)
{
    struct modulator_def *def = generator->definition;
    def->id = generator->id;
    def->type = MODULATOR_LFO;
    /* With an unknown type there is no telling which keys are right. */
    unsigned type = 0;
    if (value_get(generator->body, "type") &&
        !form_word(loader, generator->body, generator_fields, "type", &type))
        return;
    const struct form_part parts[] = {{.fields = generator_fields},
                                      {lfo_fields, .target = &def->lfo}};
    form_read_parts(loader, generator->body, parts, COUNT_OF(parts));
}

static void read_control(struct loader *loader, struct declaration *control)
{
    const struct value *body = control->body, *address = value_get(body, "address");
    form_read(loader, body, control_fields, NULL);
    unsigned kind = PROPERTY_VOLUME;
    form_word(loader, body, control_fields, "kind", &kind);
    struct routing generators =
        modulators_read(loader, value_get(body, "generators"), SORT_BIT(SORT_GENERATOR));

    /* An address may be written as a message's filter has it, with a slash in front. */
    struct value bare = {0};
    if (value_is(address, VALUE_TEXT) && address->text[0] == '/') {
        bare = *address;
        bare.text++;
        address = &bare;
    }
    const char *text = name_read(loader, address, "address", true);

    struct modulator_def *def = control->definition;
    def->id = control->id;
    def->type = MODULATOR_CONTROL;
    def->control = (struct control_def){
        .kind = &built_in_kinds[kind],
        .address = loader_intern(loader, NAMES_ADDRESS, text ? text : control->name),
        .generators = generators.modulators,
        .generator_count = generators.count,
    };
}

static void publish_address(struct loader *loader, struct declaration *control)
{
    struct model *model = loader->model;
    const struct modulator_def *def = control->definition;
    const void **slot = &model->definitions[NAMES_ADDRESS][def->control.address];
    const struct modulator_def *other = *slot;
    const struct value *address = value_get(control->body, "address");
    if (other)
        mistake(loader, address ? address->place : control->place,
                "the control \"%s\" has the address \"%s\" already",
                model_name(model, NAMES_MODULATOR, other->id),
                model_name(model, NAMES_ADDRESS, def->control.address));
    else
        *slot = def;
}

/* A value in the control's units, as n. */
static void read_stage_value(struct loader *loader, const struct declaration *control,
                             const struct value *value, float *n)
{
    if (!control || control->faulty)
        return;
    const struct kind *kind = ((const struct modulator_def *)control->definition)->control.kind;
    float units = 0;
    if (number_read_float(loader, value, field_find(modulate_fields, kind->name), &units))
        *n = kind->from_units(units);
}

static struct stage_def read_stage(struct loader *loader, const struct mix_def *mix,
                                   const struct entry *entry)
{
    const struct declaration *control = catalog_need(loader, entry->key, SORT_BIT(SORT_CONTROL));
    struct stage_def stage = {control ? control->id : NO_ID, 0, mix->attack, mix->release};
    const struct value *map = entry->value;
    if (map->type != VALUE_MAP) {
        read_stage_value(loader, control, map, &stage.n);
        return stage;
    }
    bool has_good_keys = form_read(loader, map, stage_fields, NULL);
    if (value_get(map, "value"))
        form_forbid(loader, map, "normalized", "beside \"value\"; choose one");
    else if (has_good_keys && !value_get(map, "normalized"))
        mistake(loader, map->place, "a stage needs \"value\" or \"normalized\"");
    read_stage_value(loader, control, value_get(map, "value"), &stage.n);
    form_number(loader, map, stage_fields, "normalized", &stage.n);
    form_number(loader, map, stage_fields, "attack", &stage.attack);
    form_number(loader, map, stage_fields, "release", &stage.release);
    return stage;
}

static void read_mix(struct loader *loader, struct declaration *mix)
{
    struct mix_def *def = mix->definition;
    def->id = mix->id;
    form_read(loader, mix->body, mix_fields, def);
    const struct value *map = value_get(mix->body, "stages");
    def->stage_count = value_entry_count(loader, map, "stages, as in {duck: -12}");
    struct stage_def *stages = MODEL_NEW(loader, struct stage_def, def->stage_count);
    for (uint32_t i = 0; i < def->stage_count; i++)
        stages[i] = read_stage(loader, def, &map->entries[i]);
    def->stages = stages;
}

void modulation_read(struct loader *loader)
{
    struct model *model = loader->model;
    catalog_read_each(loader, SORT_GENERATOR, read_generator);
    catalog_read_each(loader, SORT_CONTROL, read_control);
    model->definitions[NAMES_ADDRESS] =
        MODEL_NEW(loader, const void *, model->names[NAMES_ADDRESS].count);
    catalog_read_each(loader, SORT_CONTROL, publish_address);
    model->modulator_order =
        order_ids(loader, SORT_BIT(SORT_CONTROL) | SORT_BIT(SORT_GENERATOR), "modulators", false);
    catalog_read_each(loader, SORT_MIX, read_mix);
}
