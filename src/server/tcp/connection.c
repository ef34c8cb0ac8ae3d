#include "server/tcp/connection.h"

#include <stdlib.h>

#include "os/descriptor.h"
#include "os/log.h"
#include "os/net/tcp_socket.h"
#include "os/shutdown.h"
#include "osc/framing.h"

enum {
    /* So much is read in a turn of the loop, and so much gathers before an early write. */
    CHUNK_BYTES = 1 << 16,
    /* The engine has at most two windows of a client's packets, so others never wait behind many.
     */
    WINDOW_BYTES = 1 << 17,
    MAX_UNSENT_BYTES = 1 << 20, /* Past this, the client's packets wait until it reads. */
    MAX_NOTICE_BYTES = 1 << 20, /* Past this, the connection is closed. */
    LINGER_MS = 2000,
};

/* A connection goes through these in order. */
enum stage {
    RECEIVING,
    UNBLOCKING, /* No more packets are taken, but some may still wait in the control side. */
    ANSWERING,  /* The last commands are with the engine. */
    FLUSHING,   /* The control side has forgotten the client. */
    /* All has been sent. Closing before the client does might reset the connection, and so destroy
     * replies that it has yet to read. */
    LINGERING,
    FINISHED,
};

struct tcp_connection {
    struct transport_context *context;
    struct client client;
    int socket;
    uv_poll_t poll;
    int awaited_events;
    enum stage stage;
    uint64_t deadline; /* Flushing and lingering end at this time on the loop's clock. */

    struct byte_queue unread;
    struct osc_deframer deframer;
    bool input_has_ended;
    size_t window_bytes; /* So many bytes of packets have been handed over since the mark. */
    uint64_t mark;

    struct outbox outbox;
    bool is_congested; /* The socket took only part of the last write. */
    bool output_has_ended;
};

/* Sending */

/* What the client has sent already can still be read. */
static void abandon_output(struct tcp_connection *connection)
{
    tcp_socket_shut_down(connection->socket);
    outbox_free(&connection->outbox);
    connection->output_has_ended = true;
    connection->is_congested = false;
}

static void flush(struct tcp_connection *connection)
{
    struct outbox *outbox = &connection->outbox;
    if (outbox_size(outbox) == 0)
        return;
    int64_t sent =
        tcp_socket_send(connection->socket, byte_queue_front(&outbox->bytes), outbox_size(outbox));
    if (sent < 0) {
        abandon_output(connection);
        return;
    }
    outbox_drop(outbox, (size_t)sent);
    connection->is_congested = outbox_size(outbox) > 0;
}

/* Only what the socket refuses counts against the client. */
static void close_if_behind(struct tcp_connection *connection)
{
    if (connection->outbox.notice_bytes > MAX_NOTICE_BYTES)
        flush(connection);
    if (connection->outbox.notice_bytes <= MAX_NOTICE_BYTES)
        return;
    log_warning("a TCP client is 1 MiB of notices and feedback behind, so it is closed");
    abandon_output(connection);
}

void tcp_connection_send(struct tcp_connection *connection, enum outgoing kind,
                         const struct osc_message *message)
{
    if (connection->output_has_ended)
        return;
    char packet[REPLY_MAX_BYTES], frame[OSC_FRAME_ROOM(REPLY_MAX_BYTES)];
    size_t size = osc_encode(message, packet, sizeof packet);
    if (size > sizeof packet)
        return;
    /* A client can tell that it has been closed, but not that a reply has been left out. */
    if (size == 0 || !outbox_add(&connection->outbox, kind, frame,
                                 osc_frame(connection->deframer.framing, packet, size, frame)))
        abandon_output(connection);
    else if (!connection->is_congested && outbox_size(&connection->outbox) >= CHUNK_BYTES)
        flush(connection);
    close_if_behind(connection);
}

size_t tcp_connection_unsent_bytes(const struct tcp_connection *connection)
{
    return outbox_size(&connection->outbox);
}

/* Receiving */

static void stop_receiving(struct tcp_connection *connection, enum stage next)
{
    byte_queue_free(&connection->unread);
    connection->stage = next;
}

/* Begins a new window if the last is full and the one before it has been answered. */
static bool has_room_in_window(struct tcp_connection *connection)
{
    struct control *control = connection->context->control;
    if (connection->window_bytes >= WINDOW_BYTES && control_has_passed(control, connection->mark)) {
        connection->mark = control_mark(control);
        connection->window_bytes = 0;
    }
    return connection->window_bytes < WINDOW_BYTES;
}

static bool may_take_packet(struct tcp_connection *connection)
{
    return outbox_size(&connection->outbox) <= MAX_UNSENT_BYTES &&
           !control_must_wait(connection->context->control, &connection->client) &&
           has_room_in_window(connection);
}

static void take_frame(struct tcp_connection *connection, enum osc_frame_result result)
{
    struct control *control = connection->context->control;
    const struct client *client = &connection->client;
    switch (result) {
    case OSC_FRAME_INCOMPLETE:
        return;
    case OSC_FRAME_PACKET:
        control_receive(control, client, connection->deframer.packet, connection->deframer.size);
        break;
    case OSC_FRAME_BAD_ESCAPE:
        control_refuse_packet(control, client, ERROR_MALFORMED,
                              "in SLIP, the byte 0xDB must be followed by 0xDC or 0xDD");
        break;
    case OSC_FRAME_NOT_OSC:
        stop_receiving(connection, FINISHED);
        break;
    case OSC_FRAME_TOO_LARGE:
        control_refuse_packet(control, client, ERROR_LIMIT, "the packet is larger than 16 MiB");
        stop_receiving(connection, UNBLOCKING);
        break;
    case OSC_FRAME_NO_MEMORY:
        control_refuse_packet(control, client, ERROR_LIMIT, "the daemon is out of memory");
        stop_receiving(connection, UNBLOCKING);
        break;
    }
    connection->context->needs_poll = true;
}

/* The last call of the deframer takes no bytes, and lets it free a large packet. */
static void take_packets(struct tcp_connection *connection)
{
    struct byte_queue *unread = &connection->unread;
    enum osc_frame_result result = OSC_FRAME_PACKET;
    while (result != OSC_FRAME_INCOMPLETE && connection->stage == RECEIVING &&
           may_take_packet(connection)) {
        size_t taken = 0;
        result = osc_deframe(&connection->deframer, byte_queue_front(unread),
                             byte_queue_waiting(unread), &taken);
        byte_queue_drop(unread, taken);
        if (result != OSC_FRAME_INCOMPLETE)
            connection->window_bytes += connection->deframer.size + sizeof(uint32_t);
        take_frame(connection, result);
    }
}

/* Bytes that come after the connection has stopped receiving are discarded. */
static void read_chunk(struct tcp_connection *connection)
{
    char chunk[CHUNK_BYTES];
    int64_t size = tcp_socket_receive(connection->socket, chunk, sizeof chunk);
    connection->context->needs_poll |= size != 0;
    if (size < 0)
        connection->input_has_ended = true;
    else if (connection->stage == RECEIVING &&
             !byte_queue_append(&connection->unread, chunk, (size_t)size))
        take_frame(connection, OSC_FRAME_NO_MEMORY);
}

/* The loop */

static bool wants_input(const struct tcp_connection *connection)
{
    return !connection->input_has_ended && byte_queue_waiting(&connection->unread) == 0;
}

static void on_ready(uv_poll_t *poll, int status, int events);

static void await_events(struct tcp_connection *connection)
{
    int events =
        (wants_input(connection) ? UV_READABLE : 0) | (connection->is_congested ? UV_WRITABLE : 0);
    if (events != connection->awaited_events)
        uv_poll_start(&connection->poll, events, on_ready);
    connection->awaited_events = events;
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
    struct tcp_connection *connection = poll->data;
    /* libuv stops polling a broken socket, from which bytes may yet be read. */
    if (status < 0) {
        events = connection->awaited_events;
        connection->awaited_events = 0;
    }
    if (events & UV_WRITABLE) {
        flush(connection);
        connection->context->needs_poll = true; /* A listing may be waiting for room. */
    }
    if (events & UV_READABLE && wants_input(connection))
        read_chunk(connection);
    take_packets(connection);
    await_events(connection);
}

/* A lease or a subscription begins only when its command comes back, so the client is forgotten
 * after that. */
static void advance_closing(struct tcp_connection *connection)
{
    struct control *control = connection->context->control;
    uint64_t now = uv_now(connection->context->loop);
    if (connection->stage == RECEIVING && connection->input_has_ended)
        connection->stage = UNBLOCKING;
    if (connection->stage == UNBLOCKING && !control_is_blocked(control, &connection->client)) {
        connection->mark = control_mark(control);
        connection->stage = ANSWERING;
    }
    if (connection->stage == ANSWERING && control_has_passed(control, connection->mark)) {
        control_forget(control, &connection->client);
        control_end_lease(control, &connection->client);
        connection->context->needs_poll = true;
        connection->deadline = now + LINGER_MS;
        connection->stage = FLUSHING;
    }
    if (connection->stage == FLUSHING && outbox_size(&connection->outbox) == 0) {
        tcp_socket_end_sending(connection->socket);
        connection->output_has_ended = true;
        connection->stage = LINGERING;
    }
    if ((connection->stage == LINGERING && connection->input_has_ended) ||
        (connection->stage >= FLUSHING && now > connection->deadline))
        connection->stage = FINISHED;
}

/* A daemon that is ending cannot wait for a slow reader, and its packets matter more than its
 * replies. */
static void note_waiting(struct tcp_connection *connection)
{
    control_note_waiting(connection->context->control, &connection->client);
    if (!shutdown_has_begun())
        return;
    if (connection->is_congested)
        abandon_output(connection);
    connection->context->needs_poll = true;
}

bool tcp_connection_poll(struct tcp_connection *connection)
{
    control_keep_alive(connection->context->control, &connection->client);
    if (!connection->is_congested)
        flush(connection);
    take_packets(connection);
    if (byte_queue_waiting(&connection->unread) > 0 ||
        control_is_blocked(connection->context->control, &connection->client))
        note_waiting(connection);
    advance_closing(connection);
    await_events(connection);
    return connection->stage != FINISHED;
}

struct tcp_connection *tcp_connection_open(struct transport_context *context, int socket,
                                           const struct client *client)
{
    struct tcp_connection *connection = calloc(1, sizeof *connection);
    if (!connection || uv_poll_init(context->loop, &connection->poll, socket) != 0) {
        free(connection);
        file_close(socket);
        return NULL;
    }
    connection->context = context;
    connection->client = *client;
    connection->socket = socket;
    connection->poll.data = connection;
    await_events(connection);
    return connection;
}

static void free_connection(uv_handle_t *poll)
{
    struct tcp_connection *connection = poll->data;
    byte_queue_free(&connection->unread);
    osc_deframer_free(&connection->deframer);
    outbox_free(&connection->outbox);
    free(connection);
}

void tcp_connection_close(struct tcp_connection *connection)
{
    flush(connection);
    uv_close((uv_handle_t *)&connection->poll, free_connection);
    file_close(connection->socket);
}

const struct client *tcp_connection_client(const struct tcp_connection *connection)
{
    return &connection->client;
}
