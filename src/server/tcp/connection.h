/* One TCP connection, which is one client. It is read no faster than the engine takes its commands
 * and it takes its replies, so nothing is lost in either direction. */
#pragma once

#include "server/net/transport.h"
#include "server/tcp/outbox.h"

struct tcp_connection;

/* Takes over the socket, and closes it if it returns NULL. */
struct tcp_connection *tcp_connection_open(struct transport_context *context, int socket,
                                           const struct client *client);

/* Sends what the socket will take without waiting. The loop frees the connection later. */
void tcp_connection_close(struct tcp_connection *connection);

const struct client *tcp_connection_client(const struct tcp_connection *connection);

void tcp_connection_send(struct tcp_connection *connection, enum outgoing kind,
                         const struct osc_message *message);
size_t tcp_connection_unsent_bytes(const struct tcp_connection *connection);

/* Call it after each control_poll(). It sets the context's `needs_poll` if it hands over packets.
 * Returns false once the connection is to be closed. */
bool tcp_connection_poll(struct tcp_connection *connection);
