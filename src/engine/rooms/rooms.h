/* All of the engine's state that depends on the map. Plays keep only ids and numbers, stamped with
 * the generation of the rooms that they came from, so one can take the place of another. */
#pragma once

#include "acoustics/environmental.h"
#include "acoustics/route_cache.h"
#include "dsp/effects/effect.h"
#include "engine/rooms/doorways.h"
#include "engine/rooms/halls.h"
#include "engine/rooms/vantage.h"
#include "link/command.h"

struct engine;

struct rooms {
    struct arena arena;
    _Atomic uint32_t references; /* versions with the same map share their rooms, routes and all */
    uint32_t generation;         /* from 1; no two have the same */
    uint64_t began, changed;     /* the engine's stamps: of its coming, and of news for routes */
    float unheard_gain;

    struct doorways doorways;
    struct vantage vantages[MAX_LISTENERS];
    uint32_t versions; /* searches that have been finished */
    uint32_t haste;    /* steps that hurried searches have taken in this block */
    struct route_cache cache;
    uint64_t cache_doors; /* the doorways' `moved` that its routes were searched with */

    /* The weather, as the lowest-numbered listener should hear it. */
    struct exit_routes ways_out;
    uint32_t ways_version;
    struct environmental_mix outlook;
    uint64_t outlook_seen;

    struct halls halls;
};

/* For an understudy. `before` is that of the version before, or NULL. */
void rooms_init(struct engine *engine, const struct engine *before);
void rooms_free(struct rooms *rooms);

/* Before the plays are refreshed: moves the doors, goes on searching, and reviews some routes. */
void rooms_begin_block(struct engine *engine);
