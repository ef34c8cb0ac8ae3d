#include "server/http/websocket.h"

#include "server/http/oscquery/commands.h"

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
    if (byte_queue_waiting(&connection->out) == 0)
        lws_callback_on_writable(connection->wsi);
    if (byte_queue_waiting(&connection->out) > BACKLOG_MAX_BYTES ||
        !byte_queue_append(&connection->out, head, is_short ? 2 : 4) ||
        !byte_queue_append(&connection->out, payload, size))
        connection_drop(connection);
}

void websocket_send(struct websocket *websocket, const struct osc_message *message)
{
    char bytes[REPLY_MAX_BYTES];
    size_t size = osc_encode(message, bytes, sizeof bytes);
    if (size > 0 && size <= sizeof bytes)
        send_frame(websocket->connection, WHOLE_BINARY, bytes, size);
}

void websocket_announce_reload(struct websocket *websocket)
{
    if (websocket->has_sent_text || !websocket->has_sent_osc)
        send_frame(websocket->connection, WHOLE_TEXT, OSCQUERY_PATH_CHANGED,
                   strlen(OSCQUERY_PATH_CHANGED));
}

/* Only whole frames are written, as libwebsockets may put a ping of its own after any write. */
bool websocket_write(struct websocket *websocket)
{
    struct connection *connection = websocket->connection;
    const struct byte_queue *out = &connection->out;
    size_t size = 0;
    while (size < byte_queue_waiting(out) && size + 4 + REPLY_MAX_BYTES <= CHUNK_BYTES)
        size += frame_size(out->data + out->start + size);
    if (size < byte_queue_waiting(out))
        lws_callback_on_writable(connection->wsi);
    return size == 0 || connection_write(connection, size);
}

void websocket_begin(struct websocket *websocket, struct connection *connection,
                     struct transport_context *context)
{
    *websocket = (struct websocket){.context = context, .connection = connection};
    connection->phase = PHASE_WEBSOCKET;
    connection->deadline = 0;
}

void websocket_end(struct websocket *websocket)
{
    byte_queue_free(&websocket->in);
    *websocket = (struct websocket){0};
}

static void pause_if_backed_up(struct websocket *websocket)
{
    struct connection *connection = websocket->connection;
    bool pauses = control_is_backed_up(websocket->context->control);
    if (pauses == websocket->is_paused)
        return;
    websocket->is_paused = pauses;
    lws_rx_flow_control(connection->wsi, !pauses);
    /* libwebsockets takes up what it had already read only after an event on the socket. */
    lws_callback_on_writable(connection->wsi);
}

static bool may_be_large(const struct connection *connection)
{
    return !connection->client.is_guest && lws_frame_is_binary(connection->wsi);
}

static void take_message(struct websocket *websocket)
{
    struct connection *connection = websocket->connection;
    struct control *control = websocket->context->control;
    const struct byte_queue *in = &websocket->in;
    const char *message = in->data ? (const char *)in->data : "";
    bool is_osc = lws_frame_is_binary(connection->wsi);
    *(is_osc ? &websocket->has_sent_osc : &websocket->has_sent_text) = true;
    if (websocket->is_skipping)
        control_send_error(control, &connection->client, ERROR_LIMIT, "",
                           may_be_large(connection) ? "the message is larger than 16 MiB"
                                                    : "the message is larger than 64 KiB");
    else if (is_osc)
        control_receive(control, &connection->client, message, in->end);
    else
        oscquery_run_command(control, &connection->client, message, in->end);
    websocket->context->needs_poll = true;
}

void websocket_receive(struct websocket *websocket, const void *piece, size_t size)
{
    struct connection *connection = websocket->connection;
    size_t most = may_be_large(connection) ? LARGE_MAX_BYTES : SMALL_MAX_BYTES;
    websocket->is_skipping = websocket->is_skipping || websocket->in.end + size > most ||
                             !byte_queue_append(&websocket->in, piece, size);
    if (!lws_is_final_fragment(connection->wsi))
        return;
    take_message(websocket);
    byte_queue_free(&websocket->in);
    websocket->is_skipping = false;
    pause_if_backed_up(websocket);
}

void websocket_poll(struct websocket *websocket)
{
    struct connection *connection = websocket->connection;
    control_keep_alive(websocket->context->control, &connection->client);
    pause_if_backed_up(websocket);

    size_t backlog = byte_queue_waiting(&connection->out);
    if (backlog <= BEHIND_BYTES &&
        !control_has_stalled_listing(websocket->context->control, &connection->client)) {
        connection->deadline = 0;
    } else if (connection->deadline == 0 || backlog < websocket->backlog) {
        websocket->backlog = backlog;
        connection_set_timeout(connection, CATCH_UP_MS);
    }
}
