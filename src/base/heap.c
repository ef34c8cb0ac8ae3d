#include "base/heap.h"

bool heap_init(struct heap *heap, struct arena *arena, uint32_t capacity)
{
    *heap = (struct heap){.entries = ARENA_NEW(arena, struct heap_entry *, capacity + 1)};
    return heap->entries != NULL;
}

static bool precedes(const struct heap_entry *a, const struct heap_entry *b)
{
    return a->key != b->key ? a->key < b->key : (int32_t)(a->arrival - b->arrival) < 0;
}

static void seat(struct heap *heap, struct heap_entry *entry, uint32_t index)
{
    heap->entries[index] = entry;
    entry->index = index;
}

/* Moves the hole at `index` up or down to where `entry` belongs, and fills it. */
static void sift(struct heap *heap, struct heap_entry *entry, uint32_t index)
{
    for (; index > 1 && precedes(entry, heap->entries[index / 2]); index /= 2)
        seat(heap, heap->entries[index / 2], index);
    for (uint32_t child = 2 * index; child <= heap->count; index = child, child *= 2) {
        if (child < heap->count && precedes(heap->entries[child + 1], heap->entries[child]))
            child++;
        if (!precedes(heap->entries[child], entry))
            break;
        seat(heap, heap->entries[child], index);
    }
    seat(heap, entry, index);
}

void heap_put(struct heap *heap, struct heap_entry *entry, int64_t key)
{
    entry->key = key;
    entry->arrival = heap->arrivals++;
    sift(heap, entry, entry->index ? entry->index : ++heap->count);
}

void heap_remove(struct heap *heap, struct heap_entry *entry)
{
    if (!entry->index)
        return;
    struct heap_entry *last = heap->entries[heap->count--];
    if (last != entry)
        sift(heap, last, entry->index);
    entry->index = 0;
}
