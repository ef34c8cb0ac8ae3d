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
bool form_word(struct loader *loader, const struct value *map, const struct field *fields,
               const char *key, unsigned *index);

/* Notes a mistake at the key, if the map has it: it "has no place" `where`. */
void form_forbid(struct loader *loader, const struct value *map, const char *key,
                 const char *where);
