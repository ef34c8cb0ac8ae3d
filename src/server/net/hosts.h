/* Decides where the daemon listens and which hosts may send to it, for every transport alike. */
#pragma once

#include "control/host/client.h"
#include "os/net/address.h"

enum { MAX_ADDRESSES = 16, MAX_NETWORKS = 32 };

struct networks {
    struct network {
        uint8_t host[16]; /* The form is that of struct ip_address. */
        uint8_t bits;     /* So many leading bits must match. */
    } each[MAX_NETWORKS];
    uint32_t count;
};

/* All zeroes listens on both loopback addresses, and admits only this machine. */
struct hosts {
    struct ip_address addresses[MAX_ADDRESSES];
    uint32_t address_count;
    struct networks allowed, trusted;
};

struct binding {
    struct ip_address address;  /* The address has its port. An IPv6 socket must take IPv6 only. */
    char host[HOST_TEXT_BYTES]; /* The text has no port and no brackets. */
    bool is_optional; /* The machine may lack this address, but its being in use is a failure. */
};

/* Each returns false if the text is not a numeric address, or not a network, or if the list is
 * full. A network is ADDRESS/BITS, or one address. */
bool hosts_add_address(struct hosts *hosts, const char *text);
bool hosts_add_network(struct networks *networks, const char *text);

/* Returns false, with the cause logged, for an address beyond loopback while no network is allowed.
 */
bool hosts_may_listen(const struct hosts *hosts, const struct ip_address *address);

/* Fills in the addresses to bind, and returns their count. */
uint32_t hosts_to_bind(const struct hosts *hosts, uint16_t port,
                       struct binding bindings[MAX_ADDRESSES]);

/* Returns whether the client is admitted at all, and marks it if it is not trusted. */
bool hosts_admit(const struct hosts *hosts, struct client *client);

/* Returns a client with only its host, scope and port filled in. */
struct client client_at(struct ip_address address);
struct ip_address client_address(const struct client *client);
