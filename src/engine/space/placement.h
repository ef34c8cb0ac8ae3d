/* Places a source: distance, cones, Doppler, routes, and several listeners or positions. */
#pragma once

#include "engine/space/space.h"

/* A decorrelated source has a copy of its sound at each position. Any other has one copy. */
uint32_t source_copy_count(const struct space *space, const struct source *source);

struct placement source_placement(struct space *space, struct source *source,
                                  const struct source_status *status, uint32_t copy);

/* Places a point that stands still, apart from the source's own positions. */
struct placement source_placement_at(struct space *space, struct source *source,
                                     const struct source_status *status,
                                     const struct source_point *point);

/* Returns how long the sound takes to arrive, which is 0 without `travel`. Beyond `max` nothing is
 * heard, so no sound takes longer than from there. */
double placement_travel_seconds(const struct source *source, const struct placement *placement);
