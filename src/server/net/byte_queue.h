/* A queue of bytes that grows as it needs to, for what a connection has read or has yet to write.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The bytes from `start` to `end` wait. All zeroes is an empty queue. */
struct byte_queue {
    unsigned char *data;
    size_t start, end, room;
};

/* Returns false if memory runs out. */
bool byte_queue_append(struct byte_queue *bytes, const void *data, size_t size);
/* Drops bytes from the front. A queue that this empties gives back its memory. */
void byte_queue_drop(struct byte_queue *bytes, size_t size);
void byte_queue_free(struct byte_queue *bytes);

static inline size_t byte_queue_waiting(const struct byte_queue *bytes)
{
    return bytes->end - bytes->start;
}

/* Returns the first of the bytes that wait, or NULL if the queue has no memory. */
static inline void *byte_queue_front(const struct byte_queue *bytes)
{
    return bytes->data ? bytes->data + bytes->start : NULL;
}
