/* Checks each request, and sends it to the part that answers it. */
#pragma once

#include "server/http/connection.h"

void request_answer(struct connection *connection, const char *path);

/* Whether it may become a WebSocket. If not, it has been told why. */
bool request_may_upgrade(struct connection *connection, char *protocol);
