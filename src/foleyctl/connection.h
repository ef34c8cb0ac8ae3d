/* A connected UDP socket to the daemon, which therefore hears nobody else. For one thread. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "osc/message.h"

enum { CONNECTION_MAX_BYTES = 65536, CONNECTION_PATIENCE_SECONDS = 2 };

struct peer {
    const char *host, *port;
};

struct connection {
    struct peer peer;
    struct addrinfo *addresses; /* all that the host has */
    struct addrinfo *untried;
    int socket;
    uint32_t dropped; /* packets for which the socket had no room, where the system counts them */
};

/* Logs why it fails. It is to be closed either way. */
bool connection_open(struct connection *connection, struct peer peer);
void connection_close(struct connection *connection);

/* Starts afresh on the host's next address, as `localhost` has two. False if none is left. */
bool connection_try_next(struct connection *connection);
/* The same, but after the last address comes the first again. */
void connection_rotate(struct connection *connection);

/* These return 0 or an errno: ECONNREFUSED if nothing listens, ETIMEDOUT if nothing comes. */
int connection_send(struct connection *connection, const struct osc_message *message);
int connection_send_packet(struct connection *connection, const void *bytes, size_t size);
int connection_receive(struct connection *connection, char bytes[CONNECTION_MAX_BYTES],
                       size_t *size, int milliseconds);

/* Receives one packet and hands over its messages. EBADMSG if it is not OSC. */
typedef void connection_listener(void *context, const struct osc_message *message);
int connection_listen(struct connection *connection, double seconds, connection_listener *listener,
                      void *context);

/* Logs what an errno from one of those means. */
void connection_explain(const struct connection *connection, int error);
/* Logs how many replies were dropped. False if there were none. */
bool connection_report_loss(const struct connection *connection);
