#include "load/form.h"

#include "load/loader.h"

_Static_assert(sizeof(enum axes) == sizeof(unsigned), "FIELD_WORD stores enums as unsigned");

enum { TYPICAL_KEY_COUNT = 24 };

static bool read_word(struct loader *loader, const struct value *value, const struct field *field,
                      unsigned *index)
{
    unsigned count = 0;
    for (; field->words[count]; count++) {
        if (value_is_word(value, field->words[count])) {
            *index = count;
            return true;
        }
    }
    const char *text = value_text(loader, value, "a word");
    if (text) {
        mistake(loader, value->place, "unknown %s \"%s\"", field->key, text);
        suggest_among(loader, text, field->words, count);
    }
    return false;
}

static void read_flag(struct loader *loader, const struct value *value, const struct field *field,
                      bool *flag)
{
    unsigned index = 0;
    if (field->words)
        *flag = read_word(loader, value, field, &index) ? index : *flag;
    else if (!value_is_truth(value, flag))
        value_refuse(loader, value, "true or false");
}

static void read_sided(struct loader *loader, const struct value *value, const struct field *field,
                       struct sided *sided)
{
    if (value->type == VALUE_MAP) {
        form_read(loader, value, sided_fields, NULL);
        number_read_float(loader, value_get(value, "up"), field, &sided->up);
        number_read_float(loader, value_get(value, "down"), field, &sided->down);
    } else if (number_read_float(loader, value, field, &sided->up)) {
        sided->down = sided->up;
    }
}

static void read_field(struct loader *loader, const struct value *value, const struct field *field,
                       void *member)
{
    struct range *range = member;
    switch (field->type) {
    case FIELD_OTHER:
        break;
    case FIELD_FLAG:
        read_flag(loader, value, field, member);
        break;
    case FIELD_WORD:
        read_word(loader, value, field, member);
        break;
    case FIELD_WHOLE:
        number_read_whole(loader, value, field, member);
        break;
    case FIELD_NUMBER:
        number_read_float(loader, value, field, member);
        break;
    case FIELD_RANGE:
        number_read_span(loader, value, field, &range->low, &range->high);
        break;
    case FIELD_SIDED:
        read_sided(loader, value, field, member);
        break;
    case FIELD_CURVE:
        if (value->type == VALUE_TEXT)
            number_read_flat_curve(loader, value, field, member);
        else
            number_read_curve(loader, value, UNIT_LENGTH, field, member);
        break;
    case FIELD_GROUP:
        form_read(loader, value, field->fields, member);
        break;
    }
}

static void set_defaults(struct loader *loader, const struct field *fields, void *target)
{
    for (const struct field *field = fields; field->key; field++) {
        void *member = (char *)target + field->offset;
        double initial = field->initial * number_default_scale(loader, field->unit);
        switch (field->type) {
        case FIELD_OTHER:
        case FIELD_CURVE:
            break;
        case FIELD_FLAG:
            *(bool *)member = initial != 0;
            break;
        case FIELD_WORD:
        case FIELD_WHOLE:
            *(uint32_t *)member = (uint32_t)initial;
            break;
        case FIELD_NUMBER:
            *(float *)member = (float)initial;
            break;
        case FIELD_RANGE:
            *(struct range *)member = (struct range){initial, initial};
            break;
        case FIELD_SIDED:
            *(struct sided *)member = (struct sided){(float)initial, (float)initial};
            break;
        case FIELD_GROUP:
            set_defaults(loader, field->fields, member);
            break;
        }
    }
}

static void refuse_key(struct loader *loader, const struct entry *entry,
                       const struct form_part *parts, size_t part_count)
{
    const struct value *key = entry->key;
    if (strchr(key->text, ':') && entry->value->is_null) {
        mistake(loader, key->place, "\"%s\" needs a space after its colon", key->text);
        return;
    }
    mistake(loader, key->place, "unknown key \"%s\"", key->text);
    struct spelling *spelling = suggest(loader, key->text, TYPICAL_KEY_COUNT);
    for (size_t i = 0; spelling && i < part_count; i++) {
        for (const struct field *field = parts[i].fields; !parts[i].only_for && field->key; field++)
            spelling_offer(spelling, field->key);
    }
}

/* False if the key has no place here. */
static bool read_entry(struct loader *loader, const struct value *map, const struct entry *entry,
                       const struct form_part *parts, size_t part_count)
{
    const struct value *key = entry->key;
    const char *only_for = NULL;
    for (size_t i = 0; i < part_count; i++) {
        const struct field *field = field_find(parts[i].fields, key->text);
        if (!field)
            continue;
        if (parts[i].only_for) {
            only_for = parts[i].only_for;
            continue;
        }
        bool is_first = value_entry(map, key->text) == entry;
        if (is_first && parts[i].target)
            read_field(loader, entry->value, field, (char *)parts[i].target + field->offset);
        else if (!is_first && !entry->merged)
            mistake(loader, key->place, "duplicate key \"%s\"", key->text);
        return true;
    }
    if (only_for)
        mistake(loader, key->place, "\"%s\" is only for %s", key->text, only_for);
    else
        refuse_key(loader, entry, parts, part_count);
    return false;
}

static bool has_required(struct loader *loader, const struct value *map, const struct field *fields)
{
    bool complete = true;
    for (const struct field *field = fields; field->key; field++) {
        if (field->required && !value_entry(map, field->key)) {
            mistake(loader, map->place, "the key \"%s\" is missing", field->key);
            complete = false;
        }
    }
    return complete;
}

bool form_read_parts(struct loader *loader, const struct value *map, const struct form_part *parts,
                     size_t part_count)
{
    for (size_t i = 0; i < part_count; i++) {
        if (parts[i].target)
            set_defaults(loader, parts[i].fields, parts[i].target);
    }
    if (!map)
        return true;

    bool good = map->is_null || map->type == VALUE_MAP;
    uint32_t count = value_entry_count(loader, map, "a map of keys and values");
    for (uint32_t i = 0; i < count; i++)
        good &= read_entry(loader, map, &map->entries[i], parts, part_count);
    for (size_t i = 0; good && i < part_count; i++)
        good =
            parts[i].only_for || parts[i].uncertain || has_required(loader, map, parts[i].fields);
    return good;
}

bool form_read(struct loader *loader, const struct value *map, const struct field *fields,
               void *target)
{
    return form_read_parts(loader, map, &(struct form_part){fields, .target = target}, 1);
}

bool form_number(struct loader *loader, const struct value *map, const struct field *fields,
                 const char *key, float *number)
{
    return number_read_float(loader, value_get(map, key), field_find(fields, key), number);
}

bool form_word(struct loader *loader, const struct value *map, const struct field *fields,
               const char *key, unsigned *index)
{
    return read_word(loader, value_get(map, key), field_find(fields, key), index);
}

void form_forbid(struct loader *loader, const struct value *map, const char *key, const char *where)
{
    const struct entry *entry = value_entry(map, key);
    if (entry)
        mistake(loader, entry->key->place, "\"%s\" has no place %s", key, where);
}
