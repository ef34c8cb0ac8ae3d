/* An intrusive priority queue of fixed capacity. The least key comes first, and entries with equal
 * keys come in their order of arrival. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

/* All zeroes is an entry that is in no heap. */
struct heap_entry {
    int64_t key;
    uint32_t arrival;
    uint32_t index; /* The index counts from 1. */
};

struct heap {
    struct heap_entry **entries;
    uint32_t count, arrivals;
};

/* The caller must add no more than `capacity` entries. Returns false if the arena has run out. */
bool heap_init(struct heap *heap, struct arena *arena, uint32_t capacity);

/* Adds the entry, or moves it if it is there already. */
void heap_put(struct heap *heap, struct heap_entry *entry, int64_t key);
/* Does nothing to an entry that is in no heap. */
void heap_remove(struct heap *heap, struct heap_entry *entry);

/* Returns NULL if the heap is empty. */
static inline struct heap_entry *heap_first(const struct heap *heap)
{
    return heap->count ? heap->entries[1] : NULL;
}

/* Returns INT64_MAX if the heap is empty. */
static inline int64_t heap_least_key(const struct heap *heap)
{
    return heap->count ? heap->entries[1]->key : INT64_MAX;
}
