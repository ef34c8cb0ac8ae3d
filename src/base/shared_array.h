/* An array of pointers that is cheap to copy. A copy of the struct shares every chunk with the
 * original until it is changed, so a change to a large array costs little, and never shows in the
 * original. Each copy must be changed from an arena of its own, and must not outlive the arena of
 * the original. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

enum { SHARED_ARRAY_CHUNK = 64 };

struct shared_chunk {
    const struct arena *owner;
    const void *items[SHARED_ARRAY_CHUNK];
};

/* All zeroes is an array in which every item is NULL. */
struct shared_array {
    const struct arena *owner;
    struct shared_chunk **chunks;
    uint32_t chunk_count;
};

/* Returns the chunk that holds the index, or NULL. Arrays that share a chunk are equal there. */
static inline const struct shared_chunk *shared_array_chunk(const struct shared_array *array,
                                                            uint32_t index)
{
    uint32_t chunk = index / SHARED_ARRAY_CHUNK;
    return chunk < array->chunk_count ? array->chunks[chunk] : NULL;
}

static inline const void *shared_array_get(const struct shared_array *array, uint32_t index)
{
    const struct shared_chunk *chunk = shared_array_chunk(array, index);
    return chunk ? chunk->items[index % SHARED_ARRAY_CHUNK] : NULL;
}

/* The arena must have `on_exhaustion` set. */
void shared_array_set(struct shared_array *array, struct arena *arena, uint32_t index,
                      const void *item);
