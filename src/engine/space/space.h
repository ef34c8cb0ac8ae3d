/* Spatial audio as a whole: it turns a source's position into a gain, a direction and a cutoff. */
#pragma once

#include "engine/rooms/environmental.h"
#include "engine/rooms/ringing_rooms.h"
#include "engine/rooms/routes.h"

struct space {
    const struct engine_clock *clock;
    struct listeners listeners;
    struct emitters emitters;
    struct rooms rooms;
    struct routes routes;
    struct environmental_sources environmental;
    struct ringing_rooms ringing;
};

/* The space must be all zeroes. It needs a map, from rooms_set_map(), before its first block. */
void space_init(struct space *space, struct arena *arena, const struct engine_clock *clock,
                struct change_log *changes, struct variables *variables, enum axes axes,
                uint32_t source_capacity);

void space_set_axes(struct space *space, enum axes axes);

/* Moves the portals, goes on searching, and reviews some routes. */
void space_begin_block(struct space *space);

/* Frees what the space keeps for a source that has ended. */
void space_drop_source(struct space *space, struct source *source);

/* Any call on the space may finish a search, and so change the placement of other sources. Call
 * this afterwards until it returns NULL. */
static inline struct source *space_next_changed_source(struct space *space)
{
    struct list *changed = &space->rooms.changed_sources;
    environmental_check_searches(&space->environmental);
    if (list_is_empty(changed))
        return NULL;
    struct source *source = CONTAINER_OF(changed->next, struct source, among_changed);
    list_remove(&source->among_changed);
    return source;
}
