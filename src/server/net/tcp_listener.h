/* Accepts TCP connections on the daemon's addresses, and closes unread those from hosts that are
 * not admitted. */
#pragma once

#include <uv.h>

#include "server/net/hosts.h"

/* The owner sets the first five members and zeroes the rest. */
struct tcp_listener {
    const struct hosts *hosts;
    int backlog;
    const char *advice; /* This tells the user what to do about a port that is in use. */
    /* The callback takes over the socket. `local` is the address that the client connected to. */
    void (*accept)(void *context, int socket, struct client client, const struct ip_address *local);
    void *context;

    uint16_t port;
    uv_tcp_t sockets[MAX_ADDRESSES];
    uint32_t socket_count;
};

/* Takes a free port for 0. Returns false, with the cause logged, on failure; tcp_listener_close()
 * follows either way. */
bool tcp_listener_open(struct tcp_listener *listener, uv_loop_t *loop, uint16_t port);
void tcp_listener_close(struct tcp_listener *listener);
