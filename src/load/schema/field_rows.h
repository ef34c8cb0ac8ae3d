/* Shorthand for the files that hold field tables. */
#pragma once

#include "load/schema/fields.h"
#include "load/schema/form.h"

#define WORDS(...) .words = ((const char *const[]){__VA_ARGS__, NULL})

#define CUTOFF .unit = UNIT_HZ, .min = 10, .max = 24000
#define DURATION .unit = UNIT_SECONDS, .max = 86400
#define DISTANCE .unit = UNIT_LENGTH, .min = 1e-6, .max = FIELD_HUGE
#define ANY_NUMBER .min = -FIELD_HUGE, .max = FIELD_HUGE
#define FADE_SHAPE WORDS("linear", "equal_power", "s_curve"), .initial = SHAPE_EQUAL_POWER
#define QUANTIZE_WORDS WORDS("none", "beat", "bar")

#define NODE_MEMBER(member) .offset = offsetof(struct node_def, member)

#define DEFAULT(json) .default_json = #json

/* These are members of a form. */
#define TABLES(...) .tables = ((const struct field *const[]){__VA_ARGS__, NULL})
#define CHOICES(...) .choices = ((const struct value_form *const[]){__VA_ARGS__, NULL})
/* A node's map, which may also have the keys of a further table, or else a file's name. */
#define NODE_WITH(title, table)                                                               \
    FORM_ONE_OF,                                                                              \
        CHOICES(FORM(FORM_NODE, .name = (title), TABLES(node_fields, loading_fields, table)), \
                &text_form)

/* Each of these is the address of a form. */
#define FORM(...) (&(const struct value_form){__VA_ARGS__})
#define LIST_OF(form) FORM(FORM_LIST, .item = (form))
#define TUPLE_OF(length, form) FORM(FORM_TUPLE, .count = (length), .item = (form))
#define BY_NAME(form) FORM(FORM_BY_NAME, .item = (form))
#define ONE_OF(...) FORM(FORM_ONE_OF, CHOICES(__VA_ARGS__))
#define MAP(title, ...) FORM(FORM_MAP, .name = (title), TABLES(__VA_ARGS__))
#define NUMBER_AS(field) FORM(FORM_NUMBER, .row = (field))
#define KEYWORD(word) FORM(FORM_WORD, .row = &(const struct field){WORDS(word)})
