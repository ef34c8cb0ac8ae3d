/* Tells whether a zone has any point to itself, or smaller zones cover all of it. The floor margin
 * does not count, and where the answer would take long, the zone is taken to be exposed. */
#pragma once

#include "model/model.h"

/* Whether some point of a leaf of the zone tree is in no smaller leaf. */
bool leaf_is_exposed(const struct model *model, const struct zone_node *leaf);
/* Whether some point of the region is in the zone, which may be OUTSIDE. */
bool zone_is_exposed(const struct model *model, uint32_t zone, const struct turned_box *region);
