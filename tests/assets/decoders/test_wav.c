/* The odd files among those that libsndfile reads: WAV and CAF. */
#include <unistd.h>

#include "assets/decoders/decoding.h"
#include "support/scratch.h"

static struct bytes format_chunk(int coding, uint32_t frame_bytes, uint32_t bits)
{
    return riff_chunk("fmt ",
                      JOIN(little_endian_bytes(coding, 2), little_endian_bytes(1, 2),
                           little_endian_bytes(RATE, 4), little_endian_bytes(RATE * frame_bytes, 4),
                           little_endian_bytes(frame_bytes, 2), little_endian_bytes(bits, 2)));
}

static struct bytes with_sizes(struct bytes wav, uint32_t riff_size, uint32_t data_size)
{
    wav = patched(wav, 4, little_endian_bytes(riff_size, 4));
    return patched(wav, offset_of(wav, "data") + 4, little_endian_bytes(data_size, 4));
}

TEST(samples_are_exact_and_finite)
{
    float written[] = {0.1f, NAN, INFINITY, -2, -INFINITY, 1e-3f, 1e30f, -1e30f};
    float wanted[] = {0.1f, 0, 0, -2, 0, 1e-3f, CLIP_MAX_SAMPLE, -CLIP_MAX_SAMPLE};
    struct bytes bytes =
        encode((struct sound){4, 2, 11025, written}, SF_FORMAT_WAV | SF_FORMAT_FLOAT);
    assert_same_sound(decode_whole(bytes).sound, ((struct sound){4, 2, 11025, wanted}));
}

TEST(sizes_that_were_never_filled_in_are_no_loss)
{
    static const uint32_t sizes[][2] = {{0, 0},
                                        {36, 0},
                                        {UINT32_MAX, UINT32_MAX},
                                        {0x7FFFF024, 0x7FFFF000},
                                        {INT32_MAX, INT32_MAX}};
    struct bytes wav = encode(make_noise(20000, 2, RATE), AS_WAV);
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        assert_same_sound(decode_whole(with_sizes(wav, sizes[i][0], sizes[i][1])).sound,
                          decode_by_sndfile(wav));
}

TEST(a_chunk_after_empty_data_is_not_taken_for_sound)
{
    struct bytes chunks = JOIN(format_chunk(1, 2, 16), riff_chunk("data", zeroes(0)),
                               riff_chunk("LIST", LITERAL("INFO")));
    assert_string_equal(fault_of(wav_of(chunks)), "it holds no audio");
}

TEST(a_file_of_too_many_frames_is_refused)
{
    struct bytes wav = wav_of(JOIN(format_chunk(1, 1, 8), riff_chunk("data", zeroes(0))));
    int descriptor = input_of(with_sizes(wav, UINT32_MAX, UINT32_MAX)).descriptor;
    assert_int_equal(truncate(scratch_path("sound"), (off_t)wav.size + INT32_MAX + 1), 0);
    struct audio_problems problems = {0};
    assert_false(audio_file_probe(descriptor, "", &(struct audio_info){0}, &problems));
    assert_string_equal(problems.fault, "it is longer than 2,147,483,647 frames");
}

TEST(twenty_four_bits_in_the_low_three_of_four_bytes_are_read)
{
    struct bytes wide =
        JOIN(zeroes(80000), LITERAL("\x01\x02\x03\x00\x01\x02\xF3\xFF\x04\x05\x86\x00"));
    struct bytes packed = JOIN(zeroes(60000), LITERAL("\x01\x02\x03\x01\x02\xF3\x04\x05\x86"));
    assert_same_sound(
        decode_whole(wav_of(JOIN(format_chunk(1, 4, 24), riff_chunk("data", wide)))).sound,
        decode_whole(wav_of(JOIN(format_chunk(1, 3, 24), riff_chunk("data", packed)))).sound);
}

TEST(adpcm_loses_the_padding_of_its_last_block)
{
    const int codings[] = {SF_FORMAT_MS_ADPCM, SF_FORMAT_IMA_ADPCM};
    for (size_t i = 0; i < COUNT_OF(codings); i++) {
        struct bytes wav = encode(make_noise(RATE, 2, RATE), SF_FORMAT_WAV | codings[i]);
        struct sound padded = decode_by_sndfile(wav);
        size_t at = offset_of(wav, "fact") + 8;
        assert_same_sound(decode_whole(patched(wav, at, little_endian_bytes(RATE, 4))).sound,
                          excerpt(padded, 0, RATE));
        assert_same_sound(decode_whole(patched(wav, at, little_endian_bytes(RATE / 2, 4))).sound,
                          padded);
    }
}

TEST(a_stored_loop_is_used_if_it_fits)
{
    static const struct {
        uint32_t first, end, kept_first, kept_end;
        bool fits;
    } cases[] = {{100, 200, 100, 200, true},
                 {100, 1001, 100, 1000, true},
                 {100, 5000, 0, 1000, false},
                 {300, 200, 0, 1000, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SF_INSTRUMENT instrument = {.loop_count = 1,
                                    .loops = {{SF_LOOP_FORWARD, cases[i].first, cases[i].end, 0}}};
        struct decoded decoded = decode(encode_after(
            make_noise(1000, 1, RATE), AS_WAV, SFC_SET_INSTRUMENT, &instrument, sizeof instrument));
        assert_int_equal(decoded.info.loop_first, cases[i].kept_first);
        assert_int_equal(decoded.info.loop_end, cases[i].kept_end);
        assert_string_equal(
            decoded.probed.bad_loop,
            cases[i].fits ? "" : "stores a loop that does not fit it, so all of it loops");
    }
}

TEST(an_mp3_inside_a_wav_plays_with_its_loop)
{
    struct bytes mp3 = encode(make_noise(RATE, 1, RATE), AS_MP3);
    struct bytes sampler =
        JOIN(zeroes(28), little_endian_bytes(1, 8), zeroes(8), little_endian_bytes(100, 4),
             little_endian_bytes(199, 4), zeroes(8));
    struct bytes wav = wav_of(
        JOIN(format_chunk(0x55, 1, 0), riff_chunk("smpl", sampler), riff_chunk("data", mp3)));
    struct decoded decoded = decode_whole(wav);
    assert_same_sound(decoded.sound, decode(mp3).sound);
    assert_int_equal(decoded.info.loop_first, 100);
    assert_int_equal(decoded.info.loop_end, 200);
    assert_contains(decode(slice(wav, 0, wav.size / 2)).probed.damage, "is truncated");
}

TEST(a_caf_from_a_pipe_plays_whole)
{
    struct bytes caf = encode(make_noise(20000, 2, RATE), SF_FORMAT_CAF | SF_FORMAT_PCM_16);
    struct bytes piped =
        patched(caf, offset_of(caf, "data") + 4, little_endian_bytes(UINT64_MAX, 8));
    assert_same_sound(decode_whole(piped).sound, decode_by_sndfile(caf));
}

TEST(alac_whose_flags_do_not_tell_its_depth_plays)
{
    const int depths[] = {SF_FORMAT_ALAC_16, SF_FORMAT_ALAC_24};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        struct bytes caf = encode(make_noise(20000, 1, RATE), SF_FORMAT_CAF | depths[i]);
        assert_same_sound(decode_whole(patched(caf, offset_of(caf, "alac") + 4, zeroes(4))).sound,
                          decode_by_sndfile(caf));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_are_exact_and_finite),
        cmocka_unit_test(sizes_that_were_never_filled_in_are_no_loss),
        cmocka_unit_test(a_chunk_after_empty_data_is_not_taken_for_sound),
        cmocka_unit_test(a_file_of_too_many_frames_is_refused),
        cmocka_unit_test(twenty_four_bits_in_the_low_three_of_four_bytes_are_read),
        cmocka_unit_test(adpcm_loses_the_padding_of_its_last_block),
        cmocka_unit_test(a_stored_loop_is_used_if_it_fits),
        cmocka_unit_test(an_mp3_inside_a_wav_plays_with_its_loop),
        cmocka_unit_test(a_caf_from_a_pipe_plays_whole),
        cmocka_unit_test(alac_whose_flags_do_not_tell_its_depth_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
