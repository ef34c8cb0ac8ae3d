/* How the weather gets in: a listener's nearest ways out, and what comes by each. */
#pragma once

#include "acoustics/search.h"

struct exit_routes {
    struct route routes[MAX_OPENINGS];
    uint32_t count;
};

struct opening {
    uint32_t portal;      /* the one that leads outside */
    struct vec3 position; /* where it seems to be */
    float narrowing;      /* 0 is all round, and 1 wholly from its side */
    float share;          /* of the power */
};

/* The weather as a listener should hear it now. */
struct environmental_mix {
    float distance_loss, muffle; /* dB */
    struct muffling muffling;
    const struct route *best; /* NULL outside, and with no way out */
    struct opening openings[MAX_OPENINGS];
    uint32_t count;
};

/* From a search that is done. */
void exit_routes_find(struct exit_routes *ways, const struct route_search *search);
/* One way of no length, which can follow the listener in. */
void exit_routes_from_outside(struct exit_routes *ways, struct map_position listener);

/* Brings them to where the listener is. False if none can follow into that zone. */
bool exit_routes_track_listener(struct exit_routes *ways, const struct model *model,
                                const struct portal_state *doors,
                                const struct zone_history *listener);

void environmental_mix_outdoors(struct environmental_mix *outlook);
/* It borrows the ways, of which there may be none. */
void environmental_mix_indoors(struct environmental_mix *outlook, const struct exit_routes *ways,
                               const struct model *model, const struct portal_state *doors,
                               struct ear ear);

static inline float environmental_mix_loss(const struct environmental_mix *outlook)
{
    return outlook->distance_loss + outlook->muffle + outlook->muffling.loss;
}
