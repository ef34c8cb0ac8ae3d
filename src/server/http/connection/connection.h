/* The TCP connections of the HTTP server. Each carries a single request, or becomes a WebSocket. */
#pragma once

#include <libwebsockets.h>
#include <uv.h>

#include "control/host/client.h"
#include "os/net/address.h"
#include "server/net/byte_queue.h"

enum {
    MAX_CONNECTIONS = 128,
    CHUNK_BYTES = 1 << 16, /* No more than this is read or written at a time. */
    REQUEST_TIMEOUT_MS = 5000,
    RESPONSE_TIMEOUT_MS = 30000, /* This holds for making a response, and for each chunk of it. */
};

enum phase { PHASE_FREE, PHASE_ASKING, PHASE_ANSWERED, PHASE_WEBSOCKET, PHASE_DROPPED };

struct connection {
    uv_loop_t *loop;
    struct lws *wsi;
    enum phase phase;
    struct client client;
    struct ip_address local; /* The client connected to this address. */
    uint64_t deadline;       /* The deadline is on the loop's clock, or 0 for none. */
    struct byte_queue out;
    bool wants_body; /* A HEAD request wants none. */
};

/* All zeroes has no connections. */
struct connections {
    struct connection slots[MAX_CONNECTIONS];
    uint32_t accepted;
};

/* Other modules keep their own state for a connection at this index. */
static inline uint32_t connection_slot(const struct connection *connection)
{
    return connection->client.channel % MAX_CONNECTIONS;
}

/* Hands an accepted socket to libwebsockets, or closes it if there is no room. */
void connections_adopt(struct connections *connections, uv_loop_t *loop, struct lws_vhost *vhost,
                       int socket, const struct client *client, const struct ip_address *local);

/* Finds a connection by its client's channel. Returns NULL if it has gone or been dropped. */
struct connection *connections_find(struct connections *connections, uint32_t channel);
/* Finds a connection by libwebsockets' handle, or returns NULL. */
struct connection *connections_find_handle(struct connections *connections, const struct lws *wsi);

/* Frees the slot of a connection that libwebsockets has finished with. */
void connection_release(struct connection *connection);

/* Ends the connection, whatever is still unsent. It is released on a later turn of the loop. */
void connection_drop(struct connection *connection);

/* Sets the deadline, after which the connection is dropped. */
void connection_set_timeout(struct connection *connection, uint64_t milliseconds);

/* Writes the first `size` bytes of `out`, at most a chunk. Call it only when libwebsockets says
 * that the socket is writable. */
bool connection_write(struct connection *connection, size_t size);
