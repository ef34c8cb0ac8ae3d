/* A client's UDP socket. It is connected, so it receives from one peer only. */
#pragma once

#include <stddef.h>

#include "os/net/address.h"

/* Returns a socket with as large a receive buffer as the system allows, or -1 with errno set. */
int udp_client_connect(const struct ip_address *peer);

/* Returns 0 or an errno. */
int udp_client_send(int socket, const void *bytes, size_t size);

/* Waits for a packet, and returns its size, or -1 with errno set. Where the system counts the
 * packets for which the socket had no room, `dropped` is set to that count. */
int udp_client_receive(int socket, void *bytes, size_t size, uint32_t *dropped);
