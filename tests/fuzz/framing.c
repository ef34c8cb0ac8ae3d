/* The bytes of a TCP stream. They must give the same packets however they are split, and any bytes
 * must come back whole from a frame of either kind. */
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "base/text.h"
#include "fuzz/fuzz.h"
#include "osc/framing.h"

static void prepare(void)
{
    static const char slip[] = "\300/sync\0\0\0,i\0\0\333\334\333\335\0\1\300\300/a\0\0\300";
    static const char lengths[] = "\0\0\0\4/a\0\0\0\0\0\0\0\0\0\10/sync\0\0\0\1\0\0\1";
    add_binary_seed(slip, sizeof slip - 1);
    add_binary_seed(slip + 1, sizeof slip - 2);
    add_binary_seed(lengths, sizeof lengths - 1);
    add_dictionary_words("\300 \333\334 \333\335 \333 #bundle");
}

/* Returns a hash of all that the stream gives when it comes in pieces of that size. */
static uint64_t digest(const char *bytes, size_t size, size_t piece)
{
    struct osc_deframer deframer = {0};
    enum osc_frame_result result = OSC_FRAME_INCOMPLETE;
    uint64_t hash = 0;
    for (size_t at = 0, taken = 0; at < size && result < OSC_FRAME_NOT_OSC; at += taken) {
        size_t offered = MIN(piece, size - at);
        result = osc_deframe(&deframer, bytes + at, offered, &taken);
        assert_true(result == OSC_FRAME_INCOMPLETE ? taken == offered : taken <= offered);
        if (result != OSC_FRAME_INCOMPLETE)
            hash = 31 * hash + result + 8 * (at + taken);
        if (result == OSC_FRAME_PACKET && deframer.size > 0)
            hash += text_hash(deframer.packet, deframer.size);
    }
    osc_deframer_free(&deframer);
    return hash;
}

static void assert_round_trip(enum osc_framing framing, const char *packet, size_t size)
{
    char *frame = malloc(OSC_FRAME_ROOM(size));
    assert_non_null(frame);
    struct osc_deframer deframer = {0};
    size_t taken = 0, frame_size = osc_frame(framing, packet, size, frame);
    assert_int_equal(osc_deframe(&deframer, frame, frame_size, &taken), OSC_FRAME_PACKET);
    assert_true(taken == frame_size && deframer.framing == framing && deframer.size == size);
    assert_memory_equal(deframer.packet, packet, size);
    osc_deframer_free(&deframer);
    free(frame);
}

static void test_input(const char *text, size_t size)
{
    if (size == 0)
        return;
    uint64_t whole = digest(text, size, size);
    assert_int_equal(digest(text, size, 1), whole);
    assert_int_equal(digest(text, size, 2 + (uint8_t)text[size - 1] % 16), whole);
    assert_round_trip(OSC_FRAMING_SLIP, text, size);
    assert_round_trip(OSC_FRAMING_LENGTH, text, size);
}

const struct fuzz_target framing_target = {"framing", prepare, test_input, NULL};
