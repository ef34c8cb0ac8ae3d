/* Numbers as people type them, checked against a field's unit and range. */
#pragma once

#include "load/value.h"
#include "model/curve.h"
#include "model/field.h"

/* Whether it begins as a number does, where a word could stand as well. */
bool number_is_meant(const struct value *value);

/* For text from outside a project: NaN unless it is a number, with no suffix or a fitting one. */
double number_from_text(const char *text, enum unit unit);
/* What an error asks for: "a time in s or ms". */
const char *number_wanted(enum unit unit);

/* Each is false, and leaves its result alone, if `value` is NULL or has a mistake. */

/* In the field's unit, whatever suffix it had. Infinite only if the field's range is. */
bool number_read(struct loader *loader, const struct value *value, const struct field *field,
                 double *number);
/* Decibels below SILENCE_DB come out as that. */
bool number_read_float(struct loader *loader, const struct value *value, const struct field *field,
                       float *number);
bool number_read_whole(struct loader *loader, const struct value *value, const struct field *field,
                       uint32_t *number);
/* For a field whose ends are floats: 0.1f lies above 0.1, which must pass for it all the same. The
 * result is within them. An end of -96 dB takes anything lower. */
bool number_read_within(struct loader *loader, const struct value *value, const struct field *field,
                        float *number);
/* Whether it is a list of two; `wanted` shows the form, as in "[low, high]". */
bool number_expect_pair(struct loader *loader, const struct value *value, const char *wanted);
/* A number, which is both ends, or [low, high]. */
bool number_read_span(struct loader *loader, const struct value *value, const struct field *field,
                      double *low, double *high);
/* [[x, y], ...], where `field` describes y. A curve in Hz is straight in octaves. */
bool number_read_curve(struct loader *loader, const struct value *value, enum unit x_unit,
                       const struct field *field, struct curve *curve);
/* A curve that is this one number everywhere. */
bool number_read_flat_curve(struct loader *loader, const struct value *value,
                            const struct field *field, struct curve *curve);

/* How many of the game's units a table's default stands for: 1, unless it is in metres. */
double number_default_scale(const struct loader *loader, enum unit unit);
