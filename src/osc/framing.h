/* Marks the ends of packets in a stream of bytes, by SLIP (OSC 1.1) or by a 32-bit length before
 * each (OSC 1.0). */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { OSC_MAX_FRAMED_BYTES = 16 << 20 };

enum osc_framing { OSC_FRAMING_UNKNOWN, OSC_FRAMING_SLIP, OSC_FRAMING_LENGTH };

/* A packet of this size never needs more room than this once it is framed. */
#define OSC_FRAME_ROOM(size) (2 * (size) + 4)

/* Writes the packet with its framing, which must be known, and returns the frame's size. */
size_t osc_frame(enum osc_framing framing, const void *packet, size_t size, void *frame);

/* All zeroes is the start of a stream, whose first byte then tells the framing. */
struct osc_deframer {
    enum osc_framing framing;
    char *packet;
    size_t size;

    /* The remaining members are private. */
    size_t capacity;
    uint32_t length, length_bytes; /* So many bytes of the length have come. */
    bool is_escaped, has_bad_escape, has_ended;
};

enum osc_frame_result {
    OSC_FRAME_INCOMPLETE, /* All the bytes have been taken, and no frame ends in them. */
    OSC_FRAME_PACKET,     /* `packet` and `size` hold a packet until the next call. */
    OSC_FRAME_BAD_ESCAPE, /* A SLIP frame is damaged, and has been passed over. */
    /* After any of the rest, the stream cannot be read further. */
    OSC_FRAME_NOT_OSC,
    OSC_FRAME_TOO_LARGE,
    OSC_FRAME_NO_MEMORY,
};

/* Takes bytes up to the end of the next frame, and sets `*taken` to their count. */
enum osc_frame_result osc_deframe(struct osc_deframer *deframer, const void *bytes, size_t size,
                                  size_t *taken);

/* Leaves the deframer at the start of a new stream. */
void osc_deframer_free(struct osc_deframer *deframer);
