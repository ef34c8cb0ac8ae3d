/* A pool holds a fixed number of objects of one size, which the audio thread takes and gives back
 * in constant time. The latest one given is the next one taken, so a large pool that is little used
 * touches little memory. */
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
    uint32_t used;            /* So many objects are taken and not given back. */
    _Atomic uint32_t touched; /* So many objects have ever been taken. */
    void *spare;              /* Spare objects are linked through their first bytes. */
    size_t warm_bytes;        /* pool_next_to_warm() has covered so many bytes. */
};

/* Returns false if the arena has run out. */
bool pool_init(struct pool *pool, struct arena *arena, uint32_t capacity, size_t item_size);

/* Returns a zeroed object, or NULL if all are in use. */
void *pool_take(struct pool *pool);
void pool_give(struct pool *pool, void *item);

/* Finds the next bytes to map ahead of their use, so that there is room for three times as many
 * objects as have been in use, and for as many as are expected. Returns their count, which may be
 * 0. One other thread may call it. */
size_t pool_next_to_warm(struct pool *pool, size_t expected, void **bytes);

static inline uint32_t pool_room(const struct pool *pool)
{
    return pool->capacity - pool->used;
}

/* The index counts from 0, and is below the capacity. */
static inline uint32_t pool_index(const struct pool *pool, const void *item)
{
    return (uint32_t)((size_t)((const char *)item - pool->items) / pool->item_size);
}

static inline void *pool_item(const struct pool *pool, uint32_t index)
{
    return pool->items + index * pool->item_size;
}
