/* What an address takes and gives, for those who build an interface from the address table. */
#pragma once

#include "control/dispatch/call.h"

/* A description borrows from the call's model. */
struct description {
    const char *types; /* An OSC type tag for each argument, or NULL if they vary. */
    const char *unit;  /* The numbers' unit, such as "dB", "Hz" or "s", or NULL. */
    bool is_readable;  /* A query gets one reply, of these types. */
    bool is_writable;
    bool is_redundant; /* The address can never act, or only spells another differently. */

    bool has_range; /* Numbers outside the range are clamped. */
    float min, max;

    /* If the address takes one of a fixed set of texts, description_choice() returns them. */
    uint32_t choice_count;
    const char *const *words;
    const uint32_t *labels;
};

/* Describes the address that a walk has brought the call to. */
struct description describe(const struct call *call);

const char *description_choice(const struct description *description, const struct model *model,
                               uint32_t index);

static inline void description_set_range(struct description *description, float min, float max)
{
    description->has_range = true;
    description->min = min;
    description->max = max;
}
