/* Tests both framings of a stream, however its bytes are split. */
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "osc/framing.h"
#include "support/test.h"
#include "support/text_buffer.h"

#define BYTES(literal) (literal), sizeof(literal) - 1

static struct text_buffer found;

/* Notes each packet as <its bytes>, and each fault by a word. Returns false after a fatal one. */
static bool feed(struct osc_deframer *deframer, const char *bytes, size_t size)
{
    static const char *const faults[] = {[OSC_FRAME_INCOMPLETE] = "",
                                         [OSC_FRAME_BAD_ESCAPE] = "damaged",
                                         [OSC_FRAME_NOT_OSC] = "foreign",
                                         [OSC_FRAME_TOO_LARGE] = "large"};
    for (size_t at = 0, taken = 0; at < size; at += taken) {
        enum osc_frame_result result = osc_deframe(deframer, bytes + at, size - at, &taken);
        if (result == OSC_FRAME_PACKET && deframer->size > 100)
            buffer_printf(&found, "<%zu bytes>", deframer->size);
        else if (result == OSC_FRAME_PACKET)
            buffer_printf(&found, "<%.*s>", (int)deframer->size,
                          deframer->size ? deframer->packet : "");
        else
            buffer_printf(&found, "%s", faults[result]);
        if (result >= OSC_FRAME_NOT_OSC)
            return false;
    }
    return true;
}

static void assert_split_gives(const char *bytes, const size_t ends[3], const char *wanted)
{
    struct osc_deframer deframer = {0};
    found.length = 0;
    found.text[0] = '\0';
    if (feed(&deframer, bytes, ends[0]) && feed(&deframer, bytes + ends[0], ends[1] - ends[0]))
        feed(&deframer, bytes + ends[1], ends[2] - ends[1]);
    osc_deframer_free(&deframer);
    assert_string_equal(found.text, wanted);
}

static void assert_every_split_gives(const char *bytes, size_t size, const char *wanted)
{
    for (size_t first = 0; first <= size; first++) {
        for (size_t second = first; second <= size; second++)
            assert_split_gives(bytes, (size_t[]){first, second, size}, wanted);
    }
}

TEST(slip_is_read_with_or_without_a_leading_end)
{
    assert_every_split_gives(BYTES("\300/a\300\300/b\300\300\300\300/half"), "</a></b>");
    assert_every_split_gives(BYTES("/a\300x\300"), "</a><x>");
    assert_every_split_gives(BYTES("#bundle\300"), "<#bundle>");
    assert_every_split_gives(BYTES("\300\333\334\333\335\334\335\333\335\334\300"),
                             "<\300\333\334\335\333\334>");
}

TEST(a_bad_escape_spoils_only_its_own_frame)
{
    assert_every_split_gives(BYTES("/a\333x\333\334\300/b\300/c\333\300/d\300\333\333\300"),
                             "damaged</b>damaged</d>damaged");
}

TEST(lengths_are_read_and_slip_s_bytes_mean_nothing_among_them)
{
    assert_every_split_gives(BYTES("\0\0\0\2/a\0\0\0\0\0\0\0\3\300\333\300\0\0\0\5/hal"),
                             "</a><><\300\333\300>");
}

TEST(any_other_first_byte_is_foreign)
{
    for (int first = 8; first < 256; first++) {
        char bytes[] = {(char)first, '\300', '/', 'a', '\300'};
        if (first != '/' && first != '#' && first != 0300)
            assert_every_split_gives(bytes, sizeof bytes, "foreign");
    }
}

TEST(frames_are_written_as_the_standards_say)
{
    char frame[OSC_FRAME_ROOM(4)];
    assert_int_equal(osc_frame(OSC_FRAMING_SLIP, BYTES("/\300\333\334"), frame), 8);
    assert_memory_equal(frame, "\300/\333\334\333\335\334\300", 8);
    assert_int_equal(osc_frame(OSC_FRAMING_LENGTH, BYTES("/\300\333\334"), frame), 8);
    assert_memory_equal(frame, "\0\0\0\4/\300\333\334", 8);
}

TEST(the_limit_counts_the_packet_s_bytes_and_not_its_frame_s)
{
    const size_t most = OSC_MAX_FRAMED_BYTES;
    char *packet = calloc(most + 1, 1), *frame = malloc(OSC_FRAME_ROOM(most + 1));
    assert_true(packet && frame);
    memset(packet, 0300, 1000);
    for (enum osc_framing framing = OSC_FRAMING_SLIP; framing <= OSC_FRAMING_LENGTH; framing++) {
        size_t size = osc_frame(framing, packet, most, frame);
        assert_split_gives(frame, (size_t[]){3, size - 1, size}, "<16777216 bytes>");
        size = osc_frame(framing, packet, most + 1, frame);
        assert_split_gives(frame, (size_t[]){3, size - 1, size}, "large");
    }
    free(packet);
    free(frame);
    assert_every_split_gives(BYTES("\7\0\0\0"), "large");
    assert_every_split_gives(BYTES("\0\0\0\1/\377\377\377\377"), "</>large");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slip_is_read_with_or_without_a_leading_end),
        cmocka_unit_test(a_bad_escape_spoils_only_its_own_frame),
        cmocka_unit_test(lengths_are_read_and_slip_s_bytes_mean_nothing_among_them),
        cmocka_unit_test(any_other_first_byte_is_foreign),
        cmocka_unit_test(frames_are_written_as_the_standards_say),
        cmocka_unit_test(the_limit_counts_the_packet_s_bytes_and_not_its_frame_s),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
