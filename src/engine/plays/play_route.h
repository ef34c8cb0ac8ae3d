/* Tells by which points a play reaches its listener. */
#pragma once

#include "engine/plays/play.h"

/* Writes the part's position, its crossings and the listener who hears it best, and returns how
 * many points that is. There must be room for MAX_ROUTE_POINTS. */
uint32_t play_route(struct play *play, struct play_part part, struct vec3 *points);
