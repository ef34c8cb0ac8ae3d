#include "foleyctl/connection.h"

#include <errno.h>
#include <netdb.h>
#include <poll.h>
#include <stdalign.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/log.h"

enum { MOST_BUFFER_BYTES = 16 << 20 };

/* A listing comes in one burst. Some systems cap a request that is too large; others refuse it. */
static void prepare_for_bursts(int socket)
{
    int size = MOST_BUFFER_BYTES;
    while (size > 0 && setsockopt(socket, SOL_SOCKET, SO_RCVBUF, &size, sizeof size) != 0)
        size /= 2;
#ifdef SO_RXQ_OVFL
    setsockopt(socket, SOL_SOCKET, SO_RXQ_OVFL, &(int){1}, sizeof(int));
#endif
}

static void close_socket(struct connection *connection)
{
    if (connection->socket >= 0)
        close(connection->socket);
    connection->socket = -1;
}

bool connection_try_next(struct connection *connection)
{
    while (connection->untried) {
        const struct addrinfo *address = connection->untried;
        connection->untried = address->ai_next;
        close_socket(connection);
        connection->socket = socket(address->ai_family, SOCK_DGRAM, 0);
        if (connection->socket >= 0 &&
            connect(connection->socket, address->ai_addr, address->ai_addrlen) == 0) {
            prepare_for_bursts(connection->socket);
            return true;
        }
    }
    return false;
}

bool connection_open(struct connection *connection, struct peer peer)
{
    *connection = (struct connection){.peer = peer, .socket = -1};
    struct addrinfo hints = {.ai_socktype = SOCK_DGRAM, .ai_flags = AI_NUMERICSERV};
    int error = getaddrinfo(peer.host, peer.port, &hints, &connection->addresses);
    if (error) {
        log_error("cannot find the host %s: %s", peer.host, gai_strerror(error));
        return false;
    }
    connection->untried = connection->addresses;
    if (connection_try_next(connection))
        return true;
    log_error("cannot reach %s port %s: %s", peer.host, peer.port, strerror(errno));
    return false;
}

void connection_close(struct connection *connection)
{
    close_socket(connection);
    if (connection->addresses)
        freeaddrinfo(connection->addresses);
}

int connection_send(struct connection *connection, const struct osc_message *message)
{
    char bytes[CONNECTION_MAX_BYTES];
    size_t size = osc_encode_request(message, bytes, sizeof bytes);
    if (size == 0)
        return ENOMEM;
    if (size > sizeof bytes)
        return EMSGSIZE;
    return send(connection->socket, bytes, size, 0) < 0 ? errno : 0;
}

int connection_receive(struct connection *connection, char bytes[CONNECTION_MAX_BYTES],
                       size_t *size, int milliseconds)
{
    int ready = poll(&(struct pollfd){.fd = connection->socket, .events = POLLIN}, 1, milliseconds);
    if (ready <= 0)
        return ready == 0 ? ETIMEDOUT : errno;

    alignas(struct cmsghdr) char notes[CMSG_SPACE(sizeof connection->dropped)];
    struct msghdr header = {
        .msg_iov = &(struct iovec){.iov_base = bytes, .iov_len = CONNECTION_MAX_BYTES},
        .msg_iovlen = 1,
        .msg_control = notes,
        .msg_controllen = sizeof notes,
    };
    ssize_t received = recvmsg(connection->socket, &header, 0);
    if (received < 0)
        return errno;
    *size = (size_t)received;
#ifdef SO_RXQ_OVFL
    const struct cmsghdr *note = CMSG_FIRSTHDR(&header);
    if (note && note->cmsg_level == SOL_SOCKET && note->cmsg_type == SO_RXQ_OVFL)
        memcpy(&connection->dropped, CMSG_DATA(note), sizeof connection->dropped);
#endif
    return 0;
}
