/* The keys of a generator or an effect that its type describes, as rows of settings. */
#pragma once

#include "load/form.h"
#include "load/loader.h"

/* The place of the map's `type` among `names`, which end with NULL. False after a mistake: there is
 * then no telling which other keys are right. `wanted` shows the form of the map. */
bool tuning_read_type(struct loader *loader, const struct value *map, const char *const *names,
                      const char *wanted, unsigned *index);

/* A table with a FIELD_OTHER row for each setting, in their order. */
const struct field *tuning_fields(struct loader *loader, const struct foleyd_setting *settings,
                                  uint32_t count);

/* Fills `values` from the map, or with the defaults. `fields` is the table of these settings. */
void tuning_read(struct loader *loader, const struct value *map,
                 const struct foleyd_setting *settings, const struct field *fields, float *values);
