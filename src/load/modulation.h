/* The parts of modulation_read(). Each may rely on those above it; mixes also on the controls. */
#pragma once

#include "load/loader.h"

/* Reads the project's own kinds, and declares those that are built in or come from plug-ins. */
void kinds_read(struct loader *loader);
/* The kind that `name` names; volume if `name` is NULL. NULL after a mistake. */
const struct kind *kind_resolve(struct loader *loader, const struct value *name);
/* What may be written for a value of the kind. It can reach past the kind's own range. */
struct field kind_field(const struct kind *kind, const char *key);
/* The length of a number's text without the kind's own word for its unit, as in "3 knots". */
size_t kind_number_length(const struct kind *kind, const char *text);
/* A value in the kind's units and range. */
bool kind_read_value(struct loader *loader, const struct kind *kind, const struct value *value,
                     const char *key, float *units);

void patches_read(struct loader *loader);
void mixes_read(struct loader *loader);
