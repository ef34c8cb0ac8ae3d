/* A queue from one thread to one other, with no locks and no system calls.
 * The reader sees nothing of what was pushed until the writer publishes it. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The counts run freely and wrap. The gaps keep each side's on a cache line of its own. */
struct ring {
    char *items;
    size_t item_size;
    uint32_t capacity;
    char before_writer[64];
    uint32_t pushed;
    _Atomic uint32_t published;
    char before_reader[64];
    _Atomic uint32_t popped;
};

/* Makes room for at least `capacity` items. Returns false if memory runs out. */
bool ring_init(struct ring *ring, uint32_t capacity, size_t item_size);
void ring_free(struct ring *ring);

/* Only the writer makes these three calls. A push into a full ring is refused. */
uint32_t ring_room(const struct ring *ring);
bool ring_push(struct ring *ring, const void *item);
void ring_publish(struct ring *ring);

/* Only the reader pops. */
bool ring_pop(struct ring *ring, void *item);
uint32_t ring_popped(const struct ring *ring);
