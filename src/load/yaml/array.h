/* A list that grows in an arena whose `on_exhaustion` is set. Growing moves the items. */
#pragma once

#include <stdint.h>
#include <string.h>

#include "base/arena.h"

/* All zeroes is an empty array. */
struct array {
    void *items;
    uint32_t count, capacity;
};

/* Returns the item at `index`. The array grows to hold it, and new items are all zeroes. */
static inline void *array_reach(struct array *array, struct arena *arena, uint32_t index,
                                size_t size)
{
    if (index >= array->capacity) {
        array->capacity = 2 * index + 1;
        void *items = arena_alloc(arena, array->capacity, size);
        if (array->items)
            memcpy(items, array->items, array->count * size);
        array->items = items;
    }
    if (index >= array->count)
        array->count = index + 1;
    return (char *)array->items + index * size;
}

#define ARRAY_REACH(array, arena, type, index) \
    ((type *)array_reach(array, arena, index, sizeof(type)))
#define ARRAY_PUSH(array, arena, type) ARRAY_REACH(array, arena, type, (array)->count)
