#include "load/mixing/channel_strip.h"

#include "dsp/effects/effect.h"
#include "load/mixing/property_inputs.h"
#include "load/mixing/type_settings.h"
#include "load/space/impulse.h"

static const struct effect_type *read_type(struct loader *loader, const struct value *map,
                                           bool of_bus, struct effect_def *def)
{
    const char *names[EFFECT_TYPE_COUNT + 1] = {0};
    for (int i = 0; i < EFFECT_TYPE_COUNT; i++)
        names[i] = effect_types[i]->name;
    unsigned index = 0;
    if (!type_settings_read_type(loader->yaml, map, names, "an effect, as in {type: chorus}",
                                 &index))
        return NULL;
    if (!of_bus && !effect_types[index]->suits_plays)
        mistake(loader->yaml, value_get(map, "type")->location,
                "the effect \"%s\" is only for a bus; put it on one, and play or send to that",
                names[index]);
    def->type = index;
    return effect_types[index];
}

static const struct routing *read_modulate(struct loader *loader, const struct value *map,
                                           const struct effect_type *type,
                                           const struct field *settings)
{
    if (!value_is_given(map))
        return NULL;
    schema_read(loader->yaml, map, settings, NULL);
    struct routing *routings = MODEL_NEW(loader, struct routing, type->setting_count);
    for (uint32_t i = 0; i < type->setting_count; i++) {
        const struct foleyd_setting *setting = &type->settings[i];
        if (setting->unit == FOLEYD_UNIT_WORD || setting->unit == FOLEYD_UNIT_FLAG)
            schema_forbid(loader->yaml, map, setting->name,
                          "in \"modulate\", since it is no number");
        else
            routings[i] = modulators_read(loader, value_get(map, setting->name), ANY_MODULATOR);
    }
    return routings;
}

/* The result has no name if the effect's type or name has a mistake. */
static struct effect_def read_effect(struct loader *loader, const struct value *map, bool of_bus)
{
    struct effect_def def = {.sidechain = NO_ID};
    const struct effect_type *type = read_type(loader, map, of_bus, &def);
    if (!type)
        return def;
    const struct field *settings =
        type_settings_fields(loader->yaml, type->settings, type->setting_count);
    const struct schema_part parts[] = {
        {effect_fields, .target = &def},
        {.fields = settings},
        {sidechain_fields, .only_for = type->has_sidechain ? NULL : "a compressor"},
        {convolution_fields, .only_for = type->load ? NULL : "a convolution"},
    };
    schema_read_parts(loader->yaml, map, parts, COUNT_OF(parts));
    type_settings_read(loader->yaml, map, type->settings, settings, def.settings);
    def.modulate = read_modulate(loader, value_get(map, "modulate"), type, settings);
    if (type->has_sidechain && value_is_given(value_get(map, "sidechain")))
        def.sidechain = symbol_id_of(loader, value_get(map, "sidechain"), SYMBOL_BUS);
    if (type->load)
        def.impulse = impulse_read(loader, value_get(map, "impulse"));
    if (type->load && !def.impulse) {
        def.impulse = impulse_stand_in(loader);
        def.bypass = true;
    }

    const struct value *own = value_get(map, "name");
    const char *name = own ? name_read(loader->yaml, own, "name", false) : type->name;
    def.name_id = name ? loader_intern(loader, NAMES_LABEL, name) : NO_ID;
    def.name = name ? model_name(loader->model, NAMES_LABEL, def.name_id) : NULL;
    return def;
}

static bool repeats_a_name(const struct effect_def *effects, uint32_t index)
{
    for (uint32_t i = 0; effects[index].name && i < index; i++) {
        if (effects[i].name && strcmp(effects[i].name, effects[index].name) == 0)
            return true;
    }
    return false;
}

void channel_strip_read_effects(struct loader *loader, const struct value *list, bool of_bus,
                                struct channel_strip *strip)
{
    uint32_t count = value_item_count(list);
    if (count > MAX_EFFECTS) {
        mistake(loader->yaml, list->location, "there are %u effects here; the most is %d", count,
                MAX_EFFECTS);
        return;
    }
    struct effect_def *effects = MODEL_NEW(loader, struct effect_def, count);
    for (uint32_t i = 0; i < count; i++) {
        effects[i] = read_effect(loader, value_item(list, i), of_bus);
        if (repeats_a_name(effects, i))
            mistake(loader->yaml, value_item(list, i)->location,
                    "two effects here are named \"%s\"; give this one another \"name\"",
                    effects[i].name);
    }
    strip->effects = effects;
    strip->effect_count = count;
}

void channel_strip_read_sends(struct loader *loader, const struct value *map,
                              struct channel_strip *strip)
{
    uint32_t count = value_entry_count(loader->yaml, map, "buses and levels, as in {hall: -12}");
    if (count > MAX_SENDS) {
        mistake(loader->yaml, map->location, "there are %u sends here; the most is %d", count,
                MAX_SENDS);
        return;
    }
    struct send_def *sends = MODEL_NEW(loader, struct send_def, count);
    for (uint32_t i = 0; i < count; i++) {
        const struct symbol *bus = symbol_need(loader, map->entries[i].key, SYMBOL_BIT(SYMBOL_BUS));
        sends[i].bus = bus ? bus->id : NO_ID;
        number_read_float(loader->yaml, map->entries[i].value, &send_field, &sends[i].level);
    }
    strip->sends = sends;
    strip->send_count = count;
}
