/* What reaches a point, for game AI. */
#pragma once

#include "acoustics/search.h"

struct hearing {
    float loss;       /* dB; infinite if nothing arrives */
    struct vec3 from; /* where it seems to come from */
    bool routed;
};

/* At the origin of a search that has begun. It goes on only as far as this source needs. */
struct hearing hear(struct route_search *search, const struct model *model,
                    const struct portal_state *doors, struct vec3 source);
