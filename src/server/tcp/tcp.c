#include "server/tcp/tcp.h"

#include <stdlib.h>

#include "os/descriptor.h"
#include "os/log.h"
#include "server/net/tcp_listener.h"
#include "server/tcp/connection.h"

enum { MAX_CONNECTIONS = FLOW_CONTROL_SLOTS };

/* The kernel holds connections until they are accepted, so that a burst is not made to retry. */
enum { ACCEPT_BACKLOG = 4 * MAX_CONNECTIONS };

struct tcp {
    struct transport_context *context;
    struct tcp_listener listener;
    struct tcp_connection *slots[MAX_CONNECTIONS];
    uint32_t accepted;
    uint32_t first_polled; /* The slots take turns at being first, for when not all can be read. */
    bool has_warned;       /* A refusal has been logged since the last connection was accepted. */
};

static void on_accept(void *context, int socket, struct client client,
                      const struct ip_address *local)
{
    (void)local;
    struct tcp *tcp = context;
    uint32_t slot = 0;
    while (slot < MAX_CONNECTIONS && tcp->slots[slot])
        slot++;
    if (slot == MAX_CONNECTIONS) {
        if (!tcp->has_warned)
            log_warning("there are %d TCP connections, so a new one is closed", MAX_CONNECTIONS);
        tcp->has_warned = true;
        file_close(socket);
        return;
    }
    tcp->has_warned = false;
    client.transport = OVER_TCP;
    /* Channels are not reused, so a late reply cannot reach the slot's next connection. */
    client.channel = ++tcp->accepted * MAX_CONNECTIONS + slot;
    tcp->slots[slot] = tcp_connection_open(tcp->context, socket, &client);
    tcp->context->needs_poll = true;
}

static bool tcp_open(void **state, struct transport_context *context,
                     const struct transport_options *options)
{
    struct tcp *tcp = *state = calloc(1, sizeof *tcp);
    if (!tcp) {
        log_error("out of memory");
        return false;
    }
    tcp->context = context;
    tcp->listener = (struct tcp_listener){context->hosts, ACCEPT_BACKLOG,
                                          "choose another with --tcp", on_accept, .context = tcp};
    return tcp_listener_open(&tcp->listener, context->loop, options->port);
}

static void close_slot(struct tcp *tcp, uint32_t slot)
{
    tcp_connection_close(tcp->slots[slot]);
    tcp->slots[slot] = NULL;
}

static bool tcp_after_poll(void *state)
{
    struct tcp *tcp = state;
    uint32_t first = tcp->first_polled++;
    for (uint32_t i = 0; i < MAX_CONNECTIONS; i++) {
        uint32_t slot = (first + i) % MAX_CONNECTIONS;
        if (tcp->slots[slot] && !tcp_connection_poll(tcp->slots[slot]))
            close_slot(tcp, slot);
    }
    return false;
}

/* Returns NULL if the client has gone. */
static struct tcp_connection *connection_of(const struct tcp *tcp, const struct client *client)
{
    struct tcp_connection *connection = tcp->slots[client_slot(client)];
    bool is_there = connection && client_equals(tcp_connection_client(connection), client);
    return is_there ? connection : NULL;
}

static void tcp_send(void *state, const struct client *client, const struct osc_message *message)
{
    struct tcp_connection *connection = connection_of(state, client);
    if (connection)
        tcp_connection_send(connection, OUTGOING_REPLY, message);
}

static void tcp_notify(void *state, const struct client *client, const struct osc_message *message)
{
    struct tcp_connection *connection = connection_of(state, client);
    if (connection)
        tcp_connection_send(connection, OUTGOING_NOTICE, message);
}

static size_t tcp_backlog(void *state, const struct client *client)
{
    const struct tcp_connection *connection = connection_of(state, client);
    return connection ? tcp_connection_unsent_bytes(connection) / USUAL_REPLY_BYTES : 0;
}

static void tcp_close(void *state)
{
    struct tcp *tcp = state;
    tcp_listener_close(&tcp->listener);
    for (uint32_t slot = 0; slot < MAX_CONNECTIONS; slot++) {
        if (tcp->slots[slot])
            close_slot(tcp, slot);
    }
}

const struct transport_type tcp_transport = {
    .open = tcp_open,
    .after_poll = tcp_after_poll,
    .send = tcp_send,
    .notify = tcp_notify,
    .backlog = tcp_backlog,
    .close = tcp_close,
    .free = free,
};

uint16_t tcp_port(const struct tcp *tcp)
{
    return tcp->listener.port;
}
