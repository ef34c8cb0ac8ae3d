/* Where the daemon listens and who may speak to it, for every transport alike. */
#pragma once

#include <uv.h>

#include "control/host/client.h"

enum { MAX_ADDRESSES = 16, MAX_NETWORKS = 32, HOST_TEXT_BYTES = 64 };

struct networks {
    struct network {
        uint8_t host[16]; /* as a client's */
        uint8_t bits;     /* how many of them count */
    } each[MAX_NETWORKS];
    uint32_t count;
};

/* All zeroes listens on both loopback addresses, and admits only this machine. */
struct hosts {
    struct client addresses[MAX_ADDRESSES];
    uint32_t address_count;
    struct networks allowed, trusted;
};

struct binding {
    struct sockaddr_storage address; /* with the port; an IPv6 one is meant for IPv6 only */
    char host[HOST_TEXT_BYTES];      /* without it, and without brackets */
    bool is_optional;                /* the machine may lack it; but if it is in use, that fails */
};

/* False if the text is not a numeric address, or not a network, or if the list is full.
 * A network is ADDRESS/BITS, or one address. */
bool hosts_add_address(struct hosts *hosts, const char *text);
bool hosts_add_network(struct networks *networks, const char *text);

/* False, with the cause logged, for an address beyond loopback while no network is allowed. */
bool hosts_may_listen(const struct hosts *hosts, const struct client *address);

/* Returns how many there are. */
uint32_t hosts_to_bind(const struct hosts *hosts, uint16_t port,
                       struct binding bindings[MAX_ADDRESSES]);

/* Whether the client may speak at all. Sets its `is_guest`. */
bool hosts_admit(const struct hosts *hosts, struct client *client);

/* Fills in its host, scope and port. */
struct client client_at(const struct sockaddr *address);
/* The same from a numeric address, with no port. False if the text is none. */
bool client_read_host(const char *text, struct client *client);
struct sockaddr_storage client_address(const struct client *client);
void client_host_text(const struct client *client, char text[HOST_TEXT_BYTES]);
/* 0.0.0.0 or :: */
bool client_is_wildcard(const struct client *client);

static inline socklen_t address_size(const struct sockaddr_storage *address)
{
    return address->ss_family == AF_INET6 ? sizeof(struct sockaddr_in6)
                                          : sizeof(struct sockaddr_in);
}
