/* Reads a map whose keys are fixed, by the field tables that describe it. */
#pragma once

#include "load/number.h"
#include "load/value.h"
#include "model/fields.h"

/* A map may take the keys of several tables, as an event takes a node's. */
struct form_part {
    const struct field *fields;
    void *target; /* the struct to fill; NULL if there is none */
    /* If set, these keys are mistakes here, since they are only for this: "the master bus". */
    const char *only_for;
    bool inherits;  /* the target is filled already, so it takes no defaults */
    bool uncertain; /* the part may not apply, so nothing in it is required */
};

/* Sets every default, checks the keys and reads all that are not FIELD_OTHER. `map` may be NULL.
 * False if it is no map, or has a key that it should not or lacks one that it should: any of which
 * explains whatever else its reader finds missing. */
bool form_read_parts(struct loader *loader, const struct value *map, const struct form_part *parts,
                     size_t part_count);
bool form_read(struct loader *loader, const struct value *map, const struct field *fields,
               void *target);

/* Each reads a FIELD_OTHER key of the map by its row. False if it is absent or has a mistake. */
bool form_number(struct loader *loader, const struct value *map, const struct field *fields,
                 const char *key, float *number);
bool form_double(struct loader *loader, const struct value *map, const struct field *fields,
                 const char *key, double *number);
bool form_flag(struct loader *loader, const struct value *map, const struct field *fields,
               const char *key, bool *flag);
bool form_word(struct loader *loader, const struct value *map, const struct field *fields,
               const char *key, unsigned *index);

/* A map that is one of several kinds has the first key of one of the `tables`. Sets `kind` by the
 * first such key and returns how many there are; more than one is a mistake, in which `rule` says
 * "a node has one kind". */
int form_find_kind(struct loader *loader, const struct value *map,
                   const struct field *const *tables, unsigned table_count, const char *rule,
                   unsigned *kind);
/* Those keys, for a message. */
const char *form_list_kinds(struct loader *loader, const struct field *const *tables,
                            unsigned table_count);

/* Notes a mistake at the key, if the map has it: it "has no place" `where`. */
void form_forbid(struct loader *loader, const struct value *map, const char *key,
                 const char *where);
