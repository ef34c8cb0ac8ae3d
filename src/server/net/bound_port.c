#include "server/net/bound_port.h"

#include <uv.h>

#include "os/descriptor.h"
#include "os/log.h"
#include "os/net/socket.h"

/* The system chooses a port that is free on the first address, and it may be taken on another. */
enum { FREE_PORT_TRIES = 32 };

/* Returns 0, or a negative error number. */
static int bind_at(struct bound_port *port, int type, const struct binding *binding)
{
    struct ip_address address = binding->address;
    address.port = port->number;
    int socket = socket_bind(type, &address);
    if (socket < 0)
        return binding->is_optional && socket != UV_EADDRINUSE ? 0 : socket;
    port->sockets[port->socket_count++] = socket;
    port->number = socket_own_address(socket).port;
    return 0;
}

static void explain(struct port_request request, const struct binding *binding, int error)
{
    const char *protocol = request.type == SOCK_STREAM ? "TCP" : "UDP";
    if (error == UV_EADDRINUSE)
        log_error("%s port %u is in use; %s", protocol, request.number, request.advice);
    else
        log_error("cannot listen on %s port %u of %s: %s", protocol, request.number, binding->host,
                  uv_strerror(error));
}

bool bound_port_open(struct bound_port *port, const struct hosts *hosts,
                     struct port_request request)
{
    struct binding bindings[MAX_ADDRESSES];
    uint32_t count = hosts_to_bind(hosts, request.number, bindings);
    for (int tries = 1;; tries++) {
        *port = (struct bound_port){.number = request.number};
        uint32_t tried = 0;
        int error = 0;
        while (tried < count && !error)
            error = bind_at(port, request.type, &bindings[tried++]);
        if (!error)
            return true;
        while (port->socket_count > 0)
            file_close(port->sockets[--port->socket_count]);
        if (request.number != 0 || error != UV_EADDRINUSE || tries == FREE_PORT_TRIES) {
            explain(request, &bindings[tried - 1], error);
            return false;
        }
    }
}
