/* A YAML document as a tree of values. Aliases share branches, and `<<` is already merged. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "load/yaml/context.h"

enum value_type {
    /* Numbers and words are text too, since only a reader knows what to make of them. */
    VALUE_TEXT,
    VALUE_LIST,
    VALUE_MAP,
    VALUE_FAULTY, /* The value's mistake has been reported, and readers skip it. */
};

struct entry {
    const struct value *key; /* A key is always text. */
    const struct value *value;
    bool merged; /* The entry came through `<<`, and gives way to any entry before it. */
};

struct value {
    enum value_type type;
    bool is_null;   /* The text is left out, or is an unquoted ~ or null. */
    uint8_t height; /* How deep lists and maps nest in the value. */
    uint32_t size;  /* How many values the tree has, itself included. */
    uint32_t count; /* The number of items or entries. */
    struct location location;
    union {
        const char *text; /* The text is in composed form (NFC). */
        const struct value *const *items;
        const struct entry *entries; /* No two entries have exactly the same key. */
    };
    const char *uncomposed; /* The text as it was written, or NULL if that is the same. */
};

/* Returns a text in the form in which it was written, for what the system looks up by its bytes. */
static inline const char *value_as_written(const struct value *value)
{
    return value->uncomposed ? value->uncomposed : value->text;
}

/* The tests and getters below take NULL for a value that is absent. */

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

/* Whether the text stands for a null when it has no quotes. */
bool text_is_null(const char *text);

/* Whether the value is this keyword, in any letter case. */
bool value_is_word(const struct value *value, const char *word);

/* Whether the value is true, yes, on, false, no or off. If so, `truth` says which. */
bool value_is_truth(const struct value *value, bool *truth);

/* These return the entry that has this key in any letter case, or its value, or else NULL. */
const struct entry *value_entry(const struct value *map, const char *key);
const struct value *value_get(const struct value *map, const char *key);

/* These treat any value as a list. A null has no items, and a lone value is its own one item. */
uint32_t value_item_count(const struct value *value);
const struct value *value_item(const struct value *value, uint32_t index);

/* Reports that `wanted`, such as "a number", should stand where the value does. */
void value_refuse(struct yaml_context *yaml, const struct value *value, const char *wanted);

/* Returns NULL if the value is absent and, after a mistake, if it is empty or no text. */
const char *value_text(struct yaml_context *yaml, const struct value *value, const char *wanted);

/* Returns 0 for a null and, after a mistake, for a value that is no map. */
uint32_t value_entry_count(struct yaml_context *yaml, const struct value *value,
                           const char *wanted);
