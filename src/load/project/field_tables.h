/* Lists every field table of the project file, for what describes or checks the whole format. */
#pragma once

#include "load/schema/field.h"

/* Returns NULL past the last table. The table of a FIELD_GROUP is reached only through its
 * field. */
const struct field *field_table_at(size_t index);
