#include "foleyctl/connection.h"

#include <errno.h>
#include <netdb.h>
#include <poll.h>
#include <stdalign.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "os/log.h"
#include "osc/packet.h"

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
            connection->dropped = 0;
            return true;
        }
    }
    return false;
}

void connection_rotate(struct connection *connection)
{
    if (connection_try_next(connection))
        return;
    connection->untried = connection->addresses;
    connection_try_next(connection);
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
    return connection_send_packet(connection, bytes, size);
}

int connection_send_packet(struct connection *connection, const void *bytes, size_t size)
{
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

struct audience {
    connection_listener *listener;
    void *context;
};

static void pass_on(void *context, const struct osc_message *message, uint64_t time,
                    const void *bytes, size_t size)
{
    (void)time, (void)bytes, (void)size;
    const struct audience *audience = context;
    audience->listener(audience->context, message);
}

int connection_listen(struct connection *connection, double seconds, connection_listener *listener,
                      void *context)
{
    char bytes[CONNECTION_MAX_BYTES];
    size_t size = 0;
    int error = connection_receive(connection, bytes, &size, (int)ceil(fmax(seconds, 0) * 1000));
    if (error)
        return error;
    struct osc_fault fault = osc_read(bytes, size, pass_on, &(struct audience){listener, context});
    return fault.verdict == OSC_SOUND ? 0 : EBADMSG;
}

void connection_explain(const struct connection *connection, int error)
{
    struct peer peer = connection->peer;
    if (error == ECONNREFUSED)
        log_error("nothing listens on %s port %s: is foleyd running?", peer.host, peer.port);
    else if (error == ETIMEDOUT)
        log_error("no answer from %s port %s", peer.host, peer.port);
    else if (error == EBADMSG)
        log_error("%s port %s does not answer in OSC", peer.host, peer.port);
    else if (error == EMSGSIZE)
        log_error("the message is too long for one UDP packet");
    else
        log_error("cannot ask %s port %s: %s", peer.host, peer.port, strerror(error));
}

bool connection_report_loss(const struct connection *connection)
{
    if (connection->dropped > 0)
        log_error("%u replies were lost, as they came faster than the socket could hold them",
                  connection->dropped);
    return connection->dropped > 0;
}
