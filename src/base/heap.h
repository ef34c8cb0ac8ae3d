/* An intrusive priority queue of fixed capacity: least key first, and first come among equals. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

/* All zeroes is an entry that is in no heap. */
struct heap_entry {
    int64_t key;
    uint32_t arrival;
    uint32_t place; /* from 1 */
};

struct heap {
    struct heap_entry **entries;
    uint32_t count, arrivals;
};

/* Its owner adds no more than `capacity` entries. False if the arena has run out. */
bool heap_init(struct heap *heap, struct arena *arena, uint32_t capacity);

/* Adds the entry, or moves it if it is there already. */
void heap_put(struct heap *heap, struct heap_entry *entry, int64_t key);
/* Harmless on an entry that is in no heap. */
void heap_remove(struct heap *heap, struct heap_entry *entry);

/* NULL if the heap is empty. */
static inline struct heap_entry *heap_first(const struct heap *heap)
{
    return heap->count ? heap->entries[1] : NULL;
}

/* INT64_MAX if the heap is empty. */
static inline int64_t heap_least_key(const struct heap *heap)
{
    return heap->count ? heap->entries[1]->key : INT64_MAX;
}
