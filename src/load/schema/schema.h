/* Reads a map whose keys are fixed, by the field tables that describe it. */
#pragma once

#include "load/schema/curve_reader.h"
#include "load/schema/fields.h"
#include "load/schema/number.h"
#include "load/yaml/value.h"

/* A map may take the keys of several tables, as an event takes a node's. */
struct schema_part {
    const struct field *fields;
    void *target; /* The struct to fill, or NULL. */
    /* If set, the part's keys are mistakes here, and this says what they are for: "the master
     * bus". */
    const char *only_for;
    bool inherits;  /* The target is filled already, so it takes no defaults. */
    bool uncertain; /* The part may not apply, so none of its keys is required. */
};

/* Sets every default, checks the keys and reads all that are not FIELD_OTHER. `map` may be NULL.
 * Returns false if the value is no map, or has a wrong key, or lacks a required one. The caller
 * should then not report what else it finds missing. */
bool schema_read_parts(struct yaml_context *yaml, const struct value *map,
                       const struct schema_part *parts, size_t part_count);
bool schema_read(struct yaml_context *yaml, const struct value *map, const struct field *fields,
                 void *target);

/* Each of these reads one FIELD_OTHER key, and returns false if it is absent or has a mistake. */
bool schema_number(struct yaml_context *yaml, const struct value *map, const struct field *fields,
                   const char *key, float *number);
bool schema_double(struct yaml_context *yaml, const struct value *map, const struct field *fields,
                   const char *key, double *number);
bool schema_flag(struct yaml_context *yaml, const struct value *map, const struct field *fields,
                 const char *key, bool *flag);
bool schema_word(struct yaml_context *yaml, const struct value *map, const struct field *fields,
                 const char *key, unsigned *index);

/* Finds which of several kinds a map is, by the first key of each of the `tables`. Sets `kind` from
 * the first such key, and returns how many the map has. More than one is a mistake, whose text
 * begins with `rule`, such as "a node has one kind". */
int schema_find_kind(struct yaml_context *yaml, const struct value *map,
                     const struct field *const *tables, unsigned table_count, const char *rule,
                     unsigned *kind);
/* Lists the first keys of the `tables`, for a message. */
const char *schema_list_kinds(struct yaml_context *yaml, const struct field *const *tables,
                              unsigned table_count);

/* Reports that the key "has no place" `where`, if the map has it. */
void schema_forbid(struct yaml_context *yaml, const struct value *map, const char *key,
                   const char *where);
