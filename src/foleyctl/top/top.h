/* Shows the daemon's load, meters and voices: live on a terminal, and otherwise once, as plain
 * text. */
#pragma once

#include "foleyctl/client/connection.h"

/* Returns false on a failure, which is logged. On a terminal it waits for a daemon that is away. */
bool top(struct connection *connection);
