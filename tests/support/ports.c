/* The ports lie below those that the system hands out by itself, so no client's socket can take one
 * before its server starts. A program reserves a port by holding the UDP port PORT_COUNT above it.
 * tests/console/rig.js and tests/soak/soak.py keep the same rule. */
#include "support/ports.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdbool.h>
#include <sys/socket.h>
#include <unistd.h>

enum { FIRST_PORT = 20000, PORT_COUNT = 5000 };

/* Returns a socket on the family's loopback, or -1 with errno set. */
static int bind_loopback(int family, int type, uint16_t port)
{
    struct sockaddr_in v4 = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct sockaddr_in6 v6 = {
        .sin6_family = AF_INET6, .sin6_port = htons(port), .sin6_addr = IN6ADDR_LOOPBACK_INIT};
    int made = socket(family, type | SOCK_CLOEXEC, 0);
    if (made < 0 || (family == AF_INET ? bind(made, (struct sockaddr *)&v4, sizeof v4)
                                       : bind(made, (struct sockaddr *)&v6, sizeof v6)) == 0)
        return made;
    int error = errno;
    close(made);
    errno = error;
    return -1;
}

/* Any other failure means that the machine lacks this loopback, which a server can do without. */
static bool is_in_use(int family, int type, uint16_t port)
{
    int probe = bind_loopback(family, type, port);
    if (probe < 0)
        return errno == EADDRINUSE;
    close(probe);
    return false;
}

uint16_t port_reserve(void)
{
    for (int i = 0; i < PORT_COUNT; i++) {
        uint16_t port = (uint16_t)(FIRST_PORT + (getpid() + i) % PORT_COUNT);
        int reservation = bind_loopback(AF_INET, SOCK_DGRAM, port + PORT_COUNT);
        if (reservation < 0)
            continue;
        if (!is_in_use(AF_INET, SOCK_DGRAM, port) && !is_in_use(AF_INET, SOCK_STREAM, port) &&
            !is_in_use(AF_INET6, SOCK_DGRAM, port) && !is_in_use(AF_INET6, SOCK_STREAM, port))
            return port;
        close(reservation);
    }
    return 0;
}
