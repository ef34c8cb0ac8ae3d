/* After a search, a source has only to choose among the arrivals in its own zone. */
#pragma once

#include "acoustics/search.h"

/* Makes the route if the ends are in one zone, or in two that nothing joins. False if it takes a
 * search. */
bool choose_without_search(struct route *route, const struct model *model, struct spot source,
                           struct spot listener);

/* The route from the source to the search's origin that loses least. It may not be tight yet. */
void choose_route(struct route *route, const struct search *search, const struct model *model,
                  const struct door *doors, struct spot source);

/* Whether the search has gone far enough for that. */
bool choice_is_ripe(const struct search *search, const struct model *model, struct spot source);

/* The route that comes by this arrival, not yet tight. */
void route_by(struct route *route, enum route_kind kind, const struct search *search,
              const struct arrival *arrival, struct spot source);
