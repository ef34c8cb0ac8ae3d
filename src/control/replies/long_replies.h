/* A long reply is an answer that may take many slices, such as a listing. Each client gets its long
 * replies in order, and its /sync waits behind them. Its other replies do not. */
#pragma once

#include "base/list.h"
#include "control/replies/reply.h"
#include "control/sessions/slice.h"

/* This is the first member of a struct that holds whatever its type needs to keep. */
struct long_reply {
    struct list link;
    const struct long_reply_type *type;
    struct reply reply; /* The reply points to copies of the client and the address. */
};

struct long_reply_type {
    /* Returns true once it has sent the last slice. */
    bool (*send_slice)(struct long_reply *long_reply, struct slice *slice);
    /* Releases what the long reply holds. It may be NULL. */
    void (*release)(struct long_reply *long_reply);
};

struct long_replies {
    const struct sessions *sessions;
    struct list queues; /* Each client that has long replies waiting has a queue. */
    uint32_t queue_count, count;
    uint32_t shared_count; /* So many of `count` are for clients without flow control. */
    int64_t steps;         /* The steps that are left of this turn of the loop. */
};

void long_replies_init(struct long_replies *all, const struct sessions *sessions);
void long_replies_free(struct long_replies *all);

/* Queues a long reply of `size` bytes, which are zeroes past the struct long_reply. If too many
 * wait, it sends an error and returns NULL. */
void *long_reply_create(struct long_replies *all, const struct reply *reply,
                        const struct long_reply_type *type, size_t size);

/* Sends the first slice, if that may go now. Call it as soon as the long reply is filled in. */
void long_reply_start(struct long_replies *all, struct long_reply *long_reply);

bool long_replies_are_queued(const struct long_replies *all, const struct client *client);
/* Tells whether the client has taken its share of the room for long replies. */
bool long_replies_are_many(const struct long_replies *all, const struct client *client);
void long_replies_forget(struct long_replies *all, const struct client *client);

/* Sends the next slices. Returns whether this turn's time ran out first. */
bool long_replies_poll(struct long_replies *all);
