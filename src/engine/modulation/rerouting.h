/* What clients have done to the modulators of one play or bus. */
#pragma once

#include "link/command.h"
#include "model/modulation.h"

enum { MAX_REROUTED_BUSES = 4096 };

struct rerouting {
    struct routing routings[MODULATED_COUNT];
    uint32_t modulators[MODULATED_COUNT][MAX_REROUTED];
    enum reroute how[MODULATED_COUNT];
};

/* NULL for none. */
static inline const struct routing *rerouting_routings(const struct rerouting *rerouting)
{
    return rerouting ? rerouting->routings : NULL;
}
