#include "osc/framing.h"

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "osc/wire.h"

/* These are the bytes of RFC 1055. */
enum { SLIP_END = 0xC0, SLIP_ESC = 0xDB, SLIP_ESC_END = 0xDC, SLIP_ESC_ESC = 0xDD };

/* A first length of up to 128 MiB is known as one, so that its sender can be told of the limit. */
enum { HIGHEST_LENGTH_BYTE = 7 };

/* A larger buffer is freed once its packet has been used. */
enum { KEPT_BYTES = 1 << 16 };

static size_t frame_by_slip(const uint8_t *packet, size_t size, uint8_t *frame)
{
    size_t end = 0;
    frame[end++] = SLIP_END;
    for (size_t i = 0; i < size; i++) {
        if (packet[i] == SLIP_END || packet[i] == SLIP_ESC) {
            frame[end++] = SLIP_ESC;
            frame[end++] = packet[i] == SLIP_END ? SLIP_ESC_END : SLIP_ESC_ESC;
        } else {
            frame[end++] = packet[i];
        }
    }
    frame[end++] = SLIP_END;
    return end;
}

size_t osc_frame(enum osc_framing framing, const void *packet, size_t size, void *frame)
{
    if (framing == OSC_FRAMING_SLIP)
        return frame_by_slip(packet, size, frame);
    wire_put(frame, WIRE_WORD, size);
    memcpy((char *)frame + WIRE_WORD, packet, size);
    return WIRE_WORD + size;
}

/* The bytes that are still to be taken. */
struct input {
    const uint8_t *at, *end;
};

/* The buffer grows with the bytes that come, so a length alone reserves no memory. */
static enum osc_frame_result append(struct osc_deframer *deframer, const uint8_t *bytes,
                                    size_t size)
{
    size_t needed = deframer->size + size;
    if (needed > OSC_MAX_FRAMED_BYTES)
        return OSC_FRAME_TOO_LARGE;
    if (needed > deframer->capacity) {
        size_t capacity = MIN(2 * needed, (size_t)OSC_MAX_FRAMED_BYTES);
        char *grown = realloc(deframer->packet, capacity);
        if (!grown)
            return OSC_FRAME_NO_MEMORY;
        deframer->packet = grown;
        deframer->capacity = capacity;
    }
    if (size > 0)
        memcpy(deframer->packet + deframer->size, bytes, size);
    deframer->size = needed;
    return OSC_FRAME_INCOMPLETE;
}

static enum osc_frame_result take_by_length(struct osc_deframer *deframer, struct input *input)
{
    for (; deframer->length_bytes < WIRE_WORD; deframer->length_bytes++) {
        if (input->at == input->end)
            return OSC_FRAME_INCOMPLETE;
        deframer->length = deframer->length << 8 | *input->at++;
    }
    if (deframer->length > OSC_MAX_FRAMED_BYTES)
        return OSC_FRAME_TOO_LARGE;
    size_t count = MIN((size_t)(input->end - input->at), deframer->length - deframer->size);
    enum osc_frame_result result = append(deframer, input->at, count);
    input->at += count;
    return deframer->size == deframer->length ? OSC_FRAME_PACKET : result;
}

/* Two ENDs in a row enclose no packet. */
static enum osc_frame_result end_slip_frame(const struct osc_deframer *deframer)
{
    if (deframer->is_escaped || deframer->has_bad_escape)
        return OSC_FRAME_BAD_ESCAPE;
    return deframer->size > 0 ? OSC_FRAME_PACKET : OSC_FRAME_INCOMPLETE;
}

/* Takes one special or escaped byte, or a run of plain ones. */
static enum osc_frame_result take_by_slip(struct osc_deframer *deframer, struct input *input)
{
    const uint8_t *first = input->at++;
    if (*first == SLIP_END)
        return end_slip_frame(deframer);
    if (deframer->is_escaped) {
        deframer->is_escaped = false;
        deframer->has_bad_escape |= *first != SLIP_ESC_END && *first != SLIP_ESC_ESC;
        return append(deframer, &(uint8_t){*first == SLIP_ESC_END ? SLIP_END : SLIP_ESC}, 1);
    }
    if (*first == SLIP_ESC) {
        deframer->is_escaped = true;
        return OSC_FRAME_INCOMPLETE;
    }
    while (input->at < input->end && *input->at != SLIP_END && *input->at != SLIP_ESC)
        input->at++;
    return append(deframer, first, (size_t)(input->at - first));
}

static enum osc_framing framing_of(uint8_t first)
{
    if (first == SLIP_END || first == '/' || first == WIRE_BUNDLE_MARK[0])
        return OSC_FRAMING_SLIP;
    return first <= HIGHEST_LENGTH_BYTE ? OSC_FRAMING_LENGTH : OSC_FRAMING_UNKNOWN;
}

static void begin_frame(struct osc_deframer *deframer)
{
    struct osc_deframer next = {.framing = deframer->framing};
    if (deframer->capacity > KEPT_BYTES) {
        free(deframer->packet);
    } else {
        next.packet = deframer->packet;
        next.capacity = deframer->capacity;
    }
    *deframer = next;
}

enum osc_frame_result osc_deframe(struct osc_deframer *deframer, const void *bytes, size_t size,
                                  size_t *taken)
{
    *taken = 0;
    if (deframer->has_ended)
        begin_frame(deframer);
    if (size == 0)
        return OSC_FRAME_INCOMPLETE;
    struct input input = {bytes, (const uint8_t *)bytes + size};
    if (deframer->framing == OSC_FRAMING_UNKNOWN)
        deframer->framing = framing_of(*input.at);
    if (deframer->framing == OSC_FRAMING_UNKNOWN)
        return OSC_FRAME_NOT_OSC;

    enum osc_frame_result result = OSC_FRAME_INCOMPLETE;
    while (result == OSC_FRAME_INCOMPLETE && input.at < input.end)
        result = deframer->framing == OSC_FRAMING_SLIP ? take_by_slip(deframer, &input)
                                                       : take_by_length(deframer, &input);
    deframer->has_ended = result != OSC_FRAME_INCOMPLETE;
    *taken = (size_t)(input.at - (const uint8_t *)bytes);
    return result;
}

void osc_deframer_free(struct osc_deframer *deframer)
{
    free(deframer->packet);
    *deframer = (struct osc_deframer){0};
}
