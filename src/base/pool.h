/* A fixed number of like objects, which the audio thread takes and gives back in constant time.
 * The latest one given is the next one taken, so a large pool that is little used stays small. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"

struct pool {
    char *items;
    size_t item_size;
    uint32_t capacity;
    uint32_t used;            /* taken and not given back */
    _Atomic uint32_t touched; /* ever taken */
    void *spare;              /* a list through the first bytes of those given back */
    size_t warm_bytes;        /* How far pool_next_to_warm() has got. */
};

/* False if the arena has run out. */
bool pool_init(struct pool *pool, struct arena *arena, uint32_t capacity, size_t item_size);

/* A zeroed object, or NULL if all are in use. */
void *pool_take(struct pool *pool);
void pool_give(struct pool *pool, void *item);

/* Finds the next bytes to map ahead of their use, so that there is room for three times as many
 * objects as have been in use. Returns their count, which may be 0. One other thread may call it. */
size_t pool_next_to_warm(struct pool *pool, void **bytes);

static inline uint32_t pool_room(const struct pool *pool)
{
    return pool->capacity - pool->used;
}

/* From 0, and below the capacity. */
static inline uint32_t pool_index(const struct pool *pool, const void *item)
{
    return (uint32_t)((size_t)((const char *)item - pool->items) / pool->item_size);
}
