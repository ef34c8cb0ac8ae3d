/* Sends one message and prints what the daemon answers. */
#pragma once

#include <stdbool.h>

#include "foleyctl/client/connection.h"

/* `words` are an address and its arguments, and may be overwritten. Returns false if a reply was
 * /error, or on a failure, which is logged. */
bool ask(struct connection *connection, char **words, int count);
