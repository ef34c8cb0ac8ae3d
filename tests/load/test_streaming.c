/* Which clips are streamed, and what `stream` and `preload` hand down to the clips below them. */
#include <sndfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "assets/clip_group.h"
#include "base/macros.h"
#include "load/fixture.h"

/* At this rate a long clip is a small file. */
enum { SLOW_RATE = 1000, LIMIT_FRAMES = 20 * SLOW_RATE };

static void write_silence(const char *name, uint32_t frames, uint32_t rate)
{
    static const float silence[12 * PAGE_FRAMES];
    scratch_audio(name, silence, frames, 1, rate, 0);
}

static bool streams(const char *path)
{
    return ((const struct clip *)definition_of(NAMES_CLIP, path))->is_streamed;
}

TEST(only_what_is_longer_than_twenty_seconds_streams_unasked)
{
    write_silence("f/short.wav", LIMIT_FRAMES, SLOW_RATE);
    write_silence("f/long.wav", LIMIT_FRAMES + 1, SLOW_RATE);
    assert_true(load_path("f"));
    assert_true(streams("long.wav") && !streams("short.wav"));
    load_cleanly("events: {s: f/short.wav, l: {clip: f/long.wav, stream: auto}}");
    assert_true(streams("f/long.wav") && !streams("f/short.wav"));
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
        assert_int_equal(root_of("e")->clip.clip->frames > 20 * RATE, is_long);
        assert_int_equal(streams("x"), is_long);
    }
}

TEST(a_file_that_any_node_wants_whole_is_not_streamed)
{
    write_silence("x.wav", LIMIT_FRAMES + 1, SLOW_RATE);
    load_cleanly("events:\n  a: {clip: x.wav, stream: false}\n  b: {clip: x.wav, stream: true}\n"
                 "  c: {clip: a.wav, stream: true}\n  d: a.wav\n");
    assert_true(streams("a.wav") && !streams("x.wav"));
}

static void note_preload(void *preloads, struct page *page, enum preload preload)
{
    (void)page;
    *(unsigned *)preloads |= 1u << preload;
}

/* Returns a bit for each value of `preload` that reaches a clip of the event. */
static unsigned preloads_of(const char *event)
{
    unsigned preloads = 0;
    struct list conditional;
    list_init(&conditional);
    const struct use_counter counter = {note_preload, note_preload, &preloads, &conditional};
    clip_group_count_user(event_of(event)->audio, PRELOAD_AUTO, 1, &counter);
    clip_group_count_user(event_of(event)->audio, PRELOAD_AUTO, -1, &counter);
    return preloads;
}

TEST(the_nearest_key_holds_for_the_clips_below)
{
    /* Each project has the key twice. */
    static const struct {
        const char *yaml;
        bool is_true;
    } cases[] = {
        {"events: {e: {%s: true, layers: [{random: [a.wav]}]}, %s: b.wav}", true},
        {"events: {e: {%s: true, layers: [{clip: a.wav, %s: auto}]}}", false},
        {"classes: {c: {%s: true}, d: {class: c}}\nevents: {e: {class: d, clip: a.wav}, %s: b.wav}",
         true},
        {"classes: {c: {%s: true}}\nevents: {e: {class: c, %s: auto, clip: a.wav}}", false},
        {"sounds: {s: {sound: t}, t: a.wav}\nevents: {e: {%s: true, sound: s}, %s: b.wav}", true},
        {"sounds: {s: {clip: a.wav, %s: auto}}\nevents: {e: {%s: true, sound: s}}", false},
        {"events: {e: {%s: true, event: f}, f: a.wav, %s: b.wav}", true},
        {"events: {e: {layers: [{clip: b.wav, %s: auto}, a.wav], %s: true}}", true},
    };
    write_sound("b.wav");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int is_stream = 0; is_stream < 2; is_stream++) {
            const char *key = is_stream ? "stream" : "preload";
            for (const char *at = cases[i].yaml; *at; at++) {
                if (*at == '%' && at++)
                    add("%s", key);
                else
                    add("%c", *at);
            }
            load_cleanly(built());
            assert_int_equal(streams("a.wav"), is_stream && cases[i].is_true);
            assert_int_equal((preloads_of("e") >> PRELOAD_TRUE) & 1,
                             !is_stream && cases[i].is_true);
        }
    }
}

TEST(mistakes_are_the_same_however_a_clip_is_read)
{
    static const struct refusal refusals[] = {
        {"events: {e: {clip: a.wav, stream: often}}", "1:35", "true, false or auto"},
        {"classes: {c: {preload: often}}", "1:24", "true, false or auto"},
        {"events: {e: {preload: true, actions: {stop: e}}}", "1:14", "an event that has a sound"},
        {"events: {e: {clip: b.wav, stream: true}}", "1:20", "there is no file"},
        {"events: {e: {clip: foley.yaml, preload: false}}", "1:20", "cannot read"},
        {"events: {e: {clip: a.wav, stream: true, start: 9}}", "1:48", "before the file's end"},
        {"settings: {memory: 15}", "1:20", "16"},
    };
    assert_refused(refusals, COUNT_OF(refusals));
}

static void note_page(void *pages, struct page *page, enum preload preload)
{
    (void)preload;
    *(unsigned *)pages |= 1u << (page - page->clip->pages);
}

TEST(a_stream_keeps_its_starts_and_loop_starts_in_memory)
{
    write_silence("x.wav", 12 * PAGE_FRAMES, FIXTURE_RATE);
    load_cleanly("events:\n  a: {clip: x.wav, stream: true, start: 1}\n"
                 "  b: {clip: x.wav, loop_points: [133000, 190000]}\n");
    unsigned pages = 0;
    clip_group_each_page(event_of("a")->audio, note_page, &pages);
    assert_int_equal(pages, 1 << 0 | 1 << 2 | 1 << 3);
    clip_group_each_page(event_of("b")->audio, note_page, &pages);
    assert_int_equal(pages, 1 << 0 | 1 << 2 | 1 << 3 | 1 << 7 | 1 << 8 | 1 << 9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(only_what_is_longer_than_twenty_seconds_streams_unasked),
        LOAD_TEST(the_true_length_decides_whatever_the_header_says),
        LOAD_TEST(a_file_that_any_node_wants_whole_is_not_streamed),
        LOAD_TEST(the_nearest_key_holds_for_the_clips_below),
        LOAD_TEST(mistakes_are_the_same_however_a_clip_is_read),
        LOAD_TEST(a_stream_keeps_its_starts_and_loop_starts_in_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
