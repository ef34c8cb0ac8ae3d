/* Keeps other sites' pages from using a browser to reach the daemon. */
#pragma once

#include "os/net/address.h"

/* Whether a Host header names this machine: as localhost, by its own name, by a loopback address,
 * or by the address that the connection came to. Any other name could be one that its owner has
 * pointed here. The port is not compared, as a tunnel may change it. */
bool host_is_own(const char *host, const struct ip_address *local);

/* Whether an Origin header is that of a page which came from this very host and port. */
bool origin_is_own(const char *origin, const char *host);
