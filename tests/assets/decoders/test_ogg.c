/* Odd Vorbis and Opus files: chains, covers, cuts and wrong timestamps. */
#include "assets/decoders/decoding.h"

enum { FRAMES = 4 * RATE + 7, CODECS = 2 };

static struct bytes long_file(size_t codec, struct remux how)
{
    static struct bytes files[CODECS];
    if (!files[codec].data)
        files[codec] = encode(make_noise(FRAMES, 1, RATE), codec ? AS_OPUS : AS_VORBIS);
    return remux(files[codec], how);
}

static struct sound long_sound(size_t codec)
{
    static struct sound sounds[CODECS];
    if (!sounds[codec].samples)
        sounds[codec] = decode_whole(long_file(codec, (struct remux){0})).sound;
    return sounds[codec];
}

static struct bytes short_file(int format, uint32_t channels, uint32_t rate, int serial)
{
    return remux(encode(make_noise(3000, channels, rate), format),
                 (struct remux){.serial = serial});
}

TEST(every_link_of_a_chain_plays_whatever_its_codec)
{
    const struct bytes links[] = {
        short_file(AS_VORBIS, 1, RATE, 1),
        long_file(0, (struct remux){.serial = 2}),
        long_file(1, (struct remux){.serial = 3}),
        encode_flac(make_noise(RATE, 1, RATE), 16, 4, ""),
        short_file(AS_OPUS, 1, RATE, 5),
        encode_flac(make_noise(99, 1, RATE), 24, 6, ""),
        long_file(1, (struct remux){.serial = 7, .shares_header_page = true}),
        short_file(AS_VORBIS, 1, RATE, 8),
    };
    struct sound chain = decode_whole(join(links, COUNT_OF(links))).sound;
    uint32_t at = 0;
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        struct sound link = decode_whole(links[i]).sound;
        assert_same_sound(excerpt(chain, at, at + link.frames), link);
        at += link.frames;
    }
    assert_int_equal(chain.frames, at);
}

TEST(a_chain_ends_with_a_warning_where_its_rate_or_channels_change)
{
    const struct bytes changes[] = {short_file(AS_VORBIS, 1, 32000, 1),
                                    short_file(AS_VORBIS, 2, RATE, 1)};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        struct decoded decoded = decode(JOIN(long_file(0, (struct remux){0}), changes[i]));
        assert_same_sound(decoded.sound, long_sound(0));
        assert_string_equal(decoded.probed.damage,
                            "changes its rate or channels at 0:04.00; the rest does not play");
    }
}

TEST(links_that_share_a_serial_number_end_early_with_a_warning)
{
    for (size_t codec = 0; codec < CODECS; codec++) {
        struct bytes link = long_file(codec, (struct remux){0});
        struct decoded decoded = decode(JOIN(link, link));
        assert_same_sound(decoded.sound, long_sound(codec));
        assert_near(seconds_in(decoded.problems.damage), 4, 0.01);
    }
}

TEST(odd_layouts_give_the_same_samples)
{
    static const struct remux layouts[] = {
        {.has_other_stream = true},
        {.shift = 10 * RATE},
        {.shift = 10 * RATE, .skipped_pages = 50},
        {.jitter = 48},
        {.jitter = -128},
    };
    for (size_t codec = 0; codec < CODECS; codec++) {
        for (size_t i = 0; i < COUNT_OF(layouts); i++) {
            struct sound sound = decode_whole(long_file(codec, layouts[i])).sound;
            /* The last packet is trimmed by the timestamps, even if they are wrong. */
            assert_near(sound.frames, FRAMES, layouts[i].jitter ? 128 : 0);
            assert_same_sound(excerpt(sound, 0, FRAMES - 256),
                              excerpt(long_sound(codec), 0, FRAMES - 256));
        }
    }
}

TEST(a_missing_end_mark_is_no_damage)
{
    assert_same_sound(decode_whole(long_file(0, (struct remux){.lacks_end_mark = true})).sound,
                      long_sound(0));
}

TEST(sound_on_the_last_header_page_is_kept)
{
    for (size_t codec = 0; codec < CODECS; codec++) {
        struct bytes file = long_file(codec, (struct remux){.shares_header_page = true});
        assert_same_sound(decode_whole(file).sound, long_sound(codec));
    }
}

TEST(a_short_file_with_a_cover_plays)
{
    struct bytes plain = short_file(AS_VORBIS, 2, RATE, 0);
    assert_same_sound(decode_whole(remux(plain, (struct remux){.has_other_stream = true})).sound,
                      decode_by_sndfile(plain));
}

TEST(vorbis_that_begins_before_time_zero_plays_to_its_end)
{
    struct sound sound = decode_whole(long_file(0, (struct remux){.shift = -3000})).sound;
    assert_in_range(sound.frames, FRAMES - 3000, FRAMES);
    assert_same_sound(excerpt(sound, sound.frames - RATE, FRAMES),
                      excerpt(long_sound(0), FRAMES - RATE, FRAMES));
}

TEST(opus_that_begins_before_time_zero_is_told_why_it_is_refused)
{
    assert_contains(fault_of(long_file(1, (struct remux){.shift = -3000})), "timestamps");
}

TEST(opus_plays_at_the_rate_that_it_was_encoded_from)
{
    enum { PRE_SKIP_AT = 38, RATE_AT = 40, GAIN_AT = 44 };
    static const uint32_t rates[][2] = {{0, 8000},      {8000, 8000},   {11025, 12000},
                                        {16000, 16000}, {22050, 24000}, {24001, 48000}};
    struct bytes opus = encode(make_noise(10 * RATE + 5, 2, RATE), AS_OPUS);
    opus = patched(opus, PRE_SKIP_AT, little_endian_bytes(317, 2));
    opus = patched(opus, GAIN_AT, little_endian_bytes(256, 2));
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        opus = patched(opus, RATE_AT, little_endian_bytes(rates[i][0], 4));
        seal_ogg_pages(opus);
        struct sound sound = decode_whole(opus).sound;
        assert_int_equal(sound.rate, rates[i][1]);
        assert_below(largest_difference(sound, decode_by_sndfile(opus)), 1e-6);
    }
}

/* Makes a setup header whose last codebook has three entries, and serves a residue of type 0. */
static struct bytes make_setup(uint32_t dimensions, uint32_t lookup, uint32_t first_length)
{
    enum { SYNC = 0x564342 };
    uint32_t values = dimensions ? 3 : 0;
    /* clang-format off */
    const uint32_t fields[][2] = {
        {2, 8},
        /* The first codebook is ordered, and has a lattice of 3 values. */
        {SYNC, 24}, {2, 16}, {9, 24}, {1, 1}, {2, 5}, {7, 4}, {2, 2},
        {1, 4}, {0, 32}, {0, 32}, {1, 4}, {0, 1}, {0, 6},
        /* The second is sparse, and has no vectors. */
        {SYNC, 24}, {1, 16}, {3, 24}, {2, 2}, {1, 6}, {0, 1}, {1, 6}, {0, 4},
        {SYNC, 24}, {dimensions, 16}, {3, 24}, {0, 2}, {first_length - 1, 5}, {1, 5}, {1, 5},
        {lookup, 4}, {0, 32}, {0, 32}, {0, 5}, {0, values},
        /* One time transform, floor, residue and mapping follow, and then two modes. */
        {0, 22}, {0, 6}, {1, 16}, {0, 7}, {7, 4},
        {0, 22}, {0, 24}, {64, 24}, {7, 24}, {0, 6}, {1, 8}, {1, 4}, {2, 8},
        {0, 26}, {0, 24},
        {1, 6}, {0, 1}, {0, 32}, {0, 8}, {1, 1}, {0, 32}, {0, 8}, {1, 1},
    };
    /* clang-format on */
    oggpack_buffer bits;
    oggpack_writeinit(&bits);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        oggpack_write(&bits, fields[i][0], (int)fields[i][1]);
    struct bytes setup =
        JOIN(LITERAL("\5vorbis"), {oggpack_get_buffer(&bits), (size_t)oggpack_bytes(&bits)});
    oggpack_writeclear(&bits);
    return setup;
}

TEST(invalid_vorbis_codebooks_are_refused)
{
    const struct bytes setups[] = {make_setup(1, 1, 1), make_setup(1, 1, 2), make_setup(0, 2, 1),
                                   make_setup(0, 1, 1)};
    for (size_t i = 0; i < COUNT_OF(setups); i++) {
        struct input input = input_of(long_file(0, (struct remux){.setup = setups[i]}));
        struct audio_info info;
        struct audio_problems problems = {0};
        assert_true(audio_file_probe(input.descriptor, "", &info, &problems));
        struct audio_file *file = audio_file_open(input.descriptor, "", &info, &problems);
        assert_string_equal(problems.fault, i == 0 ? "" : "its Vorbis codebooks are invalid");
        audio_file_close(file);
    }
}

TEST(a_lost_first_page_keeps_the_rest_in_its_time)
{
    for (size_t codec = 0; codec < CODECS; codec++) {
        struct bytes file = long_file(codec, (struct remux){0});
        struct decoded decoded = decode(patched(file, 5000, zeroes(50)));
        assert_string_equal(decoded.problems.damage, "is damaged at 0:00.00");
        assert_below(largest_difference(excerpt(decoded.sound, 3 * RATE, UINT32_MAX),
                                        excerpt(long_sound(codec), 3 * RATE, FRAMES)),
                     1e-4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_link_of_a_chain_plays_whatever_its_codec),
        cmocka_unit_test(a_chain_ends_with_a_warning_where_its_rate_or_channels_change),
        cmocka_unit_test(links_that_share_a_serial_number_end_early_with_a_warning),
        cmocka_unit_test(odd_layouts_give_the_same_samples),
        cmocka_unit_test(a_missing_end_mark_is_no_damage),
        cmocka_unit_test(sound_on_the_last_header_page_is_kept),
        cmocka_unit_test(a_short_file_with_a_cover_plays),
        cmocka_unit_test(vorbis_that_begins_before_time_zero_plays_to_its_end),
        cmocka_unit_test(opus_that_begins_before_time_zero_is_told_why_it_is_refused),
        cmocka_unit_test(opus_plays_at_the_rate_that_it_was_encoded_from),
        cmocka_unit_test(invalid_vorbis_codebooks_are_refused),
        cmocka_unit_test(a_lost_first_page_keeps_the_rest_in_its_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
