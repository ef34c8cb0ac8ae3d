/* Spells a number or a truth value briefly, in the manner of the text that it replaces. It needs
 * the C locale. */
#pragma once

#include "load/schema/field.h"
#include "load/yaml/context.h"

/* Keeps any suffix of `old`, which may be empty. Decibels and semitones are rounded to 0.01 and
 * other numbers to four figures, unless that would leave the field's range. `*number` is in the
 * field's unit, and becomes what the text says. */
const char *numeral_of_number(struct yaml_context *yaml, const char *old, const struct field *field,
                              double *number);

/* Keeps to the pair of words that `old` is from, and to its capitals. */
const char *numeral_of_flag(struct yaml_context *yaml, const char *old, bool flag);
