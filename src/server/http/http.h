/* The transport for HTTP. It serves the console, the address tree as OSCQuery, and WebSockets that
 * carry OSC. */
#pragma once

#include "server/net/transport.h"

extern const struct transport_type http_transport;
