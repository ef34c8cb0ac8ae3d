/* What other readers need to know of parameters and selectors, once those have been read. */
#pragma once

#include "load/loader.h"
#include "model/field.h"

#define ANY_VARIABLE (SORT_BIT(SORT_PARAMETER) | SORT_BIT(SORT_SELECTOR))

/* The unit whose suffixes its values may carry. */
enum unit variable_unit(const struct declaration *variable);

/* Whether it is a built-in, or follows one: such a parameter has a value only in a play. */
bool variable_needs_a_play(const struct loader *loader, const struct declaration *variable);

/* The id of one of the variable's labels. NO_ID after a mistake. */
uint32_t variable_read_label(struct loader *loader, const struct declaration *variable,
                             const struct value *value);

/* A value that the parameter can take: a number in its range, or a label. */
void variable_read_value(struct loader *loader, const struct declaration *parameter,
                         const struct value *value, const char *key, float *result);

/* Whether `name` is the word by which a node's curve reads the timeline's cursor. */
bool variable_is_the_cursor(const struct loader *loader, const struct value *name);

/* The parameter that `name` names, which the declaration being read then needs; else NULL. */
const struct declaration *variable_read_input(struct loader *loader, const struct value *name);

/* Fills the `driver` of a selector from its `ranges`. Returns their keys as a list of labels. */
const struct value *driver_read(struct loader *loader, const struct value *map,
                                struct driver *driver);

/* {parameter, curve}, which moves the parameter `moved`, if that is known. */
struct automation variable_read_automation(struct loader *loader, const struct value *map,
                                           const struct declaration *moved);
