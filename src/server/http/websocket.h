/* Makes a connection a client of the control side, with OSC in binary messages both ways. */
#pragma once

#include "server/http/connection/connection.h"
#include "server/net/transport.h"

struct websocket {
    struct transport_context *context;
    struct connection *connection;
    struct byte_queue in; /* The pieces of the present message gather here. */
    bool is_paused, is_skipping, has_sent_osc, has_sent_text;
    size_t backlog; /* So many bytes were unsent when the deadline was set. */
};

void websocket_begin(struct websocket *websocket, struct connection *connection,
                     struct transport_context *context);
/* Also accepts a WebSocket that is all zeroes, and leaves it so. */
void websocket_end(struct websocket *websocket);

/* Takes any piece of a message. */
void websocket_receive(struct websocket *websocket, const void *piece, size_t size);

void websocket_send(struct websocket *websocket, const struct osc_message *message);
/* Tells an OSCQuery client of a reload. A client that has sent only OSC is not told. */
void websocket_announce_reload(struct websocket *websocket);

/* Call it when the socket is writable. Returns false if the connection should close. */
bool websocket_write(struct websocket *websocket);

/* Keeps the client's subscriptions alive, pauses or resumes reading, and sets a deadline for a
 * client that stays behind. */
void websocket_poll(struct websocket *websocket);
