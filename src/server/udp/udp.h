/* The transport for OSC over UDP. It binds its own sockets, or takes those of systemd. All calls
 * are for the loop's thread. */
#pragma once

#include "server/net/transport.h"

/* The transport's state is a struct udp. */
extern const struct transport_type udp_transport;
struct udp;

/* Returns the address of a listening socket, or NULL past the last. There is at least one. */
const struct ip_address *udp_address(const struct udp *udp, uint32_t index);

/* Makes a client of a host's name or address, with a path to it. It blocks, so it is for start-up.
 * Returns false, with the cause logged, on failure. */
bool udp_find_client(struct udp *udp, const char *host, uint16_t port, struct client *client);

/* Returns how many packets there has been no room for, coming or going. */
uint64_t udp_lost(const struct udp *udp);
