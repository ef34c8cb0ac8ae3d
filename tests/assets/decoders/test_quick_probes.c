/* The probes that skip the libraries take ordinary files, and agree with the libraries. */
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <mpg123.h>
#include <opusfile.h>
#include <vorbis/vorbisfile.h>

#include "assets/decoders/decoding.h"
#include "assets/decoders/flac_quick.h"
#include "assets/decoders/ogg_quick.h"
#include "assets/framing/mp3_frames.h"
#include "base/random.h"
#include "support/scratch.h"

enum { TRIALS = 30 };

static struct sound random_sound(struct random *random, uint32_t most_channels)
{
    static const uint32_t rates[] = {8000, 12000, 16000, 24000, 48000};
    uint32_t frames = 1 + random_below(random, 16u << random_below(random, 4) * 4);
    uint32_t channels = 1 + random_below(random, most_channels);
    return make_noise(frames, channels, rates[random_below(random, COUNT_OF(rates))]);
}

static void assert_agrees(const struct probe *probe, int64_t frames, long channels, long rate)
{
    assert_int_equal(probe->frames, frames);
    assert_int_equal(probe->channels, channels);
    assert_int_equal(probe->rate, rate);
}

/* A stream that does not begin at 0 may be left to the library. */
static struct bytes shifted(struct bytes ogg, bool is_shifted, struct random *random)
{
    return is_shifted ? remux(ogg, (struct remux){.shift = 1 << random_below(random, 16)}) : ogg;
}

TEST(vorbis_agrees_with_libvorbisfile)
{
    struct random random = {1};
    for (int i = 0; i < TRIALS; i++) {
        struct bytes bytes = encode(random_sound(&random, 3), AS_VORBIS);
        for (int is_shifted = 0; is_shifted < 2; is_shifted++) {
            struct input input = input_of(shifted(bytes, is_shifted, &random));
            struct probe probe = {0};
            OggVorbis_File file;
            if (!ogg_quick_probe_vorbis(&input, &probe)) {
                assert_true(is_shifted);
                continue;
            }
            assert_int_equal(ov_fopen(scratch_path("sound"), &file), 0);
            assert_agrees(&probe, ov_pcm_total(&file, -1), file.vi->channels, file.vi->rate);
            ov_clear(&file);
        }
    }
}

TEST(opus_agrees_with_opusfile)
{
    struct random random = {2};
    for (int i = 0; i < TRIALS; i++) {
        struct bytes bytes = encode(random_sound(&random, 3), AS_OPUS);
        for (int is_shifted = 0; is_shifted < 2; is_shifted++) {
            struct input input = input_of(shifted(bytes, is_shifted, &random));
            struct probe probe = {0};
            if (!ogg_quick_probe_opus(&input, &probe, &(OpusHead){0})) {
                assert_true(is_shifted);
                continue;
            }
            OggOpusFile *file = op_open_file(scratch_path("sound"), NULL);
            assert_non_null(file);
            assert_agrees(&probe, op_pcm_total(file, -1), op_channel_count(file, -1), 48000);
            op_free(file);
        }
    }
}

TEST(flac_agrees_with_what_was_encoded_and_leaves_a_cut_file_alone)
{
    struct random random = {3};
    for (int i = 0; i < TRIALS; i++) {
        struct sound sound = random_sound(&random, 4);
        struct bytes bytes = encode_flac(sound, 12 + 4 * random_below(&random, 4), 0, "TITLE=x");
        struct input input = input_of(bytes);
        struct probe probe = {0};
        assert_true(flac_quick_probe(&input, &probe));
        assert_agrees(&probe, sound.frames, sound.channels, sound.rate);
        input.size -= 3 + random_below(&random, 9);
        assert_false(flac_quick_probe(&input, &probe));
    }
}

TEST(a_tagged_mp3_agrees_with_a_scan_by_libmpg123)
{
    struct random random = {4};
    for (int i = 0; i < TRIALS; i++) {
        struct sound sound = random_sound(&random, 2);
        struct input input = input_of(encode(sound, AS_MP3));
        struct probe probe = {0};
        assert_int_equal(mp3_find_stated_end(&input, &(struct mp3_tag){0}), input.size);
        assert_true(mp3_decoder.probe(&input, &probe, &(struct audio_problems){0}));
        mpg123_handle *handle = mpg123_new(NULL, NULL);
        assert_int_equal(mpg123_open(handle, scratch_path("sound")), MPG123_OK);
        assert_int_equal(mpg123_scan(handle), MPG123_OK);
        assert_agrees(&probe, mpg123_length(handle), sound.channels, sound.rate);
        mpg123_delete(handle);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vorbis_agrees_with_libvorbisfile),
        cmocka_unit_test(opus_agrees_with_opusfile),
        cmocka_unit_test(flac_agrees_with_what_was_encoded_and_leaves_a_cut_file_alone),
        cmocka_unit_test(a_tagged_mp3_agrees_with_a_scan_by_libmpg123),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
