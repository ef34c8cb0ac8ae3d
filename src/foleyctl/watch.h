/* Follows the daemon's feedback, across its restarts. */
#pragma once

#include "foleyctl/client/connection.h"

/* Prints what matches until a signal ends it. Returns false if the daemon refuses, which is logged.
 */
bool watch(struct connection *connection, const char *pattern);
