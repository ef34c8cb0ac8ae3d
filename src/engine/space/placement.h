/* Places a source: distance, cones, Doppler, routes, and several listeners or positions. */
#pragma once

#include "engine/space/space.h"

/* A decorrelated source has a copy of its sound at each position. Any other has one copy. */
uint32_t source_copy_count(const struct space *space, const struct source *source);

struct placement source_placement(struct space *space, struct source *source,
                                  const struct source_status *status, uint32_t copy);
