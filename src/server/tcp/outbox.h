/* The bytes that wait to be sent on a connection, with a count of those that are notices or
 * feedback. A client's replies stop once its packets are left unread, but those do not. */
#pragma once

#include "server/net/byte_queue.h"

enum outgoing { OUTGOING_REPLY, OUTGOING_NOTICE };

/* All zeroes is an empty outbox. */
struct outbox {
    struct byte_queue bytes;
    struct byte_queue runs; /* Each struct run in it covers some of the bytes, all of one kind. */
    size_t notice_bytes;
};

/* Returns false if memory runs out, after which the outbox may only be freed. */
bool outbox_add(struct outbox *outbox, enum outgoing kind, const void *bytes, size_t size);

/* Drops bytes from the front, once they have been sent. */
void outbox_drop(struct outbox *outbox, size_t size);
void outbox_free(struct outbox *outbox);

static inline size_t outbox_size(const struct outbox *outbox)
{
    return byte_queue_waiting(&outbox->bytes);
}
