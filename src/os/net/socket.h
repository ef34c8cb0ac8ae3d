/* What UDP and TCP sockets have in common. `type` is SOCK_DGRAM or SOCK_STREAM. */
#pragma once

#include "os/net/address.h"

/* Returns a bound socket, which for TCP also listens, or a negative error number. An IPv6 socket
 * takes IPv6 only. */
int socket_bind(int type, const struct ip_address *address);

/* Returns a connected socket, or -1 with errno set. Connecting, and each later send, fails once it
 * has waited for so many seconds; with 0 there is no limit. */
int socket_connect(int type, const struct ip_address *peer, int timeout_seconds);

struct ip_address socket_own_address(int socket);

/* A failure is ignored, so this is for options that a socket can do without. */
void socket_set_option(int socket, int level, int name, int value);
