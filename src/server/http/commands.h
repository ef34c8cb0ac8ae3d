/* OSCQuery's side of a WebSocket: JSON in text messages. */
#pragma once

#include "server/http/connection.h"

/* LISTEN and IGNORE are /subscribe and /unsubscribe. Anything else gets an /error. */
void commands_obey(struct connection *connection, const char *text, size_t size);

/* After a reload. A client that has spoken only OSC is spared it. */
void commands_announce_change(struct connection *connection);
