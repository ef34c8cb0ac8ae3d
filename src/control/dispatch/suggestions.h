/* Finds the nearest of the project's names to a misspelt one. A search passes over every name, so
 * it is made only for an error that someone will see, and its result is cached. */
#pragma once

#include <stdint.h>

#include "control/sessions/errors.h"
#include "model/model.h"

/* All zeroes is an empty cache. */
struct suggestions {
    struct suggestion {
        uint64_t key;
        const char *nearest; /* The name is borrowed from the model, or NULL. */
    } cache[1024];
};

/* Returns NULL if no name is near. */
const char *suggestions_find(struct suggestions *suggestions, const struct model *model,
                             struct misspelling misspelling, const char *explanation);

/* Empties the cache, which must be done before any search in another model. */
void suggestions_forget(struct suggestions *suggestions);
