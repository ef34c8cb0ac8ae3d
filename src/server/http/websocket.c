#include "server/http/websocket.h"

#include "control/control.h"
#include "server/http/commands.h"
#include "server/http/state.h"

enum {
    /* Only a /define, with what goes round it, needs more room than a datagram has. */
    LARGE_MAX_BYTES = (16 << 20) + 4096,
    SMALL_MAX_BYTES = 1 << 16,

    /* Replies can come in bursts, so a reader is behind only if it does not gain on them. */
    BEHIND_BYTES = 1 << 20,
    CATCH_UP_MS = 3000,
    BACKLOG_MAX_BYTES = 64 << 20,
};

/* Frames are made here, so that thousands of replies can go in one write. */
enum { WHOLE_TEXT = 0x81, WHOLE_BINARY = 0x82, LENGTH_FOLLOWS = 126 };

static size_t frame_size(const unsigned char *frame)
{
    return frame[1] < LENGTH_FOLLOWS ? 2u + frame[1] : 4u + (frame[2] << 8u | frame[3]);
}

static void send_frame(struct connection *connection, uint8_t kind, const void *payload,
                       size_t size)
{
    bool is_short = size < LENGTH_FOLLOWS;
    uint8_t head[] = {kind, is_short ? size : LENGTH_FOLLOWS, size >> 8, size & 255};
    if (bytes_waiting(&connection->out) == 0)
        lws_callback_on_writable(connection->wsi);
    if (bytes_waiting(&connection->out) > BACKLOG_MAX_BYTES ||
        !bytes_append(&connection->out, head, is_short ? 2 : 4) ||
        !bytes_append(&connection->out, payload, size))
        connection_drop(connection);
}

void websocket_send(struct connection *connection, const struct osc_message *message)
{
    char bytes[REPLY_MAX_BYTES];
    size_t size = osc_encode(message, bytes, sizeof bytes);
    if (size > 0 && size <= sizeof bytes)
        send_frame(connection, WHOLE_BINARY, bytes, size);
}

void websocket_send_text(struct connection *connection, const char *text)
{
    send_frame(connection, WHOLE_TEXT, text, strlen(text));
}

/* Only whole frames, as the library may put a ping of its own after any write. */
bool websocket_write(struct connection *connection)
{
    const struct bytes *out = &connection->out;
    size_t size = 0;
    while (size < bytes_waiting(out) && size + 4 + REPLY_MAX_BYTES <= CHUNK_BYTES)
        size += frame_size(out->data + out->start + size);
    if (size < bytes_waiting(out))
        lws_callback_on_writable(connection->wsi);
    return size == 0 || connection_write(connection, size);
}

void websocket_begin(struct connection *connection)
{
    connection->phase = PHASE_WEBSOCKET;
    connection->deadline = 0;
}

static void pause_if_backed_up(struct connection *connection)
{
    bool pauses = control_is_backed_up(connection->http->control);
    if (pauses == connection->is_paused)
        return;
    connection->is_paused = pauses;
    lws_rx_flow_control(connection->wsi, !pauses);
    /* The library takes up what it had already read only after an event on the socket. */
    lws_callback_on_writable(connection->wsi);
}

static bool may_be_large(const struct connection *connection)
{
    return !connection->client.is_guest && lws_frame_is_binary(connection->wsi);
}

static void take_message(struct connection *connection)
{
    struct http *http = connection->http;
    const struct bytes *in = &connection->in;
    const char *message = in->data ? (const char *)in->data : "";
    bool is_osc = lws_frame_is_binary(connection->wsi);
    *(is_osc ? &connection->has_sent_osc : &connection->has_sent_text) = true;
    if (connection->is_skipping)
        control_send_error(http->control, &connection->client, ERROR_LIMIT, "",
                           may_be_large(connection) ? "the message is larger than 16 MiB"
                                                    : "the message is larger than 64 KiB");
    else if (is_osc)
        control_receive(http->control, &connection->client, message, in->end);
    else
        commands_obey(connection, message, in->end);
    http->wake(http->wake_context);
}

void websocket_receive(struct connection *connection, const void *piece, size_t size)
{
    size_t most = may_be_large(connection) ? LARGE_MAX_BYTES : SMALL_MAX_BYTES;
    connection->is_skipping = connection->is_skipping || connection->in.end + size > most ||
                              !bytes_append(&connection->in, piece, size);
    if (!lws_is_final_fragment(connection->wsi))
        return;
    take_message(connection);
    bytes_free(&connection->in);
    connection->is_skipping = false;
    pause_if_backed_up(connection);
}

void websocket_poll(struct connection *connection)
{
    control_keep_alive(connection->http->control, &connection->client);
    pause_if_backed_up(connection);

    size_t backlog = bytes_waiting(&connection->out);
    if (backlog <= BEHIND_BYTES &&
        !control_has_stalled_listing(connection->http->control, &connection->client)) {
        connection->deadline = 0;
    } else if (connection->deadline == 0 || backlog < connection->backlog) {
        connection->backlog = backlog;
        connection_allow(connection, CATCH_UP_MS);
    }
}
