/* Counts things that are wrong in one way, and keeps the first few for a single warning. */
#pragma once

#include "load/yaml/context.h"

enum { MOST_EXAMPLES = 5 };

/* All zeroes has counted nothing. */
struct examples {
    uint32_t count;
    const char *first[MOST_EXAMPLES];
};

static inline bool examples_are_full(const struct examples *examples)
{
    return examples->count >= MOST_EXAMPLES;
}

/* The name is borrowed, and may be NULL once the examples are full. */
static inline void examples_add(struct examples *examples, const char *name)
{
    if (!examples_are_full(examples))
        examples->first[examples->count] = name;
    examples->count++;
}

/* Returns the names in quotes, with dots after them if there are more. */
const char *examples_list(struct yaml_context *yaml, const struct examples *examples);
