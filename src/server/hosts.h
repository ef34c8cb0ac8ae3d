/* Between sockets' addresses and clients. */
#pragma once

#include <uv.h>

#include "control/client.h"

/* Fills in its host, scope and port. */
struct client client_at(const struct sockaddr *address);
struct sockaddr_storage client_address(const struct client *client);
