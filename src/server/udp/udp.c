#include "server/udp/udp.h"

#include <stdlib.h>
#include <string.h>

#include "os/descriptor.h"
#include "os/log.h"
#include "os/net/socket.h"
#include "os/net/udp_socket.h"
#include "server/net/bound_port.h"
#include "server/runtime/systemd.h"
#include "server/udp/throttle.h"

/* A flood still leaves the loop its turns for timers and signals. */
enum { PACKETS_PER_TURN = 64, PACKET_MAX_BYTES = 65536 };

enum { MAX_PATHS = 128 };

struct udp {
    struct transport_context *context;
    struct udp_listener {
        uv_poll_t poll;
        int descriptor;
        struct ip_address address;
    } sockets[MAX_ADDRESSES];
    /* A path is a socket and an address to send from, and a client's `channel` is its index. The
     * first paths are those of the listening sockets, in their order. */
    struct udp_path {
        int descriptor;
        struct ip_address local; /* All zeroes leaves the choice to the kernel. */
        bool owns_descriptor;
    } paths[MAX_PATHS];
    uint32_t socket_count, path_count;

    bool reading;
    struct throttle throttle;
    uint64_t unsent;
};

/* Returns the path back to a client that sent to the address `to` through that socket. */
static uint32_t path_from(struct udp *udp, uint32_t socket, const struct ip_address *to)
{
    int descriptor = udp->sockets[socket].descriptor;
    for (uint32_t i = socket; i < udp->path_count; i++) {
        if (udp->paths[i].descriptor == descriptor && ip_same_host(&udp->paths[i].local, to))
            return i;
    }
    if (udp->path_count == MAX_PATHS)
        return socket;
    udp->paths[udp->path_count] = (struct udp_path){.descriptor = descriptor, .local = *to};
    return udp->path_count++;
}

static void on_readable(uv_poll_t *poll, int status, int events);

static void pause_if_backed_up(struct udp *udp)
{
    bool reading = !control_is_backed_up(udp->context->control);
    for (uint32_t i = 0; i < udp->socket_count && reading != udp->reading; i++) {
        if (reading)
            uv_poll_start(&udp->sockets[i].poll, UV_READABLE, on_readable);
        else
            uv_poll_stop(&udp->sockets[i].poll);
    }
    udp->reading = reading;
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    struct udp *udp = poll->data;
    const struct udp_listener *socket = CONTAINER_OF(poll, struct udp_listener, poll);
    _Alignas(8) char packet[PACKET_MAX_BYTES];
    for (int i = 0; i < PACKETS_PER_TURN && udp->reading; i++) {
        struct ip_address from, to;
        int size = udp_socket_receive(socket->descriptor, packet, sizeof packet, &from, &to);
        if (size < 0)
            return;
        struct client client = client_at(from);
        if (!hosts_admit(udp->context->hosts, &client))
            continue;
        client.transport = OVER_UDP;
        client.channel = path_from(udp, (uint32_t)(socket - udp->sockets), &to);
        control_receive(udp->context->control, &client, packet, (size_t)size);
        pause_if_backed_up(udp);
        udp->context->needs_poll = true;
    }
}

static void transmit(void *context, const struct client *client, const void *bytes, size_t size)
{
    struct udp *udp = context;
    const struct udp_path *path = &udp->paths[client->channel];
    struct ip_address to = client_address(client);
    if (client->channel >= udp->path_count ||
        !udp_socket_send(path->descriptor, bytes, size, &path->local, &to))
        udp->unsent++;
}

/* Returns 0, or a negative error number. */
static int add_socket(struct udp *udp, int descriptor)
{
    struct udp_listener *socket = &udp->sockets[udp->socket_count];
    int error = uv_poll_init(udp->context->loop, &socket->poll, descriptor);
    if (error)
        return error;
    socket->poll.data = udp;
    socket->descriptor = descriptor;
    socket->address = udp_socket_prepare(descriptor);
    udp->paths[udp->socket_count++] =
        (struct udp_path){.descriptor = descriptor, .owns_descriptor = true};
    udp->path_count = udp->socket_count;
    return 0;
}

static bool bind_sockets(struct udp *udp, uint16_t port)
{
    struct bound_port bound;
    const char *advice = "another foleyd may have it, so choose another with --port";
    if (!bound_port_open(&bound, udp->context->hosts,
                         (struct port_request){SOCK_DGRAM, port, advice}))
        return false;
    for (uint32_t i = 0; i < bound.socket_count; i++) {
        int error = add_socket(udp, bound.sockets[i]);
        if (error) {
            log_error("cannot listen on UDP port %u: %s", bound.number, uv_strerror(error));
            return false;
        }
    }
    return true;
}

static bool adopt_socket(struct udp *udp, int descriptor)
{
    if (uv_guess_handle(descriptor) != UV_UDP || udp->socket_count == MAX_ADDRESSES ||
        add_socket(udp, descriptor) != 0) {
        log_error("systemd may hand over only UDP sockets (ListenDatagram), and at most 16");
        return false;
    }
    return hosts_may_listen(udp->context->hosts, &udp->sockets[udp->socket_count - 1].address);
}

static bool udp_open(void **state, struct transport_context *context,
                     const struct transport_options *options)
{
    struct udp *udp = *state = calloc(1, sizeof *udp);
    if (!udp) {
        log_error("out of memory");
        return false;
    }
    udp->context = context;
    udp->throttle.transmit = transmit;
    udp->throttle.context = udp;
    int first = 0, count = systemd_take_sockets(&first);
    for (int i = 0; i < count; i++) {
        if (!adopt_socket(udp, first + i))
            return false;
    }
    return count > 0 || bind_sockets(udp, options->port);
}

static void udp_close(void *state)
{
    struct udp *udp = state;
    for (uint32_t i = 0; i < udp->socket_count; i++)
        uv_close((uv_handle_t *)&udp->sockets[i].poll, NULL);
    for (uint32_t i = 0; i < udp->path_count; i++) {
        if (udp->paths[i].owns_descriptor)
            file_close(udp->paths[i].descriptor);
    }
    udp->socket_count = udp->path_count = 0;
    throttle_free(&udp->throttle);
}

static double milliseconds(void)
{
    return (double)uv_hrtime() / 1e6;
}

static void udp_send(void *state, const struct client *client, const struct osc_message *message)
{
    struct udp *udp = state;
    char bytes[REPLY_MAX_BYTES];
    size_t size = osc_encode(message, bytes, sizeof bytes);
    if (size == 0 || size > sizeof bytes || udp->path_count == 0 ||
        !throttle_send(&udp->throttle, client, bytes, size, milliseconds()))
        udp->unsent++;
}

static size_t udp_backlog(void *state, const struct client *client)
{
    return throttle_backlog(&((struct udp *)state)->throttle, client);
}

static bool udp_after_poll(void *state)
{
    struct udp *udp = state;
    pause_if_backed_up(udp);
    return throttle_flush(&udp->throttle, milliseconds());
}

const struct transport_type udp_transport = {
    .open = udp_open,
    .after_poll = udp_after_poll,
    .send = udp_send,
    .backlog = udp_backlog,
    .close = udp_close,
    .free = free,
};

const struct ip_address *udp_address(const struct udp *udp, uint32_t index)
{
    return index < udp->socket_count ? &udp->sockets[index].address : NULL;
}

/* The path goes through a listening socket, if one has a route there, so that the client can
 * answer. Otherwise it gets a socket of its own, which is never read. Returns 0, or a negative
 * error number. */
static int find_path(struct udp *udp, struct client *client)
{
    struct ip_address to = client_address(client), local = udp_socket_local_address_for(&to);
    for (client->channel = 0; client->channel < udp->socket_count; client->channel++) {
        const struct ip_address *own = &udp->sockets[client->channel].address;
        if (ip_is_v4(own) == ip_is_v4(&to) && (ip_is_wildcard(own) || ip_same_host(own, &local)))
            return 0;
    }
    struct ip_address any = ip_wildcard_for(&to);
    int descriptor = socket_bind(SOCK_DGRAM, &any);
    if (descriptor < 0)
        return descriptor;
    client->channel = udp->path_count++;
    udp->paths[client->channel] =
        (struct udp_path){.descriptor = descriptor, .owns_descriptor = true};
    return 0;
}

bool udp_find_client(struct udp *udp, const char *host, uint16_t port, struct client *client)
{
    struct ip_addresses found;
    const char *fault = ip_resolve(host, port, &found);
    if (fault) {
        log_error("cannot find the host \"%s\": %s", host, fault);
        return false;
    }
    /* A surface that has both kinds of address is surer to listen on IPv4. */
    const struct ip_address *best = &found.each[0];
    for (uint32_t i = 1; i < found.count && !ip_is_v4(best); i++)
        best = ip_is_v4(&found.each[i]) ? &found.each[i] : best;
    *client = client_at(*best);
    client->transport = OVER_UDP;
    hosts_admit(udp->context->hosts, client);
    int error = find_path(udp, client);
    if (error)
        log_error("cannot send to %s: %s", host, uv_strerror(error));
    return !error;
}

uint64_t udp_lost(const struct udp *udp)
{
    uint64_t lost = udp->unsent;
    for (uint32_t i = 0; i < udp->socket_count; i++)
        lost += udp_socket_drops(udp->sockets[i].descriptor);
    return lost;
}
