#include "base/pool.h"

#include <string.h>

#include "base/macros.h"

/* A pool maps FIRST_BYTES when it is made, and asks for at most STEP_BYTES more at a time. */
enum { FIRST_BYTES = 32 * 1024, STEP_BYTES = 2 << 20 };

bool pool_init(struct pool *pool, struct arena *arena, uint32_t capacity, size_t item_size)
{
    item_size = MAX(item_size, sizeof pool->spare); /* A spare object holds a link. */
    *pool = (struct pool){.item_size = item_size, .capacity = capacity};
    pool->items = arena_alloc(arena, capacity, item_size);
    if (pool->items)
        memset(pool->items, 0, MIN(capacity * item_size, (size_t)FIRST_BYTES));
    return pool->items != NULL;
}

void *pool_take(struct pool *pool)
{
    if (pool_room(pool) == 0)
        return NULL;
    pool->used++;
    void *item = pool->spare;
    if (!item) {
        atomic_store_explicit(&pool->touched, pool->used, memory_order_relaxed);
        return pool->items + (pool->used - 1) * pool->item_size;
    }
    memcpy(&pool->spare, item, sizeof pool->spare);
    return memset(item, 0, pool->item_size);
}

void pool_give(struct pool *pool, void *item)
{
    memcpy(item, &pool->spare, sizeof pool->spare);
    pool->spare = item;
    pool->used--;
}

size_t pool_next_to_warm(struct pool *pool, size_t expected, void **bytes)
{
    size_t touched = atomic_load_explicit(&pool->touched, memory_order_relaxed);
    size_t wanted = MIN(MAX(3 * touched, expected), pool->capacity) * pool->item_size;
    if (wanted <= pool->warm_bytes)
        return 0;
    size_t size = MIN(wanted - pool->warm_bytes, (size_t)STEP_BYTES);
    *bytes = pool->items + pool->warm_bytes;
    pool->warm_bytes += size;
    return size;
}
