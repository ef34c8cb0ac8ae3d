#include "server/http/connection.h"

#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "server/http/state.h"

bool bytes_append(struct bytes *bytes, const void *data, size_t size)
{
    if (size == 0)
        return true;
    if (bytes->end + size > bytes->room) {
        size_t waiting = bytes_waiting(bytes), room = 2 * waiting + size;
        unsigned char *moved = malloc(room);
        if (!moved)
            return false;
        if (waiting > 0)
            memcpy(moved, bytes->data + bytes->start, waiting);
        free(bytes->data);
        *bytes = (struct bytes){moved, 0, waiting, room};
    }
    memcpy(bytes->data + bytes->end, data, size);
    bytes->end += size;
    return true;
}

void bytes_free(struct bytes *bytes)
{
    free(bytes->data);
    *bytes = (struct bytes){0};
}

void connection_open(struct http *http, int socket, const struct client *client,
                     const struct client *local)
{
    uint32_t slot = 0;
    while (slot < MAX_CONNECTIONS && http->connections[slot].phase != PHASE_FREE)
        slot++;
    if (slot == MAX_CONNECTIONS) {
        close(socket);
        return;
    }
    struct lws *wsi = lws_adopt_socket_vhost(http->vhost, socket);
    if (!wsi)
        return;
    struct connection *connection = &http->connections[slot];
    *connection = (struct connection){
        .http = http, .wsi = wsi, .phase = PHASE_ASKING, .client = *client, .local = *local};
    /* A late reply must not reach the next to have the slot. */
    connection->client.channel = ++http->accepted * MAX_CONNECTIONS + slot;
    connection_allow(connection, ARRIVAL_MS);
}

void connection_release(struct connection *connection)
{
    control_forget(connection->http->control, &connection->client);
    bytes_free(&connection->in);
    bytes_free(&connection->out);
    *connection = (struct connection){0};
}

struct connection *connection_numbered(struct http *http, uint32_t channel)
{
    struct connection *connection = &http->connections[channel % MAX_CONNECTIONS];
    bool is_there = connection->phase != PHASE_FREE && connection->phase != PHASE_DROPPED;
    return is_there && connection->client.channel == channel ? connection : NULL;
}

struct connection *connection_of(struct lws *wsi)
{
    struct http *http = lws_context_user(lws_get_context(wsi));
    for (size_t i = 0; i < MAX_CONNECTIONS; i++) {
        if (http->connections[i].wsi == wsi)
            return &http->connections[i];
    }
    return NULL;
}

/* The library's own ways to close would first wait for a peer that has stopped reading. */
void connection_drop(struct connection *connection)
{
    shutdown(lws_get_socket_fd(connection->wsi), SHUT_RDWR);
    lws_callback_on_writable(connection->wsi);
    bytes_free(&connection->out);
    connection->phase = PHASE_DROPPED;
    connection->deadline = 0;
}

void connection_allow(struct connection *connection, uint64_t milliseconds)
{
    connection->deadline = uv_now(connection->http->loop) + milliseconds;
}

bool connection_write(struct connection *connection, size_t size)
{
    unsigned char chunk[LWS_PRE + CHUNK_BYTES];
    memcpy(chunk + LWS_PRE, connection->out.data + connection->out.start, size);
    connection->out.start += size;
    if (bytes_waiting(&connection->out) == 0)
        bytes_free(&connection->out);
    return lws_write(connection->wsi, chunk + LWS_PRE, size, LWS_WRITE_RAW) >= 0;
}
