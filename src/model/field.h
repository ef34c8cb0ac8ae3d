/* What a key of the project file takes. A table of fields describes one map and the struct that
 * it fills; reading, defaults, range errors and "did you mean" all come from it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Beyond any game's numbers, yet small enough that floats can square it. */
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
    UNIT_LENGTH, /* the game's units; a default is in metres */
    UNIT_SPEED,  /* the same, a second */
};

/* What stands in the file, and the C type at the field's offset. */
enum field_type {
    FIELD_OTHER,   /* whatever the reader of its table makes of it; it has no offset */
    FIELD_FLAG,    /* bool: true or false, or else the second or the first of two `words` */
    FIELD_WORD,    /* an enum: the place of one of `words` */
    FIELD_WHOLE,   /* uint32_t */
    FIELD_NUMBER,  /* float */
    FIELD_DOUBLE,  /* double */
    FIELD_RANGE,   /* struct range: a number, or [low, high] */
    FIELD_UP_DOWN, /* struct up_down: a number, or {up, down} */
    FIELD_CURVE,   /* struct curve, over distance: points, or a number that holds everywhere */
    FIELD_GROUP,   /* a struct that `fields` describes */
};

/* A table ends with a row that has no key. */
struct field {
    const char *key;
    enum field_type type;
    size_t offset;
    enum unit unit;
    double min, max; /* inclusive */
    double initial;
    bool required;
    const char *const *words; /* ends with NULL */
    const struct field *fields;
};

/* The row that has this key, in any letter case, or NULL. */
const struct field *field_find(const struct field *table, const char *key);
