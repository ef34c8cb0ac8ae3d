#include "foleyctl/client/connection.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "os/descriptor.h"
#include "os/log.h"
#include "os/net/socket.h"
#include "os/net/udp_client.h"
#include "osc/packet.h"

enum { DATAGRAM_BYTES = 65504 };

void connection_close(struct connection *connection)
{
    if (connection->socket >= 0)
        file_close(connection->socket);
    connection->socket = -1;
    stream_free(&connection->stream);
}

bool connection_try_next(struct connection *connection)
{
    while (connection->tried < connection->addresses.count) {
        connection_close(connection);
        const struct ip_address *address = &connection->addresses.each[connection->tried++];
        if (connection->peer.is_tcp)
            return true;
        connection->socket = udp_client_connect(address);
        if (connection->socket >= 0) {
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
    connection->tried = 0;
    connection_try_next(connection);
}

bool connection_open(struct connection *connection, struct peer peer)
{
    *connection = (struct connection){.peer = peer, .socket = -1};
    const char *fault =
        ip_resolve(peer.host, (uint16_t)strtol(peer.port, NULL, 10), &connection->addresses);
    if (fault) {
        log_error("cannot find the host %s: %s", peer.host, fault);
        return false;
    }
    if (connection_try_next(connection))
        return true;
    log_error("cannot reach %s port %s: %s", peer.host, peer.port, strerror(errno));
    return false;
}

size_t connection_most_bytes(const struct connection *connection)
{
    return connection->peer.is_tcp ? OSC_MAX_FRAMED_BYTES : DATAGRAM_BYTES;
}

const char *connection_packet_noun(const struct connection *connection)
{
    return connection->peer.is_tcp ? "a packet of 16 MiB" : "one UDP packet";
}

static int milliseconds_in(double seconds)
{
    return (int)ceil(fmax(seconds, 0) * 1000);
}

void connection_wait(const struct connection *connection, int file, double seconds)
{
    if (!stream_has_unread(&connection->stream))
        file_wait_readable(connection->socket, file, milliseconds_in(seconds));
}

bool connection_error_is_absence(int error)
{
    return error == ECONNREFUSED || error == ECONNRESET || error == ETIMEDOUT;
}

int connection_send(struct connection *connection, const struct osc_message *message)
{
    size_t size = osc_encode_request(message, NULL, 0);
    if (size > connection_most_bytes(connection))
        return EMSGSIZE;
    char *bytes = size > 0 ? malloc(size) : NULL;
    int error = bytes && osc_encode_request(message, bytes, size) == size
                    ? connection_send_packet(connection, bytes, size)
                    : ENOMEM;
    free(bytes);
    return error;
}

/* A failure may leave half a packet in the stream, so the next send connects afresh. */
static int send_over_tcp(struct connection *connection, const void *bytes, size_t size)
{
    const struct ip_address *address = &connection->addresses.each[connection->tried - 1];
    if (connection->socket < 0)
        connection->socket = socket_connect(SOCK_STREAM, address, CONNECTION_TIMEOUT_SECONDS);
    if (connection->socket < 0)
        return errno;
    int error = stream_send(connection->socket, bytes, size);
    if (error)
        connection_close(connection);
    return error;
}

int connection_send_packet(struct connection *connection, const void *bytes, size_t size)
{
    return connection->peer.is_tcp ? send_over_tcp(connection, bytes, size)
                                   : udp_client_send(connection->socket, bytes, size);
}

static int receive_over_tcp(struct connection *connection, char bytes[CONNECTION_MAX_BYTES],
                            size_t *size, int milliseconds)
{
    const struct osc_deframer *deframer = &connection->stream.deframer;
    int error = stream_receive(&connection->stream, connection->socket, milliseconds);
    if (!error && deframer->size > 0 && deframer->size <= CONNECTION_MAX_BYTES) {
        memcpy(bytes, deframer->packet, deframer->size);
        *size = deframer->size;
        return 0;
    }
    if (error != ETIMEDOUT && error != EINTR)
        connection_close(connection);
    return error ? error : EBADMSG;
}

int connection_receive(struct connection *connection, char bytes[CONNECTION_MAX_BYTES],
                       size_t *size, int milliseconds)
{
    if (connection->peer.is_tcp)
        return receive_over_tcp(connection, bytes, size, milliseconds);
    int ready = file_wait_readable(connection->socket, -1, milliseconds);
    if (ready <= 0)
        return ready == 0 ? ETIMEDOUT : errno;

    int received =
        udp_client_receive(connection->socket, bytes, CONNECTION_MAX_BYTES, &connection->dropped);
    if (received < 0)
        return errno;
    *size = (size_t)received;
    return 0;
}

struct forwarder {
    connection_listener *listener;
    void *context;
};

static void pass_on(void *context, const struct osc_message *message, uint64_t time,
                    const void *bytes, size_t size)
{
    (void)time, (void)bytes, (void)size;
    const struct forwarder *forwarder = context;
    forwarder->listener(forwarder->context, message);
}

int connection_listen(struct connection *connection, double seconds, connection_listener *listener,
                      void *context)
{
    char bytes[CONNECTION_MAX_BYTES];
    size_t size = 0;
    int error = connection_receive(connection, bytes, &size, milliseconds_in(seconds));
    if (error)
        return error;
    struct osc_fault fault = osc_read(bytes, size, pass_on, &(struct forwarder){listener, context});
    return fault.verdict == OSC_SOUND ? 0 : EBADMSG;
}

void connection_explain(const struct connection *connection, int error)
{
    struct peer peer = connection->peer;
    if (error == ECONNREFUSED)
        log_error("nothing listens on %s port %s: is foleyd running%s?", peer.host, peer.port,
                  peer.is_tcp ? ", with --tcp" : "");
    else if (error == ECONNRESET)
        log_error("%s port %s has closed the connection", peer.host, peer.port);
    else if (error == ETIMEDOUT)
        log_error("no answer from %s port %s", peer.host, peer.port);
    else if (error == EBADMSG)
        log_error("%s port %s does not answer in OSC", peer.host, peer.port);
    else if (error == EMSGSIZE)
        log_error("the message is too long for %s", connection_packet_noun(connection));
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
