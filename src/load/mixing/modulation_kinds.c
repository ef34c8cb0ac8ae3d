#include "load/mixing/modulation_kinds.h"

#include "base/text.h"
#include "base/units.h"
#include "load/schema/schema.h"

/* Each word of a kind's `type` selects one of these defaults. */
static const struct kind own_types[] = {
    {.type = KIND_SCALED, .max = 1, .neutral = 1},
    {.type = KIND_FREQUENCY, .min = HIGHPASS_OFF, .max = LOWPASS_OFF, .neutral = 1},
    {.type = KIND_ADDITIVE, .max = 1, .neutral = 0},
    {.type = KIND_BIPOLAR, .min = -1, .max = 1, .neutral = 0.5f},
};

struct field kind_field(const struct kind *kind, const char *key)
{
    for (int property = 0; property < MODULATED_COUNT; property++) {
        if (kind == &built_in_kinds[property])
            return modulate_fields[property];
    }
    bool in_hz =
        kind->unit[0] ? ascii_casecmp(kind->unit, "Hz") == 0 : kind->type == KIND_FREQUENCY;
    enum unit unit = in_hz ? UNIT_HZ : ascii_casecmp(kind->unit, "dB") == 0 ? UNIT_DB : UNIT_NONE;
    bool reaches_silence = unit == UNIT_DB && kind->min == SILENCE_DB;
    return (struct field){key, .unit = unit, .min = reaches_silence ? -INFINITY : kind->min,
                          .max = kind->max};
}

size_t kind_number_length(const struct kind *kind, const char *text)
{
    size_t length = strlen(text), suffix = strlen(kind->unit);
    bool has_own_unit = kind_field(kind, NULL).unit == UNIT_NONE && length > suffix &&
                        !strpbrk(kind->unit, DIGITS) &&
                        ascii_casecmp(text + length - suffix, kind->unit) == 0;
    return has_own_unit ? length - suffix : length;
}

static bool read_number(struct loader *loader, const struct kind *kind, const struct value *value,
                        struct field field, float *number)
{
    field.unit = kind_field(kind, NULL).unit;
    if (!number_is_meant(value))
        return number_read_within(loader->yaml, value, &field, number);
    struct value bare = *value;
    bare.text =
        arena_text(&loader->yaml->scratch, value->text, kind_number_length(kind, value->text));
    return number_read_within(loader->yaml, &bare, &field, number);
}

bool kind_read_value(struct loader *loader, const struct kind *kind, const struct value *value,
                     const char *key, float *units)
{
    bool good = read_number(loader, kind, value, kind_field(kind, key), units);
    *units = clampf(*units, kind->min, kind->max);
    return good;
}

/* Returns false if the range has a mistake. */
static bool read_range(struct loader *loader, const struct value *body, struct kind *kind)
{
    const struct value *min = value_get(body, "min"), *max = value_get(body, "max");
    size_t before = mistake_count(loader->yaml);
    double least = kind->type == KIND_FREQUENCY ? 1e-6 : -FIELD_HUGE;
    read_number(loader, kind, min, (struct field){"min", .min = least, .max = FIELD_HUGE},
                &kind->min);
    read_number(loader, kind, max, (struct field){"max", .min = least, .max = FIELD_HUGE},
                &kind->max);
    if (mistake_count(loader->yaml) > before)
        return false;

    if (kind->type == KIND_BIPOLAR && !min)
        kind->min = -kind->max;
    const struct value *blamed = max ? max : min;
    if (blamed && kind->max <= kind->min)
        mistake(loader->yaml, blamed->location, "max (%g) must be above min (%g)", kind->max,
                kind->min);
    else if (min && kind->type == KIND_BIPOLAR && kind->min != -kind->max)
        mistake(loader->yaml, min->location, "a bipolar kind spans -max to max, so min must be %g",
                -kind->max);
    return mistake_count(loader->yaml) == before;
}

static void read_kind(struct loader *loader, struct symbol *symbol)
{
    const struct value *body = symbol->body;
    unsigned type = 0;
    schema_read(loader->yaml, body, kind_fields, NULL);
    if (!schema_word(loader->yaml, body, kind_fields, "type", &type))
        return;

    struct kind *kind = symbol->definition;
    const struct value *word = value_get(body, "unit");
    const char *unit = value_is_given(word) ? name_read(loader->yaml, word, "unit", true) : NULL;
    *kind = own_types[type];
    kind->name = loader_keep_text(loader, symbol->name);
    kind->name_id = loader_intern(loader, NAMES_LABEL, symbol->name);
    kind->unit = unit ? loader_keep_text(loader, unit) : "";
    kind->rest = kind->neutral;
    float units = 0;
    if (read_range(loader, body, kind) &&
        kind_read_value(loader, kind, value_get(body, "default"), "default", &units))
        kind->rest = kind_from_units(kind, units);
}

static void declare_predefined(struct loader *loader, const struct kind *kind,
                               const char *provenance)
{
    const struct symbol *own = symbol_find(loader, TABLE_KINDS, kind->name);
    if (!own)
        symbol_add(loader, SYMBOL_KIND, kind->name, (struct location){0})->definition =
            (void *)kind;
    else if (own->body)
        mistake(loader->yaml, own->location, "the kind \"%s\" %s; choose another name", kind->name,
                provenance);
}

void kinds_read(struct loader *loader)
{
    symbols_read_each(loader, SYMBOL_KIND, read_kind);
    for (int property = 0; property < MODULATED_COUNT; property++)
        declare_predefined(loader, &built_in_kinds[property], "is built in");
    const struct foleyd_kind *given = NULL;
    for (uint32_t i = 0; (given = plugins_kind(loader->options->plugins, i)); i++) {
        struct kind *kind = MODEL_NEW(loader, struct kind, 1);
        *kind = (struct kind){
            .name = given->name,
            .unit = given->unit ? given->unit : "",
            .type = KIND_PLUG_IN,
            .min = given->min,
            .max = given->max,
            .neutral = given->neutral,
            .rest = given->neutral,
            .plug_in = given,
            .name_id = NO_ID,
        };
        declare_predefined(loader, kind, "comes from a plug-in");
    }
}

const struct kind *kind_resolve(struct loader *loader, const struct value *name)
{
    if (!name)
        return &built_in_kinds[PROPERTY_VOLUME];
    for (int property = 0; property < MODULATED_COUNT; property++) {
        if (value_is_word(name, built_in_kinds[property].name) &&
            !symbol_find(loader, TABLE_KINDS, name->text))
            return &built_in_kinds[property];
    }
    const struct symbol *kind = symbol_resolve(loader, name, SYMBOL_BIT(SYMBOL_KIND));
    return kind && !kind->faulty ? kind->definition : NULL;
}
