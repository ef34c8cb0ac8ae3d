/* Tests where a label comes from, and what a live switch does when its label changes. */
#include "base/random.h"
#include "base/units.h"
#include "support/playback.h"
#include "support/run_script.h"

#define SELECTOR "selectors: {s: {labels: [a, b, c, d, none], label: a}}\n"
#define SIDES "switch: {a: {clip: dc.wav, pan: -1}, b: {clip: dc.wav, pan: 1}}"
#define RAMPS "switch: {a: ramp_a.wav, b: ramp_b.wav, c: ramp_100ms.wav}"

static const struct run_result *play(const char *keys, const char *script, double seconds)
{
    return run_script(textf(SELECTOR "events: {a: {selector: s, %s}}", keys),
                      textf("0 /subscribe /on/*\n0 /post a as p emitter e\n%s", script),
                      .seconds = seconds);
}

TEST(each_level_beats_the_next_and_clearing_it_uncovers_that)
{
    const struct run_result *result = run_script(
        SELECTOR "events:\n"
                 "  plain: &cue {selector: s, switch: {a: dc_1f_a.wav, b: dc_1f_b.wav, c: "
                 "dc_1f_c.wav, d: dc_1f_d.wav}}\n"
                 "  cue: {<<: *cue, labels: {s: b}}\n"
                 "  give: {actions: {select: s, label: c, event: cue}}\n"
                 "  take: {actions: {select: s, label: null, event: cue}}\n"
                 "  all: {actions: {select: s, label: d}}",
        "0 /subscribe /on/clip\n0 /post/plain\n0.01 /post/cue\n"
        "0.02 /post/give\n0.02 /post/cue\n0.03 /post/plain\n"
        "0.04 /emitter/e/selector/s d\n0.04 /emitter/e/post/cue\n"
        "0.05 /post cue emitter e selector/s a\n"
        "0.06 /emitter/e/clear/selector/s\n0.06 /emitter/e/post/cue\n"
        "0.07 /post/take\n0.07 /post/all\n0.07 /post/cue\n0.08 /post/plain",
        .seconds = 0.1);
    assert_string_equal(clips_played(result), "abcadacbd");
}

TEST(a_parameter_drives_the_label_and_a_living_play_waits_for_the_hysteresis)
{
    const struct run_result *result = run_script(
        "parameters: {pace: {max: 10}}\n"
        "selectors: {s: {parameter: pace, ranges: {a: 0, b: 3}, hysteresis: 0.5}}\n"
        "events: {a: {selector: s, on_change: restart, fade: 0, " SIDES "}}",
        "0 /play/p/post/a\n0.1 /param/pace 3.4\n0.2 /param/pace 3.5\n0.3 /param/pace 2.6\n"
        "0.4 /param/pace 2.4\n0.5 /play/p/selector/s b\n0.6 /stop\n0.7 /param/pace 3\n0.7 /post/a",
        .seconds = 0.8);
    static const size_t on_right[][2] = {{9599, 0},  {9600, 1},  {19199, 1}, {19200, 0},
                                         {23999, 0}, {24000, 1}, {33600, 1}};
    for (size_t i = 0; i < COUNT_OF(on_right); i++)
        assert_near(side_at(result, RIGHT, on_right[i][0]), on_right[i][1], 1e-6);
}

TEST(a_polyphonic_cue_reads_the_label_as_each_part_starts)
{
    const struct run_result *result = run_script(
        SELECTOR "events: {a: {layers: [{clip: dc_200ms_a.wav, when: {s: a}},\n"
                 "  {clip: dc_10ms_x.wav, delay: 0.1, when: {s: a}}, {clip: dc_10ms_b.wav, "
                 "delay: 0.1, when: {s: b}}]}}",
        "0 /subscribe /on/clip\n0 /post/a\n0.05 /selector/s b", .seconds = 0.3);
    assert_string_equal(clips_played(result), "ab");
    assert_int_equal(end_of_sound(result), 9600);
}

TEST(cases_cross_over_the_fade_with_its_shape)
{
    const struct {
        const char *keys;
        size_t frames;
        double old, new;
    } cases[] = {
        {"on_change: crossfade", 7200, cos(PI / 8), sin(PI / 8)},
        {"on_change: crossfade, fade: 0.2, shape: linear", 9600, 0.75, 0.25},
        {"on_change: transition, fade: 0.2, shape: s_curve", 9600, 0.84375, 0.15625},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct run_result *result =
            play(textf("%s, " SIDES, cases[i].keys), "0.1 /selector/s b", 0.4);
        assert_near(side_at(result, RIGHT, 4800), 0, 0);
        assert_near(side_at(result, LEFT, 4800 + cases[i].frames / 4), cases[i].old, 1e-3);
        assert_near(side_at(result, RIGHT, 4800 + cases[i].frames / 4), cases[i].new, 1e-3);
        assert_near(side_at(result, LEFT, 4800 + cases[i].frames), 0, 0);
        assert_near(side_at(result, RIGHT, 4800 + cases[i].frames), 1, 1e-6);
    }
}

TEST(no_fade_is_an_exact_splice_and_only_a_transition_joins_in_the_middle)
{
    static const char *const modes[] = {"crossfade", "restart", "transition"};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        const struct run_result *result =
            play(textf("on_change: %s, fade: 0, " RAMPS, modes[i]), "0.1 /selector/s b", 0.2);
        assert_int_equal(ramp_frame(result, 4799, 48000), 4799);
        assert_int_equal(ramp_frame(result, 4800, 48000), i == 2 ? 4800 : 0);
        assert_string_equal(clips_played(result), "ab");
    }
}

TEST(restart_stops_the_old_case_with_its_release_and_starts_the_new_at_full_level)
{
    const struct run_result *result = play("on_change: restart, switch: {b: {clip: dc.wav, pan: 1},"
                                           " a: {clip: dc.wav, pan: -1, envelope: {release: 0.1}}}",
                                           "0.1 /selector/s b\n0.3 /selector/s none", 0.4);
    assert_near(side_at(result, RIGHT, 4800), 1, 1e-6);
    assert_near(side_at(result, LEFT, 7200), 0.5, 1e-4);
    assert_int_equal(end_of_sound(result), 14880);
}

TEST(a_transition_between_like_cases_cannot_be_heard_at_any_rate_or_pitch)
{
    static const char *const cases[] = {
        "{clip: tone1000_70ms_44100hz.wav, loop: true}",
        "{loop: true, sequence: [tone1000_10ms_44100hz.wav, tone1000_7ms.wav]}"};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const struct run_result *result =
            play(textf("on_change: transition, shape: linear, fade: 0.05, "
                       "pitch: %g, switch: {a: %s, b: %s}",
                       i % 2 * 3.3, cases[i / 2], cases[i / 2]),
                 "2.013 /selector/s b", 2.2);
        assert_below(residue(result, 1.9, 2.2), -60);
    }
}

TEST(a_label_with_no_case_is_silence_and_a_transition_joins_at_the_time_since_the_start)
{
    const struct run_result *result =
        play("on_change: transition, fade: 0, " RAMPS,
             "0 /play/p/selector/s none\n0.2 /play/p/selector/s b", 0.3);
    assert_string_equal(onsets(result), "9600");
    assert_int_equal(ramp_frame(result, 9600, 48000), 9600);
    assert_sent(result, "/on/ended", "");
}

TEST(a_case_that_finishes_or_is_joined_past_its_end_ends_the_switch)
{
    const struct run_result *result =
        play("on_change: crossfade, fade: 0.05, " RAMPS, "0.2 /selector/s c", 0.4);
    assert_int_equal(end_of_sound(result), 14400);
    assert_sent(result, "/on/ended", "p a finished");
    result = play("on_change: transition, fade: 0.05, " RAMPS, "0.2 /selector/s c", 0.4);
    assert_int_equal(end_of_sound(result), 12000);
    assert_sent(result, "/on/ended", "p a finished");
}

TEST(two_labels_that_share_the_default_do_not_restart_it)
{
    const struct run_result *result = play(
        "on_change: restart, switch: {d: dc.wav}, default: ramp.wav", "0.1 /selector/s b", 0.2);
    assert_int_equal(ramp_frame(result, 9000, 48000), 9000);
}

TEST(a_transition_that_turns_back_keeps_its_power)
{
    const struct run_result *result = play("on_change: transition, fade: 0.2, " SIDES,
                                           "0.1 /selector/s b\n0.18 /selector/s a", 0.5);
    for (int i = 0; i < 50; i++)
        assert_near(gain_at(result, i * 0.01), 1, 0.002);
    assert_near(side_at(result, LEFT, 20000), 1, 1e-6);
}

TEST(a_case_that_is_between_two_clips_still_fades)
{
    const struct run_result *result =
        play("on_change: crossfade, fade: 0.4, switch: {b: {clip: dc.wav, pan: 1},"
             " a: {loop: true, pan: -1, sequence: {clip: dc_100ms.wav, delay_after: 0.1}}}",
             "0.15 /selector/s b", 0.4);
    assert_near(side_at(result, LEFT, 12000), cos(PI / 8), 1e-3);
}

TEST(a_pause_freezes_a_crossfade)
{
    const char *keys = "on_change: crossfade, shape: linear, fade: 0.4, " SIDES;
    static const char *const scripts[] = {
        "0.1 /selector/s b\n0.2 /play/p/paused 1\n0.3 /play/p/paused 0",
        "0.1 /play/p/paused 1\n0.15 /selector/s b\n0.2 /play/p/paused 0",
        "0.1 /play/p/virtual 1\n0.2 /selector/s b\n0.3 /play/p/virtual 0"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        const struct run_result *result = play(keys, scripts[i], 0.5);
        assert_near(side_at(result, LEFT, 19200), 0.5, 1e-4);
        assert_near(side_at(result, RIGHT, 19200), 0.5, 1e-4);
    }
    const char *to_silence = "0.1 /selector/s none\n0.2 /play/p/paused 1\n0.3 /play/p/paused 0";
    assert_near(side_at(play(keys, to_silence, 0.5), LEFT, 19200), 0.5, 1e-4);
}

TEST(a_case_plays_on_while_it_fades_and_does_not_speak_for_the_play)
{
    const struct run_result *result =
        play("on_change: crossfade, fade: 0.4, switch: {b: {clip: dc.wav, pan: 1},"
             " a: {loop: true, pan: -1, sequence: {clip: dc_100ms.wav, delay_after: 0.1}}}",
             "0.05 /selector/s b\n0.3 /play/p/paused 1\n0.35 /play/p/state", 0.4);
    assert_near(side_at(result, LEFT, 12000), sqrt(0.5), 1e-3);
    assert_sent(result, "/play/p/state", "paused");
}

TEST(a_switch_does_not_wait_for_ever_on_an_emitter_that_is_gone)
{
    const struct run_result *result =
        play("on_change: crossfade, " SIDES, "0.1 /emitter/e/remove\n0.2 /selector/s none", 0.5);
    assert_int_equal(count_of(result, "/on/ended"), 1);
}

/* Writes a burst of label changes, and returns the index in "abc" of the last label. Some changes
 * share a frame, and some fall in a pause. */
static uint32_t write_burst(struct text_buffer *script, uint64_t seed)
{
    static const char *const labels[] = {"a", "b", "c", "none"};
    static const double longest_gaps[] = {0, 0.0001, 0.004, 0.03};
    struct random random = {seed};
    double time = 0;
    uint32_t label = 0;
    for (uint32_t left = 2 + random_below(&random, 24); left > 0; left--) {
        time += random_between(&random, 0, longest_gaps[random_below(&random, 4)]);
        label = random_below(&random, left == 1 ? 3 : 4);
        buffer_printf(script, "%f /selector/s %s\n", time, labels[label]);
        if (random_below(&random, 10) == 0)
            buffer_printf(script, "%f /play/p/paused 1\n%f /play/p/paused 0\n", time, time + 0.01);
    }
    buffer_printf(script, "0.9 /stat/real\n0.9 /stat/virtual\n");
    return label;
}

TEST(any_burst_of_changes_ends_with_only_the_last_label_at_full_level)
{
    static const char *const modes[] = {"crossfade", "transition", "restart"};
    static const char *const timings[] = {"", "fade: 0,", "change_at: beat, tempo: 700,"};
    for (uint64_t seed = 0; seed < 90; seed++) {
        struct text_buffer script = {0};
        uint32_t last = write_burst(&script, seed);
        const struct run_result *result =
            play(textf("on_change: %s, %s switch: {a: {clip: tone500_10ms.wav, loop: true},"
                       " b: {layers: tone1000_10ms_44100hz.wav, loop: true},"
                       " c: {clip: tone1500_10ms.wav, loop: true, envelope: {release: 0.1}}}",
                       modes[seed % 3], timings[seed / 3 % 3]),
                 script.text, 1);
        assert_near(tone_level(result, 500 * (last + 1), 0.9, 1), 0, 0.01);
        assert_below(residue(result, 0.9, 1), -80);
        assert_sent(result, "/stat/*", "/stat/real 1 | /stat/virtual 0");
    }
}

TEST(a_transition_into_a_looping_timeline_joins_within_its_loop)
{
    static const struct {
        const char *keys;
        long frame;
    } cases[] = {{"timeline: ramp.wav, loops: {from: 0.1, to: 0.3}", 7200},
                 {"timeline: ramp.wav, jumps: {at: 0.3, target: 0.1}", 7200},
                 {"timeline: ramp.wav, loops: {from: 0.1, to: 0.3, when: {s: a}}", 36000},
                 {"timeline: {clip: ramp.wav, length: 0.2}, loop: true", 7200},
                 {"sequence: [{timeline: dc_500ms.wav}, ramp.wav]", 12000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct run_result *result = play(
            textf("on_change: transition, fade: 0, switch: {a: dc.wav, b: {%s}}", cases[i].keys),
            "0.75 /selector/s b", 0.8);
        assert_int_equal(ramp_frame(result, 37000, 48000), cases[i].frame + 1000);
    }
}

TEST(a_transition_joins_where_the_old_case_is_whatever_has_changed_its_speed)
{
    static const char *const scripts[] = {
        "0.1 /param/x 1", "0.1 /param/x 1 0.15", "0.1 /control/bend 7 0.15",
        "0 /emitter/e/position 0 0 1\n0.1 /emitter/e/velocity 0 0 -30"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        const struct run_result *result = run_script(
            SELECTOR
            "parameters: {x: {}}\nmodulation: {controls: {bend: {kind: pitch}}}\n"
            "events: {a: {layers: {selector: s, on_change: transition, fade: 0, " RAMPS ","
            " modulate: {pitch: bend}, curves: {parameter: x, pitch: [[0, 0], [1, 12]]}}}}",
            textf("0 /post a emitter e\n%s\n0.4 /selector/s b", scripts[i]), .seconds = 0.5);
        double before = gain_at(result, 0.38), at = gain_at(result, 0.39);
        assert_near(gain_at(result, 0.41), at + 2 * (at - before), 1.0 / 48000);
    }
}

TEST(under_next_play_a_new_label_waits_for_the_switch_to_start_again)
{
    const struct run_result *result = run_script(
        "{selectors: {s: {labels: [a, b], label: a}}, events: {e: {selector: s, loop: 2, "
        "on_change: next_play, switch: {a: dc_100ms.wav, b: {clip: dc_100ms.wav, volume: -6}}}}}",
        "0 /post/e\n0.02 /selector/s b", .seconds = 0.2);
    assert_near(level_at(result, 0.09), 0, 0.01);
    assert_near(level_at(result, 0.11), -6, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_beats_the_next_and_clearing_it_uncovers_that),
        cmocka_unit_test(a_parameter_drives_the_label_and_a_living_play_waits_for_the_hysteresis),
        cmocka_unit_test(a_polyphonic_cue_reads_the_label_as_each_part_starts),
        cmocka_unit_test(cases_cross_over_the_fade_with_its_shape),
        cmocka_unit_test(no_fade_is_an_exact_splice_and_only_a_transition_joins_in_the_middle),
        cmocka_unit_test(
            restart_stops_the_old_case_with_its_release_and_starts_the_new_at_full_level),
        cmocka_unit_test(a_transition_between_like_cases_cannot_be_heard_at_any_rate_or_pitch),
        cmocka_unit_test(
            a_label_with_no_case_is_silence_and_a_transition_joins_at_the_time_since_the_start),
        cmocka_unit_test(a_case_that_finishes_or_is_joined_past_its_end_ends_the_switch),
        cmocka_unit_test(two_labels_that_share_the_default_do_not_restart_it),
        cmocka_unit_test(a_transition_that_turns_back_keeps_its_power),
        cmocka_unit_test(a_case_that_is_between_two_clips_still_fades),
        cmocka_unit_test(a_pause_freezes_a_crossfade),
        cmocka_unit_test(a_case_plays_on_while_it_fades_and_does_not_speak_for_the_play),
        cmocka_unit_test(a_switch_does_not_wait_for_ever_on_an_emitter_that_is_gone),
        cmocka_unit_test(any_burst_of_changes_ends_with_only_the_last_label_at_full_level),
        cmocka_unit_test(a_transition_into_a_looping_timeline_joins_within_its_loop),
        cmocka_unit_test(a_transition_joins_where_the_old_case_is_whatever_has_changed_its_speed),
        cmocka_unit_test(under_next_play_a_new_label_waits_for_the_switch_to_start_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
