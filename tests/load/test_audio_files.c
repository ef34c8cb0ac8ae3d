/* What the loader makes of audio files: lengths, loops, warnings and progress. */
#include <pthread.h>
#include <sndfile.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/macros.h"
#include "base/units.h"
#include "load/fixture.h"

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

TEST(every_format_keeps_its_length_and_its_channels)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        write_tones(formats[i].name, formats[i].format);
        const struct clip *clip = load_clip(formats[i].name);
        assert_string_equal(said, "");
        assert_int_equal(clip->frames, FRAMES);
        assert_int_equal(clip->channels, 2);
        assert_ptr_equal(root_of("again")->clip.clip, clip);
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
        add("foley.yaml:1:13: warning: \"%s\" is truncated", formats[i].name);
        assert_contains(said, built());
        assert_int_equal(said_count, 1);
        assert_in_range(clip->frames, FRAMES / 4, FRAMES - 1);
        assert_int_equal(clip->loop_end, clip->frames);
    }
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

/* Writes 1,000 frames, after one command. */
static void write_with(int format, int channels, int command, void *data, size_t size)
{
    SF_INFO info = {.samplerate = FIXTURE_RATE, .channels = channels, .format = format};
    SNDFILE *file = sf_open(scratch_path("x.wav"), SFM_WRITE, &info);
    assert_true(sf_command(file, command, data, (int)size));
    assert_int_equal(sf_writef_float(file, samples, 1000), 1000);
    sf_close(file);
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

TEST(many_files_are_opened_together_with_progress)
{
    for (int i = 0; i < 200; i++) {
        add("s%d.wav", i);
        if (i % 2)
            scratch_text(built(), "this is no audio file");
        else
            write_sound(built());
    }
    struct watch watch = {.caller = pthread_self()};
    model = load_project(
        scratch_path(""),
        &(struct load_options){.context = &watch, watch_report, .progress = watch_progress});
    assert_true(watch.done == 200 && watch.total == 200 && watch.warnings == 100);
    assert_int_equal(root_of("s")->child_count, 100);
    assert_string_equal(file_of(root_of("s")->children[5]), "s10.wav");
}

static void count_report(void *context, bool is_mistake, const char *line)
{
    assert_false(is_mistake);
    assert_contains(line, "\"x.flac\" is damaged at");
    ((struct watch *)context)->warnings++;
}

static size_t warnings_of(bool reads_all_audio)
{
    struct watch watch = {0};
    model_release(model);
    model = load_project(scratch_path("foley.yaml"),
                         &(struct load_options){
                             .context = &watch, count_report, .reads_all_audio = reads_all_audio});
    assert_non_null(model);
    return watch.warnings;
}

TEST(only_reading_to_the_end_finds_a_hole)
{
    const char *path = write_tones("x.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24);
    FILE *file = fopen(path, "r+b");
    fseek(file, 40000, SEEK_SET);
    fwrite((char[2000]){0}, 1, 2000, file);
    fclose(file);
    scratch_text("foley.yaml", "events: {e: {clip: x.flac, stream: true, preload: false}}");
    assert_int_equal(warnings_of(false), 0);
    assert_int_equal(warnings_of(true), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(every_format_keeps_its_length_and_its_channels),
        LOAD_TEST(a_truncated_file_is_one_warning_and_keeps_what_is_left),
        LOAD_TEST(files_with_no_sound_or_too_many_channels_are_refused),
        LOAD_TEST(a_stored_loop_is_used_if_it_fits),
        LOAD_TEST(only_reading_to_the_end_finds_a_hole),
        LOAD_TEST(many_files_are_opened_together_with_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
