/* Sends and receives whole packets on a connected TCP socket. */
#pragma once

#include "osc/framing.h"

/* All zeroes is the start of a stream. */
struct stream {
    struct osc_deframer deframer;
    char unread[1 << 16];
    size_t start, end; /* The bytes between these have yet to be deframed. */
};

/* These return 0 or an errno: ECONNRESET once the peer has closed, or ETIMEDOUT. */
int stream_send(int socket, const void *packet, size_t size);
/* Leaves the packet in the deframer. Returns EBADMSG if the bytes are not framed OSC. */
int stream_receive(struct stream *stream, int socket, int milliseconds);

static inline bool stream_has_unread(const struct stream *stream)
{
    return stream->start < stream->end;
}

/* Leaves the stream at its start again. */
void stream_free(struct stream *stream);
