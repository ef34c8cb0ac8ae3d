/* A field describes one key of the project file. A table of fields describes one map and the struct
 * that it fills. Reading, defaults, range errors, "did you mean" and the JSON Schema all come from
 * the table. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* This bound is beyond any game's numbers, yet small enough for a float to square it. */
#define FIELD_HUGE 1e12

enum unit {
    UNIT_NONE,
    UNIT_SECONDS,
    UNIT_DB,
    UNIT_SEMITONES,
    UNIT_HZ,
    UNIT_DEGREES,
    UNIT_FRAMES,
    UNIT_BPM,
    UNIT_LENGTH, /* A length is in the game's units, but a field's default is in metres. */
    UNIT_SPEED,  /* A speed is a length per second. */
};

/* Each type says what stands in the file, and which C type lies at the field's offset. */
enum field_type {
    FIELD_OTHER,  /* The table's own reader reads the key, so it has no offset. */
    FIELD_FLAG,   /* A bool, written as a truth value or else as one of two `words`, false first. */
    FIELD_WORD,   /* An enum, which is the index of one of `words`. */
    FIELD_WHOLE,  /* A uint32_t. */
    FIELD_NUMBER, /* A float. */
    FIELD_DOUBLE, /* A double. */
    FIELD_RANGE,  /* A struct range, written as a number or as [low, high]. */
    FIELD_FLOAT_RANGE,    /* A struct float_range, written likewise. */
    FIELD_DURATION,       /* A struct duration. */
    FIELD_DURATION_RANGE, /* A struct duration_range, written as a range is. */
    FIELD_UP_DOWN,        /* A struct up_down, written as a number or as {up, down}. */
    FIELD_CURVE,          /* A struct curve over distance, written as points or as a constant. */
    FIELD_GROUP,          /* A struct that `fields` describes. */
};

/* A table ends with a row that has no key. */
struct field {
    const char *key;
    enum field_type type;
    size_t offset;
    enum unit unit;
    double min, max; /* Both ends are inclusive. */
    double initial;
    bool required;
    const char *const *words; /* The list ends with NULL. */
    const struct field *fields;

    /* The rest is for editors, and the loader does not read it. */
    const char *help;
    const struct value_form *form; /* Every FIELD_OTHER has one, and no other type does. */
    const char *default_json;      /* The default, where `initial` does not give it. */
};

/* Returns the row that has this key in any letter case, or NULL. */
const struct field *field_find(const struct field *table, const char *key);
