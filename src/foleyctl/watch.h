/* Follows the daemon's feedback, across its restarts. */
#pragma once

#include "foleyctl/connection.h"

/* Prints what matches until a signal ends it. False if the daemon refuses, which is logged. */
bool watch(struct connection *connection, const char *pattern);
