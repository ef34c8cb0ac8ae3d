/* Reads the settings of an effect or a generator, which its type describes. */
#pragma once

#include "load/schema/schema.h"

/* Finds the index of the map's `type` among `names`, which end with NULL. Returns false after a
 * mistake, when the other keys cannot be checked. `wanted` shows the form of the map. */
bool type_settings_read_type(struct yaml_context *yaml, const struct value *map,
                             const char *const *names, const char *wanted, unsigned *index);

/* Returns a table with a FIELD_OTHER row for each setting, in their order. */
const struct field *type_settings_fields(struct yaml_context *yaml,
                                         const struct foleyd_setting *settings, uint32_t count);

/* Fills `values` from the map, or with the defaults. `fields` is the table of these settings. */
void type_settings_read(struct yaml_context *yaml, const struct value *map,
                        const struct foleyd_setting *settings, const struct field *fields,
                        float *values);

struct field type_setting_field(const struct foleyd_setting *setting);
