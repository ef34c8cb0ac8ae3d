/* Two network namespaces, joined by a cable and to nothing else. The test program and all that it
 * starts are in one, at 192.0.2.1, 192.0.2.2, 2001:db8::1 and 2001:db8::2. The other is the LAN,
 * with the hosts .10, .20, .30 and .200, and ::10 and ::200. */
#pragma once

#include <stdbool.h>

/* Runs the program again inside the namespaces, so call it first in main(). Returns false if the
 * system forbids that. */
bool lan_enter(char **argv);

/* Returns a socket of that type on one of the LAN's hosts, connected to that address and port, so
 * that it receives from no other. With no `to`, it is bound to the port instead. */
int lan_socket(int type, const char *host, const char *to, const char *port);
