/* Remembers selected routes, by the zones and grid cells of both ends and by the attenuation. */
#pragma once

#include "acoustics/route.h"
#include "base/table.h"

struct cell {
    int32_t x, y, z;
    uint32_t zone;
};

struct route_key {
    struct cell source, listener;
    uint64_t attenuation_hash;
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

struct cell cell_of(const struct model *model, struct map_position position);
/* Hashes all in an attenuation that bears on the selection of a route. */
uint64_t attenuation_hash(const struct attenuation *attenuation);

static inline bool cell_equals(struct cell a, struct cell b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.zone == b.zone;
}

/* The arena must jump if it runs out of memory. */
void route_cache_init(struct route_cache *cache, struct arena *arena, const struct model *model);
void route_cache_clear(struct route_cache *cache);

/* Returns NULL if there is none. The route's ends are those that it was first selected for. */
const struct route *route_cache_find(const struct route_cache *cache, struct route_key key);
/* A cache that is full is emptied first. */
void route_cache_add(struct route_cache *cache, struct route_key key, const struct route *route);
