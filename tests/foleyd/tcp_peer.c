#include "foleyd/tcp_peer.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/net/socket.h"
#include "os/net/tcp_socket.h"
#include "osc/packet.h"
#include "osc/script.h"
#include "support/process.h"
#include "support/test.h"

enum { LINE_BYTES = 2048, MOST_ARGUMENTS = 8, STALL_MS = 200 };

struct tcp_peer peer_connect(const char *port, enum osc_framing framing)
{
    struct ip_address address;
    assert_true(ip_parse("127.0.0.1", &address));
    address.port = (uint16_t)strtol(port, NULL, 10);
    struct tcp_peer peer = {socket_connect(SOCK_STREAM, &address, (int)PATIENCE),
                            .framing = framing};
    assert_true(peer.socket >= 0);
    socket_set_option(peer.socket, SOL_SOCKET, SO_RCVBUF, 1 << 17);
    return peer;
}

void peer_close(struct tcp_peer *peer)
{
    close(peer->socket);
    byte_queue_free(&peer->unsent);
    byte_queue_free(&peer->unread);
    osc_deframer_free(&peer->deframer);
}

const char *peer_encode(const char *line, size_t *size)
{
    static char packet[LINE_BYTES];
    char words[LINE_BYTES], *rest = words;
    snprintf(words, sizeof words, "%s", line);
    struct osc_argument arguments[MOST_ARGUMENTS];
    struct osc_message message = {strsep(&rest, " "), arguments, 0};
    while (rest && message.count < MOST_ARGUMENTS)
        arguments[message.count++] = script_argument(strsep(&rest, " "));
    *size = osc_encode(&message, packet, sizeof packet);
    assert_in_range(*size, 1, sizeof packet);
    return packet;
}

void peer_add_packet(struct tcp_peer *peer, const void *packet, size_t size)
{
    char *frame = malloc(OSC_FRAME_ROOM(size));
    assert_non_null(frame);
    assert_true(
        byte_queue_append(&peer->unsent, frame, osc_frame(peer->framing, packet, size, frame)));
    free(frame);
}

void peer_add(struct tcp_peer *peer, const char *format, ...)
{
    char line[LINE_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    size_t size = 0;
    const char *packet = peer_encode(line, &size);
    peer_add_packet(peer, packet, size);
}

/* What a daemon that has closed will not take is dropped. */
static void send_some(struct tcp_peer *peer)
{
    size_t size = byte_queue_waiting(&peer->unsent);
    int64_t sent = tcp_socket_send(peer->socket, byte_queue_front(&peer->unsent), size);
    byte_queue_drop(&peer->unsent, sent < 0 ? size : (size_t)sent);
}

static void send_while_taken(struct tcp_peer *peer, int milliseconds)
{
    while (byte_queue_waiting(&peer->unsent) > 0 &&
           poll(&(struct pollfd){peer->socket, POLLOUT, 0}, 1, milliseconds) == 1)
        send_some(peer);
}

void peer_flush(struct tcp_peer *peer)
{
    send_while_taken(peer, 1000 * (int)PATIENCE);
    assert_int_equal(byte_queue_waiting(&peer->unsent), 0);
}

void peer_send_until_stalled(struct tcp_peer *peer)
{
    send_while_taken(peer, STALL_MS);
}

/* Returns false once the daemon has closed. */
static bool exchange(struct tcp_peer *peer)
{
    bool has_unsent = byte_queue_waiting(&peer->unsent) > 0;
    struct pollfd wanted = {peer->socket, has_unsent ? POLLIN | POLLOUT : POLLIN, 0};
    assert_int_equal(poll(&wanted, 1, 1000 * (int)PATIENCE), 1);
    if (has_unsent)
        send_some(peer);
    char chunk[1 << 16];
    int64_t size = tcp_socket_receive(peer->socket, chunk, sizeof chunk);
    return size >= 0 && byte_queue_append(&peer->unread, chunk, (size_t)size);
}

static void write_line(void *line, const struct osc_message *message, uint64_t time,
                       const void *bytes, size_t size)
{
    (void)time, (void)bytes, (void)size;
    char *end = line;
    end += sprintf(end, "%s", message->address);
    for (uint32_t i = 0; i < message->count; i++) {
        const struct osc_argument *argument = &message->arguments[i];
        end += argument->type == OSC_TEXT ? sprintf(end, " %s", argument->text)
                                          : sprintf(end, " %.9g", argument->number);
    }
}

const char *peer_hear(struct tcp_peer *peer)
{
    static char line[4 * LINE_BYTES];
    enum osc_frame_result result = OSC_FRAME_INCOMPLETE;
    while (result == OSC_FRAME_INCOMPLETE) {
        if (byte_queue_waiting(&peer->unread) == 0 && !exchange(peer))
            return "";
        size_t taken = 0;
        result = osc_deframe(&peer->deframer, byte_queue_front(&peer->unread),
                             byte_queue_waiting(&peer->unread), &taken);
        byte_queue_drop(&peer->unread, taken);
    }
    assert_true(result == OSC_FRAME_PACKET && peer->deframer.framing == peer->framing);
    assert_in_range(peer->deframer.size, 1, LINE_BYTES);
    assert_int_equal(osc_read(peer->deframer.packet, peer->deframer.size, write_line, line).verdict,
                     OSC_SOUND);
    return line;
}

const char *peer_ask(struct tcp_peer *peer, const char *line)
{
    peer_add(peer, "%s", line);
    return peer_hear(peer);
}
