/* Searches the map from each listener, a few steps in each block, and selects routes from the
 * result. */
#pragma once

#include "acoustics/route_selection.h"
#include "engine/rooms/rooms.h"

/* This is not for the audio thread. */
void listener_search_init(struct listener_search *search, struct arena *arena,
                          const struct model *model);

/* Gives each listener's search its steps for this block, and takes them. */
void listener_searches_run(struct rooms *rooms);

/* Returns a listener's search, once it knows where the listener now is. */
struct listener_search *listener_search_of(struct rooms *rooms, uint32_t listener);

static inline const struct search_run *complete_run(const struct listener_search *search)
{
    return &search->runs[search->complete];
}

/* Starts again from where the listener is, and runs as fast as is safe. Returns false if this block
 * has no time to finish. The following blocks then go on at that speed. */
bool listener_search_hurry(struct rooms *rooms, struct listener_search *search);

/* Selects the best known route from the source, which has yet to be shortened. Returns false if the
 * search is of no use from where the listener now is. */
bool listener_search_select(struct rooms *rooms, struct listener_search *search,
                            struct route_source source, struct route *route);
