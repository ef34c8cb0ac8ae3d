#include "server/http/connection/connection.h"

#include "os/descriptor.h"
#include "os/net/tcp_socket.h"

void connections_adopt(struct connections *connections, uv_loop_t *loop, struct lws_vhost *vhost,
                       int socket, const struct client *client, const struct ip_address *local)
{
    uint32_t slot = 0;
    while (slot < MAX_CONNECTIONS && connections->slots[slot].phase != PHASE_FREE)
        slot++;
    if (slot == MAX_CONNECTIONS) {
        file_close(socket);
        return;
    }
    struct lws *wsi = lws_adopt_socket_vhost(vhost, socket);
    if (!wsi)
        return;
    struct connection *connection = &connections->slots[slot];
    *connection = (struct connection){
        .loop = loop, .wsi = wsi, .phase = PHASE_ASKING, .client = *client, .local = *local};
    /* Channels are not reused, so a late reply cannot reach the slot's next connection. */
    connection->client.channel = ++connections->accepted * MAX_CONNECTIONS + slot;
    connection_set_timeout(connection, REQUEST_TIMEOUT_MS);
}

void connection_release(struct connection *connection)
{

    byte_queue_free(&connection->out);
    *connection = (struct connection){0};
}

struct connection *connections_find(struct connections *connections, uint32_t channel)
{
    struct connection *connection = &connections->slots[channel % MAX_CONNECTIONS];
    bool is_there = connection->phase != PHASE_FREE && connection->phase != PHASE_DROPPED;
    return is_there && connection->client.channel == channel ? connection : NULL;
}

struct connection *connections_find_handle(struct connections *connections, const struct lws *wsi)
{
    for (size_t i = 0; i < MAX_CONNECTIONS; i++) {
        if (connections->slots[i].wsi == wsi)
            return &connections->slots[i];
    }
    return NULL;
}

/* libwebsockets' own ways to close would first wait for a peer that has stopped reading. */
void connection_drop(struct connection *connection)
{
    tcp_socket_shut_down(lws_get_socket_fd(connection->wsi));
    lws_callback_on_writable(connection->wsi);
    byte_queue_free(&connection->out);
    connection->phase = PHASE_DROPPED;
    connection->deadline = 0;
}

void connection_set_timeout(struct connection *connection, uint64_t milliseconds)
{
    connection->deadline = uv_now(connection->loop) + milliseconds;
}

bool connection_write(struct connection *connection, size_t size)
{
    unsigned char chunk[LWS_PRE + CHUNK_BYTES];
    memcpy(chunk + LWS_PRE, connection->out.data + connection->out.start, size);
    byte_queue_drop(&connection->out, size);
    return lws_write(connection->wsi, chunk + LWS_PRE, size, LWS_WRITE_RAW) >= 0;
}
