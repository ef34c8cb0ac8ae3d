/* What is worked out from zones and portals that have been read with no mistake, in this order. */
#pragma once

#include "load/loader.h"

/* The tree that finds a point's zone. */
void map_index(struct loader *loader);
/* Each zone's portals, and its island. */
void map_join(struct loader *loader);
/* Warns of what is allowed but can hardly be meant. */
void map_check(struct loader *loader);
