/* The map as one listener has searched it. Routes are chosen from the last search that was
 * finished, while the next goes on over several blocks. After a slam or a leap that one would
 * mislead, so a scout searches just as far as each source needs. */
#pragma once

#include "acoustics/route_cache.h"
#include "acoustics/route_selection.h"

struct engine;

#define LEAP_METRES 2.0f /* a step that is longer is not walking */

struct survey {
    struct route_search search;
    struct cell cell; /* of its origin */
    uint64_t doors;   /* the doorways' `moved` when it began */
};

struct vantage {
    struct zone_history zone_history;
    struct survey surveys[2], scout;
    uint32_t ready;   /* which of the two is finished */
    uint32_t version; /* of that one; 0 if there is none yet */
    bool searching;
    bool hurried;   /* a play is waiting for that search */
    uint64_t seen;  /* the engine's stamp */
    uint32_t steps; /* what is left of this block's allowance */
};

void vantage_init(struct vantage *vantage, struct arena *arena, const struct model *model);

/* Gives each listener a new allowance, and spends it. */
void vantages_search(struct engine *engine);

/* With the listener where it now is. */
struct vantage *vantage_of(struct engine *engine, uint32_t listener);

/* Searches from where the listener is, for one who has just come or has leapt. False if this block
 * has no time to finish, and then the next ones go on with it as fast as they can. */
bool vantage_hurry(struct engine *engine, struct vantage *vantage);

/* The best route that it knows from the source to the listener, tight or not. Never hurries. False
 * if its search is of no use from where the listener now is. */
bool vantage_choose(struct engine *engine, struct vantage *vantage, struct route_source source,
                    struct route *route);
