#include "load/form.h"
#include "load/sections.h"

/* Where to blame two keys that disagree: the second if it is written, else the first. */
static struct place place_of_either(const struct value *map, const char *first, const char *second)
{
    return (value_get(map, second) ? value_get(map, second) : value_get(map, first))->place;
}

static void read_map(struct loader *loader, const struct value *map, struct attenuation *def)
{
    size_t before = loader->diagnostics.mistake_count;
    form_read(loader, map, attenuation_fields, def);
    if (loader->diagnostics.mistake_count > before)
        return;
    if (def->max <= def->min)
        mistake(loader, place_of_either(map, "min", "max"), "max (%g) must be above min (%g)",
                def->max, def->min);
    if (def->cone.outer < def->cone.inner)
        mistake(loader, place_of_either(value_get(map, "cone"), "inner", "outer"),
                "outer (%g) must be at least inner (%g)", def->cone.outer, def->cone.inner);
}

static void read_named(struct loader *loader, struct declaration *declaration)
{
    read_map(loader, declaration->body, declaration->definition);
}

void attenuations_read(struct loader *loader)
{
    struct attenuation *standard = MODEL_NEW(loader, struct attenuation, 1);
    form_read(loader, NULL, attenuation_fields, standard);
    loader->default_attenuation = standard;
    catalog_read_each(loader, SORT_ATTENUATION, read_named);
}

const struct attenuation *attenuation_read(struct loader *loader, const struct value *value)
{
    if (!value_is_given(value))
        return loader->default_attenuation;
    if (value->type == VALUE_TEXT) {
        const struct declaration *named = catalog_need(loader, value, SORT_BIT(SORT_ATTENUATION));
        return named ? named->definition : loader->default_attenuation;
    }
    struct attenuation *def = MODEL_NEW(loader, struct attenuation, 1);
    read_map(loader, value, def);
    return def;
}
