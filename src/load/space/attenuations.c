#include "load/space/attenuations.h"

#include "load/schema/schema.h"

/* Returns where to report two keys that disagree: the second if it is written, else the first. */
static struct location location_of_either(const struct value *map, const char *first,
                                          const char *second)
{
    return (value_get(map, second) ? value_get(map, second) : value_get(map, first))->location;
}

static void read_map(struct loader *loader, const struct value *map, struct attenuation *def)
{
    size_t before = mistake_count(loader->yaml);
    schema_read(loader->yaml, map, attenuation_fields, def);
    if (mistake_count(loader->yaml) > before)
        return;
    if (def->max <= def->min)
        mistake(loader->yaml, location_of_either(map, "min", "max"),
                "max (%g) must be above min (%g)", def->max, def->min);
    if (def->cone.outer < def->cone.inner)
        mistake(loader->yaml, location_of_either(value_get(map, "cone"), "inner", "outer"),
                "outer (%g) must be at least inner (%g)", def->cone.outer, def->cone.inner);
}

static void read_named(struct loader *loader, struct symbol *symbol)
{
    read_map(loader, symbol->body, symbol->definition);
}

void attenuations_read(struct loader *loader)
{
    struct attenuation *standard = MODEL_NEW(loader, struct attenuation, 1);
    schema_read(loader->yaml, NULL, attenuation_fields, standard);
    loader->default_attenuation = standard;
    symbols_read_each(loader, SYMBOL_ATTENUATION, read_named);
}

const struct attenuation *attenuation_read(struct loader *loader, const struct value *value)
{
    if (!value_is_given(value))
        return loader->default_attenuation;
    if (value->type == VALUE_TEXT) {
        const struct symbol *named = symbol_need(loader, value, SYMBOL_BIT(SYMBOL_ATTENUATION));
        return named ? named->definition : loader->default_attenuation;
    }
    struct attenuation *def = MODEL_NEW(loader, struct attenuation, 1);
    read_map(loader, value, def);
    return def;
}
