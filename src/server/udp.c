#include "server/udp.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#ifdef __linux__
#include <linux/sock_diag.h>
#endif

#include "base/log.h"
#include "server/hosts.h"

/* libuv reads up to 20 datagrams at once, and needs 64 KiB for each. */
enum { READ_BYTES = 20 * 65536, KERNEL_BYTES = 8 << 20 };

enum { IPV4, IPV6 };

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
    client.transport = OVER_UDP;
    udp->receive(udp->context, &client, buffer->base, (size_t)size);
}

static void transmit(void *context, const struct client *client, const void *bytes, size_t size)
{
    struct udp *udp = context;
    struct sockaddr_storage to = client_address(client);
    uv_buf_t buffer = uv_buf_init((char *)bytes, (unsigned)size);
    struct udp_socket *socket = &udp->sockets[client_is_ipv4(client) ? IPV4 : IPV6];
    if (!socket->open ||
        uv_udp_try_send(&socket->handle, &buffer, 1, (const struct sockaddr *)&to) < 0)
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

bool udp_find_client(const struct udp *udp, const char *host, uint16_t port, struct client *client)
{
    struct addrinfo *found = NULL;
    int error = getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &found);
    if (error) {
        log_error("cannot find the host \"%s\": %s", host, gai_strerror(error));
        return false;
    }
    /* A surface that has both is surer to listen on IPv4. */
    const struct addrinfo *best = found;
    for (const struct addrinfo *other = found; other; other = other->ai_next)
        best = other->ai_family == AF_INET && best->ai_family != AF_INET ? other : best;
    *client = client_at(best->ai_addr);
    client->port = port;
    client->transport = OVER_UDP;
    freeaddrinfo(found);
    bool reaches = client_is_loopback(client) && (client_is_ipv4(client) || udp_has_ipv6(udp));
    if (!reaches)
        log_error("cannot send to %s from the addresses that the daemon listens on", host);
    return reaches;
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
