/* Numbers as people type them, checked against a field's unit and range. */
#pragma once

#include "load/schema/field.h"
#include "load/yaml/value.h"
#include "model/tempo.h"

/* This level is so low that no sum of gains brings it back, yet finite, so that sums and draws
 * are. */
#define LEAST_DB (-1e4)

/* Whether the value begins like a number, for keys that take a word as well. */
bool number_is_meant(const struct value *value);

/* Whether the value is a time in bars or beats. If so, it is put in `time`, which may be NULL. */
bool number_is_musical(const struct value *value, struct written_time *time);

/* Parses text from outside a project. Returns NaN unless it is a number with no suffix or a fitting
 * one. */
double number_from_text(const char *text, enum unit unit);
/* Lists what a number in this unit may end in, the unit's own symbol first, and then NULL. */
const char *number_suffix(enum unit unit, size_t index);
/* Returns the decimal that a float was most likely written as. */
double number_as_written(double number);
/* Returns the phrase by which an error asks for the unit, such as "a time in s or ms". */
const char *number_wanted(enum unit unit);

/* Each reader below returns false, and leaves its result alone, if `value` is NULL or has a
 * mistake. */

/* The number is in the field's unit, whatever its suffix. It is infinite only if the range is. */
bool number_read(struct yaml_context *yaml, const struct value *value, const struct field *field,
                 double *number);
/* Decibels below SILENCE_DB become SILENCE_DB. */
bool number_read_float(struct yaml_context *yaml, const struct value *value,
                       const struct field *field, float *number);
bool number_read_whole(struct yaml_context *yaml, const struct value *value,
                       const struct field *field, uint32_t *number);
/* Reads a field whose ends are floats, so that 0.1 passes for a minimum of 0.1f, and clamps the
 * result to them. A minimum of -96 dB takes anything lower. */
bool number_read_within(struct yaml_context *yaml, const struct value *value,
                        const struct field *field, float *number);
/* Whether the value is a list of two. `wanted` shows its form, as in "[low, high]". */
bool number_expect_pair(struct yaml_context *yaml, const struct value *value, const char *wanted);
/* Reads [low, high], or one number that is both. */
bool number_read_span(struct yaml_context *yaml, const struct value *value,
                      const struct field *field, double *low, double *high);

/* These three read times. A time in bars or beats is taken at the tempo in reach, as it is by all
 * the readers above, except that the last leaves it as it was written. */
bool number_read_duration(struct yaml_context *yaml, const struct value *value,
                          const struct field *field, struct duration *duration);
bool number_read_duration_range(struct yaml_context *yaml, const struct value *value,
                                const struct field *field, struct duration_range *range);
bool number_read_written_time(struct yaml_context *yaml, const struct value *value,
                              const struct field *field, struct written_time *time);

/* A range or a curve that reaches -inf dB must still pass through the audible levels. */
double number_finite_db(double db);

/* Returns the factor from a field's default to the game's units, which is 1 unless it is in
 * metres. */
double number_default_scale(const struct yaml_context *yaml, enum unit unit);
