/* Reads modulation kinds, and values in their units. */
#pragma once

#include "load/context/loader.h"
#include "load/schema/field.h"

/* Reads the project's own kinds, and declares those that are built in or come from plug-ins. */
void kinds_read(struct loader *loader);

/* Returns the kind that `name` names, or volume if `name` is NULL, or NULL after a mistake. */
const struct kind *kind_resolve(struct loader *loader, const struct value *name);

/* Describes what may be written for a value of the kind, which can exceed the kind's own range. */
struct field kind_field(const struct kind *kind, const char *key);

/* Returns the length of a number's text without the kind's own unit, as in "3 knots". */
size_t kind_number_length(const struct kind *kind, const char *text);

/* Reads a value in the kind's units, and clamps it to the kind's range. */
bool kind_read_value(struct loader *loader, const struct kind *kind, const struct value *value,
                     const char *key, float *units);
