/* Derives the acoustic map from zones and portals that were read with no mistake. Call the
 * functions in this order. */
#pragma once

#include "load/context/loader.h"

/* Builds the tree that finds a point's zone. */
void map_build_zone_tree(struct loader *loader);
/* Lists each zone's portals, and numbers the islands of connected zones. */
void map_find_islands(struct loader *loader);
/* Warns of what is allowed but can hardly be meant. */
void map_check(struct loader *loader);
