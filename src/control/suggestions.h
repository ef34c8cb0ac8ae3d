/* The nearest of the project's names to one that it lacks. A search passes over every name, so it
 * is made only for an error that someone is told of, and its result is remembered. */
#pragma once

#include <stdint.h>

#include "control/errors.h"
#include "model/model.h"

/* All zeroes is an empty one. */
struct suggestions {
    struct suggestion {
        uint64_t key;
        const char *nearest; /* borrowed from the model, or NULL */
    } remembered[1024];
};

/* NULL if no name is near. */
const char *suggestions_find(struct suggestions *suggestions, const struct model *model,
                             struct misspelling misspelling, const char *explanation);

/* Must come before any search in another model. */
void suggestions_forget(struct suggestions *suggestions);
