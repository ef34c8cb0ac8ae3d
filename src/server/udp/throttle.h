/* Spreads out a long run of replies. UDP has no back pressure, and an ordinary client's socket
 * holds fewer than 200 of them, so a listing that was sent all at once would mostly be dropped. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "control/control.h"

/* The owner sets the first two members and zeroes the rest. Times are in milliseconds. */
struct throttle {
    void (*transmit)(void *context, const struct client *client, const void *bytes, size_t size);
    void *context;

    /* Clients share the queues by hash, so that one's listing seldom delays another's replies. */
    struct throttle_queue {
        struct waiting_reply *first, *last;
        size_t count;
        double spent_until;
    } queues[64];
    size_t waiting_bytes;
};

/* Sends a reply at once, or later but in order. Returns false if it is dropped, because too much is
 * waiting. */
bool throttle_send(struct throttle *throttle, const struct client *client, const void *bytes,
                   size_t size, double now);

/* Returns how many replies a new one to the client would wait behind. */
size_t throttle_backlog(const struct throttle *throttle, const struct client *client);

/* Sends the replies whose time has come. Returns whether any are left. */
bool throttle_flush(struct throttle *throttle, double now);

void throttle_free(struct throttle *throttle);
