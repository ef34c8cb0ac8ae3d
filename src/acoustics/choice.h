/* After a search, a source has only to choose among the entrances to its own zone. */
#pragma once

#include "acoustics/search.h"

/* Makes the route if the ends are in one zone, or in two that nothing joins. False if it takes a
 * search. */
bool choose_without_search(struct route *route, const struct model *model, struct spot source,
                           struct spot listener);

/* The route from the source to the search's origin that loses least. It may not be tight yet. */
void choose_route(struct route *route, const struct route_search *search, const struct model *model,
                  const struct door *doors, struct spot source);

/* Whether the search has gone far enough for that. */
bool choice_is_ripe(const struct route_search *search, const struct model *model,
                    struct spot source);

/* The route that comes by this entrance, not yet tight. */
void route_by(struct route *route, enum route_kind kind, const struct route_search *search,
              const struct entrance *entrance, struct spot source);
