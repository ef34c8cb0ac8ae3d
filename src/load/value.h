/* What a project file holds, as a tree. Aliases share branches, and `<<` is already merged. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "load/diagnostics.h"

enum value_type {
    VALUE_TEXT, /* numbers and words too: only a reader knows what to make of it */
    VALUE_LIST,
    VALUE_MAP,
    VALUE_FAULTY, /* its mistake has been noted, and readers pass it over */
};

struct entry {
    const struct value *key; /* text */
    const struct value *value;
    bool merged; /* it came through `<<`, and gives way to any entry before it */
};

struct value {
    enum value_type type;
    bool is_null;   /* text that is left out, or an unquoted ~ or null */
    uint8_t height; /* how deep lists and maps nest in it */
    uint32_t size;  /* how many values it has, itself included */
    uint32_t count; /* of items or entries */
    struct place place;
    union {
        const char *text;
        const struct value *const *items;
        const struct entry *entries; /* no two have the very same key */
    };
};

/* Each of these takes NULL for a value that is not there. */

static inline bool value_is_given(const struct value *value)
{
    return value && !value->is_null;
}

static inline bool value_is(const struct value *value, enum value_type type)
{
    return value && value->type == type;
}

static inline bool value_is_written_null(const struct value *value)
{
    return value && value->is_null && value->text[0];
}

/* Whether it is this keyword, in any letter case. */
bool value_is_word(const struct value *value, const char *word);

/* Whether it is true, yes, on, false, no or off; if so, which. */
bool value_is_truth(const struct value *value, bool *truth);

/* The entry of a map that has this key, in any letter case, and its value. NULL if none has. */
const struct entry *value_entry(const struct value *map, const char *key);
const struct value *value_get(const struct value *map, const char *key);

/* Any value as a list: nothing has no items, and what is no list is its own one item. */
uint32_t value_item_count(const struct value *value);
const struct value *value_item(const struct value *value, uint32_t index);

/* Notes that `wanted` ("a number") should stand where the value does. */
void value_refuse(struct loader *loader, const struct value *value, const char *wanted);

/* The text. NULL if it is not there, and, after a mistake, if it is empty or no text. */
const char *value_text(struct loader *loader, const struct value *value, const char *wanted);

/* How many entries a map has. 0 for nothing, and, after a mistake, for what is no map. */
uint32_t value_entry_count(struct loader *loader, const struct value *value, const char *wanted);
