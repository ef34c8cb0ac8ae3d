/* One TCP connection. It carries a single request, or becomes a WebSocket. */
#pragma once

#include <libwebsockets.h>
#include <uv.h>

#include "control/host/client.h"

enum { CHUNK_BYTES = 1 << 16 }; /* the most that is read or written at a time */

/* For a request to arrive; and then for it to be answered, and for each chunk to be read. */
enum { ARRIVAL_MS = 5000, PATIENCE_MS = 30000 };

/* A queue: what lies between `start` and `end` waits. All zeroes is an empty one. */
struct bytes {
    unsigned char *data;
    size_t start, end, room;
};

/* False if memory runs out. */
bool bytes_append(struct bytes *bytes, const void *data, size_t size);
void bytes_free(struct bytes *bytes);

static inline size_t bytes_waiting(const struct bytes *bytes)
{
    return bytes->end - bytes->start;
}

enum phase { PHASE_FREE, PHASE_ASKING, PHASE_ANSWERED, PHASE_WEBSOCKET, PHASE_DROPPED };

struct connection {
    struct http *http;
    struct lws *wsi;
    enum phase phase;
    struct client client;
    struct client local; /* the address that it came to */
    uint64_t deadline;   /* on the loop's clock; 0 for none */
    struct bytes in, out;

    bool wants_body;         /* false for HEAD */
    struct inquiry *inquiry; /* oscquery.c */

    /* websocket.c */
    bool is_paused, is_skipping, has_sent_osc, has_sent_text;
    size_t backlog; /* when its deadline was set */
};

/* Hands an accepted socket to the library, or closes it if there is no room. */
void connection_open(struct http *http, int socket, const struct client *client,
                     const struct client *local);
/* For one that the library has done with. */
void connection_release(struct connection *connection);

/* NULL if it has gone. */
struct connection *connection_numbered(struct http *http, uint32_t channel);
struct connection *connection_of(struct lws *wsi);

/* Ends it, whatever is still unsent. It is released on a later turn of the loop. */
void connection_drop(struct connection *connection);

/* Gives it so long before it counts as idle. */
void connection_allow(struct connection *connection, uint64_t milliseconds);

/* Writes so much of `out`, which is at most a chunk. Only when the library says that it may. */
bool connection_write(struct connection *connection, size_t size);
