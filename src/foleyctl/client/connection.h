/* Exchanges OSC with the daemon over TCP, or over a connected UDP socket, which receives from
 * nobody else. These calls are for one thread. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "foleyctl/client/stream.h"
#include "os/net/address.h"
#include "osc/message.h"

enum { CONNECTION_MAX_BYTES = 65536, CONNECTION_TIMEOUT_SECONDS = 2 };

struct peer {
    const char *host, *port;
    bool is_tcp;
};

struct connection {
    struct peer peer;
    struct ip_addresses addresses;
    uint32_t tried; /* So many of the addresses have been tried. */
    /* Over TCP this is -1 until a send connects it, so that a refusal comes as it does over UDP. */
    int socket;
    struct stream stream;
    /* The socket had no room for so many packets, where the system counts them. */
    uint32_t dropped;
};

/* Returns false, with the cause logged, on failure; connection_close() follows either way. */
bool connection_open(struct connection *connection, struct peer peer);
void connection_close(struct connection *connection);

/* Starts afresh on the host's next address, as `localhost` has two. Returns false if none is left.
 */
bool connection_try_next(struct connection *connection);
/* Starts afresh on the next address, and goes back to the first after the last. */
void connection_rotate(struct connection *connection);

/* Returns the size of the largest packet that can be sent, and the words for that in a message. */
size_t connection_most_bytes(const struct connection *connection);
const char *connection_packet_noun(const struct connection *connection);

/* Waits until something can be received, or `file` can be read. `file` may be -1. */
void connection_wait(const struct connection *connection, int file, double seconds);

/* Tells whether an error means that the daemon is not there, as is expected after /quit. */
bool connection_error_is_absence(int error);

/* These return 0 or an errno: ECONNREFUSED if nothing listens, ETIMEDOUT if nothing comes, and
 * ECONNRESET if the daemon closes the connection. */
int connection_send(struct connection *connection, const struct osc_message *message);
int connection_send_packet(struct connection *connection, const void *bytes, size_t size);
int connection_receive(struct connection *connection, char bytes[CONNECTION_MAX_BYTES],
                       size_t *size, int milliseconds);

/* connection_listen() receives one packet and hands over its messages. It returns EBADMSG if the
 * packet is not OSC. */
typedef void connection_listener(void *context, const struct osc_message *message);
int connection_listen(struct connection *connection, double seconds, connection_listener *listener,
                      void *context);

/* Logs what an errno from sending or receiving means. */
void connection_explain(const struct connection *connection, int error);
/* Logs how many replies were dropped. Returns false if there were none. */
bool connection_report_loss(const struct connection *connection);
