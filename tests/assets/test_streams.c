/* Which clips are streamed, and that their pages hold what a resident clip would. */
#include <sndfile.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "assets/pages.h"
#include "assets/streaming.h"
#include "base/macros.h"

/* At this rate a long clip is a small file. */
enum { SLOW_RATE = 1000, LIMIT_FRAMES = 20 * SLOW_RATE };

enum { MOST_FRAMES = 4 * PAGE_FRAMES, MP3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III };

static const char *write_sweeps(const char *name, int format)
{
    static float samples[2 * MOST_FRAMES];
    enum { FRAMES = 3 * PAGE_FRAMES + 777 };
    for (size_t i = 0; i < 2 * (size_t)FRAMES; i++)
        samples[i] = 0.25f * (float)sin((i % 2 ? 1e-7 : 3e-7) * (double)i * (double)i);
    return scratch_audio(name, samples, FRAMES, 2, FIXTURE_RATE, format);
}

/* The first load fills the cache, and the second reads it. */
static void assert_equals_resident(const char *name)
{
    static float wanted[2][MOST_FRAMES], page[2][PAGE_FRAMES];
    add("events: {e: {clip: %s, stream: false}}", name);
    load_text(built());
    struct clip resident = *clip_named(name);
    memset(wanted, 0, sizeof wanted);
    for (size_t channel = 0; channel < 2; channel++)
        memcpy(wanted[channel], resident.samples + channel * resident.frames,
               resident.frames * sizeof(float));

    for (int load = 0; load < 2; load++) {
        const struct clip *clip = load_stream(name);
        assert_null(clip->samples);
        assert_memory_equal(clip, &resident, offsetof(struct clip, samples));
        for (size_t i = clip_page_count(clip); i-- > 0;) {
            assert_int_equal(stream_read(clip, i, (float *)page), 0);
            assert_memory_equal(page[0], wanted[0] + i * PAGE_FRAMES, sizeof page[0]);
            assert_memory_equal(page[1], wanted[1] + i * PAGE_FRAMES, sizeof page[1]);
        }
    }
}

TEST(every_format_streams_the_samples_that_it_would_keep)
{
    static const struct {
        const char *name;
        int format;
    } formats[] = {
        {"x.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16},
        {"x.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24},
        {"x.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
        {"x.opus", SF_FORMAT_OGG | SF_FORMAT_OPUS},
        {"x.mp3", MP3},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        write_sweeps(formats[i].name, formats[i].format);
        assert_equals_resident(formats[i].name);
        assert_string_equal(said, "");
    }
}

TEST(any_length_and_any_channels_fill_their_pages)
{
    static const uint32_t lengths[] = {1, PAGE_FRAMES - 1, PAGE_FRAMES, PAGE_FRAMES + 1,
                                       2 * PAGE_FRAMES};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        for (uint32_t channels = 1; channels <= 7; channels += 2) {
            write_ramp("x.wav", lengths[i], channels, FIXTURE_RATE);
            const struct clip *clip = load_stream("x.wav");
            assert_int_equal(clip->frames, lengths[i]);
            assert_streams_ramp(clip);
        }
    }
}

TEST(wild_samples_are_tamed_either_way)
{
    static const float wild[] = {3e38f, -1e10f, NAN, INFINITY, 1e9f, -2};
    static const float planes[] = {1e9f, 0, 1e9f, -1e9f, 0, -2};
    scratch_audio("x.wav", wild, 3, 2, FIXTURE_RATE, 0);
    load_cleanly("events: {e: x.wav}");
    assert_memory_equal(clip_named("x.wav")->samples, planes, sizeof planes);
    assert_equals_resident("x.wav");
}

TEST(only_what_is_longer_than_twenty_seconds_streams_unasked)
{
    write_ramp("f/short.wav", LIMIT_FRAMES, 1, SLOW_RATE);
    write_ramp("f/long.wav", LIMIT_FRAMES + 1, 1, SLOW_RATE);
    assert_true(load_path("f"));
    assert_null(clip_named("short.wav")->stream);
    assert_streams_ramp(clip_named("long.wav"));

    /* Being in the cache makes no difference. */
    assert_streams_ramp(load_stream("f/short.wav"));
    load_cleanly("events: {s: f/short.wav, l: {clip: f/long.wav, stream: auto}}");
    assert_null(clip_named("f/short.wav")->stream);
    assert_true(clip_named("f/short.wav")->samples[9] == ramp_sample(9, 0));
    assert_streams_ramp(clip_named("f/long.wav"));
}

/* Cut short, an Ogg file tells no length, and a FLAC file tells too much. */
TEST(the_true_length_decides_whatever_the_header_says)
{
    enum { RATE = 8000, FRAMES = 60 * RATE };
    static float samples[FRAMES];
    for (size_t i = 0; i < FRAMES; i++)
        samples[i] = 0.25f * (float)sin((double)i * (double)i);
    for (int i = 0; i < 4; i++) {
        bool is_long = i & 1;
        int format = i & 2 ? SF_FORMAT_OGG | SF_FORMAT_VORBIS : SF_FORMAT_FLAC | SF_FORMAT_PCM_16;
        const char *path = scratch_audio("x", samples, FRAMES, 1, RATE, format);
        struct stat status;
        assert_int_equal(stat(path, &status), 0);
        assert_int_equal(truncate(path, status.st_size * (is_long ? 8 : 2) / 10), 0);
        load_text("events: {e: x}");
        assert_contains(said, "is truncated");
        assert_int_equal(clip_named("x")->frames > 20 * RATE, is_long);
        assert_int_equal(clip_named("x")->stream != NULL, is_long);
        assert_int_equal(clip_named("x")->samples == NULL, is_long);
    }
}

TEST(a_file_that_any_node_wants_resident_is_resident)
{
    write_ramp("x.wav", LIMIT_FRAMES + 1, 1, SLOW_RATE);
    load_cleanly("events:\n  a: {clip: x.wav, stream: false}\n  b: {clip: x.wav, stream: true}\n"
                 "  c: {clip: a.wav, stream: true}\n  d: a.wav\n");
    assert_null(clip_named("x.wav")->stream);
    assert_non_null(clip_named("a.wav")->stream);
}

TEST(mistakes_are_the_same_as_for_a_resident_clip)
{
    static const struct refusal refusals[] = {
        {"events: {e: {clip: a.wav, stream: often}}", "1:35", "true, false or auto"},
        {"events: {e: {clip: b.wav, stream: true}}", "1:20", "there is no file"},
        {"events: {e: {clip: foley.yaml, stream: true}}", "1:20", "cannot read"},
        {"events: {e: {clip: a.wav, stream: true, start: 9}}", "1:48", "before the file's end"},
    };
    assert_refused(refusals, COUNT_OF(refusals));
}

TEST(starts_and_loop_starts_stay_in_memory)
{
    write_ramp("x.wav", 12 * PAGE_FRAMES, 1, FIXTURE_RATE);
    load_cleanly("events:\n  a: {clip: x.wav, stream: true, start: 1}\n"
                 "  b: {clip: x.wav, loop_points: [133000, 190000]}\n");
    const struct clip *clip = clip_named("x.wav");
    unsigned pinned = 0;
    for (uint32_t page = 0; page < clip_page_count(clip); page++) {
        const float *samples = pages_find(clip, page);
        if (!samples)
            continue;
        assert_true(is_ramp_page(clip, page, samples));
        pinned += 1u << page;
    }
    assert_int_equal(pinned, 1 << 0 | 1 << 2 | 1 << 3 | 1 << 8);
}

TEST(there_may_be_more_streams_than_descriptors)
{
    enum { COUNT = 300 };
    for (int i = 0; i < COUNT; i++) {
        add("f/%d.wav", i);
        write_ramp(built(), 100 + i, 1, 1);
    }
    struct rlimit before;
    getrlimit(RLIMIT_NOFILE, &before);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){COUNT - 40, before.rlim_max});
    assert_true(load_path("f"));
    assert_string_equal(said, "");
    for (uint32_t id = 0; id < COUNT; id++)
        assert_streams_ramp(model_definition(model, NAMES_CLIP, id));
    setrlimit(RLIMIT_NOFILE, &before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STREAM_TEST(every_format_streams_the_samples_that_it_would_keep),
        STREAM_TEST(any_length_and_any_channels_fill_their_pages),
        STREAM_TEST(wild_samples_are_tamed_either_way),
        STREAM_TEST(only_what_is_longer_than_twenty_seconds_streams_unasked),
        STREAM_TEST(the_true_length_decides_whatever_the_header_says),
        STREAM_TEST(a_file_that_any_node_wants_resident_is_resident),
        STREAM_TEST(mistakes_are_the_same_as_for_a_resident_clip),
        STREAM_TEST(starts_and_loop_starts_stay_in_memory),
        STREAM_TEST(there_may_be_more_streams_than_descriptors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
