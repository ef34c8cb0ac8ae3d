/* Binds one port on all of the daemon's addresses, for UDP or for TCP. */
#pragma once

#include "server/net/hosts.h"

struct port_request {
    int type;           /* The type is SOCK_DGRAM or SOCK_STREAM. */
    uint16_t number;    /* 0 asks for a port that is free on every address. */
    const char *advice; /* This tells the user what to do about a port that is in use. */
};

struct bound_port {
    uint16_t number;
    int sockets[MAX_ADDRESSES]; /* The caller takes these over. */
    uint32_t socket_count;
};

/* Returns false, with the cause logged and no socket left open, on failure. */
bool bound_port_open(struct bound_port *port, const struct hosts *hosts,
                     struct port_request request);
