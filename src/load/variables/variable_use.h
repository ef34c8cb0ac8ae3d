/* Reads the uses of parameters and selectors: their names, labels and values. */
#pragma once

#include "load/context/loader.h"
#include "load/schema/field.h"

#define ANY_VARIABLE (SYMBOL_BIT(SYMBOL_PARAMETER) | SYMBOL_BIT(SYMBOL_SELECTOR))

/* The unit and the default range of a type of parameter. */
struct parameter_range {
    enum unit unit;
    float min, max;
    bool fixed;   /* A project cannot change the range. */
    double least; /* The lowest `min` that a project may set. */
};

/* The table has a row for each enum variable_type. */
extern const struct parameter_range parameter_ranges[];

/* Returns the unit whose suffixes the variable's values may carry. */
enum unit variable_unit(const struct symbol *variable);

/* Whether the variable is a built-in or follows one, and so has a value only in a play. */
bool variable_needs_a_play(const struct loader *loader, const struct symbol *variable);

/* Returns the id of one of the variable's labels, or NO_ID after a mistake. */
uint32_t variable_read_label(struct loader *loader, const struct symbol *variable,
                             const struct value *value);

/* Reads a value that the parameter can take: a number in its range, or a label. */
void variable_read_value(struct loader *loader, const struct symbol *parameter,
                         const struct value *value, const char *key, float *result);

/* Reports a mistake if `number`, which was read from `value`, has a fraction. */
void variable_require_whole(struct loader *loader, const struct value *value, float number);

/* Whether `name` is the word by which a node's curve reads the timeline's cursor. */
bool variable_is_the_cursor(const struct loader *loader, const struct value *name);

/* Returns the parameter that `name` names, or NULL. The current symbol comes to need it. */
const struct symbol *variable_read_input(struct loader *loader, const struct value *name);

/* Reads a {parameter, curve} whose values `output` describes. */
struct automation variable_read_curve_of(struct loader *loader, const struct value *map,
                                         const struct field *output);

/* Reads a {parameter, curve} that moves the parameter `moved`, which is NULL after a mistake. */
struct automation variable_read_automation(struct loader *loader, const struct value *map,
                                           const struct symbol *moved);
