/* Tests that the cue points of a WAV file are reported as its clip passes them. */
#include <stdio.h>

#include "support/run_script.h"
#include "support/scratch.h"

enum { RATE = 8000, FRAMES = RATE };

struct wav {
    unsigned char bytes[2 * FRAMES + 1024];
    size_t size;
};

static void put_text(struct wav *wav, const char *text)
{
    for (; *text; text++)
        wav->bytes[wav->size++] = (unsigned char)*text;
}

static void put_words(struct wav *wav, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < 4 * count; i++)
        wav->bytes[wav->size++] = (unsigned char)(words[i / 4] >> i % 4 * 8);
}

#define PUT(wav, ...) \
    put_words(wav, (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__})))

/* Makes the size that stands just before `start` cover all that follows it. */
static void close_chunk(struct wav *wav, size_t start)
{
    size_t end = wav->size;
    wav->size = start - 4;
    PUT(wav, (uint32_t)(end - start));
    wav->size = end + end % 2;
}

static size_t open_chunk(struct wav *wav, const char *name)
{
    put_text(wav, name);
    PUT(wav, 0);
    return wav->size;
}

/* The points are out of order, and one gives its time only as a position. Of the labels, which lie
 * in two lists, one has no terminator and no padding, one is not UTF-8, one lies past the end and
 * one belongs to no point. */
static void put_cues(struct wav *wav)
{
    static const struct {
        uint32_t id, position, offset;
        const char *label;
    } cues[] = {{7, 0, 6000, "C"},  {1, 2000, 0, "Ä"},         {2, 0, 0, "start"},
                {3, 0, 4000, NULL}, {4, 0, FRAMES, "end\xE9"}, {5, 0, FRAMES + 1, "past"}};
    size_t start = open_chunk(wav, "cue ");
    PUT(wav, COUNT_OF(cues));
    for (size_t i = 0; i < COUNT_OF(cues); i++)
        PUT(wav, cues[i].id, cues[i].position, 0x61746164, 0, 0, cues[i].offset);
    close_chunk(wav, start);
    for (size_t i = 0; i < COUNT_OF(cues); i++) {
        if (i % 3 == 0) {
            start = open_chunk(wav, "LIST");
            put_text(wav, "adtl");
        }
        size_t label = open_chunk(wav, "labl");
        PUT(wav, cues[i].label ? cues[i].id : 99);
        put_text(wav, cues[i].label ? cues[i].label : "stray");
        wav->size += i > 0;
        close_chunk(wav, label);
        wav->size -= i == 0;
        if (i % 3 == 2)
            close_chunk(wav, start);
    }
}

static void write_line(bool cues_come_first)
{
    static struct wav wav;
    wav = (struct wav){0};
    size_t whole = open_chunk(&wav, "RIFF");
    put_text(&wav, "WAVEfmt ");
    PUT(&wav, 16, 0x10001, RATE, 2 * RATE, 0x100002);
    if (cues_come_first)
        put_cues(&wav);
    size_t data = open_chunk(&wav, "data");
    for (int i = 0; i < FRAMES / 2; i++)
        PUT(&wav, 0x10001000);
    close_chunk(&wav, data);
    if (!cues_come_first)
        put_cues(&wav);
    close_chunk(&wav, whole);
    scratch_bytes("line.wav", wav.bytes, wav.size);
}

/* Returns each marker with its time, to a hundredth of a second. */
static const char *markers(const char *keys, const char *script)
{
    static struct text_buffer list;
    const struct run_result *result =
        run_script(textf("events: {e: {clip: line.wav, %s}}", keys),
                   textf("0 /subscribe /on/marker\n0 /emitter/x/positions 0 0 1 0 0 2\n"
                         "0 /post e as p emitter x\n%s",
                         script),
                   .block = 64);
    list.length = 0;
    buffer_printf(&list, "%s", "");
    for (size_t i = 0; i < count_of(result, "/on/marker"); i++) {
        const struct sent_message *marker = nth_message(result, "/on/marker", i);
        buffer_printf(&list, "%s %.2f ", marker->words + strlen("p "), marker->time);
    }
    return list.text;
}

#define ALL "start 0.00 Ä 0.25 C 0.75 end? 1.00 "

TEST(labelled_cues_come_in_order_wherever_the_file_keeps_them)
{
    for (int cues_come_first = 0; cues_come_first < 2; cues_come_first++) {
        write_line(cues_come_first);
        assert_string_equal(markers("", ""), ALL);
    }
}

TEST(cues_come_once_whether_or_not_the_clip_is_heard)
{
    write_line(false);
    assert_string_equal(markers("", "0 /play/p/virtual 1"), ALL);
    assert_string_equal(markers("stream: true", "0.5 /reload"), ALL);
    assert_string_equal(markers("multi_position: decorrelated", ""), ALL);
}

TEST(cues_keep_the_clip_s_own_time)
{
    write_line(false);
    assert_string_equal(markers("pitch: -12, delay: 0.1", ""),
                        "start 0.10 Ä 0.60 C 1.60 end? 2.10 ");
    assert_string_equal(markers("", "0.2 /play/p/paused 1\n0.7 /play/p/paused 0"),
                        "start 0.00 Ä 0.75 C 1.25 end? 1.50 ");
    assert_string_equal(markers("loop: 3, loop_points: [2000, 4000]", ""),
                        "start 0.00 Ä 0.25 Ä 0.50 Ä 0.75 C 1.25 end? 1.50 ");
}

TEST(cues_that_are_passed_over_or_never_reached_are_not_sent)
{
    write_line(false);
    assert_string_equal(markers("start: 0.25", "0.3 /play/p/stop"), "Ä 0.00 ");
    assert_string_equal(markers("", "0.1 /play/p/time 0.5"), "start 0.00 C 0.35 end? 0.60 ");
    assert_string_equal(markers("", "0.247 /play/p/time 0.897"), "start 0.00 end? 0.35 ");
    assert_string_equal(markers("", "0.1 /play/p/time 5"), "start 0.00 ");
    assert_string_equal(markers("", "0.3 /play/p/time 0.2\n0.4 /play/p/stop"),
                        "start 0.00 Ä 0.25 Ä 0.35 ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labelled_cues_come_in_order_wherever_the_file_keeps_them),
        cmocka_unit_test(cues_come_once_whether_or_not_the_clip_is_heard),
        cmocka_unit_test(cues_keep_the_clip_s_own_time),
        cmocka_unit_test(cues_that_are_passed_over_or_never_reached_are_not_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
