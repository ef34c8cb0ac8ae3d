#include "base/pool.h"

#include <string.h>

#include "base/macros.h"

/* Touched beforehand, so that an ordinary scene costs the audio thread no page faults. */
enum { WARM_BYTES = 256 * 1024 };

bool pool_init(struct pool *pool, struct arena *arena, uint32_t capacity, size_t item_size)
{
    item_size = MAX(item_size, sizeof pool->spare); /* one that is given back holds a link */
    *pool = (struct pool){.item_size = item_size, .capacity = capacity};
    pool->items = arena_alloc(arena, capacity, item_size);
    if (pool->items)
        memset(pool->items, 0, MIN(capacity * item_size, (size_t)WARM_BYTES));
    return pool->items != NULL;
}

void *pool_take(struct pool *pool)
{
    if (pool_room(pool) == 0)
        return NULL;
    pool->used++;
    void *item = pool->spare;
    if (!item)
        return pool->items + pool->touched++ * pool->item_size;
    memcpy(&pool->spare, item, sizeof pool->spare);
    return memset(item, 0, pool->item_size);
}

void pool_give(struct pool *pool, void *item)
{
    memcpy(item, &pool->spare, sizeof pool->spare);
    pool->spare = item;
    pool->used--;
}
