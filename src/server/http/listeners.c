#include "server/http/listeners.h"

#include <fcntl.h>
#include <stdlib.h>

#include "os/log.h"
#include "server/hosts.h"

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

static void admit(struct http *http, uv_tcp_t *accepted)
{
    struct sockaddr_storage from, to;
    uv_os_fd_t socket = -1;
    if (uv_tcp_getpeername(accepted, (struct sockaddr *)&from, &(int){sizeof from}) != 0 ||
        uv_tcp_getsockname(accepted, (struct sockaddr *)&to, &(int){sizeof to}) != 0 ||
        uv_fileno((uv_handle_t *)accepted, &socket) != 0)
        return;
    struct client client = client_at((struct sockaddr *)&from);
    struct client local = client_at((struct sockaddr *)&to);
    client.transport = OVER_HTTP;
    if (!hosts_admit(http->options.hosts, &client))
        return;
    uv_tcp_nodelay(accepted, true);
    int copy = fcntl(socket, F_DUPFD_CLOEXEC, 0);
    if (copy >= 0)
        connection_open(http, copy, &client, &local);
}

static void on_connection(uv_stream_t *listener, int status)
{
    uv_tcp_t *accepted = status == 0 ? malloc(sizeof *accepted) : NULL;
    if (!accepted)
        return;
    uv_tcp_init(listener->loop, accepted);
    if (uv_accept(listener, (uv_stream_t *)accepted) == 0)
        admit(listener->data, accepted);
    uv_close((uv_handle_t *)accepted, free_handle);
}

static bool listen_at(struct http *http, const struct binding *binding)
{
    uv_tcp_t *listener = &http->listeners[http->listener_count++];
    uv_tcp_init(http->loop, listener);
    listener->data = http;
    int error = uv_tcp_bind(listener, (const struct sockaddr *)&binding->address,
                            binding->address.ss_family == AF_INET6 ? UV_TCP_IPV6ONLY : 0);
    if (!error)
        error = uv_listen((uv_stream_t *)listener, MAX_CONNECTIONS, on_connection);
    if (!error || (binding->is_optional && error != UV_EADDRINUSE))
        return true;
    if (error == UV_EADDRINUSE)
        log_error("TCP port %u is in use; choose another with --http, or say --http off",
                  http->options.port);
    else
        log_error("cannot listen on TCP port %u of %s: %s", http->options.port, binding->host,
                  uv_strerror(error));
    return false;
}

bool listeners_open(struct http *http)
{
    struct binding bindings[MAX_ADDRESSES];
    uint32_t count = hosts_to_bind(http->options.hosts, http->options.port, bindings);
    for (uint32_t i = 0; i < count; i++) {
        if (!listen_at(http, &bindings[i]))
            return false;
    }
    return true;
}

void listeners_close(struct http *http)
{
    while (http->listener_count > 0)
        uv_close((uv_handle_t *)&http->listeners[--http->listener_count], NULL);
}
