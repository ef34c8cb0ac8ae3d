/* How environmental plays, such as rain, reach a listener who is indoors: the routes of the nearest
 * ways out, and how much comes by each. */
#pragma once

#include "acoustics/search.h"

struct exit_routes {
    struct route routes[MAX_OPENINGS];
    uint32_t count;
};

struct opening {
    uint32_t portal;      /* This portal leads outside. */
    struct vec3 position; /* The opening seems to be here. */
    /* At 0 the sound is all round, and at 1 it comes wholly from the opening's side. */
    float narrowing;
    float share; /* The opening has this share of the power. */
};

/* How a listener should hear environmental plays at present. */
struct environmental_target {
    float distance_loss, muffle; /* Both losses are in dB. */
    struct muffling muffling;
    const struct route *best; /* There is no best route outside, or with no way out. */
    struct opening openings[MAX_OPENINGS];
    uint32_t count;
};

/* The search must be done. */
void exit_routes_find(struct exit_routes *exits, const struct route_search *search);
/* Makes one route of no length, which can follow the listener indoors. */
void exit_routes_from_outside(struct exit_routes *exits, struct map_position listener);

/* Brings the routes to where the listener is. Returns false if none can follow into that zone. */
bool exit_routes_track_listener(struct exit_routes *exits, const struct model *model,
                                const struct portal_state *portal_states,
                                const struct zone_history *listener);

void environmental_target_outdoors(struct environmental_target *target);
/* The target borrows the routes, of which there may be none. */
void environmental_target_indoors(struct environmental_target *target,
                                  const struct exit_routes *exits, const struct model *model,
                                  const struct portal_state *portal_states, struct ear ear);

static inline float environmental_target_loss(const struct environmental_target *target)
{
    return target->distance_loss + target->muffle + target->muffling.loss;
}
