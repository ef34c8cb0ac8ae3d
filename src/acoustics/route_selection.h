/* After a search, a source has only to choose among the entrances to its own zone. */
#pragma once

#include "acoustics/search.h"

/* A source, and how its sound falls with distance. */
struct chooser {
    struct spot position;
    const struct attenuation *attenuation;
};

/* Makes the route if the ends are in one zone, or in two that nothing joins. False if it takes a
 * search. */
bool choose_without_search(struct route *route, const struct model *model, struct spot source,
                           struct spot listener);

/* The route from the source to the search's origin that loses least. It may not be tight yet. */
void choose_route(struct route *route, const struct route_search *search, const struct model *model,
                  const struct door *doors, struct chooser source);

/* Takes the search on until it has gone far enough for that, which it returns, or until it has used
 * up the steps. */
bool choice_ripen(struct route_search *search, const struct model *model, const struct door *doors,
                  struct chooser source, int64_t *steps);
