/* Tests a timeline's cursor and what sounds under it. A ramp clip shows where the cursor is. */
#include "base/units.h"
#include "support/playback.h"
#include "support/run_script.h"

static const struct run_result *play(const char *keys, const char *script, double seconds)
{
    return run_script(
        textf("selectors: {s: {labels: [stay, go], label: stay}}\nevents: {a: {%s}}", keys),
        textf("0 /subscribe /on/*\n0 /play/p/post/a\n%s", script), .seconds = seconds);
}

static const struct run_result *ramp(const char *keys, const char *script, double seconds)
{
    return play(textf("timeline: ramp.wav, %s", keys), script, seconds);
}

/* Asserts that on this frame the cursor, which would have reached `from`, is at `to`. */
static void assert_jumps(const struct run_result *result, size_t frame, long from, long to)
{
    assert_int_equal(ramp_frame(result, frame - 1, 48000), from - 1);
    assert_int_equal(ramp_frame(result, frame, 48000), to);
}

TEST(children_start_on_their_frames_and_the_last_ends_the_play)
{
    const struct run_result *result =
        play("timeline: [{clip: click_100ms.wav, at: 0.2}, click_1f.wav,"
             " {random: click_1f.wav, at: 0.0501}]",
             "", 0.4);
    assert_string_equal(onsets(result), "0 2405 9600");
    assert_near(time_of(result, "/on/ended", 0), 0.3, 0.006);
}

TEST(the_cursor_moves_at_the_speed_of_the_event_s_pitch)
{
    const struct run_result *result =
        play("pitch: 12, timeline: {clip: click_10ms.wav, at: 0.4, pitch: -12}", "0.1 /play/p/time",
             0.3);
    assert_near(first_argument(result, "/play/p/time", 0), 0.2, 1e-6);
    assert_string_equal(onsets(result), "9600");
}

TEST(leaving_a_span_stops_synchronous_and_endless_children_and_others_play_out)
{
    static const struct {
        const char *child;
        size_t end;
    } cases[] = {
        {"clip: dc_200ms.wav", 5280},
        {"clip: dc_10ms.wav, loop: true", 5280},
        {"layers: dc_7ms.wav, loop: true", 5280},
        {"clip: dc_200ms.wav, envelope: {release: 0.05}", 7200},
        {"clip: dc_200ms.wav, async: true", 9600},
        {"layers: dc_200ms.wav", 9600},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct run_result *result =
            play(textf("timeline: {length: 0.1, %s}", cases[i].child), "", 0.3);
        assert_near(gain_at(result, 0.1), 1, 1e-6);
        assert_int_equal(end_of_sound(result), cases[i].end);
        assert_sent(result, "/on/ended", "p a finished");
    }
}

TEST(a_timeline_that_trims_its_last_clip_still_repeats_on_time)
{
    const struct run_result *result =
        play("loop: 3, timeline: {clip: click.wav, length: 0.1}", "", 0.4);
    assert_string_equal(onsets(result), "0 4800 9600");
    result = play("loop: 3, timeline: {layers: click.wav, loop: true, length: 0.1}", "", 0.4);
    assert_string_equal(onsets(result), "0 4800 9600");
}

TEST(markers_are_told_as_they_are_passed_and_keep_the_timeline_alive)
{
    const struct run_result *result =
        play("timeline: dc_10ms.wav, markers: {end: 0.3, top: 0, skipped: 0.15, in: 0.2},"
             " jumps: {at: 0.1, target: in}",
             "", 0.3);
    assert_sent(result, "/on/marker", "p top | p in | p end");
    assert_near(time_of(result, "/on/marker", 1), 0.1, 0.006);
    assert_near(time_of(result, "/on/ended", 0), 0.2, 0.006);
}

TEST(a_loop_region_repeats_while_its_condition_holds)
{
    const struct run_result *result =
        ramp("loops: {from: 0.1, to: 0.2, when: {s: stay}}", "0.35 /selector/s go", 0.5);
    assert_jumps(result, 9600, 9600, 4800);
    assert_jumps(result, 14400, 9600, 4800);
    assert_jumps(result, 19200, 9600, 9600);
}

TEST(a_clip_that_is_a_frame_longer_than_its_loop_does_not_click)
{
    const struct run_result *result =
        play("timeline: dc_4801f.wav, loops: {from: 0, to: 0.1}", "", 0.4);
    assert_near(steepest_step(result, 0.01, 0.4), 0, 0);
}

TEST(a_loop_is_clean_at_any_rate_and_pitch)
{
    /* The last loop is ten whole cycles, which end between two frames of the engine. */
    static const char *const loops[] = {
        "timeline: tone1000_44100hz.wav, loops: {from: 0.05, to: 0.1}",
        "timeline: tone1000_50ms_44100hz.wav, loops: {from: 0, to: 0.05}",
        "timeline: tone441_1000f_44100hz.wav, loops: {from: 0, to: 0.02267574}"};
    static const double pitches[] = {0, -5.5, 7};
    for (size_t loop = 0; loop < COUNT_OF(loops); loop++) {
        for (size_t i = 0; i < COUNT_OF(pitches); i++) {
            const struct run_result *result =
                play(textf("pitch: %g, %s", pitches[i], loops[loop]), "", 0.4);
            assert_below(residue(result, 0.05, 0.4), -80);
        }
    }
}

TEST(a_jump_at_a_point_splices_if_its_condition_holds)
{
    const char *keys =
        "markers: {m: 0.5}, jumps: [{at: 0.1, target: m, when: {s: go}}, {at: 0.6, target: 0.9}]";
    const struct run_result *result = ramp(keys, "0.1 /selector/s go", 0.4);
    assert_jumps(result, 4800, 4800, 24000);
    assert_jumps(result, 9600, 28800, 43200);
    assert_int_equal(end_of_sound(result), 14400);
    assert_jumps(ramp(keys, "", 0.2), 4800, 4800, 4800);
}

TEST(a_jump_over_a_span_goes_as_soon_as_it_may_or_on_the_next_line)
{
    static const struct {
        const char *quantize;
        double time;
        long frame;
    } cases[] = {{"", 0.01, 2400},
                 {"", 0.123, 5904},
                 {", quantize: beat", 0.123, 9600},
                 {", quantize: beat", 0.2, 9600},
                 {", quantize: bar", 0.123, 19200}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct run_result *result =
            ramp(textf("tempo: 600, jumps: {from: 0.05, to: 0.5, target: 0.8, when: {s: go}%s}",
                       cases[i].quantize),
                 textf("%g /selector/s go", cases[i].time), 0.5);
        assert_jumps(result, cases[i].frame, cases[i].frame, 38400);
    }
}

TEST(a_jump_s_fade_begins_at_the_jump)
{
    const struct run_result *result =
        play("timeline: [{clip: dc.wav, pan: -1}, {clip: dc.wav, pan: 1, at: 2}],"
             " jumps: {at: 0.1, target: 2, fade: 0.2}",
             "", 0.4);
    assert_near(side_at(result, RIGHT, 4800), 0, 0);
    assert_near(side_at(result, LEFT, 7200), cos(PI / 8), 1e-3);
    assert_near(side_at(result, RIGHT, 7200), sin(PI / 8), 1e-3);
    assert_near(side_at(result, LEFT, 14400), 0, 0);
}

TEST(jumps_win_over_loops_and_earlier_ones_over_later)
{
    assert_jumps(
        ramp("loops: {from: 0, to: 0.1}, jumps: [{at: 0.1, target: 0.5}, {at: 0.1, target: 0.7}]",
             "", 0.2),
        4800, 4800, 24000);
}

TEST(a_second_jump_on_one_frame_waits_for_the_next_block)
{
    const struct run_result *result =
        ramp("jumps: [{at: 0.1, target: 0.3}, {at: 0.3, target: 0.5}]", "", 0.2);
    assert_int_equal(ramp_frame(result, 19 * 256, 48000), 24000);
    result = ramp("jumps: [{at: 0.1, target: 0.3}, {at: 0.3, target: 0.1}]", "", 0.3);
    assert_sent(result, "/on/ended", "");
}

TEST(an_asynchronous_child_starts_again_only_on_entering_its_span_or_landing_on_its_start)
{
    const char *keys =
        "timeline: {clip: click.wav, async: true, at: 0.05}, loops: {from: %g, to: 0.2}";
    assert_string_equal(onsets(play(textf(keys, 0.0), "", 0.4)), "2400 12000");
    assert_string_equal(onsets(play(textf(keys, 0.05), "", 0.4)), "2400 9600 16800");
    assert_string_equal(onsets(play(textf(keys, 0.1), "", 0.4)), "2400");
    const struct run_result *result = play(
        "timeline: {clip: ramp.wav, async: true, loop: true}, loops: {from: 0, to: 0.1}", "", 0.3);
    assert_int_equal(ramp_frame(result, 12000, 48000), 12000);
}

TEST(the_cursor_waits_at_a_sustain_point_for_a_key_off)
{
    const struct run_result *result =
        ramp("sustain: 0.1", "0.2 /play/p/time\n0.3 /play/p/keyoff", 0.4);
    assert_near(first_argument(result, "/play/p/time", 0), 0.1, 1e-6);
    assert_silent(result, 0.11, 0.3);
    assert_int_equal(ramp_frame(result, 15400, 48000), 5800);
}

TEST(early_key_offs_are_counted)
{
    const struct run_result *result =
        ramp("sustain: [0.1, 0.2, 0.3]", "0 /play/p/keyoff\n0.05 /play/p/keyoff\n0.45 /play/p/time",
             0.5);
    assert_jumps(result, 4800, 4800, 4800);
    assert_jumps(result, 9600, 9600, 9600);
    assert_near(first_argument(result, "/play/p/time", 0), 0.3, 1e-6);
}

TEST(an_asynchronous_loop_sounds_through_a_sustain_point_and_its_key_off)
{
    const struct run_result *result =
        play("sustain: 0.05, timeline: {clip: dc_10ms.wav, loop: true, async: true, length: 0.1}",
             "0.3 /play/p/keyoff", 0.4);
    assert_near(steepest_step(result, 0.01, 0.35), 0, 0);
    assert_int_equal(end_of_sound(result), 17280);
}

TEST(a_client_can_place_the_cursor_at_any_time)
{
    assert_int_equal(ramp_frame(ramp("", "0 /play/p/time 0.5", 0.1), 480, 48000), 24480);
    const struct run_result *result =
        ramp("sustain: 0.05", "0.1 /play/p/time 0.5\n0.2 /play/p/time 5", 0.3);
    assert_int_equal(ramp_frame(result, 5280, 48000), 24480);
    assert_below(steepest_step(result, 0, 0.3), 0.002);
    assert_sent(result, "/on/ended", "p a finished");
    result = ramp("", "0.1 /play/p/paused 1\n0.15 /play/p/time 0.5\n0.2 /play/p/paused 0", 0.3);
    assert_int_equal(ramp_frame(result, 10600, 48000), 25000);
}

TEST(a_synchronous_clip_comes_in_under_the_cursor_when_its_while_holds)
{
    const struct run_result *result =
        play("timeline: {clip: ramp.wav, at: 0.05, while: {s: go}}", "0.2 /selector/s go", 0.3);
    assert_silent(result, 0, 0.2);
    assert_int_equal(ramp_frame(result, 12000, 48000), 9600);
}

TEST(a_curve_can_read_the_cursor)
{
    const struct run_result *result =
        play("timeline: dc.wav, jumps: {at: 0.1, target: 0.5},"
             " curves: {parameter: timeline, volume: [[0, 0], [1, -20]]}",
             "", 0.3);
    assert_near(level_at(result, 0.05), -1, 0.2);
    assert_near(level_at(result, 0.2), -12, 0.2);
}

TEST(a_timeline_that_starts_again_under_its_own_fade_takes_the_lead_at_any_depth)
{
    const struct run_result *result =
        play("selector: s, on_change: crossfade, fade: 0.2, switch: {go: dc.wav,"
             " stay: {layers: {layers: {timeline: ramp.wav, markers: {m: 0.3}}}}}",
             "0.05 /selector/s go\n0.1 /selector/s stay\n0.45 /play/p/time", 0.5);
    assert_sent(result, "/on/marker", "p m");
    assert_near(first_argument(result, "/play/p/time", 0), 0.35, 1e-6);
}

TEST(a_post_s_time_places_the_cursor_even_beyond_a_loop)
{
    const struct run_result *result = ramp("loops: {from: 0, to: 0.2}", "0 /play/p/time 0.5", 0.1);
    assert_int_equal(ramp_frame(result, 480, 48000), 24480);
}

#define SEAMLESS "timeline: tone1000_50ms.wav, loops: {from: 0, to: 0.05}"
#define NEARING "0 /play/p/position 0 0 1\n0 /listener/0/velocity 0 0 34.3"

TEST(the_cursor_keeps_up_with_its_clips_under_a_pitch_of_the_timeline_s_own)
{
    const struct run_result *result = play("layers: {pitch: 12, " SEAMLESS "}", "", 0.4);
    assert_near(frequency(result, 0.05, 0.4), 2000, 0.1);
    assert_below(residue(result, 0.05, 0.4), -80);
}

TEST(doppler_moves_the_cursor_with_its_clips_or_neither_if_there_is_a_tempo)
{
    static const char *const keys[] = {SEAMLESS,
                                       "timeline: tone1000.wav, loops: {from: 0.05, to: 0.1}",
                                       "timeline: tone1000_50ms.wav, loop: true"};
    for (size_t i = 0; i < 2 * COUNT_OF(keys); i++) {
        const struct run_result *result =
            play(textf("%s%s", keys[i / 2], i % 2 ? ", tempo: 120" : ""), NEARING, 0.4);
        assert_near(frequency(result, 0.05, 0.4), i % 2 ? 1000 : 1000 / 0.9, 0.1);
        assert_below(residue(result, 0.05, 0.4), -80);
    }
}

TEST(a_seam_stays_closed_while_the_speed_changes)
{
    static const char *const loops[] = {"loops: {from: 0, to: 0.02}", "loop: true"};
    static const char *const scripts[] = {
        "0.095 /play/p/pitch 7", "0.05 /play/p/pitch -7 0.2",
        "0 /play/p/position 0 0 1\n0.085 /listener/0/velocity 0 0 34.3"};
    for (size_t i = 0; i < 2 * COUNT_OF(scripts); i++) {
        const struct run_result *result =
            play(textf("timeline: dc_20ms.wav, %s", loops[i % 2]), scripts[i / 2], 0.4);
        assert_below(steepest_step(result, 0.01, 0.4), 0.02);
    }
}

TEST(a_clip_that_starts_midway_where_another_is_cut_crossfades_with_it)
{
    static const char *const timelines[] = {
        "timeline: [{clip: dc.wav, length: 0.4}, {clip: dc.wav, at: 0.4, start: 0.4}]",
        "timeline: {clip: dc.wav, start: 0.1, length: 0.4}, loop: true",
        "timeline: {clip: dc.wav, start: 0.1, length: 0.4}, loop: true, tempo: {bpm: 600, bars: 1}",
        "timeline: {clip: dc.wav, start: 0.1, length: 0.4, envelope: {attack: 0.01}}, loop: true",
        "layers: {timeline: {clip: dc.wav, start: 0.1, length: 0.4}}, loop: true",
    };
    for (size_t i = 0; i < COUNT_OF(timelines); i++) {
        const struct run_result *result =
            run_script(textf("events: {e: {%s}}", timelines[i]), "0 /post/e", .seconds = 0.9);
        assert_below(steepest_step(result, 0.1, 0.9), 0.001);
        assert_near(gain_at(result, 0.405), 1, 0.01);
        assert_near(gain_at(result, 0), i != 3, 0.01);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(children_start_on_their_frames_and_the_last_ends_the_play),
        cmocka_unit_test(the_cursor_moves_at_the_speed_of_the_event_s_pitch),
        cmocka_unit_test(leaving_a_span_stops_synchronous_and_endless_children_and_others_play_out),
        cmocka_unit_test(a_timeline_that_trims_its_last_clip_still_repeats_on_time),
        cmocka_unit_test(markers_are_told_as_they_are_passed_and_keep_the_timeline_alive),
        cmocka_unit_test(a_loop_region_repeats_while_its_condition_holds),
        cmocka_unit_test(a_clip_that_is_a_frame_longer_than_its_loop_does_not_click),
        cmocka_unit_test(a_loop_is_clean_at_any_rate_and_pitch),
        cmocka_unit_test(a_jump_at_a_point_splices_if_its_condition_holds),
        cmocka_unit_test(a_jump_over_a_span_goes_as_soon_as_it_may_or_on_the_next_line),
        cmocka_unit_test(a_jump_s_fade_begins_at_the_jump),
        cmocka_unit_test(jumps_win_over_loops_and_earlier_ones_over_later),
        cmocka_unit_test(a_second_jump_on_one_frame_waits_for_the_next_block),
        cmocka_unit_test(
            an_asynchronous_child_starts_again_only_on_entering_its_span_or_landing_on_its_start),
        cmocka_unit_test(the_cursor_waits_at_a_sustain_point_for_a_key_off),
        cmocka_unit_test(early_key_offs_are_counted),
        cmocka_unit_test(an_asynchronous_loop_sounds_through_a_sustain_point_and_its_key_off),
        cmocka_unit_test(a_client_can_place_the_cursor_at_any_time),
        cmocka_unit_test(a_synchronous_clip_comes_in_under_the_cursor_when_its_while_holds),
        cmocka_unit_test(a_curve_can_read_the_cursor),
        cmocka_unit_test(
            a_timeline_that_starts_again_under_its_own_fade_takes_the_lead_at_any_depth),
        cmocka_unit_test(a_post_s_time_places_the_cursor_even_beyond_a_loop),
        cmocka_unit_test(the_cursor_keeps_up_with_its_clips_under_a_pitch_of_the_timeline_s_own),
        cmocka_unit_test(doppler_moves_the_cursor_with_its_clips_or_neither_if_there_is_a_tempo),
        cmocka_unit_test(a_seam_stays_closed_while_the_speed_changes),
        cmocka_unit_test(a_clip_that_starts_midway_where_another_is_cut_crossfades_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
