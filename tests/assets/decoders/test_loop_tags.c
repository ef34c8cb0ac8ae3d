/* Loop tags, in each format that has Vorbis comments. */
#include <stdio.h>

#include "assets/decoders/decoding.h"

enum { FRAMES = 9600 };

/* A long comment, such as a cover, sends the probe to the library. */
static void assert_loop(const char *tags, uint32_t first, uint32_t end, const char *warning)
{
    static char long_tags[70100];
    snprintf(long_tags, sizeof long_tags, "COVER=%070000d %s", 0, tags);
    static struct bytes vorbis, opus;
    struct sound noise = make_noise(FRAMES, 1, RATE);
    if (!vorbis.data) {
        vorbis = encode(noise, AS_VORBIS);
        opus = encode(noise, AS_OPUS);
    }
    for (int i = 0; i < 2; i++, tags = long_tags) {
        const struct bytes files[] = {
            remux(vorbis, (struct remux){.tags = tags}), remux(opus, (struct remux){.tags = tags}),
            encode_flac(noise, 16, 0, tags), encode_flac(noise, 16, 1, tags)};
        for (size_t file = 0; file < COUNT_OF(files); file++) {
            struct audio_info info;
            struct audio_problems problems = {0};
            assert_true(audio_file_probe(input_of(files[file]).descriptor, "", &info, &problems));
            assert_int_equal(info.loop_first, first);
            assert_int_equal(info.loop_end, end);
            assert_string_equal(problems.bad_loop, warning);
        }
    }
}

TEST(tags_are_exact_in_any_spelling)
{
    assert_loop("LOOPSTART=1000 LOOPLENGTH=2001", 1000, 3001, "");
    assert_loop("LoopEnd=3001 loopstart=1000", 1000, 3001, "");
    assert_loop("Loop_Start=\t1000 loop_length=02001\r\n", 1000, 3001, "");
    assert_loop("LOOP_START=0 LOOP_END=9600", 0, FRAMES, "");
}

TEST(a_length_overrules_an_end_and_the_first_of_a_tag_counts)
{
    assert_loop("LOOPEND=5 LOOPSTART=10 LOOPLENGTH=20 LOOPSTART=15", 10, 30, "");
}

TEST(a_missing_tag_means_that_end_of_the_file)
{
    assert_loop("LOOPSTART=1000", 1000, FRAMES, "");
    assert_loop("LOOPEND=1000", 0, 1000, "");
    assert_loop("LOOPSTARTS=5 LOOP=1 TITLE=LOOPSTART=7", 0, FRAMES, "");
}

TEST(tags_count_at_48_khz_in_opus_of_any_rate)
{
    struct bytes opus = encode(make_noise(FRAMES, 1, 16000), AS_OPUS);
    for (int i = 0; i < 2; i++) {
        /* Another stream sends the probe to the library. */
        struct remux how = {.tags = "LOOPSTART=3000 LOOPLENGTH=6000", .has_other_stream = i};
        struct audio_info info = decode_whole(remux(opus, how)).info;
        assert_int_equal(info.frames, FRAMES);
        assert_int_equal(info.loop_first, 1000);
        assert_int_equal(info.loop_end, 3000);
        how.tags = "LOOPSTART=3000";
        assert_int_equal(decode_whole(remux(opus, how)).info.loop_end, FRAMES);
        how.tags = "LOOPSTART=soon";
        assert_contains(decode(remux(opus, how)).problems.bad_loop, "do not fit");
    }
}

TEST(tags_that_do_not_fit_are_a_warning)
{
    static const char *const tags[] = {
        "LOOPSTART=1000 LOOPEND=9601",
        "LOOPSTART=3000 LOOPEND=1000",
        "LOOPSTART=soon LOOPEND=3000",
        "LOOPSTART=5 LOOPLENGTH=0",
        "LOOPSTART=-5 LOOPLENGTH=99",
        "LOOPSTART=0.1",
        "LOOPSTART=9600",
        "LOOPSTART=",
        "LOOPSTART=1 LOOPLENGTH=18446744073709551716",
    };
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        assert_loop(tags[i], 0, FRAMES, "has loop tags that do not fit it, so all of it loops");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tags_are_exact_in_any_spelling),
        cmocka_unit_test(a_length_overrules_an_end_and_the_first_of_a_tag_counts),
        cmocka_unit_test(a_missing_tag_means_that_end_of_the_file),
        cmocka_unit_test(tags_count_at_48_khz_in_opus_of_any_rate),
        cmocka_unit_test(tags_that_do_not_fit_are_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
