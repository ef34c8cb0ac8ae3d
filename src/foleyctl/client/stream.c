#include "foleyctl/client/stream.h"

#include <errno.h>
#include <stdlib.h>

#include "os/descriptor.h"
#include "os/net/tcp_socket.h"

int stream_send(int socket, const void *packet, size_t size)
{
    char *frame = malloc(OSC_FRAME_ROOM(size));
    if (!frame)
        return ENOMEM;
    int error =
        tcp_socket_send_all(socket, frame, osc_frame(OSC_FRAMING_LENGTH, packet, size, frame));
    free(frame);
    return error;
}

static int read_more(struct stream *stream, int socket, int milliseconds)
{
    int ready = file_wait_readable(socket, -1, milliseconds);
    if (ready <= 0)
        return ready == 0 ? ETIMEDOUT : errno;
    int64_t size = tcp_socket_receive(socket, stream->unread, sizeof stream->unread);
    if (size < 0)
        return ECONNRESET;
    stream->start = 0;
    stream->end = (size_t)size;
    return 0;
}

int stream_receive(struct stream *stream, int socket, int milliseconds)
{
    enum osc_frame_result result = OSC_FRAME_INCOMPLETE;
    while (result == OSC_FRAME_INCOMPLETE) {
        int error = stream_has_unread(stream) ? 0 : read_more(stream, socket, milliseconds);
        if (error)
            return error;
        size_t taken = 0;
        result = osc_deframe(&stream->deframer, stream->unread + stream->start,
                             stream->end - stream->start, &taken);
        stream->start += taken;
    }
    if (result == OSC_FRAME_PACKET)
        return 0;
    return result == OSC_FRAME_NO_MEMORY ? ENOMEM : EBADMSG;
}

void stream_free(struct stream *stream)
{
    osc_deframer_free(&stream->deframer);
    stream->start = stream->end = 0;
}
