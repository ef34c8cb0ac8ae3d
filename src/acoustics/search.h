/* A best-first search for the paths from one point to every zone, run a little at a time.
 *
 * A route costs its length times its portals' cost factors, so costs do not add up along the way: a
 * short cut through a closed door is best for what lies just behind it, and the long way round is
 * best for what lies far beyond. So each side of a portal keeps a few nodes, none of which
 * dominates another. */
#pragma once

#include "acoustics/search_node.h"

/* A side or a zone counts as empty unless its `generation` is the search's. */
struct search_side {
    uint32_t generation;
    bool is_exit;
    struct search_node *first;
};

struct search_zone {
    uint32_t generation, count;
    struct search_node *first, *last;
};

struct route_search {
    struct map_position origin;
    uint32_t generation;
    struct search_node *nodes;
    uint32_t used;
    struct search_side *sides; /* Each portal's id has two sides. */
    struct search_zone *zones; /* The zones are indexed by id. */
    struct heap frontier;
    /* This node is being expanded to its zone's portals, from `next_portal` on. */
    const struct search_node *expanding;
    uint32_t next_portal;
    uint32_t exact_steps; /* This many steps have gone on deciding dominance exactly. */
    /* These are the best nodes at the nearest portals that lead outside. */
    const struct search_node *exits[MAX_OPENINGS];
    uint32_t exit_count;
};

/* The search serves any model that has no more names of zones and portals than this one. The arena
 * must jump if it runs out of memory. */
void search_init(struct route_search *search, struct arena *arena, const struct model *model);

void search_begin(struct route_search *search, struct map_position origin);
/* Advances by about so many steps, each the trial of a portal, and returns how many it took. */
uint32_t search_advance(struct route_search *search, const struct model *model,
                        const struct portal_state *portal_states, uint32_t steps);
/* Returns the least that anything still to be found can cost. A finished search gives infinity. */
float search_lower_bound(const struct route_search *search);

static inline bool search_is_done(const struct route_search *search)
{
    return !search->expanding && search->frontier.count == 0;
}

/* Returns the cheapest node so far that leads into the zone, or NULL. */
static inline const struct search_node *search_first_node(const struct route_search *search,
                                                          uint32_t zone)
{
    return search->zones[zone].generation == search->generation ? search->zones[zone].first : NULL;
}
