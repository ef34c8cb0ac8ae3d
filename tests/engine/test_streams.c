/* Tests that a streamed clip sounds like a resident one, and keeps time while it awaits the
 * disk. */
#include "support/harness.h"
#include "support/playback.h"
#include "support/scratch.h"

/* In `keys`, the YAML alias *clip stands for the keys that name the file and say if it streams. */
static const char *project(const char *file, bool stream, const char *keys)
{
    return textf("selectors: {s: {labels: [a, b], label: a}}\n"
                 "parameters: {x: {initial: 1}}\n"
                 "sounds: {it: &clip {clip: %s, stream: %s}}\n"
                 "events: {a: {%s}}",
                 file, stream ? "true" : "false", keys);
}

static void assert_streams_alike(const char *keys, const char *lines)
{
    static const char *const files[] = {"noise_3s_2ch.wav", "noise_3s_44100hz.ogg",
                                        "noise_3s_96000hz.flac"};
    const char *script = textf("0 /play/p/post/a\n%s", lines);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const struct run_result *resident =
            run_script(project(files[i], false, keys), script, .seconds = 3.5);
        const struct run_result *streamed =
            run_script(project(files[i], true, keys), script, .seconds = 3.5);
        assert_true(peak(resident, 3, 3.5) > 0.1);
        assert_same_sound(streamed, resident);
    }
}

TEST(a_stream_is_the_same_through_loops)
{
    assert_streams_alike("<<: *clip, loop: true, start: 1.5", "");
    assert_streams_alike("<<: *clip, loop: true, loop_points: [16380, 16390]",
                         "1.5 /play/p/keyoff");
    assert_streams_alike("<<: *clip, loop: true, loop_points: [40000, 99999]",
                         "1 /play/p/pitch 40 1");
    assert_streams_alike("loop: true, pitch: 7, layers: *clip", "");
}

TEST(a_stream_is_the_same_through_seeks)
{
    assert_streams_alike("<<: *clip, loop: true",
                         "0 /play/p/time 2\n0.3 /play/p/time 0.7\n0.301 /play/p/time 1.4\n"
                         "0.5 /play/p/time 1000.9\n3 /play/p/time 2.2");
}

TEST(a_stream_is_the_same_through_jumps_and_transitions)
{
    assert_streams_alike("timeline: *clip, loops: {from: 1.1, to: 2.9},"
                         " jumps: [{at: 0.2, target: 2.5}, {at: 1.5, target: 2, fade: 0.3}]",
                         "");
    assert_streams_alike("selector: s, on_change: transition, fade: 0,"
                         " switch: {b: {<<: *clip, loop: true}}",
                         "2.2 /selector/s b");
}

TEST(a_stream_is_the_same_after_a_spell_as_a_virtual_voice)
{
    static const char *const spells[][3] = {{"virtual", "1", "0"},
                                            {"paused", "1", "0"},
                                            {"volume", "-96", "0"},
                                            {"position", "0 0 500", "0 0 1"},
                                            {"param/x", "0", "1"}};
    for (size_t i = 0; i < COUNT_OF(spells); i++) {
        assert_streams_alike("parameter: x, loop: true, blend: {<<: *clip, region: [0.5, 1]}",
                             textf("0.1 /play/p/%s %s\n2.6 /play/p/%s %s", spells[i][0],
                                   spells[i][1], spells[i][0], spells[i][2]));
    }
}

/* In a harness, as in the daemon, a page comes no sooner than the block after its request. */
static struct harness *post_live(const char *keys, bool stream)
{
    struct harness *harness = harness_open(project("ramp_4s.wav", stream, keys), .seconds = 0);
    harness_send(harness, 0, "/play/p/post/a");
    harness_run_to(harness, 0.1);
    return harness;
}

static void assert_in_step(const struct harness *harness, size_t frame, long ahead)
{
    assert_int_equal(ramp_frame(harness->result, frame, 192000), (long)frame + ahead);
}

TEST(a_starved_voice_fades_is_virtual_and_returns_in_step)
{
    struct harness *harness = post_live("<<: *clip", true);
    harness_render_to(harness, 2.5);
    harness_send(harness, 0, "/play/p/state");
    harness_run_to(harness, 2.6);
    harness_send(harness, 0, "/play/p/state");
    harness_run_to(harness, 4.1);
    assert_sent(harness->result, "/play/p/state", "starved | real");
    assert_in_step(harness, 48000, 0);
    assert_silent(harness->result, 1.5, 2.5);
    assert_in_step(harness, 123000, 0);
    assert_below(steepest_step(harness->result, 0, 3.99), 0.002);
    assert_int_equal(end_of_sound(harness->result), 192000);
}

TEST(a_starved_one_shot_ends_on_time)
{
    struct harness *harness = post_live("<<: *clip", true);
    harness_render_to(harness, 3.98);
    assert_string_equal(harness_ask(harness, 0, "/stat/plays"), "/stat/plays 1");
    harness_render_to(harness, 4.01);
    assert_string_equal(harness_ask(harness, 0, "/stat/plays"), "/stat/plays 0");
}

TEST(a_live_seek_waits_for_its_page_and_comes_in_where_it_should_be)
{
    struct harness *harness = post_live("<<: *clip", true);
    long ahead = 144000 - harness->frame;
    harness_send(harness, 0, "/play/p/time 3");
    harness_run_to(harness, 0.2);
    assert_in_step(harness, 7200, ahead);
    assert_below(steepest_step(harness->result, 0, 0.19), 0.002);
}

static const struct run_result *change_live(const char *keys, bool stream)
{
    struct harness *harness = post_live(keys, stream);
    harness_run_to(harness, 6.3);
    harness_send(harness, 0, "/selector/s b");
    harness_run_to(harness, 6.5);
    return harness->result;
}

#define SPLICE_TO "selector: s, on_change: transition, fade: 0, switch: {b: "

TEST(what_a_jump_or_a_transition_needs_is_there_beforehand)
{
    static const char *const events[] = {
        "timeline: {<<: *clip, at: 10}, jumps: {from: 0, to: 9, target: 12.5, when: {s: b}}",
        SPLICE_TO "{<<: *clip, loop: true}}",
        SPLICE_TO "{loop: true, layers: [*clip, dc.wav]}}",
        SPLICE_TO "{sequence: [{clip: dc.wav, loop: 2, delay_after: 1.5}, *clip]}}",
        SPLICE_TO "{loop: true, pitch: 5, order: reverse, sequence: [*clip, dc.wav]}}",
    };
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        const struct run_result *resident = change_live(events[i], false);
        assert_true(peak(resident, 6.4, 6.45) > 0.1);
        assert_same_sound(change_live(events[i], true), resident);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stream_is_the_same_through_loops),
        cmocka_unit_test(a_stream_is_the_same_through_seeks),
        cmocka_unit_test(a_stream_is_the_same_through_jumps_and_transitions),
        cmocka_unit_test(a_stream_is_the_same_after_a_spell_as_a_virtual_voice),
        cmocka_unit_test(a_starved_voice_fades_is_virtual_and_returns_in_step),
        cmocka_unit_test(a_starved_one_shot_ends_on_time),
        cmocka_unit_test(a_live_seek_waits_for_its_page_and_comes_in_where_it_should_be),
        cmocka_unit_test(what_a_jump_or_a_transition_needs_is_there_beforehand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
