#include "acoustics/route_cache.h"

#include "base/random.h"
#include "base/text.h"
#include "base/units.h"

static int32_t grid_index(float coordinate, float grid)
{
    float scaled = clampf(coordinate / grid, -2e9f, 2e9f);
    return (int32_t)scaled - (scaled < (float)(int32_t)scaled);
}

struct cell cell_of(const struct model *model, struct map_position position)
{
    float grid = model->acoustics.cache_grid;
    return (struct cell){grid_index(position.point.x, grid), grid_index(position.point.y, grid),
                         grid_index(position.point.z, grid), position.zone};
}

uint64_t attenuation_hash(const struct attenuation *attenuation)
{
    const float numbers[] = {attenuation->min, attenuation->max, (float)attenuation->rolloff};
    const struct curve *volume = &attenuation->volume;
    return text_hash((const char *)numbers, sizeof numbers) ^
           text_hash((const char *)volume->points, volume->count * sizeof *volume->points);
}

static uint64_t hash_cell(uint64_t hash, struct cell cell)
{
    hash = scramble(hash + table_key((uint32_t)cell.x, (uint32_t)cell.y));
    return scramble(hash + table_key((uint32_t)cell.z, cell.zone));
}

static uint64_t hash_of(struct route_key key)
{
    return hash_cell(hash_cell(key.attenuation_hash, key.source), key.listener);
}

void route_cache_init(struct route_cache *cache, struct arena *arena, const struct model *model)
{
    uint32_t capacity = model->acoustics.cache_size;
    *cache = (struct route_cache){.routes = ARENA_NEW(arena, struct cached_route, capacity),
                                  .capacity = capacity};
    table_init(&cache->table, arena, capacity);
}

void route_cache_clear(struct route_cache *cache)
{
    while (cache->count > 0)
        table_remove(&cache->table, &cache->routes[--cache->count].entry);
}

const struct route *route_cache_find(const struct route_cache *cache, struct route_key key)
{
    const struct cached_route *found =
        (const struct cached_route *)table_find(&cache->table, hash_of(key));
    return found && cell_equals(found->key.source, key.source) &&
                   cell_equals(found->key.listener, key.listener)
               ? &found->route
               : NULL;
}

void route_cache_add(struct route_cache *cache, struct route_key key, const struct route *route)
{
    if (cache->capacity == 0)
        return;
    if (cache->count == cache->capacity)
        route_cache_clear(cache);
    struct cached_route *cached = &cache->routes[cache->count++];
    cached->key = key;
    route_copy(&cached->route, route);
    table_add(&cache->table, &cached->entry, hash_of(key));
}
