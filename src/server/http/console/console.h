/* Serves the console's files and its data. */
#pragma once

#include "server/http/connection/connection.h"
#include "server/net/transport.h"

struct console {
    const struct transport_context *context;
    struct connections *connections;
    const char *folder; /* The path ends in a slash. */
};

/* Answers a request for the path that follows /console/. A file is sent once a worker has read it.
 */
void console_serve(const struct console *console, struct connection *connection, const char *path);
