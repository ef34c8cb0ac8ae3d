/* Keeps track of the routes from the lowest-numbered listener to the outside, by which
 * environmental sound such as rain comes in. */
#pragma once

#include "engine/rooms/rooms.h"

/* Returns how that listener should hear environmental sound now. There must be an active listener.
 */
const struct environmental_target *exits_current_target(struct rooms *rooms);
