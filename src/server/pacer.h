/* Spreads out a long run of replies. UDP has no back pressure, and an ordinary client's socket
 * holds fewer than 200 of them, so a listing that was sent all at once would mostly be dropped. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "control/control.h"

/* All zeroes but for its first two members is an empty one. Times are in milliseconds. */
struct pacer {
    void (*transmit)(void *context, const struct client *client, const void *bytes, size_t size);
    void *context;

    /* Clients share these by hash, so that one's listing seldom delays another's replies. */
    struct pacer_lane {
        struct waiting_reply *first, *last;
        size_t count;
        double spent_until;
    } lanes[64];
    size_t waiting_bytes;
};

/* Now, or later but in order. False if it is dropped, as too much is waiting. */
bool pacer_send(struct pacer *pacer, const struct client *client, const void *bytes, size_t size,
                double now);

/* How many a reply to the client would wait behind. */
size_t pacer_backlog(const struct pacer *pacer, const struct client *client);

/* Sends those whose time has come. Returns whether any are left. */
bool pacer_flush(struct pacer *pacer, double now);

void pacer_free(struct pacer *pacer);
