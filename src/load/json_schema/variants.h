/* Lists the variants of a map as field tables: the kinds of a node, the types of an effect and so
 * on. */
#pragma once

#include "load/schema/form.h"
#include "load/yaml/context.h"

enum { MAX_VARIANT_TABLES = 3 };

struct variant {
    const char *name;
    const struct field *tables[MAX_VARIANT_TABLES + 1]; /* The list ends with NULL. */
};

struct variants {
    /* The value of this key names the variant. If it is NULL, the name is itself a key. */
    const char *type_key;
    bool has_others; /* A plug-in may add types, whose keys are not known. */
    struct variant *items;
    uint32_t count;
};

/* The result is in the context's scratch memory. */
struct variants variants_of(struct yaml_context *yaml, const struct value_form *map);
