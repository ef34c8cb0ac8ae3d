/* Checks each request, and routes it to the module that answers it. */
#pragma once

#include "server/http/console/console.h"
#include "server/http/oscquery/oscquery.h"

void request_answer(struct connection *connection, const char *path, const struct console *console,
                    struct oscquery *oscquery);

/* Returns whether the connection may become a WebSocket. If not, the client has been told why. */
bool request_may_upgrade(struct connection *connection, char *protocol);
