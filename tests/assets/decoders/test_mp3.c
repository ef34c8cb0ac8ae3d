/* Odd MP3s: untagged, padded, joined, cut, and of a free format or a very low bit rate. */
#include "assets/decoders/decoding.h"

/* At the highest bit rate, each MPEG frame has FRAME_BYTES and holds FRAME_LENGTH. */
enum { FRAMES = 2 * RATE, FRAME_BYTES = 960, FRAME_LENGTH = 1152, DELAY = 1105 };

static struct bytes tagged(void)
{
    static struct bytes bytes;
    if (!bytes.data)
        bytes = encode_constant_mp3(make_noise(FRAMES, 2, RATE), 0);
    assert_int_equal(bytes.size % FRAME_BYTES, 0);
    return bytes;
}

static struct bytes untagged(void)
{
    return slice(tagged(), FRAME_BYTES, SIZE_MAX);
}

TEST(an_untagged_file_keeps_the_delay_and_all_of_its_frames)
{
    struct sound sound = decode_whole(untagged()).sound;
    assert_int_equal(sound.frames, untagged().size / FRAME_BYTES * FRAME_LENGTH);
    assert_same_sound(excerpt(sound, DELAY, DELAY + FRAMES), decode_whole(tagged()).sound);
}

TEST(an_untagged_file_with_a_loud_start_is_read_to_its_end)
{
    struct sound sound = make_noise(FRAMES, 1, RATE);
    memset(sound.samples + 4000, 0, (FRAMES - 4000) * sizeof(float));
    struct bytes bytes = encode(sound, AS_MP3);
    bytes = slice(bytes, 2, SIZE_MAX);
    bytes = slice(bytes, offset_of(bytes, "\xFF\xFB"), SIZE_MAX);
    assert_in_range(decode_whole(bytes).info.frames, FRAMES, FRAMES + 3 * FRAME_LENGTH);
}

TEST(padding_and_junk_at_either_end_are_passed_over)
{
    struct bytes ape_footer = JOIN(LITERAL("Title\0x"), LITERAL("APETAGEX"), zeroes(24));
    const struct bytes ends[][2] = {
        {zeroes(500), zeroes(500)},
        {LITERAL("ICY 200 OK\r\n\xFF\xFB\x90 and more"), ape_footer},
        {JOIN(id3v2_tag(20), zeroes(500)), JOIN(LITERAL("LYRICSBEGIN"), id3v1_tag())},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(ends); i++) {
        struct bytes plain = i % 2 ? tagged() : untagged();
        assert_same_sound(decode_whole(JOIN(ends[i / 2][0], plain, ends[i / 2][1])).sound,
                          decode(plain).sound);
    }
}

TEST(an_untagged_file_that_ends_inside_a_frame_keeps_its_whole_frames)
{
    struct sound whole = decode(untagged()).sound;
    assert_same_sound(decode(slice(untagged(), 0, untagged().size - 100)).sound,
                      excerpt(whole, 0, whole.frames - FRAME_LENGTH));
}

TEST(a_free_format_is_read)
{
    struct bytes bytes = JOIN(tagged());
    for (size_t at = 0; at < bytes.size; at += FRAME_BYTES)
        bytes.data[at + 2] &= 0x0F;
    assert_same_sound(decode_whole(bytes).sound, decode(tagged()).sound);
    assert_same_sound(decode_whole(slice(bytes, FRAME_BYTES, SIZE_MAX)).sound,
                      decode(untagged()).sound);
    struct bytes holed =
        patched(slice(bytes, FRAME_BYTES, SIZE_MAX), 40 * FRAME_BYTES, zeroes(5000));
    assert_string_equal(decode(holed).probed.damage, "is damaged at 0:00.96");
}

TEST(joined_files_are_each_trimmed)
{
    struct sound one = decode(tagged()).sound;
    const struct bytes joints[] = {zeroes(0), JOIN(id3v1_tag(), id3v2_tag(300))};
    for (size_t i = 0; i < COUNT_OF(joints); i++) {
        struct sound both = decode_whole(JOIN(tagged(), joints[i], tagged())).sound;
        assert_same_sound(excerpt(both, 0, FRAMES), one);
        assert_same_sound(excerpt(both, FRAMES, UINT32_MAX), one);
    }
}

TEST(untagged_frames_after_a_join_all_play)
{
    uint32_t frames = decode(untagged()).info.frames;
    assert_int_equal(decode_whole(JOIN(untagged(), id3v1_tag(), untagged())).info.frames,
                     2 * frames);
    assert_int_equal(decode_whole(JOIN(tagged(), untagged())).info.frames, 2 * frames - DELAY);
}

TEST(a_change_of_rate_ends_the_file_with_a_warning)
{
    struct bytes other = encode(make_noise(RATE, 2, 32000), AS_MP3);
    for (int i = 0; i < 2; i++) {
        struct bytes first = i ? tagged() : untagged();
        struct decoded decoded = decode(JOIN(first, other));
        assert_same_sound(decoded.sound, decode(first).sound);
        assert_contains(decoded.probed.damage, "changes its rate or channels at 0:02.0");
    }
}

/* Compares the last half second, by when the decoder has forgotten the damage. */
static void assert_keeps_time(struct bytes damaged, struct bytes plain)
{
    struct decoded decoded = decode(damaged);
    struct sound whole = decode(plain).sound;
    assert_contains(decoded.problems.damage, "is damaged at");
    assert_int_equal(decoded.sound.frames, whole.frames);
    assert_below(largest_difference(excerpt(decoded.sound, whole.frames - RATE / 2, UINT32_MAX),
                                    excerpt(whole, whole.frames - RATE / 2, UINT32_MAX)),
                 1e-6);
}

TEST(a_hole_is_silent_and_the_rest_keeps_its_time)
{
    struct bytes holed = patched(untagged(), 40 * FRAME_BYTES, zeroes(5 * FRAME_BYTES));
    struct decoded decoded = decode(holed);
    assert_string_equal(decoded.problems.damage, "is damaged at 0:00.96");
    for (uint32_t i = 2 * 40 * FRAME_LENGTH; i < 2 * 45 * FRAME_LENGTH; i++)
        assert_near(decoded.sound.samples[i], 0, 0);
    assert_keeps_time(holed, untagged());
    assert_keeps_time(patched(holed, 9000, zeroes(12345)), untagged());
    assert_keeps_time(patched(patched(tagged(), 5000, zeroes(3000)), 30000, zeroes(9000)),
                      tagged());
}

TEST(a_tag_tells_how_much_is_lost_at_a_variable_bit_rate_or_where_bytes_are_gone)
{
    struct sound sound = make_noise(2 * FRAMES, 1, RATE);
    memset(sound.samples + RATE / 2, 0, RATE * sizeof(float));
    struct bytes variable = encode(sound, AS_MP3);
    assert_keeps_time(patched(variable, variable.size / 5, zeroes(variable.size / 3)), variable);
    assert_keeps_time(JOIN(slice(tagged(), 0, 20000), slice(tagged(), 25000, SIZE_MAX)), tagged());
}

TEST(junk_that_was_put_between_frames_takes_no_time)
{
    for (int i = 0; i < 2; i++) {
        struct bytes plain = i ? tagged() : untagged();
        assert_keeps_time(JOIN(slice(plain, 0, 20 * FRAME_BYTES), zeroes(3000),
                               slice(plain, 20 * FRAME_BYTES, SIZE_MAX)),
                          plain);
    }
}

TEST(pages_agree_at_the_lowest_bit_rate)
{
    decode_whole(encode_constant_mp3(make_noise(4 * RATE, 2, 24000), 0.999));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_untagged_file_keeps_the_delay_and_all_of_its_frames),
        cmocka_unit_test(an_untagged_file_with_a_loud_start_is_read_to_its_end),
        cmocka_unit_test(padding_and_junk_at_either_end_are_passed_over),
        cmocka_unit_test(an_untagged_file_that_ends_inside_a_frame_keeps_its_whole_frames),
        cmocka_unit_test(a_free_format_is_read),
        cmocka_unit_test(joined_files_are_each_trimmed),
        cmocka_unit_test(untagged_frames_after_a_join_all_play),
        cmocka_unit_test(a_change_of_rate_ends_the_file_with_a_warning),
        cmocka_unit_test(a_hole_is_silent_and_the_rest_keeps_its_time),
        cmocka_unit_test(
            a_tag_tells_how_much_is_lost_at_a_variable_bit_rate_or_where_bytes_are_gone),
        cmocka_unit_test(junk_that_was_put_between_frames_takes_no_time),
        cmocka_unit_test(pages_agree_at_the_lowest_bit_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
