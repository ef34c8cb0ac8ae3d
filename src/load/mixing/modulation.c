#include "load/mixing/modulation.h"

#include "load/context/order.h"
#include "load/mixing/mixes.h"
#include "load/mixing/modulation_kinds.h"
#include "load/mixing/patches.h"
#include "load/mixing/property_inputs.h"
#include "load/mixing/type_settings.h"
#include "load/schema/schema.h"

static const char *const *generator_type_names(struct loader *loader)
{
    uint32_t count = 0;
    while (plugins_generator(loader->options->plugins, count))
        count++;
    const char **names = SCRATCH_NEW(loader->yaml, const char *, count + 1);
    for (uint32_t i = 0; i < count; i++)
        names[i] = plugins_generator(loader->options->plugins, i)->name;
    return names;
}

static void read_generator(struct loader *loader, struct symbol *generator)
{
    const struct value *body = generator->body;
    struct modulator_def *def = generator->definition;
    *def = (struct modulator_def){.id = generator->id, .type = MODULATOR_GENERATOR};
    unsigned index = 0;
    if (!type_settings_read_type(loader->yaml, body, generator_type_names(loader),
                                 "a generator, as in {type: lfo}", &index))
        return;
    const struct foleyd_generator *type = plugins_generator(loader->options->plugins, index);
    const struct field *settings =
        type_settings_fields(loader->yaml, type->settings, type->setting_count);
    const struct schema_part parts[] = {
        {generator_fields, .target = def},
        {.fields = settings},
        {follower_fields, .only_for = type->follows_bus ? NULL : "a generator that follows a bus"},
    };
    schema_read_parts(loader->yaml, body, parts, COUNT_OF(parts));
    type_settings_read(loader->yaml, body, type->settings, settings, def->generator.settings);
    def->generator.type = type;
    def->generator.bus =
        type->follows_bus ? symbol_id_of(loader, value_get(body, "bus"), SYMBOL_BUS) : NO_ID;
}

static void read_control(struct loader *loader, struct symbol *control)
{
    const struct value *body = control->body, *address = value_get(body, "address");
    struct modulator_def *def = control->definition;
    *def = (struct modulator_def){.id = control->id, .type = MODULATOR_CONTROL};
    schema_read(loader->yaml, body, control_fields, def);
    def->kind = kind_resolve(loader, value_get(body, "kind"));
    struct routing generators =
        modulators_read(loader, value_get(body, "generators"), SYMBOL_BIT(SYMBOL_GENERATOR));

    /* An address may be written as a message's filter has it, with a slash in front. */
    struct value bare = {0};
    if (value_is(address, VALUE_TEXT) && address->text[0] == '/') {
        bare = *address;
        bare.text++;
        address = &bare;
    }
    const char *text = name_read(loader->yaml, address, "address", true);

    def->control = (struct control_def){
        .address = loader_intern(loader, NAMES_ADDRESS, text ? text : control->name),
        .generators = generators.modulators,
        .generator_count = generators.count,
    };
}

static void publish_address(struct loader *loader, struct symbol *control)
{
    struct model *model = loader->model;
    const struct modulator_def *def = control->definition;
    const void **slot = &model->definitions[NAMES_ADDRESS][def->control.address];
    const struct modulator_def *other = *slot;
    const struct value *address = value_get(control->body, "address");
    if (other)
        mistake(loader->yaml, address ? address->location : control->location,
                "the control \"%s\" has the address \"%s\" already",
                model_name(model, NAMES_MODULATOR, other->id),
                model_name(model, NAMES_ADDRESS, def->control.address));
    else
        *slot = def;
}

void modulation_read(struct loader *loader)
{
    struct model *model = loader->model;
    kinds_read(loader);
    symbols_read_each(loader, SYMBOL_GENERATOR, read_generator);
    symbols_read_each(loader, SYMBOL_CONTROL, read_control);
    model->definitions[NAMES_ADDRESS] =
        MODEL_NEW(loader, const void *, model->names[NAMES_ADDRESS].count);
    symbols_read_each(loader, SYMBOL_CONTROL, publish_address);
    patches_read(loader);
    mixes_read(loader);
    struct ordering order = order_by_needs(loader, ANY_MODULATOR | SYMBOL_BIT(SYMBOL_PARAMETER),
                                           "parameters and modulators");
    model->modulator_order = order_ids(loader, order, ANY_MODULATOR, false);
}
