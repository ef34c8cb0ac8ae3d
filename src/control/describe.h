/* What an address takes and gives, for those who build an interface from the address table. */
#pragma once

#include "control/addresses/call.h"

/* It borrows from the call's model. */
struct description {
    const char *types; /* an OSC type tag for each argument; NULL if they vary */
    const char *unit;  /* of its numbers: "dB", "Hz", "s" or another word; NULL if they have none */
    bool is_readable;  /* a query gets one reply, of these types */
    bool is_writable;
    bool is_redundant; /* it can never act, or only spells another address differently */

    bool has_range; /* numbers outside it are clamped */
    float min, max;

    /* The texts that it takes, if they are a fixed set: see description_choice(). */
    uint32_t choice_count;
    const char *const *words;
    const uint32_t *labels;
};

/* For a call that a walk has brought to an address. */
struct description describe(const struct call *call);

const char *description_choice(const struct description *description, const struct model *model,
                               uint32_t index);

static inline void description_set_range(struct description *description, float min, float max)
{
    description->has_range = true;
    description->min = min;
    description->max = max;
}
