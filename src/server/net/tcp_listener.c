#include "server/net/tcp_listener.h"

#include <stdlib.h>

#include "os/descriptor.h"
#include "os/log.h"
#include "server/net/bound_port.h"

/* A host that vanishes without closing would otherwise keep its connection for ever. */
enum { KEEPALIVE_SECONDS = 60 };

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

static void admit(const struct tcp_listener *listener, uv_tcp_t *accepted)
{
    struct socket_address from, to;
    uv_os_fd_t socket = -1;
    if (uv_tcp_getpeername(accepted, &from.any, &(int){sizeof from.storage}) != 0 ||
        uv_tcp_getsockname(accepted, &to.any, &(int){sizeof to.storage}) != 0 ||
        uv_fileno((uv_handle_t *)accepted, &socket) != 0)
        return;
    struct ip_address local = ip_from_socket_address(&to.any);
    struct client client = client_at(ip_from_socket_address(&from.any));
    if (!hosts_admit(listener->hosts, &client))
        return;
    uv_tcp_nodelay(accepted, true);
    uv_tcp_keepalive(accepted, true, KEEPALIVE_SECONDS);
    int copy = file_duplicate(socket);
    if (copy >= 0)
        listener->accept(listener->context, copy, client, &local);
}

static void on_connection(uv_stream_t *socket, int status)
{
    uv_tcp_t *accepted = status == 0 ? malloc(sizeof *accepted) : NULL;
    if (!accepted)
        return;
    uv_tcp_init(socket->loop, accepted);
    if (uv_accept(socket, (uv_stream_t *)accepted) == 0)
        admit(socket->data, accepted);
    uv_close((uv_handle_t *)accepted, free_handle);
}

bool tcp_listener_open(struct tcp_listener *listener, uv_loop_t *loop, uint16_t port)
{
    struct bound_port bound;
    if (!bound_port_open(&bound, listener->hosts,
                         (struct port_request){SOCK_STREAM, port, listener->advice}))
        return false;
    listener->port = bound.number;
    int error = 0;
    for (uint32_t i = 0; i < bound.socket_count; i++) {
        uv_tcp_t *socket = &listener->sockets[listener->socket_count++];
        uv_tcp_init(loop, socket);
        socket->data = listener;
        uv_tcp_open(socket, bound.sockets[i]);
        if (!error)
            error = uv_listen((uv_stream_t *)socket, listener->backlog, on_connection);
    }
    if (error)
        log_error("cannot listen on TCP port %u: %s", bound.number, uv_strerror(error));
    return !error;
}

void tcp_listener_close(struct tcp_listener *listener)
{
    while (listener->socket_count > 0)
        uv_close((uv_handle_t *)&listener->sockets[--listener->socket_count], NULL);
}
