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

static void seat(struct heap *heap, struct heap_entry *entry, uint32_t place)
{
    heap->entries[place] = entry;
    entry->place = place;
}

/* Moves the hole at `place` up or down to where `entry` belongs, and fills it. */
static void sift(struct heap *heap, struct heap_entry *entry, uint32_t place)
{
    for (; place > 1 && precedes(entry, heap->entries[place / 2]); place /= 2)
        seat(heap, heap->entries[place / 2], place);
    for (uint32_t child = 2 * place; child <= heap->count; place = child, child *= 2) {
        if (child < heap->count && precedes(heap->entries[child + 1], heap->entries[child]))
            child++;
        if (!precedes(heap->entries[child], entry))
            break;
        seat(heap, heap->entries[child], place);
    }
    seat(heap, entry, place);
}

void heap_put(struct heap *heap, struct heap_entry *entry, int64_t key)
{
    entry->key = key;
    entry->arrival = heap->arrivals++;
    sift(heap, entry, entry->place ? entry->place : ++heap->count);
}

void heap_remove(struct heap *heap, struct heap_entry *entry)
{
    if (!entry->place)
        return;
    struct heap_entry *last = heap->entries[heap->count--];
    if (last != entry)
        sift(heap, last, entry->place);
    entry->place = 0;
}
