/* Tells clients which way a source's sound comes, and what it loses on the way. */
#pragma once

#include "engine/core/properties.h"
#include "engine/space/space.h"

/* Returns the route that the placement came by. That is NULL if the source is not spatial, if there
 * are no zones, or if environmental sound has no way in. */
const struct route *placement_route(struct space *space, struct source *source, bool is_new,
                                    const struct placement *placement);

/* Multiplies the properties by the placement's gain, one cause at a time. */
void placement_explain(struct space *space, struct source *source, bool is_new,
                       const struct placement *placement, struct properties *properties);

/* The little of a placement that explains its level. */
struct placement_level {
    float gain, cone, weight, distance;
    uint32_t key; /* This is the key of the point that the sound comes from. */
    uint8_t listener;
    bool is_spatial;
};

static inline struct placement_level placement_level_of(const struct placement *placement)
{
    return (struct placement_level){placement->gain,
                                    placement->cone,
                                    placement->weight,
                                    placement->distance,
                                    placement->from.key,
                                    (uint8_t)placement->listener,
                                    placement->panning.is_spatial};
}

/* Explains an earlier placement by the route as it stands, and so changes nothing in the space. */
void placement_level_explain(const struct space *space, const struct source *source,
                             const struct placement_level *level, struct properties *properties);
