/* Finds the ways from one point to every zone, cheapest first, a little at a time.
 *
 * A route costs its length times its doors' tolls, which does not add up along the way: a short cut
 * through a closed door is best for what lies just behind it, and the long way generation for what
 * lies far beyond. So each side of a portal keeps a few entrances, none of which beats another for
 * all that may follow. */
#pragma once

#include "acoustics/search_node.h"

/* Each of these two is empty unless its `generation` is the search's. */
struct search_side {
    uint32_t generation;
    bool is_exit;
    struct entrance *first;
};

struct search_zone {
    uint32_t generation, count;
    struct entrance *first, *last;
};

struct route_search {
    struct map_position origin;
    uint32_t generation;
    struct entrance *entrances;
    uint32_t used;
    struct search_side *sides; /* two for each id of a portal */
    struct search_zone *zones; /* by id */
    struct heap frontier;
    const struct entrance *spreading; /* to its zone's portals, from `next_portal` on */
    uint32_t next_portal;
    uint32_t care;                              /* steps that it has spent on close calls */
    const struct entrance *exits[MAX_OPENINGS]; /* the best by each of the nearest ways out */
    uint32_t exit_count;
};

/* It serves any model that has no more names of zones and portals. The arena must jump if it runs
 * out. */
void search_init(struct route_search *search, struct arena *arena, const struct model *model);

void search_begin(struct route_search *search, struct map_position origin);
/* Goes on for about so many steps, each the trial of a portal, and returns how many it took. */
uint32_t search_advance(struct route_search *search, const struct model *model,
                        const struct portal_state *doors, uint32_t steps);
/* All that it has yet to find costs at least this. Infinite once it is done. */
float search_lower_bound(const struct route_search *search);

static inline bool search_is_done(const struct route_search *search)
{
    return !search->spreading && search->frontier.count == 0;
}

/* The cheapest so far, or NULL. */
static inline const struct entrance *search_entrances(const struct route_search *search,
                                                      uint32_t zone)
{
    return search->zones[zone].generation == search->generation ? search->zones[zone].first : NULL;
}
