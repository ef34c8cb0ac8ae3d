/* A voice's own ramps usually smooth its placement. They cannot while something else in the play
 * glides, since that keeps them short; nor when its colour passes to another listener, which needs
 * longer. Then the placement itself is eased, a block at a time. */
#pragma once

#include "engine/space/placement.h"

struct easing {
    struct placement at;
    int64_t placed_at, coloured_at; /* when each will have arrived, on the engine's clock */
};

/* A decorrelated play has several placements, and the weather has a pace of its own. */
bool easing_serves(const struct play *play);

/* Once at the start of a block: turns where the play should be into where it has got to. */
void easing_step(struct play *play, struct placement *placement);
