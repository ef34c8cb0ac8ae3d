/* Answers that may take many slices, such as listings. Each client gets its own in order, and its
 * /sync waits behind them. Its other replies do not. */
#pragma once

#include "base/list.h"
#include "control/addresses/address.h"
#include "control/slice.h"

/* The first member of whatever its type needs to keep. */
struct long_reply {
    struct list link;
    const struct long_reply_type *type;
    struct reply reply; /* with copies of the client and the address, and nothing else */
};

struct long_reply_type {
    bool (*send_slice)(struct long_reply *long_reply, struct slice *slice); /* true at the end */
    void (*release)(struct long_reply *long_reply);                         /* may be NULL */
};

struct long_replies {
    struct list queues; /* one for each client that has any */
    uint32_t queue_count, count;
    int64_t steps; /* that are left of this turn */
};

void long_replies_init(struct control *control);
void long_replies_free(struct control *control);

/* Queues one of `size` bytes, which are zeroes past the struct long_reply. NULL, with an error
 * sent, if too many wait. */
void *long_reply_create(const struct reply *reply, const struct long_reply_type *type, size_t size);

/* Must follow as soon as it has been filled in. It sends the first slice, if that may go now. */
void long_reply_start(struct long_reply *long_reply);

bool long_replies_are_queued(const struct control *control, const struct client *client);
void long_replies_forget(struct control *control, const struct client *client);

/* Sends the next slices. Returns whether this turn's time ran out first. */
bool long_replies_poll(struct control *control);
