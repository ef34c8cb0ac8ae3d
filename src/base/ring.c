#include "base/ring.h"

#include <stdlib.h>
#include <string.h>

bool ring_init(struct ring *ring, uint32_t capacity, size_t item_size)
{
    *ring = (struct ring){.item_size = item_size, .capacity = 1};
    while (ring->capacity < capacity)
        ring->capacity *= 2;
    ring->items = calloc(ring->capacity, item_size);
    return ring->items != NULL;
}

void ring_free(struct ring *ring)
{
    free(ring->items);
    ring->items = NULL;
}

static char *item_at(const struct ring *ring, uint32_t count)
{
    return ring->items + (count & (ring->capacity - 1)) * ring->item_size;
}

uint32_t ring_room(const struct ring *ring)
{
    uint32_t popped = atomic_load_explicit(&ring->popped, memory_order_acquire);
    return ring->capacity - (ring->pushed - popped);
}

bool ring_push(struct ring *ring, const void *item)
{
    if (ring_room(ring) == 0)
        return false;
    memcpy(item_at(ring, ring->pushed++), item, ring->item_size);
    return true;
}

void ring_publish(struct ring *ring)
{
    atomic_store_explicit(&ring->published, ring->pushed, memory_order_release);
}

bool ring_pop(struct ring *ring, void *item)
{
    uint32_t popped = ring_popped(ring);
    if (popped == atomic_load_explicit(&ring->published, memory_order_acquire))
        return false;
    memcpy(item, item_at(ring, popped), ring->item_size);
    atomic_store_explicit(&ring->popped, popped + 1, memory_order_release);
    return true;
}

uint32_t ring_popped(const struct ring *ring)
{
    return atomic_load_explicit(&ring->popped, memory_order_relaxed);
}
