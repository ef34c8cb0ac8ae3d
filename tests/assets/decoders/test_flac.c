/* FLAC of any depth, with a channel mask, of unknown length, cut or joined. */
#include "assets/decoders/decoding.h"

enum { FRAMES = 40 * 4096, BLOCK = 4096 };

/* An encoder that writes to a pipe leaves the length at 0. */
static struct bytes without_length(struct bytes flac)
{
    return patched(flac, offset_of(flac, "fLaC") + 22, zeroes(4));
}

/* Returns the bytes from the frame with this number on. */
static struct bytes frames_from(struct bytes flac, uint8_t number)
{
    for (size_t at = 42; at + 5 < flac.size; at++) {
        if (bytes_match(flac.data + at, "\xFF\xF8\xCA") && flac.data[at + 4] == number)
            return slice(flac, at, SIZE_MAX);
    }
    fail_msg("there is no frame %d", number);
    return flac;
}

TEST(any_depth_is_exact)
{
    const uint32_t depths[] = {12, 16, 20, 24, 32};
    struct sound noise = make_noise(20000, 2, 44100);
    for (size_t i = 0; i < 2 * COUNT_OF(depths); i++)
        assert_same_sound(decode_whole(encode_flac(noise, depths[i / 2], (int)i % 2, "")).sound,
                          noise);
}

TEST(a_channel_mask_places_the_channels)
{
    struct sound noise = make_noise(99, 4, RATE);
    for (int serial = 0; serial < 2; serial++) {
        assert_string_equal(
            speakers_of(encode_flac(noise, 16, serial, "WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x0107")),
            "L R C BC");
    }
    assert_string_equal(
        speakers_of(encode_flac(noise, 16, 0, "waveformatextensible_channel_mask=0X60C")),
        "C LFE SL SR");
    assert_string_equal(
        speakers_of(encode_flac(noise, 16, 0, "WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x3")), "L R ? ?");
    assert_string_equal(
        speakers_of(encode_flac(noise, 16, 0, "WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x0")),
        "L R BL BR");
}

TEST(a_file_that_states_no_length_plays_whole)
{
    struct sound noise = make_noise(FRAMES + 5, 1, RATE);
    for (int serial = 0; serial < 2; serial++) {
        struct bytes flac = without_length(encode_flac(noise, 16, serial, ""));
        seal_ogg_pages(flac);
        assert_same_sound(decode_whole(flac).sound, noise);
    }
}

TEST(a_file_that_was_cut_out_of_another_begins_at_its_first_frame)
{
    struct sound noise = make_noise(FRAMES, 1, RATE);
    struct bytes flac = encode_flac(noise, 16, 0, "");
    struct bytes cut =
        JOIN(slice(flac, 0, flac.size - frames_from(flac, 0).size), frames_from(flac, 9));
    assert_same_sound(decode_whole(cut).sound, excerpt(noise, 9 * BLOCK, FRAMES));
}

TEST(a_lost_first_frame_keeps_the_rest_in_its_time)
{
    struct sound noise = make_noise(FRAMES, 1, RATE);
    for (int serial = 0; serial < 2; serial++) {
        struct decoded decoded =
            decode(patched(encode_flac(noise, 16, serial, ""), 1000, zeroes(99)));
        assert_string_equal(decoded.problems.damage, "is damaged at 0:00.00");
        assert_same_sound(excerpt(decoded.sound, RATE, UINT32_MAX), excerpt(noise, RATE, FRAMES));
    }
}

TEST(a_change_of_channels_ends_the_file_with_a_warning)
{
    struct sound noise = make_noise(FRAMES, 1, RATE);
    struct bytes stereo = encode_flac(make_noise(2 * FRAMES, 2, RATE), 16, 0, "");
    struct decoded decoded =
        decode(JOIN(without_length(encode_flac(noise, 16, 0, "")), frames_from(stereo, 0)));
    assert_same_sound(decoded.sound, noise);
    assert_contains(decoded.probed.damage, "changes its rate or channels at 0:03.41");
}

TEST(the_second_of_two_joined_files_of_one_length_never_plays)
{
    struct sound loud = make_noise(4 * FRAMES, 1, RATE), quiet = make_noise(4 * FRAMES, 1, RATE);
    for (size_t i = 0; i < quiet.frames; i++)
        quiet.samples[i] = truncf(quiet.samples[i] * 8) / 2048;
    for (int i = 0; i < 4; i++) {
        struct sound first = i % 2 ? loud : quiet, second = i % 2 ? quiet : loud;
        struct decoded decoded =
            decode(JOIN(encode_flac(first, 16, i / 2, ""), encode_flac(second, 16, i / 2, "")));
        assert_same_sound(decoded.sound, first);
        assert_near(seconds_in(decoded.problems.damage), 13.65, 0.01);
    }
}

TEST(the_first_of_two_joined_files_plays_with_a_warning)
{
    struct sound noise = make_noise(FRAMES, 1, RATE);
    struct bytes second = encode_flac(make_noise(3 * FRAMES, 1, RATE), 16, 0, "");
    struct decoded decoded = decode(JOIN(encode_flac(noise, 16, 0, ""), second));
    assert_same_sound(decoded.sound, noise);
    assert_near(seconds_in(decoded.probed.damage), 3.41, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_depth_is_exact),
        cmocka_unit_test(a_channel_mask_places_the_channels),
        cmocka_unit_test(a_file_that_states_no_length_plays_whole),
        cmocka_unit_test(a_file_that_was_cut_out_of_another_begins_at_its_first_frame),
        cmocka_unit_test(a_lost_first_frame_keeps_the_rest_in_its_time),
        cmocka_unit_test(a_change_of_channels_ends_the_file_with_a_warning),
        cmocka_unit_test(the_second_of_two_joined_files_of_one_length_never_plays),
        cmocka_unit_test(the_first_of_two_joined_files_plays_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
