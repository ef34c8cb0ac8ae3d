/* A server's UDP sockets. Each knows which of the machine's addresses a packet was sent to, and
 * answers from that address. A connected client accepts no other, and libuv's own sockets cannot do
 * this. */
#pragma once

#include <stddef.h>

#include "os/net/address.h"

/* Readies any bound socket for reading, and returns its address. */
struct ip_address udp_socket_prepare(int socket);

/* Returns the packet's size, or -1 if none waits. `to` is all zeroes if it is not known or cannot
 * be answered from. */
int udp_socket_receive(int socket, void *bytes, size_t size, struct ip_address *from,
                       struct ip_address *to);
/* The kernel chooses the sender's address if `from` is all zeroes. */
bool udp_socket_send(int socket, const void *bytes, size_t size, const struct ip_address *from,
                     const struct ip_address *to);

/* Returns the address that the kernel would send from to reach `to`, or all zeroes if it has no
 * route. */
struct ip_address udp_socket_local_address_for(const struct ip_address *to);
/* Returns how many packets the kernel has had no room for. */
uint32_t udp_socket_drops(int socket);
