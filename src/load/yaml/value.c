#include "load/yaml/value.h"

#include "base/text.h"

bool text_is_null(const char *text)
{
    return !text[0] || strcmp(text, "~") == 0 || ascii_casecmp(text, "null") == 0;
}

bool value_is_word(const struct value *value, const char *word)
{
    return value_is(value, VALUE_TEXT) && ascii_casecmp(value->text, word) == 0;
}

bool value_is_truth(const struct value *value, bool *truth)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (value_is_word(value, words[i])) {
            *truth = i % 2;
            return true;
        }
    }
    return false;
}

const struct entry *value_entry(const struct value *map, const char *key)
{
    for (uint32_t i = 0; value_is(map, VALUE_MAP) && i < map->count; i++) {
        if (value_is_word(map->entries[i].key, key))
            return &map->entries[i];
    }
    return NULL;
}

const struct value *value_get(const struct value *map, const char *key)
{
    const struct entry *entry = value_entry(map, key);
    return entry ? entry->value : NULL;
}

uint32_t value_item_count(const struct value *value)
{
    return value_is(value, VALUE_LIST) ? value->count : value_is_given(value);
}

const struct value *value_item(const struct value *value, uint32_t index)
{
    return value_is(value, VALUE_LIST) ? value->items[index] : value;
}

void value_refuse(struct yaml_context *yaml, const struct value *value, const char *wanted)
{
    if (value->type == VALUE_FAULTY)
        mistake_again(yaml);
    else if (value->type == VALUE_LIST)
        mistake(yaml, value->location, "expected %s, not a list", wanted);
    else if (value->type == VALUE_MAP)
        mistake(yaml, value->location, "expected %s, not a map", wanted);
    else if (value->text[0])
        mistake(yaml, value->location, "expected %s, not \"%s\"", wanted, value->text);
    else
        mistake(yaml, value->location, "expected %s, but there is nothing", wanted);
}

const char *value_text(struct yaml_context *yaml, const struct value *value, const char *wanted)
{
    if (value_is(value, VALUE_TEXT) && value->text[0])
        return value->text;
    if (value)
        value_refuse(yaml, value, wanted);
    return NULL;
}

uint32_t value_entry_count(struct yaml_context *yaml, const struct value *value, const char *wanted)
{
    if (value_is(value, VALUE_MAP))
        return value->count;
    if (value_is_given(value))
        value_refuse(yaml, value, wanted);
    return 0;
}
