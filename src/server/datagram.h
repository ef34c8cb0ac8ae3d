/* UDP sockets that know which of the machine's addresses a packet was written to, and answer from
 * it. A connected client hears no other, and libuv's own sockets cannot do this. */
#pragma once

#include <sys/types.h>

#include "server/hosts.h"

/* A bound socket, or a negative error number. */
int datagram_bind(const struct sockaddr_storage *address);
/* Readies any bound socket for reading. Returns its address. */
struct client datagram_prepare(int socket);

/* Negative if nothing waits. `to` is all zeroes if it is not known or cannot be answered from. */
ssize_t datagram_receive(int socket, void *bytes, size_t size, struct client *from,
                         struct client *to);
/* With a `from` of all zeroes, the kernel chooses. */
bool datagram_send(int socket, const void *bytes, size_t size, const struct client *from,
                   const struct client *to);

/* The address that the kernel would choose for writing to `to`; all zeroes if it has no route. */
struct client datagram_source(const struct client *to);
/* How many packets the kernel has had no room for. */
uint32_t datagram_drops(int socket);
