/* Selects a source's route. After a search from the listener, a source has only to choose among the
 * nodes that lead into its own zone. */
#pragma once

#include "acoustics/search.h"

/* A source, and how its sound falls with distance. */
struct route_source {
    struct map_position position;
    const struct attenuation *attenuation;
};

/* Makes the route if the ends are in one zone, or in two that nothing joins. Returns false if a
 * search is needed. */
bool route_select_without_search(struct route *route, const struct model *model,
                                 struct map_position source, struct map_position listener);

/* Makes the route from the source to the search's origin that loses least. The route may still need
 * route_shorten(). */
void route_select(struct route *route, const struct route_search *search, const struct model *model,
                  const struct portal_state *portal_states, struct route_source source);

/* Advances the search until it has gone far enough for route_select(), and returns true. Returns
 * false if `steps`, which it counts down, runs out first. */
bool route_search_until_selectable(struct route_search *search, const struct model *model,
                                   const struct portal_state *portal_states,
                                   struct route_source source, int64_t *steps);
