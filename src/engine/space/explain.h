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
