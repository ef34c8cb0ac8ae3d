/* Adds up the modulators that reach one destination. For each property in turn, begin, add the
 * routings from the destination upwards, and end. A modulator that is named twice counts once. */
#pragma once

#include "engine/core/properties.h"
#include "engine/modulation/modulators.h"

struct modulation_sum {
    struct modulators *modulators;
    struct patch_samples *samples; /* A bus has none. */
    struct listing *explanation;
    struct modulation result;

    /* These belong to the current property. */
    enum property property;
    uint64_t serial;
    float n;
};

/* The samples and the explanation may be NULL. */
static inline struct modulation_sum modulation_sum_create(struct modulators *modulators,
                                                          struct patch_samples *samples,
                                                          struct listing *explanation)
{
    return (struct modulation_sum){modulators, samples, explanation, .result = no_modulation};
}

void modulation_sum_begin(struct modulation_sum *sum, enum property property);

/* `routings` is NULL, or has one for each property. Returns false if the routing replaces those
 * above it, which must then not be added. */
bool modulation_sum_add(struct modulation_sum *sum, const struct routing *routings);

void modulation_sum_end(struct modulation_sum *sum);
