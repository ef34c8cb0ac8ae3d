/* Works out how much of a sound reaches a point, for /hear, which game AI uses. */
#pragma once

#include "acoustics/search.h"

struct hearing {
    float loss;       /* The loss is in dB, and is infinite if nothing arrives. */
    struct vec3 from; /* The sound seems to come from this point. */
    bool routed;
};

/* Listens at the origin of a search that has begun, and advances it only as far as this source
 * needs. */
struct hearing hear(struct route_search *search, const struct model *model,
                    const struct portal_state *portal_states, struct map_position source);
