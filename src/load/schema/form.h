/* A form says how the value of a key is written, for what describes the format to editors. It may
 * allow more than the loader does, but never less. */
#pragma once

#include "load/schema/field.h"

enum form_type {
    FORM_TEXT,     /* A name, a label or a path, or nothing. */
    FORM_FLAG,     /* A truth value. */
    FORM_WORD,     /* One of the row's `words`. */
    FORM_NUMBER,   /* A number in the row's unit, and in its range if it has one. */
    FORM_QUANTITY, /* A number whose unit depends on something else, such as a parameter. */
    FORM_LIST,     /* A list of `item`, or one alone, or nothing. */
    FORM_TUPLE,    /* A list of exactly `count` of `item`. */
    FORM_BY_NAME,  /* A map from any names to `item`, or nothing. */
    FORM_ONE_OF,   /* Any of the `choices`. If none fits at all, editors report on the first. */
    /* The rest are maps with the keys of all the `tables`, and those of one variant. */
    FORM_MAP,       /* The variants, if any, are the `count` of `variants`. */
    FORM_NODE,      /* The variants are the kinds of node. */
    FORM_EFFECT,    /* The variants are the types of effect. */
    FORM_GENERATOR, /* The variants are the types of generator. */
};

struct value_form {
    enum form_type type;
    /* A form with a name is described only once, so it cannot depend on the row that uses it. */
    const char *name;
    const struct field *row; /* If set, this stands in for the row that uses the form. */
    const struct value_form *item;
    const struct value_form *first_item; /* If set, a list's first item has this form instead. */
    unsigned count;
    const struct value_form *const *choices; /* The list ends with NULL. */
    const struct field *const *tables;       /* The list ends with NULL. */
    const struct field *const *variants;     /* A map has the one whose first key it has. */
};

/* A whole file: the project's own, an included one or a bank's. */
extern const struct value_form project_form;

extern const struct value_form text_form, texts_form, flag_form, word_form, number_form,
    quantity_form;
extern const struct value_form range_form; /* A number, or [low, high]. */
extern const struct value_form curve_form, automation_form, conditions_form, tempo_form;
extern const struct value_form curves_form, modulate_form, sends_form, effects_form;
/* A node that has no further keys from its parent, and a child of a random or scatter node. */
extern const struct value_form node_form, random_child_form;

/* Returns the row's own form, or else the one that its type implies. A FIELD_GROUP has none. */
const struct value_form *form_of_field(const struct field *field);
