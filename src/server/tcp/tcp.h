/* The transport for OSC over TCP. */
#pragma once

#include "server/net/transport.h"

/* The transport's state is a struct tcp. */
extern const struct transport_type tcp_transport;
struct tcp;

uint16_t tcp_port(const struct tcp *tcp);
