/* Routes that have been chosen, by the zones and grid cells of both ends, and by how the sound
 * falls with distance. */
#pragma once

#include "acoustics/route.h"
#include "base/table.h"

struct cell {
    int32_t x, y, z;
    uint32_t zone;
};

struct route_key {
    struct cell source, listener;
    uint64_t law; /* see attenuation_hash() */
};

struct cached_route {
    struct table_entry entry;
    struct route_key key;
    struct route route;
};

struct route_cache {
    struct table table;
    struct cached_route *routes;
    uint32_t count, capacity;
};

struct cell cell_of(const struct model *model, struct map_position spot);
/* A hash of all in an attenuation that bears on the choice of a route. */
uint64_t attenuation_hash(const struct attenuation *attenuation);

static inline bool cell_equals(struct cell a, struct cell b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.zone == b.zone;
}

/* The arena must jump if it runs out. */
void route_cache_init(struct route_cache *cache, struct arena *arena, const struct model *model);
void route_cache_clear(struct route_cache *cache);

/* NULL if it has none. The route's ends are those that it was first chosen for. */
const struct route *route_cache_find(const struct route_cache *cache, struct route_key key);
/* A cache that is full is emptied first. */
void route_cache_add(struct route_cache *cache, struct route_key key, const struct route *route);
