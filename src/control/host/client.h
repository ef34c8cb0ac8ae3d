/* The identity of whoever sent a packet. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/text.h"

enum transport { OVER_SCRIPT, OVER_UDP, OVER_TCP, OVER_HTTP };

/* A client has no padding, so it can be compared and hashed whole. All zeroes is a script. */
struct client {
    uint8_t host[16]; /* The address is IPv6, or IPv4 mapped into IPv6. */
    uint32_t scope;
    uint32_t channel; /* The transport's number for the socket or connection. */
    uint16_t port;    /* The port is in the machine's byte order. */
    uint8_t transport;
    bool is_guest; /* A guest may play and mix, but not define, reload or quit. */
};

_Static_assert(sizeof(struct client) == 28, "a client has no padding");

static inline bool client_equals(const struct client *a, const struct client *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

/* The hash is always odd, and so never 0. */
static inline uint64_t client_hash(const struct client *client)
{
    return text_hash((const char *)client, sizeof *client) | 1;
}

/* Such a client's replies come back on its connection. */
static inline bool client_is_connected(const struct client *client)
{
    return client->transport == OVER_HTTP || client->transport == OVER_TCP;
}

/* Such a client's transport heeds control_must_wait(), and leaves its packets unread while it is
 * behind with its replies. */
static inline bool client_has_flow_control(const struct client *client)
{
    return client->transport == OVER_TCP;
}

/* Clients with flow control that are connected at the same time have different slots. */
enum { FLOW_CONTROL_SLOTS = 256 };

static inline uint32_t client_slot(const struct client *client)
{
    return client->channel % FLOW_CONTROL_SLOTS;
}

static inline bool client_is_ipv4(const struct client *client)
{
    return memcmp(client->host, (uint8_t[12]){[10] = 255, 255}, 12) == 0;
}

static inline bool client_is_loopback(const struct client *client)
{
    return client_is_ipv4(client) ? client->host[12] == 127
                                  : memcmp(client->host, (uint8_t[16]){[15] = 1}, 16) == 0;
}
