#include "load/json_schema/variants.h"

#include <math.h>

#include "base/units.h"
#include "dsp/effects/effect.h"
#include "load/mixing/type_settings.h"
#include "load/nodes/kinds.h"
#include "load/plugins/plugins.h"

static void add_table(struct variant *variant, const struct field *table)
{
    const struct field **end = variant->tables;
    while (*end)
        end++;
    *end = table;
}

static struct variant variant_of_table(const struct field *table)
{
    return (struct variant){table->key, {table}};
}

/* The result has a spare row before its end. */
static struct field *table_of_settings(struct yaml_context *yaml,
                                       const struct foleyd_setting *settings,
                                       const char *const *help, uint32_t count)
{
    struct field *rows = SCRATCH_NEW(yaml, struct field, count + 2);
    for (uint32_t i = 0; i < count; i++) {
        const struct foleyd_setting *setting = &settings[i];
        bool is_word = setting->unit == FOLEYD_UNIT_WORD;
        rows[i] = (struct field){
            .key = setting->name,
            .type = is_word                             ? FIELD_WORD
                    : setting->unit == FOLEYD_UNIT_FLAG ? FIELD_FLAG
                                                        : FIELD_NUMBER,
            .unit = type_settings_unit(setting),
            .min = number_as_written(setting->min),
            .max = number_as_written(setting->max),
            .initial = number_as_written(setting->initial),
            .words = is_word ? setting->words : NULL,
            .help = help[i],
        };
        if (rows[i].unit == UNIT_DB && setting->min == SILENCE_DB)
            rows[i].min = -INFINITY;
    }
    return rows;
}

/* Narrows the row that all effects share to those of these settings that are numbers. */
static struct field modulate_row(struct yaml_context *yaml, const struct field *settings,
                                 uint32_t count)
{
    struct field row = *field_find(effect_fields, "modulate");
    struct field *numbers = SCRATCH_NEW(yaml, struct field, count + 1), *end = numbers;
    for (uint32_t i = 0; i < count; i++) {
        if (settings[i].type == FIELD_NUMBER)
            *end++ = (struct field){settings[i].key, .form = row.form->item,
                                    .help = "The modulators that multiply this setting."};
    }
    return (struct field){row.key, FIELD_GROUP, .fields = numbers, .help = row.help};
}

static struct variant variant_of_effect(struct yaml_context *yaml, const struct effect_type *type)
{
    struct field *settings =
        table_of_settings(yaml, type->settings, type->setting_help, type->setting_count);
    settings[type->setting_count] = modulate_row(yaml, settings, type->setting_count);
    struct variant variant = {type->name, {settings}};
    if (type->has_sidechain)
        add_table(&variant, sidechain_fields);
    if (type->load)
        add_table(&variant, convolution_fields);
    return variant;
}

static struct variant variant_of_generator(struct yaml_context *yaml, uint32_t index)
{
    const struct foleyd_generator *type = plugins_generator(NULL, index);
    struct variant variant = {type->name,
                              {table_of_settings(yaml, type->settings, plugins_built_in_help(index),
                                                 type->setting_count)}};
    if (type->follows_bus)
        add_table(&variant, follower_fields);
    return variant;
}

struct variants variants_of(struct yaml_context *yaml, const struct value_form *map)
{
    struct array list = {0};
    for (unsigned i = 0; map->type == FORM_MAP && i < map->count; i++)
        *SCRATCH_PUSH(yaml, &list, struct variant) = variant_of_table(map->variants[i]);
    for (unsigned i = 0; map->type == FORM_NODE && i < WRITTEN_KIND_COUNT; i++)
        *SCRATCH_PUSH(yaml, &list, struct variant) = variant_of_table(node_readers[i]->fields);
    for (unsigned i = 0; map->type == FORM_EFFECT && i < EFFECT_TYPE_COUNT; i++)
        *SCRATCH_PUSH(yaml, &list, struct variant) = variant_of_effect(yaml, effect_types[i]);
    for (unsigned i = 0; map->type == FORM_GENERATOR && plugins_generator(NULL, i); i++)
        *SCRATCH_PUSH(yaml, &list, struct variant) = variant_of_generator(yaml, i);

    bool has_type = map->type == FORM_EFFECT || map->type == FORM_GENERATOR;
    return (struct variants){has_type ? map->tables[0]->key : NULL, map->type == FORM_GENERATOR,
                             list.items, list.count};
}
