/* How the weather gets in: a listener's nearest ways out, and what comes by each. */
#pragma once

#include "acoustics/search.h"

struct ways_out {
    struct route routes[MAX_OPENINGS];
    uint32_t count;
};

struct opening {
    uint32_t portal;   /* the one that leads outside */
    struct vec3 position; /* where it seems to be */
    float narrowing;   /* 0 is all round, and 1 wholly from its side */
    float share;       /* of the power */
};

/* The weather as a listener should hear it now. */
struct outlook {
    float distance_loss, muffle; /* dB */
    struct muffling muffling;
    const struct route *best; /* NULL outside, and with no way out */
    struct opening openings[MAX_OPENINGS];
    uint32_t count;
};

/* From a search that is done. */
void ways_out_find(struct ways_out *ways, const struct route_search *search);
/* One way of no length, which can follow the listener in. */
void ways_out_from_outside(struct ways_out *ways, struct spot listener);

/* Brings them to where the listener is. False if none can follow into that zone. */
bool ways_out_follow(struct ways_out *ways, const struct model *model, const struct door *doors,
                     const struct footprints *listener);

void outlook_outdoors(struct outlook *outlook);
/* It borrows the ways, of which there may be none. */
void outlook_indoors(struct outlook *outlook, const struct ways_out *ways,
                     const struct model *model, const struct door *doors, struct ear ear);

static inline float outlook_loss(const struct outlook *outlook)
{
    return outlook->distance_loss + outlook->muffle + outlook->muffling.loss;
}
