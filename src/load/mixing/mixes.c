#include "load/mixing/mixes.h"

#include "load/mixing/modulation_kinds.h"
#include "load/schema/schema.h"

static struct stage_def read_stage(struct loader *loader, const struct mix_def *mix,
                                   const struct entry *entry)
{
    const struct symbol *control = symbol_resolve(loader, entry->key, SYMBOL_BIT(SYMBOL_CONTROL));
    const struct kind *kind =
        control ? ((const struct modulator_def *)control->definition)->kind : NULL;
    struct stage_def stage = {control ? control->id : NO_ID, 0, mix->attack, mix->release};
    const struct value *map = entry->value->type == VALUE_MAP ? entry->value : NULL;
    const struct value *value = map ? value_get(map, "value") : entry->value;

    bool has_good_keys = schema_read(loader->yaml, map, stage_fields, NULL);
    if (value)
        schema_forbid(loader->yaml, map, "normalized", "beside \"value\"; choose one");
    else if (has_good_keys && !value_get(map, "normalized"))
        mistake(loader->yaml, entry->value->location, "a stage needs \"value\" or \"normalized\"");
    float n = 0;
    if (schema_number(loader->yaml, map, stage_fields, "normalized", &n) && kind)
        stage.value = kind_to_units(kind, n);
    if (kind)
        kind_read_value(loader, kind, value, control->name, &stage.value);
    schema_number(loader->yaml, map, stage_fields, "attack", &stage.attack);
    schema_number(loader->yaml, map, stage_fields, "release", &stage.release);
    return stage;
}

static void read_mix(struct loader *loader, struct symbol *mix)
{
    struct mix_def *def = mix->definition;
    def->id = mix->id;
    schema_read(loader->yaml, mix->body, mix_fields, def);
    const struct value *name = value_get(mix->body, "group");
    const char *group = value_is_given(name) ? name_read(loader->yaml, name, "group", false) : NULL;
    def->group = group ? loader_intern(loader, NAMES_LABEL, group) : NO_ID;

    const struct value *map = value_get(mix->body, "stages");
    def->stage_count = value_entry_count(loader->yaml, map, "stages, as in {duck: -12}");
    struct stage_def *stages = MODEL_NEW(loader, struct stage_def, def->stage_count);
    for (uint32_t i = 0; i < def->stage_count; i++)
        stages[i] = read_stage(loader, def, &map->entries[i]);
    def->stages = stages;
}

/* The seen set holds the groups that have an active mix. */
static void check_group(struct loader *loader, struct symbol *mix)
{
    const struct mix_def *def = mix->definition;
    if (def->active && def->group != NO_ID && !seen_add(loader->yaml, def->group))
        mistake(loader->yaml, value_get(mix->body, "active")->location,
                "another mix of the group \"%s\" is active already",
                model_name(loader->model, NAMES_LABEL, def->group));
}

void mixes_read(struct loader *loader)
{
    symbols_read_each(loader, SYMBOL_MIX, read_mix);
    seen_clear(loader->yaml);
    symbols_read_each(loader, SYMBOL_MIX, check_group);
}
