/* OSCQuery's side of a WebSocket, which is JSON in text messages. */
#pragma once

#include "control/control.h"

/* A client is sent this after a reload. */
#define OSCQUERY_PATH_CHANGED "{\"COMMAND\":\"PATH_CHANGED\",\"DATA\":\"/\"}"

/* Takes LISTEN and IGNORE for /subscribe and /unsubscribe. Anything else gets an /error. */
void oscquery_run_command(struct control *control, const struct client *client, const char *text,
                          size_t size);
