#include "load/form.h"
#include "load/modulation.h"

static struct stage_def read_stage(struct loader *loader, const struct mix_def *mix,
                                   const struct entry *entry)
{
    const struct declaration *control = catalog_resolve(loader, entry->key, SORT_BIT(SORT_CONTROL));
    const struct kind *kind =
        control ? ((const struct modulator_def *)control->definition)->kind : NULL;
    struct stage_def stage = {control ? control->id : NO_ID, 0, mix->attack, mix->release};
    const struct value *map = entry->value->type == VALUE_MAP ? entry->value : NULL;
    const struct value *value = map ? value_get(map, "value") : entry->value;

    bool has_good_keys = form_read(loader, map, stage_fields, NULL);
    if (value)
        form_forbid(loader, map, "normalized", "beside \"value\"; choose one");
    else if (has_good_keys && !value_get(map, "normalized"))
        mistake(loader, entry->value->place, "a stage needs \"value\" or \"normalized\"");
    float n = 0;
    if (form_number(loader, map, stage_fields, "normalized", &n) && kind)
        stage.value = kind_to_units(kind, n);
    if (kind)
        kind_read_value(loader, kind, value, control->name, &stage.value);
    form_number(loader, map, stage_fields, "attack", &stage.attack);
    form_number(loader, map, stage_fields, "release", &stage.release);
    return stage;
}

static void read_mix(struct loader *loader, struct declaration *mix)
{
    struct mix_def *def = mix->definition;
    def->id = mix->id;
    form_read(loader, mix->body, mix_fields, def);
    const struct value *name = value_get(mix->body, "group");
    const char *group = value_is_given(name) ? name_read(loader, name, "group", false) : NULL;
    def->group = group ? loader_intern(loader, NAMES_LABEL, group) : NO_ID;

    const struct value *map = value_get(mix->body, "stages");
    def->stage_count = value_entry_count(loader, map, "stages, as in {duck: -12}");
    struct stage_def *stages = MODEL_NEW(loader, struct stage_def, def->stage_count);
    for (uint32_t i = 0; i < def->stage_count; i++)
        stages[i] = read_stage(loader, def, &map->entries[i]);
    def->stages = stages;
}

/* The marks hold the groups that have an active mix. */
static void check_group(struct loader *loader, struct declaration *mix)
{
    const struct mix_def *def = mix->definition;
    if (def->active && def->group != NO_ID && !marks_add(loader, def->group))
        mistake(loader, value_get(mix->body, "active")->place,
                "another mix of the group \"%s\" is active already",
                model_name(loader->model, NAMES_LABEL, def->group));
}

void mixes_read(struct loader *loader)
{
    catalog_read_each(loader, SORT_MIX, read_mix);
    marks_clear(loader);
    catalog_read_each(loader, SORT_MIX, check_group);
}
