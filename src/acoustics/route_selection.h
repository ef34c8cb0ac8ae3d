/* After a search, a source has only to choose among the entrances to its own zone. */
#pragma once

#include "acoustics/search.h"

/* A source, and how its sound falls with distance. */
struct route_source {
    struct map_position position;
    const struct attenuation *attenuation;
};

/* Makes the route if the ends are in one zone, or in two that nothing joins. False if it takes a
 * search. */
bool route_select_without_search(struct route *route, const struct model *model,
                                 struct map_position source, struct map_position listener);

/* The route from the source to the search's origin that loses least. It may not be tight yet. */
void route_select(struct route *route, const struct route_search *search, const struct model *model,
                  const struct portal_state *doors, struct route_source source);

/* Takes the search on until it has gone far enough for that, which it returns, or until it has used
 * up the steps. */
bool route_search_until_selectable(struct route_search *search, const struct model *model,
                                   const struct portal_state *doors, struct route_source source,
                                   int64_t *steps);
