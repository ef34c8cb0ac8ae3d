#include "server/net/tcp_listener.h"

#include <stdlib.h>

#include "os/descriptor.h"
#include "os/log.h"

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

static bool listen_at(struct tcp_listener *listener, uv_loop_t *loop, const struct binding *binding)
{
    uv_tcp_t *socket = &listener->sockets[listener->socket_count++];
    uv_tcp_init(loop, socket);
    socket->data = listener;
    struct socket_address address = ip_to_socket_address(&binding->address);
    int error =
        uv_tcp_bind(socket, &address.any, ip_is_v4(&binding->address) ? 0 : UV_TCP_IPV6ONLY);
    if (!error)
        error = uv_listen((uv_stream_t *)socket, listener->backlog, on_connection);
    if (!error || (binding->is_optional && error != UV_EADDRINUSE))
        return true;
    if (error == UV_EADDRINUSE)
        log_error("TCP port %u is in use; %s", binding->address.port, listener->advice);
    else
        log_error("cannot listen on TCP port %u of %s: %s", binding->address.port, binding->host,
                  uv_strerror(error));
    return false;
}

bool tcp_listener_open(struct tcp_listener *listener, uv_loop_t *loop, uint16_t port)
{
    struct binding bindings[MAX_ADDRESSES];
    uint32_t count = hosts_to_bind(listener->hosts, port, bindings);
    for (uint32_t i = 0; i < count; i++) {
        if (!listen_at(listener, loop, &bindings[i]))
            return false;
    }
    return true;
}

void tcp_listener_close(struct tcp_listener *listener)
{
    while (listener->socket_count > 0)
        uv_close((uv_handle_t *)&listener->sockets[--listener->socket_count], NULL);
}
