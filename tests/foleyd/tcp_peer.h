/* A client of the daemon over TCP. Messages are written as in a script, but without times or
 * quotes. */
#pragma once

#include "base/macros.h"
#include "osc/framing.h"
#include "server/net/byte_queue.h"

struct tcp_peer {
    int socket;
    enum osc_framing framing;
    struct byte_queue unsent, unread;
    struct osc_deframer deframer;
};

/* Connects on loopback, with a small buffer for receiving, so that the daemon soon has to wait. */
struct tcp_peer peer_connect(const char *port, enum osc_framing framing);
void peer_close(struct tcp_peer *peer);

/* Encodes a message. The bytes last until the next call. */
const char *peer_encode(const char *line, size_t *size);

/* These add to `unsent`, which is sent by peer_flush() or while peer_hear() waits. */
void peer_add_packet(struct tcp_peer *peer, const void *packet, size_t size);
void peer_add(struct tcp_peer *peer, const char *format, ...) PRINTF_LIKE(2, 3);
void peer_flush(struct tcp_peer *peer);

/* Sends for as long as the daemon goes on reading, and reads nothing. */
void peer_send_until_stalled(struct tcp_peer *peer);

/* Returns the next message, with text bare and numbers as by %.9g, or "" once the daemon has
 * closed. It lasts until the next call. */
const char *peer_hear(struct tcp_peer *peer);
const char *peer_ask(struct tcp_peer *peer, const char *line);
