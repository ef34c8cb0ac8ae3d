#include "server/udp.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#ifdef __linux__
#include <linux/sock_diag.h>
#endif

#include "base/log.h"

/* libuv reads up to 20 datagrams at once, and needs 64 KiB for each. */
enum { READ_BYTES = 20 * 65536, KERNEL_BYTES = 8 << 20 };

enum { IPV4, IPV6 };

/* What a struct client holds. It has no padding, so that it can be compared whole. */
struct peer {
    uint8_t address[16];
    uint32_t scope;
    uint16_t port, family;
};

_Static_assert(sizeof(struct peer) == sizeof(struct client), "a peer fills a client");

static struct client client_at(const struct sockaddr *from)
{
    struct peer peer = {.family = from->sa_family == AF_INET6 ? IPV6 : IPV4};
    if (peer.family == IPV6) {
        const struct sockaddr_in6 *address = (const void *)from;
        memcpy(peer.address, &address->sin6_addr, sizeof address->sin6_addr);
        peer.scope = address->sin6_scope_id;
        peer.port = address->sin6_port;
    } else {
        const struct sockaddr_in *address = (const void *)from;
        memcpy(peer.address, &address->sin_addr, sizeof address->sin_addr);
        peer.port = address->sin_port;
    }
    struct client client;
    memcpy(&client, &peer, sizeof client);
    return client;
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    const struct udp_socket *socket = handle->data;
    *buffer = uv_buf_init(socket->udp->buffer, READ_BYTES);
}

static void on_datagram(uv_udp_t *handle, ssize_t size, const uv_buf_t *buffer,
                        const struct sockaddr *from, unsigned flags)
{
    (void)flags;
    const struct udp *udp = ((struct udp_socket *)handle->data)->udp;
    if (!from || size < 0)
        return;
    struct client client = client_at(from);
    udp->receive(udp->context, &client, buffer->base, (size_t)size);
}

static void transmit(void *context, const struct client *client, const void *bytes, size_t size)
{
    struct udp *udp = context;
    struct peer peer;
    memcpy(&peer, client, sizeof peer);
    struct sockaddr_in four = {.sin_family = AF_INET, .sin_port = peer.port};
    struct sockaddr_in6 six = {
        .sin6_family = AF_INET6, .sin6_port = peer.port, .sin6_scope_id = peer.scope};
    memcpy(&four.sin_addr, peer.address, sizeof four.sin_addr);
    memcpy(&six.sin6_addr, peer.address, sizeof six.sin6_addr);

    uv_buf_t buffer = uv_buf_init((char *)bytes, (unsigned)size);
    const void *to = peer.family == IPV6 ? (const void *)&six : (const void *)&four;
    if (uv_udp_try_send(&udp->sockets[peer.family].handle, &buffer, 1, to) < 0)
        udp->unsent++;
}

static int bind_socket(struct udp *udp, uv_loop_t *loop, int family, uint16_t port)
{
    struct udp_socket *socket = &udp->sockets[family];
    struct sockaddr_storage address;
    if (family == IPV6)
        uv_ip6_addr("::1", port, (struct sockaddr_in6 *)&address);
    else
        uv_ip4_addr("127.0.0.1", port, (struct sockaddr_in *)&address);

    int error = uv_udp_init_ex(loop, &socket->handle, address.ss_family | UV_UDP_RECVMMSG);
    if (error)
        return error;
    socket->handle.data = socket;
    socket->udp = udp;
    error = uv_udp_bind(&socket->handle, (struct sockaddr *)&address, 0);
    if (error) {
        uv_close((uv_handle_t *)&socket->handle, NULL);
        return error;
    }
    socket->open = true;
    /* The kernel gives as much of this as it allows. */
    uv_recv_buffer_size((uv_handle_t *)&socket->handle, &(int){KERNEL_BYTES});
    uv_send_buffer_size((uv_handle_t *)&socket->handle, &(int){KERNEL_BYTES});
    return 0;
}

bool udp_open(struct udp *udp, uv_loop_t *loop, uint16_t port)
{
    udp->pacer.transmit = transmit;
    udp->pacer.context = udp;
    udp->buffer = malloc(READ_BYTES);
    int error = udp->buffer ? bind_socket(udp, loop, IPV4, port) : UV_ENOMEM;
    /* Many machines have no IPv6; but if it is there, the port must be ours on it too. */
    if (!error && bind_socket(udp, loop, IPV6, port) == UV_EADDRINUSE)
        error = UV_EADDRINUSE;
    if (error == UV_EADDRINUSE)
        log_error("UDP port %u is in use, perhaps by another foleyd; choose another with --port",
                  port);
    else if (error)
        log_error("cannot listen on UDP port %u: %s", port, uv_strerror(error));
    return !error;
}

void udp_close(struct udp *udp)
{
    for (int family = IPV4; family <= IPV6; family++) {
        if (udp->sockets[family].open)
            uv_close((uv_handle_t *)&udp->sockets[family].handle, NULL);
        udp->sockets[family].open = false;
    }
    pacer_free(&udp->pacer);
    free(udp->buffer);
    udp->buffer = NULL;
}

void udp_set_reading(struct udp *udp, bool reading)
{
    for (int family = IPV4; family <= IPV6 && reading != udp->reading; family++) {
        struct udp_socket *socket = &udp->sockets[family];
        if (socket->open && reading)
            uv_udp_recv_start(&socket->handle, lend_buffer, on_datagram);
        else if (socket->open)
            uv_udp_recv_stop(&socket->handle);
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
    if (size == 0 || size > sizeof bytes ||
        !pacer_send(&udp->pacer, client, bytes, size, milliseconds()))
        udp->unsent++;
}

bool udp_flush(struct udp *udp)
{
    return pacer_flush(&udp->pacer, milliseconds());
}

bool udp_has_ipv6(const struct udp *udp)
{
    return udp->sockets[IPV6].open;
}

uint64_t udp_lost(const struct udp *udp)
{
    uint64_t lost = udp->unsent;
#ifdef SO_MEMINFO
    for (int family = IPV4; family <= IPV6; family++) {
        uint32_t counts[SK_MEMINFO_VARS] = {0};
        uv_os_fd_t descriptor = -1;
        if (udp->sockets[family].open &&
            uv_fileno((const uv_handle_t *)&udp->sockets[family].handle, &descriptor) == 0)
            getsockopt(descriptor, SOL_SOCKET, SO_MEMINFO, counts, &(socklen_t){sizeof counts});
        lost += counts[SK_MEMINFO_DROPS];
    }
#endif
    return lost;
}
