/* Tells clients which way a play comes, and what that takes from it. */
#pragma once

#include "acoustics/route.h"

struct placement;
struct play;
struct voicing;

/* To the listener of its placement, from one of its positions. NULL if it has no route: it is not
 * spatial, there are no zones, or it is weather that has no way in. */
const struct route *account_route(struct play *play, const struct placement *placement);

/* Scales the voicing by each thing that the route takes but distance, and returns their product. */
float account_losses(struct play *play, const struct placement *placement, struct voicing *voicing);
