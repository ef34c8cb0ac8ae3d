/* The live state of the zones and portals. acoustics/ has the geometry, and this folder keeps its
 * results up to date from block to block, within a budget. */
#pragma once

#include "acoustics/environmental.h"
#include "acoustics/route_cache.h"
#include "acoustics/search.h"
#include "engine/core/clock.h"
#include "engine/scene/source.h"

/* A listener or a source that moves further than this in one step has teleported. */
#define TELEPORT_METRES 2.0f

struct portal_motion {
    struct glide open;
    int64_t slammed_at; /* A slam is a step in the portal's loss, open or shut. */
    bool is_moving;
};

struct portals {
    struct portal_motion *motions; /* These two arrays are indexed by id. */
    struct portal_state *states;
    uint32_t *moving, moving_count;
    uint64_t moved, slammed; /* These are the stamps of the last movement and the last slam. */
};

/* One search of the map, from one point. */
struct search_run {
    struct route_search search;
    struct cell cell;       /* The search started in this cell of the cache's grid. */
    uint64_t portals_moved; /* The portals' `moved` had this stamp at the start. */
};

/* Routes to a listener are selected from the last complete run, while the next one runs over
 * several blocks. After a slam or a teleport the complete run would mislead, so a partial one goes
 * just as far as each source needs. */
struct listener_search {
    struct zone_history zones;
    uint32_t named_zone; /* The listener had this when it was last located. */
    struct search_run runs[2], partial;
    uint32_t complete; /* This is the index of the complete run. */
    uint32_t serial;   /* This numbers the complete run, or is 0 if there is none yet. */
    bool is_running;
    bool is_urgent; /* A play is waiting for the run that is under way. */
    uint64_t updated_stamp;
    uint32_t steps_left; /* The search may take this many more steps in this block. */
};

/* All the state that is sized by the map. Versions of a project that have the same map share one.
 * Sources keep only ids and numbers from it, with its generation, so it can be replaced. */
struct room_map {
    struct arena arena;
    _Atomic uint32_t references;
    uint32_t generation; /* Generations count from 1. */
    bool has_reverb;
    float unheard_gain; /* A play's own attenuation may lower this, unless the project gives it. */

    struct portals portals;
    struct listener_search searches[MAX_LISTENERS];
    uint32_t urgent_steps; /* Urgent and partial searches have taken this many in this block. */
    struct route_cache cache;
    uint64_t cache_portals_moved; /* The cached routes were found with the portals at this stamp. */

    /* These say how environmental sound reaches the lowest-numbered listener. */
    struct exit_routes exits;
    uint32_t exits_serial;
    struct environmental_target environmental;
    uint64_t environmental_stamp;
};

struct rooms {
    const struct engine_clock *clock;
    struct change_log *changes;
    const struct listeners *listeners;

    const struct model *model;
    struct room_map *map;
    uint32_t completed_searches;
    uint64_t selected_routes; /* This counts the routes that were not in the cache. */

    /* A source goes here when its placement has changed though nobody moved it. Whoever has called
     * into this folder must take them out before a source can end. */
    struct list changed_sources;
};

static inline void rooms_note_changed_source(struct rooms *rooms, struct source *source)
{
    if (source->event && list_is_empty(&source->among_changed))
        list_append(&rooms->changed_sources, &source->among_changed);
}

static inline float rooms_teleport_distance(const struct rooms *rooms)
{
    return TELEPORT_METRES * rooms->model->settings.units_per_meter;
}
