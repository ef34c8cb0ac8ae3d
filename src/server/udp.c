#include "server/udp.h"

#include <string.h>
#include <unistd.h>

#include "os/log.h"
#include "server/datagram.h"
#include "server/supervisor.h"

/* A flood still leaves the loop its turns for timers and signals. */
enum { PACKETS_PER_TURN = 64, PACKET_MAX_BYTES = 65536 };

/* The way back to whoever wrote to `to` through that socket. */
static uint32_t path_from(struct udp *udp, uint32_t socket, const struct client *to)
{
    int descriptor = udp->sockets[socket].descriptor;
    for (uint32_t i = socket; i < udp->path_count; i++) {
        if (udp->paths[i].descriptor == descriptor && client_equals(&udp->paths[i].source, to))
            return i;
    }
    if (udp->path_count == UDP_MAX_PATHS)
        return socket;
    udp->paths[udp->path_count] = (struct udp_path){.descriptor = descriptor, .source = *to};
    return udp->path_count++;
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    struct udp *udp = poll->data;
    const struct udp_socket *socket = CONTAINER_OF(poll, struct udp_socket, poll);
    _Alignas(8) char packet[PACKET_MAX_BYTES];
    for (int i = 0; i < PACKETS_PER_TURN && udp->reading; i++) {
        struct client client, to;
        ssize_t size = datagram_receive(socket->descriptor, packet, sizeof packet, &client, &to);
        if (size < 0)
            return;
        if (!hosts_admit(udp->hosts, &client))
            continue;
        client.transport = OVER_UDP;
        client.channel = path_from(udp, (uint32_t)(socket - udp->sockets), &to);
        udp->receive(udp->context, &client, packet, (size_t)size);
    }
}

static void transmit(void *context, const struct client *client, const void *bytes, size_t size)
{
    struct udp *udp = context;
    const struct udp_path *path = &udp->paths[client->channel];
    if (client->channel >= udp->path_count ||
        !datagram_send(path->descriptor, bytes, size, &path->source, client))
        udp->unsent++;
}

/* Returns 0, or a negative error number. */
static int add_socket(struct udp *udp, uv_loop_t *loop, int descriptor)
{
    struct udp_socket *socket = &udp->sockets[udp->socket_count];
    int error = descriptor < 0 ? descriptor : uv_poll_init(loop, &socket->poll, descriptor);
    if (error)
        return error;
    socket->poll.data = udp;
    socket->descriptor = descriptor;
    socket->address = datagram_prepare(descriptor);
    udp->paths[udp->socket_count++] =
        (struct udp_path){.descriptor = descriptor, .owns_descriptor = true};
    udp->path_count = udp->socket_count;
    return 0;
}

static bool bind_sockets(struct udp *udp, uv_loop_t *loop, uint16_t port)
{
    struct binding bindings[MAX_ADDRESSES];
    uint32_t count = hosts_to_bind(udp->hosts, port, bindings);
    for (const struct binding *binding = bindings; binding < bindings + count; binding++) {
        int error = add_socket(udp, loop, datagram_bind(&binding->address));
        if (error == UV_EADDRINUSE)
            log_error(
                "UDP port %u is in use, perhaps by another foleyd; choose another with --port",
                port);
        else if (error && !binding->is_optional)
            log_error("cannot listen on UDP port %u of %s: %s", port, binding->host,
                      uv_strerror(error));
        else
            continue;
        return false;
    }
    return true;
}

static bool adopt_socket(struct udp *udp, uv_loop_t *loop, int descriptor)
{
    if (uv_guess_handle(descriptor) != UV_UDP || udp->socket_count == MAX_ADDRESSES ||
        add_socket(udp, loop, descriptor) != 0) {
        log_error("systemd may hand over only UDP sockets (ListenDatagram), and at most 16");
        return false;
    }
    return hosts_may_listen(udp->hosts, &udp->sockets[udp->socket_count - 1].address);
}

bool udp_open(struct udp *udp, uv_loop_t *loop, const struct hosts *hosts, uint16_t port)
{
    udp->hosts = hosts;
    udp->pacer.transmit = transmit;
    udp->pacer.context = udp;
    int first = 0, count = supervisor_take_sockets(&first);
    for (int i = 0; i < count; i++) {
        if (!adopt_socket(udp, loop, first + i))
            return false;
    }
    return count > 0 || bind_sockets(udp, loop, port);
}

void udp_close(struct udp *udp)
{
    for (uint32_t i = 0; i < udp->socket_count; i++)
        uv_close((uv_handle_t *)&udp->sockets[i].poll, NULL);
    for (uint32_t i = 0; i < udp->path_count; i++) {
        if (udp->paths[i].owns_descriptor)
            close(udp->paths[i].descriptor);
    }
    udp->socket_count = udp->path_count = 0;
    pacer_free(&udp->pacer);
}

void udp_set_reading(struct udp *udp, bool reading)
{
    for (uint32_t i = 0; i < udp->socket_count && reading != udp->reading; i++) {
        if (reading)
            uv_poll_start(&udp->sockets[i].poll, UV_READABLE, on_readable);
        else
            uv_poll_stop(&udp->sockets[i].poll);
    }
    udp->reading = reading;
}

static double milliseconds(void)
{
    return (double)uv_hrtime() / 1e6;
}

void udp_send(struct udp *udp, const struct client *client, const struct osc_message *message)
{
    char bytes[REPLY_MAX_BYTES];
    size_t size = osc_encode(message, bytes, sizeof bytes);
    if (size == 0 || size > sizeof bytes || udp->path_count == 0 ||
        !pacer_send(&udp->pacer, client, bytes, size, milliseconds()))
        udp->unsent++;
}

bool udp_flush(struct udp *udp)
{
    return pacer_flush(&udp->pacer, milliseconds());
}

/* Through a socket that listens, if one has a route there, so that the client can answer it.
 * Otherwise through one of its own, which is never read. Returns 0, or a negative error number. */
static int find_path(struct udp *udp, struct client *client)
{
    struct client source = datagram_source(client);
    for (client->channel = 0; client->channel < udp->socket_count; client->channel++) {
        const struct client *own = &udp->sockets[client->channel].address;
        if (client_is_ipv4(own) == client_is_ipv4(client) &&
            (client_is_wildcard(own) || memcmp(own->host, source.host, sizeof own->host) == 0))
            return 0;
    }
    struct sockaddr_storage any = {.ss_family = client_address(client).ss_family};
    int descriptor = datagram_bind(&any);
    if (descriptor < 0)
        return descriptor;
    client->channel = udp->path_count++;
    udp->paths[client->channel] =
        (struct udp_path){.descriptor = descriptor, .owns_descriptor = true};
    return 0;
}

bool udp_find_client(struct udp *udp, const char *host, uint16_t port, struct client *client)
{
    struct addrinfo *found = NULL;
    int error = getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &found);
    if (error) {
        log_error("cannot find the host \"%s\": %s", host, gai_strerror(error));
        return false;
    }
    /* A surface that has both is surer to listen on IPv4. */
    const struct addrinfo *best = found;
    for (const struct addrinfo *other = found->ai_next; other; other = other->ai_next)
        best = other->ai_family == AF_INET && best->ai_family != AF_INET ? other : best;
    *client = client_at(best->ai_addr);
    client->port = port;
    client->transport = OVER_UDP;
    freeaddrinfo(found);
    hosts_admit(udp->hosts, client);
    error = find_path(udp, client);
    if (error)
        log_error("cannot send to %s: %s", host, uv_strerror(error));
    return !error;
}

uint64_t udp_lost(const struct udp *udp)
{
    uint64_t lost = udp->unsent;
    for (uint32_t i = 0; i < udp->socket_count; i++)
        lost += datagram_drops(udp->sockets[i].descriptor);
    return lost;
}
