/* What clients have done to the list of modulators of one play or bus. */
#pragma once

#include "link/command.h"
#include "model/modulation.h"

/* At most this many buses can have a client's routing. */
enum { MAX_ROUTED_BUSES = 4096 };

/* Each array has an entry for each property that can be modulated. */
struct client_routing {
    struct routing routings[MODULATED_COUNT];
    uint32_t modulators[MODULATED_COUNT][MAX_REROUTED];
    enum reroute how[MODULATED_COUNT];
};

static inline const struct routing *client_routings(const struct client_routing *client)
{
    return client ? client->routings : NULL;
}
