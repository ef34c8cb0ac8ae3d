/* Sends a script in real time, and prints what the daemon answers. */
#pragma once

#include "foleyctl/client/connection.h"

/* Returns once the last line has taken effect. The result is false if a reply was /error, or on a
 * failure, which is logged. */
bool play(struct connection *connection, const char *path);
