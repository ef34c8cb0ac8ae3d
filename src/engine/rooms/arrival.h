/* Works out what arrives by a route. When a route takes other portals, the old and the new arrival
 * are blended. Blending their points instead might sweep the sound through the listener. */
#pragma once

#include "engine/rooms/routes.h"

const struct arrival *route_arrival_now(const struct rooms *rooms, struct source_route *route,
                                        const struct source_status *status);
