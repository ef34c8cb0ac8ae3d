#include "os/net/socket.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/time.h>
#include <unistd.h>

void socket_set_option(int socket, int level, int name, int value)
{
    setsockopt(socket, level, name, &value, sizeof value);
}

struct ip_address socket_own_address(int socket)
{
    struct socket_address address = {.storage = {0}, .size = sizeof address.storage};
    getsockname(socket, &address.any, &address.size);
    return ip_from_socket_address(&address.any);
}

int socket_bind(int type, const struct ip_address *address)
{
    struct socket_address local = ip_to_socket_address(address);
    int made = socket(local.storage.ss_family, type | SOCK_CLOEXEC, 0);
    if (made < 0)
        return -errno;
    if (!ip_is_v4(address))
        socket_set_option(made, IPPROTO_IPV6, IPV6_V6ONLY, 1);
    /* The closed connections of an earlier process would otherwise keep the port for a minute. */
    if (type == SOCK_STREAM)
        socket_set_option(made, SOL_SOCKET, SO_REUSEADDR, 1);
    if (bind(made, &local.any, local.size) == 0 &&
        (type != SOCK_STREAM || listen(made, SOMAXCONN) == 0))
        return made;
    int error = errno;
    close(made);
    return -error;
}

int socket_connect(int type, const struct ip_address *peer, int timeout_seconds)
{
    struct socket_address address = ip_to_socket_address(peer);
    int made = socket(address.storage.ss_family, type | SOCK_CLOEXEC, 0);
    if (made < 0)
        return -1;
    struct timeval timeout = {.tv_sec = timeout_seconds};
    setsockopt(made, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    if (type == SOCK_STREAM)
        socket_set_option(made, IPPROTO_TCP, TCP_NODELAY, 1);
    if (connect(made, &address.any, address.size) == 0)
        return made;
    int error = errno == EINPROGRESS ? ETIMEDOUT : errno;
    close(made);
    errno = error;
    return -1;
}
