/* The JSON Schema keywords for single values. The loader takes words and units in any letter case,
 * and numbers in quotes, so most have a pattern. Each function adds to the object that is open. */
#pragma once

#include "load/json_schema/json_writer.h"
#include "load/schema/field.h"
#include "load/yaml/context.h"

struct schema_output {
    struct json_writer json;
    struct yaml_context *yaml; /* Only its scratch memory is used. */
};

void scalar_write_text(struct schema_output *out);
void scalar_write_flag(struct schema_output *out);
/* `words` ends with NULL. If `has_others`, they are offered, but any text is accepted. */
void scalar_write_words(struct schema_output *out, const char *const *words, bool has_others);
void scalar_write_number(struct schema_output *out, enum unit unit);
/* A quantity is a number that may end in anything. */
void scalar_write_quantity(struct schema_output *out);
void scalar_write_range(struct schema_output *out, const struct field *row);

/* Returns the row's default as JSON, or NULL if it has none. */
const char *scalar_default(struct schema_output *out, const struct field *row);
