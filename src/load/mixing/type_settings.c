#include "load/mixing/type_settings.h"

bool type_settings_read_type(struct yaml_context *yaml, const struct value *map,
                             const char *const *names, const char *wanted, unsigned *index)
{
    if (map->type != VALUE_MAP) {
        value_refuse(yaml, map, wanted);
        return false;
    }
    if (value_get(map, "type"))
        return schema_word(yaml, map, (const struct field[]){{"type", .words = names}, {0}}, "type",
                           index);

    const char *choices = names[0];
    for (unsigned i = 1; names[i]; i++)
        choices = scratch_format(yaml, "%s, %s", choices, names[i]);
    mistake(yaml, map->location, "the key \"type\" is missing; it is one of %s", choices);
    return false;
}

enum unit type_settings_unit(const struct foleyd_setting *setting)
{
    switch (setting->unit) {
    case FOLEYD_UNIT_SECONDS:
        return UNIT_SECONDS;
    case FOLEYD_UNIT_HZ:
        return UNIT_HZ;
    case FOLEYD_UNIT_DB:
    case FOLEYD_UNIT_LEVEL:
        return UNIT_DB;
    default:
        return UNIT_NONE;
    }
}

struct field type_setting_field(const struct foleyd_setting *setting)
{
    return (struct field){
        .key = setting->name,
        .unit = type_settings_unit(setting),
        .min = setting->min,
        .max = setting->max,
        .words = setting->unit == FOLEYD_UNIT_WORD ? setting->words : NULL,
    };
}

const struct field *type_settings_fields(struct yaml_context *yaml,
                                         const struct foleyd_setting *settings, uint32_t count)
{
    struct field *fields = SCRATCH_NEW(yaml, struct field, count + 1);
    for (uint32_t i = 0; i < count; i++)
        fields[i] = type_setting_field(&settings[i]);
    return fields;
}

void type_settings_read(struct yaml_context *yaml, const struct value *map,
                        const struct foleyd_setting *settings, const struct field *fields,
                        float *values)
{
    for (uint32_t i = 0; fields[i].key; i++) {
        const char *key = fields[i].key;
        unsigned word = 0;
        bool flag = false;
        values[i] = settings[i].initial;
        if (settings[i].unit == FOLEYD_UNIT_WORD) {
            if (schema_word(yaml, map, fields, key, &word))
                values[i] = (float)word;
        } else if (settings[i].unit == FOLEYD_UNIT_FLAG) {
            if (schema_flag(yaml, map, fields, key, &flag))
                values[i] = flag;
        } else {
            number_read_within(yaml, value_get(map, key), &fields[i], &values[i]);
        }
    }
}
