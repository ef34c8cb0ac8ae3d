/* Decoding: formats, damage, channel order, loops and progress. */
#include <pthread.h>
#include <sndfile.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/macros.h"
#include "base/random.h"
#include "base/units.h"
#include "load/fixture.h"
#include "support/measure.h"

enum { FRAMES = 3 * FIXTURE_RATE };

static float samples[2 * FRAMES];

static const struct {
    const char *name;
    int format;
} formats[] = {
    {"x.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16},
    {"x24.wav", SF_FORMAT_WAVEX | SF_FORMAT_PCM_24},
    {"x.rf64", SF_FORMAT_RF64 | SF_FORMAT_FLOAT},
    {"x.w64", SF_FORMAT_W64 | SF_FORMAT_PCM_16},
    {"x.aiff", SF_FORMAT_AIFF | SF_FORMAT_PCM_16},
    {"x.au", SF_FORMAT_AU | SF_FORMAT_PCM_16},
    {"x.caf", SF_FORMAT_CAF | SF_FORMAT_PCM_16},
    {"x.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24},
    {"x.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
    {"x.opus", SF_FORMAT_OGG | SF_FORMAT_OPUS},
    {"x.mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III},
};

/* Writes 500 Hz on the left and 700 Hz on the right. */
static const char *write_tones(const char *name, int format)
{
    for (size_t i = 0; i < FRAMES; i++) {
        samples[2 * i] = 0.25f * (float)sin(2 * PI * 500 * (double)i / FIXTURE_RATE);
        samples[2 * i + 1] = 0.25f * (float)sin(2 * PI * 700 * (double)i / FIXTURE_RATE);
    }
    return scratch_audio(name, samples, FRAMES, 2, FIXTURE_RATE, format);
}

static const struct clip *load_clip(const char *name)
{
    add("events: {e: %s, again: %s}", name, name);
    load_text(built());
    return root_of("e")->clip.clip;
}

static void assert_tones(const struct clip *clip)
{
    assert_int_equal(clip->channels, 2);
    for (size_t channel = 0; channel < 2; channel++) {
        struct signal signal = {clip->samples + channel * clip->frames, clip->frames, 1,
                                clip->rate};
        assert_near(signal_tone(signal, channel ? 700 : 500), 0.25, 0.01);
        assert_below(signal_tone(signal, channel ? 500 : 700), 0.01);
    }
}

TEST(every_format_keeps_its_length_and_its_channels)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        write_tones(formats[i].name, formats[i].format);
        const struct clip *clip = load_clip(formats[i].name);
        assert_string_equal(said, "");
        assert_int_equal(clip->frames, FRAMES);
        assert_tones(clip);
    }
}

TEST(a_truncated_file_is_one_warning_and_keeps_what_is_left)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        /* libsndfile cannot open a CAF file that has lost more than its header's size. */
        off_t most = strstr(formats[i].name, ".caf") ? 2000 : 20000;
        const char *path = write_tones(formats[i].name, formats[i].format);
        struct stat status;
        assert_int_equal(stat(path, &status), 0);
        assert_int_equal(truncate(path, status.st_size - MIN(status.st_size / 10, most)), 0);
        const struct clip *clip = load_clip(formats[i].name);
        add("foley.yaml:1:13: warning: \"%s\" is truncated; what is left of it plays\n",
            formats[i].name);
        assert_string_equal(said, built());
        assert_in_range(clip->frames, FRAMES / 4, FRAMES - 1);
        assert_int_equal(clip->loop_end, clip->frames);
        assert_tones(clip);
    }
}

TEST(an_mp3_with_no_length_tag_is_read_to_its_end)
{
    /* The start is loud, so its bit rate would suggest a much shorter file. */
    struct random random = {1};
    for (size_t i = 0; i < FRAMES; i++)
        samples[i] = i < FRAMES / 10 ? (float)random_between(&random, -0.5, 0.5) : 0;
    const char *path = scratch_audio("x.mp3", samples, FRAMES, 1, FIXTURE_RATE,
                                     SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III);
    static unsigned char bytes[1 << 17];
    FILE *file = fopen(path, "rb");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    const unsigned char *second_frame = memmem(bytes + 2, size - 2, bytes, 2);
    assert_non_null(second_frame);
    scratch_bytes("x.mp3", second_frame, size - (size_t)(second_frame - bytes));

    assert_in_range(load_clip("x.mp3")->frames, FRAMES, FRAMES + 3 * 1152);
    assert_string_equal(said, "");
}

TEST(adpcm_loses_the_padding_of_its_last_block)
{
    const int codings[] = {SF_FORMAT_MS_ADPCM, SF_FORMAT_IMA_ADPCM};
    for (size_t i = 0; i < 2 * COUNT_OF(codings); i++) {
        static unsigned char bytes[2 * FRAMES];
        FILE *file = fopen(write_tones("x.wav", SF_FORMAT_WAV | codings[i / 2]), "rb");
        size_t size = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        uint32_t stated = i % 2 ? FRAMES / 2 : FRAMES;
        unsigned char *fact = memmem(bytes, size, "fact", 4);
        assert_non_null(fact);
        for (int byte = 0; byte < 4; byte++)
            fact[8 + byte] = (unsigned char)(stated >> 8 * byte);
        scratch_bytes("x.wav", bytes, size);

        const struct clip *clip = load_clip("x.wav");
        assert_string_equal(said, "");
        assert_in_range(clip->frames, FRAMES, i % 2 ? FRAMES + 4096 : FRAMES);
        assert_tones(clip);
    }
}

TEST(samples_are_exact_and_finite)
{
    const float written[] = {0.1f, NAN, INFINITY, -2, -INFINITY, 1e-3f};
    const float planar[] = {0.1f, 0, 0, 0, -2, 1e-3f};
    scratch_audio("x.wav", written, 3, 2, 11025, 0);
    const struct clip *clip = load_clip("x.wav");
    assert_int_equal(clip->rate, 11025);
    assert_int_equal(clip->frames, 3);
    assert_memory_equal(clip->samples, planar, sizeof planar);
    assert_ptr_equal(root_of("again")->clip.clip, clip);
}

TEST(files_with_no_sound_or_too_many_channels_are_refused)
{
    scratch_text("text.mp3", "this is no audio file");
    scratch_text("text.au", "this is no audio file");
    scratch_audio("none.wav", samples, 0, 1, FIXTURE_RATE, 0);
    scratch_audio("wide.wav", samples, 10, CLIP_MAX_CHANNELS + 1, FIXTURE_RATE, 0);
    static const struct refusal refusals[] = {
        {"events: {e: text.mp3}", "1:13", "Format not recognised"},
        {"events: {e: text.au}", "1:13", "Format not recognised"},
        {"events: {e: none.wav}", "1:13", "it holds no audio"},
        {"events: {e: wide.wav}", "1:13", "it has 65 channels; the most is 64"},
    };
    assert_refused(refusals, COUNT_OF(refusals));
}

static const char *speakers_of(const char *name)
{
    static const char *const names[SPEAKER_COUNT] = {"L",  "R",  "C",  "LFE", "BL",
                                                     "BR", "SL", "SR", "BC",  "?"};
    const struct clip *clip = load_clip(name);
    for (uint32_t i = 0; i < clip->channels; i++)
        add("%s%s", i ? " " : "", names[clip->speakers[i]]);
    return built();
}

/* Writes 1,000 frames, after one command. */
static void write_with(int format, int channels, int command, void *data, size_t size)
{
    SF_INFO info = {.samplerate = FIXTURE_RATE, .channels = channels, .format = format};
    SNDFILE *file = sf_open(scratch_path("x.wav"), SFM_WRITE, &info);
    assert_true(sf_command(file, command, data, (int)size));
    assert_int_equal(sf_writef_float(file, samples, 1000), 1000);
    sf_close(file);
}

TEST(speakers_follow_the_map_or_the_format)
{
    static const struct {
        uint32_t channels;
        int format;
        const char *speakers;
    } cases[] = {
        {1, 0, "C"},
        {3, 0, "L R C"},
        {4, 0, "L R BL BR"},
        {7, SF_FORMAT_FLAC | SF_FORMAT_PCM_16, "L R C LFE BC SL SR"},
        {8, 0, "L R C LFE BL BR SL SR"},
        {9, 0, "? ? ? ? ? ? ? ? ?"},
        {6, SF_FORMAT_OGG | SF_FORMAT_OPUS, "L C R BL BR LFE"},
        {8, SF_FORMAT_OGG | SF_FORMAT_VORBIS, "L C R SL SR BL BR LFE"},
    };
    memset(samples, 0, sizeof samples);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_audio("x", samples, 4800, cases[i].channels, FIXTURE_RATE, cases[i].format);
        assert_string_equal(speakers_of("x"), cases[i].speakers);
    }
    int map[] = {SF_CHANNEL_MAP_LEFT, SF_CHANNEL_MAP_RIGHT, SF_CHANNEL_MAP_LFE};
    write_with(SF_FORMAT_WAVEX | SF_FORMAT_PCM_16, 3, SFC_SET_CHANNEL_MAP_INFO, map, sizeof map);
    assert_string_equal(speakers_of("x.wav"), "L R LFE");
}

TEST(a_stored_loop_is_used_if_it_fits)
{
    static const struct {
        uint32_t first, end, kept_first, kept_end;
        size_t warnings;
    } cases[] = {{100, 200, 100, 200, 0},
                 {100, 1001, 100, 1000, 0},
                 {100, 5000, 0, 1000, 1},
                 {300, 200, 0, 1000, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SF_INSTRUMENT instrument = {.loop_count = 1,
                                    .loops = {{SF_LOOP_FORWARD, cases[i].first, cases[i].end, 0}}};
        write_with(SF_FORMAT_WAV | SF_FORMAT_PCM_16, 1, SFC_SET_INSTRUMENT, &instrument,
                   sizeof instrument);
        load_clip("x.wav");
        assert_int_equal(root_of("e")->clip.loop_first, cases[i].kept_first);
        assert_int_equal(root_of("e")->clip.loop_end, cases[i].kept_end);
        assert_int_equal(said_count, cases[i].warnings);
    }
}

struct watch {
    pthread_t caller;
    size_t done, total, warnings;
};

static void watch_progress(void *context, size_t done, size_t total)
{
    struct watch *watch = context;
    assert_true(pthread_equal(pthread_self(), watch->caller));
    assert_in_range(done, watch->done, total);
    watch->done = done;
    watch->total = total;
}

static void watch_report(void *context, bool is_mistake, const char *line)
{
    assert_false(is_mistake);
    assert_contains(line, "Format not recognised");
    ((struct watch *)context)->warnings++;
}

TEST(many_files_decode_together_with_progress)
{
    for (int i = 0; i < 200; i++) {
        add("s%d.wav", i);
        if (i % 2)
            scratch_text(built(), "this is no audio file");
        else
            write_sound(built());
    }
    struct watch watch = {.caller = pthread_self()};
    model = load_project(scratch_path(""),
                         &(struct load_options){.context = &watch, watch_report, watch_progress});
    assert_true(watch.done == 200 && watch.total == 200 && watch.warnings == 100);
    assert_int_equal(root_of("s")->child_count, 100);
    assert_string_equal(file_of(root_of("s")->children[5]), "s10.wav");
}

TEST(a_clip_from_samples_is_resident_and_loops_whole)
{
    const float planar[] = {1, 2, 3, 4, 5, 6};
    struct clip *clip = clip_from_samples(planar, 3, 2, FIXTURE_RATE);
    assert_false(clip_is_streamed(clip));
    assert_memory_equal(clip_resident_channel(clip, 1), planar + 3, 3 * sizeof *planar);
    assert_int_equal(clip->loop_end, 3);
    assert_int_equal(clip->speakers[1], SPEAKER_RIGHT);
    clip_release(clip);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_from_samples_is_resident_and_loops_whole),
        LOAD_TEST(every_format_keeps_its_length_and_its_channels),
        LOAD_TEST(a_truncated_file_is_one_warning_and_keeps_what_is_left),
        LOAD_TEST(an_mp3_with_no_length_tag_is_read_to_its_end),
        LOAD_TEST(adpcm_loses_the_padding_of_its_last_block),
        LOAD_TEST(samples_are_exact_and_finite),
        LOAD_TEST(files_with_no_sound_or_too_many_channels_are_refused),
        LOAD_TEST(speakers_follow_the_map_or_the_format),
        LOAD_TEST(a_stored_loop_is_used_if_it_fits),
        LOAD_TEST(many_files_decode_together_with_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
