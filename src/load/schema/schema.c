#include "load/schema/schema.h"

_Static_assert(sizeof(enum axes) == sizeof(unsigned), "FIELD_WORD stores enums as unsigned");

enum { TYPICAL_KEY_COUNT = 24 };

static bool read_word(struct yaml_context *yaml, const struct value *value,
                      const struct field *field, unsigned *index)
{
    unsigned count = 0;
    for (; field->words[count]; count++) {
        if (value_is_word(value, field->words[count])) {
            *index = count;
            return true;
        }
    }
    const char *text = value_text(yaml, value, "a word");
    if (text) {
        mistake(yaml, value->location, "unknown %s \"%s\"", field->key, text);
        suggest_among(yaml, text, field->words, count);
    }
    return false;
}

static bool read_flag(struct yaml_context *yaml, const struct value *value,
                      const struct field *field, bool *flag)
{
    unsigned index = 0;
    bool good = field->words ? read_word(yaml, value, field, &index) : value_is_truth(value, flag);
    if (good && field->words)
        *flag = index;
    else if (!good && !field->words)
        value_refuse(yaml, value, "true or false");
    return good;
}

static void read_up_down(struct yaml_context *yaml, const struct value *value,
                         const struct field *field, struct up_down *up_down)
{
    if (value->type == VALUE_MAP) {
        schema_read(yaml, value, up_down_fields, NULL);
        number_read_float(yaml, value_get(value, "up"), field, &up_down->up);
        number_read_float(yaml, value_get(value, "down"), field, &up_down->down);
    } else if (number_read_float(yaml, value, field, &up_down->up)) {
        up_down->down = up_down->up;
    }
}

static void read_float_range(struct yaml_context *yaml, const struct value *value,
                             const struct field *field, struct float_range *range)
{
    double low = 0, high = 0;
    if (number_read_span(yaml, value, field, &low, &high))
        *range = (struct float_range){(float)low, (float)high};
}

static void read_field(struct yaml_context *yaml, const struct value *value,
                       const struct field *field, void *member)
{
    struct range *range = member;
    switch (field->type) {
    case FIELD_OTHER:
        break;
    case FIELD_FLAG:
        read_flag(yaml, value, field, member);
        break;
    case FIELD_WORD:
        read_word(yaml, value, field, member);
        break;
    case FIELD_WHOLE:
        number_read_whole(yaml, value, field, member);
        break;
    case FIELD_NUMBER:
        number_read_float(yaml, value, field, member);
        break;
    case FIELD_DOUBLE:
        number_read(yaml, value, field, member);
        break;
    case FIELD_RANGE:
        number_read_span(yaml, value, field, &range->low, &range->high);
        break;
    case FIELD_FLOAT_RANGE:
        read_float_range(yaml, value, field, member);
        break;
    case FIELD_DURATION:
        number_read_duration(yaml, value, field, member);
        break;
    case FIELD_DURATION_RANGE:
        number_read_duration_range(yaml, value, field, member);
        break;
    case FIELD_UP_DOWN:
        read_up_down(yaml, value, field, member);
        break;
    case FIELD_CURVE:
        if (value->type == VALUE_TEXT)
            curve_read_flat(yaml, value, field, member);
        else
            curve_read(yaml, value, UNIT_LENGTH, field, member);
        break;
    case FIELD_GROUP:
        schema_read(yaml, value, field->fields, member);
        break;
    }
}

static void set_defaults(struct yaml_context *yaml, const struct field *fields, void *target)
{
    for (const struct field *field = fields; field->key; field++) {
        void *member = (char *)target + field->offset;
        double initial = field->initial * number_default_scale(yaml, field->unit);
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
        case FIELD_DOUBLE:
            *(double *)member = initial;
            break;
        case FIELD_RANGE:
            *(struct range *)member = (struct range){initial, initial};
            break;
        case FIELD_FLOAT_RANGE:
            *(struct float_range *)member = (struct float_range){(float)initial, (float)initial};
            break;
        case FIELD_DURATION:
            *(struct duration *)member = (struct duration){.seconds = initial};
            break;
        case FIELD_DURATION_RANGE:
            *(struct duration_range *)member = (struct duration_range){initial, .high = initial};
            break;
        case FIELD_UP_DOWN:
            *(struct up_down *)member = (struct up_down){(float)initial, (float)initial};
            break;
        case FIELD_GROUP:
            set_defaults(yaml, field->fields, member);
            break;
        }
    }
}

static void refuse_key(struct yaml_context *yaml, const struct entry *entry,
                       const struct schema_part *parts, size_t part_count)
{
    const struct value *key = entry->key;
    if (strchr(key->text, ':') && entry->value->is_null) {
        mistake(yaml, key->location, "\"%s\" needs a space after its colon", key->text);
        return;
    }
    mistake(yaml, key->location, "unknown key \"%s\"", key->text);
    struct spelling *spelling = suggest(yaml, key->text, TYPICAL_KEY_COUNT);
    for (size_t i = 0; spelling && i < part_count; i++) {
        for (const struct field *field = parts[i].fields; !parts[i].only_for && field->key; field++)
            spelling_offer(spelling, field->key);
    }
}

static const char *join_uses(struct yaml_context *yaml, const char *uses, const char *another)
{
    return uses && uses != another ? scratch_format(yaml, "%s or %s", uses, another) : another;
}

/* Returns false if the key does not belong in the map. */
static bool read_entry(struct yaml_context *yaml, const struct value *map,
                       const struct entry *entry, const struct schema_part *parts,
                       size_t part_count)
{
    const struct value *key = entry->key;
    const char *only_for = NULL;
    for (size_t i = 0; i < part_count; i++) {
        const struct field *field = field_find(parts[i].fields, key->text);
        if (!field)
            continue;
        if (parts[i].only_for) {
            only_for = join_uses(yaml, only_for, parts[i].only_for);
            continue;
        }
        bool is_first = value_entry(map, key->text) == entry;
        if (is_first && parts[i].target)
            read_field(yaml, entry->value, field, (char *)parts[i].target + field->offset);
        else if (!is_first && !entry->merged)
            mistake(yaml, key->location, "duplicate key \"%s\"", key->text);
        return true;
    }
    if (only_for)
        mistake(yaml, key->location, "\"%s\" is only for %s", key->text, only_for);
    else
        refuse_key(yaml, entry, parts, part_count);
    return false;
}

static bool has_required(struct yaml_context *yaml, const struct value *map,
                         const struct field *fields)
{
    bool complete = true;
    for (const struct field *field = fields; field->key; field++) {
        if (field->required && !value_entry(map, field->key)) {
            mistake(yaml, map->location, "the key \"%s\" is missing", field->key);
            complete = false;
        }
    }
    return complete;
}

bool schema_read_parts(struct yaml_context *yaml, const struct value *map,
                       const struct schema_part *parts, size_t part_count)
{
    for (size_t i = 0; i < part_count; i++) {
        if (parts[i].target && !parts[i].inherits)
            set_defaults(yaml, parts[i].fields, parts[i].target);
    }
    if (!map)
        return true;

    bool good = map->is_null || map->type == VALUE_MAP;
    uint32_t count = value_entry_count(yaml, map, "a map of keys and values");
    for (uint32_t i = 0; i < count; i++)
        good &= read_entry(yaml, map, &map->entries[i], parts, part_count);
    for (size_t i = 0; good && i < part_count; i++)
        good = parts[i].only_for || parts[i].uncertain || has_required(yaml, map, parts[i].fields);
    return good;
}

bool schema_read(struct yaml_context *yaml, const struct value *map, const struct field *fields,
                 void *target)
{
    return schema_read_parts(yaml, map, &(struct schema_part){fields, .target = target}, 1);
}

bool schema_number(struct yaml_context *yaml, const struct value *map, const struct field *fields,
                   const char *key, float *number)
{
    return number_read_float(yaml, value_get(map, key), field_find(fields, key), number);
}

bool schema_double(struct yaml_context *yaml, const struct value *map, const struct field *fields,
                   const char *key, double *number)
{
    return number_read(yaml, value_get(map, key), field_find(fields, key), number);
}

bool schema_flag(struct yaml_context *yaml, const struct value *map, const struct field *fields,
                 const char *key, bool *flag)
{
    const struct value *value = value_get(map, key);
    return value && read_flag(yaml, value, field_find(fields, key), flag);
}

bool schema_word(struct yaml_context *yaml, const struct value *map, const struct field *fields,
                 const char *key, unsigned *index)
{
    return read_word(yaml, value_get(map, key), field_find(fields, key), index);
}

int schema_find_kind(struct yaml_context *yaml, const struct value *map,
                     const struct field *const *tables, unsigned table_count, const char *rule,
                     unsigned *kind)
{
    const struct entry *first = NULL;
    int count = 0;
    for (uint32_t i = 0; value_is(map, VALUE_MAP) && i < map->count; i++) {
        const struct entry *entry = &map->entries[i];
        for (unsigned table = 0; table < table_count; table++) {
            if (!value_is_word(entry->key, tables[table]->key) ||
                (first && value_entry(map, entry->key->text) != entry))
                continue;
            count++;
            if (first) {
                mistake(yaml, (entry->merged ? first : entry)->key->location,
                        "%s, but this has both \"%s\" and \"%s\"", rule, first->key->text,
                        entry->key->text);
            } else {
                first = entry;
                *kind = table;
            }
        }
    }
    return count;
}

const char *schema_list_kinds(struct yaml_context *yaml, const struct field *const *tables,
                              unsigned table_count)
{
    const char *keys = tables[0]->key;
    for (unsigned table = 1; table < table_count; table++)
        keys = scratch_format(yaml, "%s, %s", keys, tables[table]->key);
    return keys;
}

void schema_forbid(struct yaml_context *yaml, const struct value *map, const char *key,
                   const char *where)
{
    const struct entry *entry = value_entry(map, key);
    if (entry)
        mistake(yaml, entry->key->location, "\"%s\" has no place %s", key, where);
}
