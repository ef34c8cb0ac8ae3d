/* Plays that wait for their audio, and plays that need not. In a harness, as in the daemon, audio
 * comes no sooner than the block after its request, and harness_render_to() is a stalled disk. */
#include <stdio.h>

#include "control/dispatch/dispatcher.h"
#include "osc/packet.h"
#include "osc/script.h"
#include "support/harness.h"
#include "support/logged.h"
#include "support/scratch.h"

enum { RATE = 48000, BLOCK = 256, POSTER = 1 };

static struct harness *open_with(const char *preload, const char *keys)
{
    struct harness *harness =
        harness_open(textf("selectors: {s: {labels: [a, b], label: a}}\n"
                           "parameters: {x: }\n"
                           "events: {beat: {clip: dc.wav, volume: -96, loop: true, tempo: 120},\n"
                           "  late: {clip: ramp_500ms.wav, preload: false},\n"
                           "  e: {preload: %s, %s}}",
                           preload, keys),
                     .block = BLOCK);
    harness_send(harness, POSTER, "/subscribe /on/{started,clip,ended}");
    return harness;
}

/* Has the engine take the messages so far, and runs it while the disk does nothing. */
static void stall_until(struct harness *harness, double time)
{
    control_poll(harness->core.control);
    while (harness->frame < llround(time * RATE)) {
        harness_render_to(harness, (double)(harness->frame + BLOCK) / RATE);
        control_poll(harness->core.control);
    }
}

static size_t first_sound(const struct run_result *result)
{
    size_t frame = 0;
    while (sample_at(result, LEFT, frame) == 0 && sample_at(result, RIGHT, frame) == 0)
        frame++;
    return frame;
}

static void assert_same_but_later(const struct run_result *late, const struct run_result *ready,
                                  size_t frames)
{
    size_t lag = first_sound(late) - first_sound(ready);
    assert_true(lag > 0);
    for (size_t frame = 0; frame < frames; frame++) {
        assert_near(sample_at(late, LEFT, frame + lag), sample_at(ready, LEFT, frame), 1e-7);
        assert_near(sample_at(late, RIGHT, frame + lag), sample_at(ready, RIGHT, frame), 1e-7);
    }
}

static const struct run_result *play_ready(const char *keys, double seconds)
{
    struct harness *harness = open_with("true", keys);
    harness_send(harness, POSTER, "/play/p/post/e");
    harness_run_to(harness, seconds);
    assert_string_equal(harness_ask(harness, 0, "/stat/waits"), "/stat/waits 0");
    return harness->result;
}

TEST(a_play_waits_as_a_whole_and_then_sounds_as_if_it_had_not)
{
    static const char *const events[] = {
        "clip: noise_300ms.wav",
        "clip: noise_3s.wav, stream: true, pitch: 3",
        "layers: [{clip: ramp_200ms.wav, preload: true}, {clip: noise_300ms.wav, delay: 0.1}]",
        ("layers: [{clip: ramp_200ms.wav, preload: true, pitch: -2, envelope: {attack: 0.1}},"
         " {random: [noise_300ms.wav, noise_200ms.wav]}]"),
        "step: true, sequence: [noise_300ms.wav, noise_200ms.wav]",
        "selector: s, switch: {a: noise_300ms.wav, b: noise_200ms.wav}",
        "sequence: [click_1f.wav, dc_10ms.wav, noise_200ms.wav]",
        "timeline: [{clip: dc_10ms.wav, at: 0}, {clip: noise_200ms.wav, at: 0.011}]",
    };
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        const struct run_result *ready = play_ready(events[i], 0.5);
        struct harness *harness = open_with("false", events[i]);
        assert_string_equal(harness_ask(harness, 0, "/event/ready/e"), "/event/ready/e 0");
        harness_send(harness, POSTER, "/play/p/post/e");
        stall_until(harness, 0.1);
        harness_send(harness, POSTER, "/play/p/state");
        stall_until(harness, 0.2);
        assert_sent(harness->result, "/play/p/state", "loading");
        assert_int_equal(count_of(harness->result, "/on/clip"), 0);
        harness_run_to(harness, 0.8);
        assert_silent(harness->result, 0, 0.2);
        assert_same_but_later(harness->result, ready, RATE / 3);
        assert_string_equal(sent_text(harness->result, "/on/clip"), sent_text(ready, "/on/clip"));
        assert_string_equal(harness_ask(harness, 0, "/stat/waits"), "/stat/waits 1");
    }
}

TEST(only_what_is_chosen_is_read)
{
    struct harness *harness =
        open_with("false", "selector: s, switch: {a: {random: [dc_2s_a.wav, dc_2s_b.wav,"
                           " dc_2s_c.wav]}, b: noise_9s.wav}");
    harness_send(harness, POSTER, "/post/e");
    harness_run_to(harness, 1);
    harness_ask(harness, 0, "/stat/memory");
    assert_near(first_argument(harness->result, "/stat/memory", 0), (1 + 2) * 4. * RATE / (1 << 20),
                1e-3);
}

TEST(readiness_goes_by_the_label_and_preloading_reads_every_case)
{
    struct harness *harness =
        open_with("false", "selector: s, switch: {a: dc_2s.wav, b: dc_3s.wav}");
    harness_ask(harness, 0, "/post/e");
    assert_string_equal(harness_ask(harness, 0, "/event/ready/e"), "/event/ready/e 1");
    harness_ask(harness, 0, "/selector/s b");
    assert_string_equal(harness_ask(harness, 0, "/event/ready/e"), "/event/ready/e 0");
    harness_ask(harness, 0, "/event/preload/e");
    assert_string_equal(harness_ask(harness, 0, "/event/ready/e"), "/event/ready/e 1");
}

TEST(what_a_play_can_foresee_comes_with_no_gap)
{
    static const char *const events[] = {
        "sequence: [noise_3s.wav, dc_1f.wav, noise_200ms.wav, {random: [dc_2s.wav, ramp_2s.wav]}]",
        "loop: true, random: [noise_900ms.wav, ramp_700ms.wav, dc_600ms.wav, noise_800ms.wav]",
        "layers: [noise_4s.wav, {clip: ramp_700ms.wav, delay: 3}]",
        "layers: [noise_4s.wav, {clip: ramp_700ms.wav, while: {s: b}}]",
        "timeline: [noise_4s.wav, {clip: ramp_2s.wav, at: 3.2}]",
        "timeline: [noise_4s.wav, {clip: ramp_2s.wav, at: 100}], jumps: {at: 3, target: 100.5}",
        "selector: s, on_change: crossfade, switch: {a: noise_4s.wav, b: ramp_2s.wav}",
        "selector: s, on_change: transition, switch: {a: noise_4s.wav, b: ramp_5s.wav}",
        "loop: true, selector: s, switch: {a: noise_800ms.wav, b: ramp_2s.wav}",
    };
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        const struct run_result *results[2];
        for (int is_lazy = 0; is_lazy < 2; is_lazy++) {
            struct harness *harness = open_with(is_lazy ? "false" : "true", events[i]);
            harness_send(harness, POSTER, "/post e as p delay 0.1");
            harness_run_to(harness, 3);
            harness_send(harness, POSTER, "/selector/s b");
            harness_run_to(harness, 4);
            assert_string_equal(harness_ask(harness, 0, "/stat/waits"), "/stat/waits 0");
            results[is_lazy] = harness->result;
        }
        assert_true(peak(results[0], 3.5, 3.9) > 0.1);
        assert_same_sound(results[1], results[0]);
    }
}

TEST(a_quantized_play_waits_for_its_audio_first_and_so_starts_on_a_beat)
{
    struct harness *harness = open_with("false", "quantize: beat, random: [dc_2s.wav, dc_3s.wav]");
    harness_send(harness, POSTER, "/post/beat");
    harness_run_to(harness, 0.4);
    harness_send(harness, POSTER, "/post/e");
    stall_until(harness, 0.6);
    harness_run_to(harness, 1.2);
    assert_string_equal(onsets(harness->result), "48000");
}

TEST(a_waiting_play_takes_sets_can_be_stopped_and_explains_itself)
{
    static const char *const events[] = {"clip: dc_2s.wav", "random: [dc_2s.wav, dc_2s.wav]"};
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        struct harness *harness = open_with("false", events[i]);
        harness_send_at(harness, POSTER, OSC_NOW, "/play/p/post/e\n/play/q/post/e");
        stall_until(harness, 0.05);
        harness_send_at(harness, POSTER, OSC_NOW, "/play/p/volume -6\n/play/q/stop\n/play/p/why");
        stall_until(harness, 0.1);
        assert_sent(harness->result, "/on/ended", "q e stopped");
        assert_contains(sent_text(harness->result, "/why"),
                        "p virtual loading 0 | p total dc_2s.wav");
        harness_run_to(harness, 0.3);
        assert_near(level_at(harness->result, 0.2), -6, 0.01);
    }
}

TEST(a_file_that_has_gone_is_skipped_and_only_the_poster_is_told)
{
    static const char *const events[] = {
        "sequence: [dc_1s_gone.wav, tone500.wav]",
        "sequence: [{random: [dc_1s_gone.wav, dc_1s_gone.wav]}, tone500.wav]",
        "layers: [{loop: true, layers: dc_1s_gone.wav}, tone500.wav]",
    };
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        struct harness *harness = open_with("false", events[i]);
        assert_int_equal(remove(scratch_path("dc_1s_gone.wav")), 0);
        harness_send(harness, POSTER, "/post/e");
        harness_run_to(harness, 0.5);
        assert_near(tone_level(harness->result, 500, 0.05, 0.45), 0, 0.01);
        assert_string_equal(error_codes(harness->result), "io");
        assert_contains(sent_text_to(harness->result, POSTER, "/error"), "dc_1s_gone.wav");
        assert_null(strstr(sent_text(harness->result, "/on/clip"), "gone"));
    }
}

/* Only the last few files stay open after the starts of the streams have been read. Which ones
 * those are depends on the order in which the readers finish, so every stream is posted. */
TEST(a_stream_whose_file_has_gone_before_its_first_use_ends_with_an_error)
{
    enum { STREAMS = 40, KEPT_OPEN = 32 };
    struct text_buffer events = {0};
    for (int i = 0; i < STREAMS; i++)
        buffer_printf(&events,
                      "  e%d: {stream: true, loop: true, volume: -40, clip: dc_%dms_gone.wav}\n", i,
                      1000 + i);
    struct harness *harness = harness_open(textf("events:\n%s", events.text), .block = BLOCK);
    harness_run_to(harness, 0.1);
    for (int i = 0; i < STREAMS; i++) {
        assert_int_equal(remove(scratch_path(textf("dc_%dms_gone.wav", 1000 + i))), 0);
        harness_send(harness, POSTER, textf("/post/e%d", i));
    }
    harness_run_to(harness, 1.5);
    assert_near(level_at(harness->result, 1.4) - level_at(harness->result, 0.2),
                20 * log10((double)KEPT_OPEN / STREAMS), 0.01);
    assert_string_equal(error_codes(harness->result), "io io io io io io io io");
    assert_string_equal(harness_ask(harness, 0, "/stat/plays"), textf("/stat/plays %d", KEPT_OPEN));
}

TEST(nobody_is_left_polling_for_a_file_that_has_gone)
{
    struct harness *harness = open_with("false", "clip: dc_1s_gone.wav");
    assert_int_equal(remove(scratch_path("dc_1s_gone.wav")), 0);
    harness_send(harness, POSTER, "/event/preload/e");
    harness_run_to(harness, 3);
    assert_string_equal(harness_ask(harness, 0, "/event/ready/e"), "/event/ready/e 1");
}

TEST(a_play_that_is_posted_paused_says_loading_only_until_its_audio_has_come)
{
    struct harness *harness = open_with("false", "clip: dc_2s.wav");
    harness_send(harness, POSTER, "/play/p/post/e");
    stall_until(harness, 0.02);
    harness_send(harness, POSTER, "/play/p/paused 1");
    stall_until(harness, 0.05);
    harness_run_to(harness, 0.1);
    assert_string_equal(harness_ask(harness, 0, "/play/p/state"), "/play/p/state waiting");
    assert_true(peak(harness->result, 0, 0.1) == 0);
}

static FILE *captured;

static void capture(void *context, int64_t frame, const struct osc_message *message)
{
    (void)context;
    fprintf(captured, "%.6f ", (double)frame / RATE);
    script_print(captured, message);
}

static void begin_capture(struct harness *harness)
{
    control_dispatcher(harness->core.control)->host->hooks.capture = capture;
    captured = fopen(scratch_path("capture.txt"), "w+");
    assert_non_null(captured);
}

static const char *end_capture(struct harness *harness)
{
    static char script[1 << 16];
    control_dispatcher(harness->core.control)->host->hooks.capture = NULL;
    rewind(captured);
    script[fread(script, 1, sizeof script - 1, captured)] = '\0';
    assert_int_equal(fclose(captured), 0);
    return script;
}

TEST(a_capture_renders_waits_and_starved_streams_as_they_were_heard)
{
    static const char keys[] =
        "layers: [{clip: noise_4s.wav, stream: true}, {random: [dc_2s.wav, ramp_2s.wav]}],"
        " actions: {post: late, delay: 0.2}";
    struct harness *harness = open_with("false", keys);
    begin_capture(harness);
    harness_send_at(harness, POSTER, harness_tag(harness, 0.0123), "/play/p/post/e");
    stall_until(harness, 0.05);
    harness_run_to(harness, 0.2);
    stall_until(harness, 1.6);
    harness_run_to(harness, 2.5);
    const char *script = end_capture(harness);
    const struct run_result *live = harness->result;
    assert_string_equal(harness_ask(harness, 0, "/stat/waits"), "/stat/waits 2");

    assert_contains(script, "/late \"noise_4s.wav\" 4");
    const char *project = textf("events: {late: ramp_500ms.wav, e: {%s}}", keys);
    const struct run_result *again =
        run_script(project, script, .seconds = duration(live), .block = BLOCK);
    assert_same_sound(again, live);
}

TEST(a_stream_that_is_starved_from_its_start_is_silent_whatever_else_the_block_holds)
{
    static const char project[] = "parameters: {x: }\nevents: {e: {clip: dc_4s.wav, stream: true}}",
                      post[] = "0 /post e time 1.5\n0 /late dc_4s.wav 4";
    const struct run_result *alone = run_script(project, post, .seconds = 0.1, .block = BLOCK);
    const struct run_result *busy =
        run_script(project, textf("%s\n0.005 /param/x 1", post), .seconds = 0.1, .block = BLOCK);
    assert_true(first_sound(busy) >= BLOCK);
    assert_same_sound(busy, alone);
}

/* The random clips are too large to be guessed, so the one that is picked is late at its splice. By
 * then a /define has taken the files out of the project. */
TEST(a_capture_renders_a_late_clip_that_follows_another_in_an_old_play)
{
    static const char project[] = "settings: {memory: 16}\n"
                                  "events: {e: {preload: false, sequence: [noise_100ms.wav,"
                                  " {random: [noise_6s_2ch.wav, noise_7s_2ch.wav]}]}}";
    struct harness *harness = harness_open(project, .block = BLOCK);
    begin_capture(harness);
    harness_send(harness, POSTER, "/post/e");
    harness_run_to(harness, 0.05);
    harness_send(harness, POSTER, "/define \"{events: {e: dc.wav}, buses: {other: {}}}\"");
    harness_run_to(harness, 0.09);
    stall_until(harness, 0.2);
    harness_run_to(harness, 0.4);
    const char *script = end_capture(harness);
    const struct run_result *live = harness->result;
    assert_true(peak(live, 0.15, 0.19) == 0 && peak(live, 0.3, 0.39) > 0.1);
    assert_same_sound(run_script(project, script, .seconds = duration(live), .block = BLOCK), live);
}

TEST(a_render_never_waits_and_is_the_same_whatever_the_budget)
{
    struct text_buffer events = {0}, script = {0};
    for (int i = 0; i < 12; i++)
        buffer_printf(&events, "  e%d: {volume: -20, random: [noise_%dms_2ch.wav, dc.wav]}\n", i,
                      6000 + i);
    for (int i = 0; i < 30; i++)
        buffer_printf(&script, "%g /play/p/post/e%d\n", 0.2 * i, i % 12);
    buffer_printf(&script, "6 /stat/{memory,waits}");
    const struct run_result *roomy =
        run_script(textf("events:\n%s", events.text), script.text, .seconds = 6.1);
    const struct run_result *tight = run_script(
        textf("settings: {memory: 16}\nevents:\n%s", events.text), script.text, .seconds = 6.1);
    assert_same_sound(tight, roomy);
    assert_sent(tight, "/stat/waits", "0");
    assert_below(first_argument(tight, "/stat/memory", 0), 16);
    assert_true(first_argument(roomy, "/stat/memory", 0) > 24);
}

TEST(preloading_more_than_the_budget_pushes_nothing_out)
{
    struct harness *harness = harness_open(
        "settings: {memory: 16}\n"
        "events: {step: {clip: dc_1s.wav, preload: false},\n"
        "  twice: {preload: false, sequence: [dc_750000f_4ch_a.wav, dc_750000f_4ch_a.wav]},\n"
        "  bark: {preload: false, random: [dc_750000f_4ch_a.wav, dc_750000f_4ch_b.wav]}}");
    harness_ask(harness, 0, "/event/preload/step");
    harness_run_to(harness, 1);
    logged_begin();
    harness_ask(harness, 0, "/event/preload/twice");
    assert_string_equal(logged_end(), "");
    logged_begin();
    harness_ask(harness, 0, "/event/preload/bark");
    harness_run_to(harness, 2);
    assert_contains(logged_end(), "an event of 23 MiB cannot be preloaded whole");
    assert_string_equal(harness_ask(harness, 0, "/event/ready/step"), "/event/ready/step 1");
    assert_string_equal(harness_ask(harness, 0, "/event/ready/twice"), "/event/ready/twice 1");
    assert_string_equal(harness_ask(harness, 0, "/event/ready/bark"), "/event/ready/bark 0");
}

TEST(a_stream_is_ready_for_a_narrow_range_of_starts_and_says_that_it_is_not_for_a_wide_one)
{
    struct harness *harness = open_with("true", "stream: true, clip: dc_12s.wav, start: [0, 9]");
    assert_string_equal(harness_ask(harness, 0, "/event/ready/e"), "/event/ready/e 1");
    for (int i = 0; i < 8; i++)
        harness_send(harness, POSTER, "/post/e");
    harness_run_to(harness, 0.1);
    assert_string_equal(harness_ask(harness, 0, "/stat/waits"), "/stat/waits 0");

    harness = open_with("true", "stream: true, clip: dc_12s.wav, start: [0, 11]");
    assert_string_equal(harness_ask(harness, 0, "/event/ready/e"), "/event/ready/e 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_play_waits_as_a_whole_and_then_sounds_as_if_it_had_not),
        cmocka_unit_test(only_what_is_chosen_is_read),
        cmocka_unit_test(readiness_goes_by_the_label_and_preloading_reads_every_case),
        cmocka_unit_test(what_a_play_can_foresee_comes_with_no_gap),
        cmocka_unit_test(a_quantized_play_waits_for_its_audio_first_and_so_starts_on_a_beat),
        cmocka_unit_test(a_waiting_play_takes_sets_can_be_stopped_and_explains_itself),
        cmocka_unit_test(a_file_that_has_gone_is_skipped_and_only_the_poster_is_told),
        cmocka_unit_test(a_stream_whose_file_has_gone_before_its_first_use_ends_with_an_error),
        cmocka_unit_test(nobody_is_left_polling_for_a_file_that_has_gone),
        cmocka_unit_test(a_play_that_is_posted_paused_says_loading_only_until_its_audio_has_come),
        cmocka_unit_test(a_capture_renders_waits_and_starved_streams_as_they_were_heard),
        cmocka_unit_test(
            a_stream_that_is_starved_from_its_start_is_silent_whatever_else_the_block_holds),
        cmocka_unit_test(a_capture_renders_a_late_clip_that_follows_another_in_an_old_play),
        cmocka_unit_test(a_render_never_waits_and_is_the_same_whatever_the_budget),
        cmocka_unit_test(preloading_more_than_the_budget_pushes_nothing_out),
        cmocka_unit_test(
            a_stream_is_ready_for_a_narrow_range_of_starts_and_says_that_it_is_not_for_a_wide_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
