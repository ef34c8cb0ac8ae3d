/* Tests that loops and joins neither click nor drift. */

#include "base/units.h"
#include "support/run_script.h"

static const struct run_result *play(const char *node, double seconds)
{
    return run_script(textf("events: {a: %s}", node), "0 /subscribe /on/*\n0 /post/a",
                      .seconds = seconds);
}

TEST(a_counted_loop_plays_so_many_passes_and_finishes)
{
    const struct run_result *result = play("{clip: click_100f.wav, loop: 3}", 0.1);
    assert_string_equal(onsets(result), "0 100 200");
    assert_sent(result, "/on/ended", "~1 a finished");
    assert_int_equal(count_of(result, "/on/clip"), 1);
}

TEST(loop_points_repeat_the_middle_and_then_play_on)
{
    const struct run_result *result =
        play("{clip: ramp_10f.wav, loop_points: [3, 6], loop: 3}", 0.01);
    static const int frames[] = {0, 1, 2, 3, 4, 5, 3, 4, 5, 3, 4, 5, 6, 7, 8, 9};
    for (size_t i = 0; i < COUNT_OF(frames); i++)
        assert_near(gain_at(result, i / 48000.0), (frames[i] + 1) / 10.0, 1e-6);
    assert_int_equal(end_of_sound(result), COUNT_OF(frames));
}

TEST(start_shortens_only_the_first_pass)
{
    const struct run_result *result = play("{clip: click_10ms.wav, start: 0.004, loop: 3}", 0.1);
    assert_string_equal(onsets(result), "288 768");
}

TEST(the_seam_of_a_loop_is_clean_at_any_rate_and_pitch)
{
    static const char *const files[] = {"tone1000_10ms.wav", "tone1000_10ms_44100hz.wav",
                                        "tone1000_1ms_8000hz.wav", "tone1000_10ms_96000hz_2ch.wav"};
    static const double pitches[] = {0, -13.7, 0.01, 5, 19};
    for (size_t file = 0; file < COUNT_OF(files); file++) {
        for (size_t i = 0; i < COUNT_OF(pitches); i++) {
            const struct run_result *result = play(
                textf("{clip: %s, loop: true, pan: -1, pitch: %g}", files[file], pitches[i]), 0.25);
            assert_near(frequency(result, 0.05, 0.25), 1000 * exp2(pitches[i] / 12), 0.01);
            assert_below(residue(result, 0.05, 0.25), -80);
        }
    }
}

TEST(the_joins_of_a_looping_container_are_clean)
{
    static const char *const containers[] = {
        "random: [tone1000_10ms_44100hz.wav, tone1000_20ms_44100hz.wav]",
        "random: [tone1000_10ms.wav, tone1000_7ms.wav]",
        "layers: [tone1000_10ms_44100hz.wav]",
        "layers: [{random: [{clip: tone1000_10ms_44100hz.wav, loop: 2}]}]",
    };
    static const double pitches[] = {0, -7.3, 3, 12.5};
    for (size_t kind = 0; kind < COUNT_OF(containers); kind++) {
        for (size_t i = 0; i < COUNT_OF(pitches); i++) {
            const struct run_result *result =
                play(textf("{loop: true, pitch: %g, %s}", pitches[i], containers[kind]), 0.35);
            assert_near(frequency(result, 0.05, 0.35), 1000 * exp2(pitches[i] / 12), 0.01);
            assert_below(residue(result, 0.05, 0.35), -80);
        }
    }
}

TEST(joins_are_clean_through_a_filter)
{
    const struct run_result *result =
        play("{loop: true, lowpass: 800, highpass: 200, layers: [tone1000_10ms_44100hz.wav]}", 0.4);
    assert_below(residue(result, 0.1, 0.4), -80);
}

TEST(a_looping_container_of_whole_frames_is_exact)
{
    const struct run_result *result =
        play("{loop: 4, layers: [click_100f.wav, click_30f.wav]}", 0.1);
    assert_string_equal(onsets(result), "0 100 200 300");
}

TEST(a_delay_inside_a_loop_repeats_and_one_on_it_does_not)
{
    const struct run_result *result =
        play("{loop: 3, delay: 0.1, layers: [{clip: click_100f.wav, delay: 0.01}]}", 0.2);
    assert_string_equal(onsets(result), "5280 5860 6440");
}

/* Returns how many frames the last tenth of a second is off a tone that has run since frame 0. */
static double drift(const struct run_result *result, double hz)
{
    double most = 0;
    for (size_t frame = result->frames - result->rate / 10; frame < result->frames; frame++) {
        double ideal = sin(2 * PI * hz * (double)frame / result->rate);
        most = fmax(most, fabs(sample_at(result, 0, frame) / CLIP_PEAK - ideal));
    }
    return most / (2 * PI * hz) * result->rate;
}

TEST(a_long_loop_does_not_drift)
{
    static const char *const kinds[] = {"clip", "layers"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *project =
            textf("events: {a: {loop: true, %s: tone100_70ms_11000hz.wav}}", kinds[i]);
        const struct run_result *result = run_script(project, "0 /post/a", .seconds = 300,
                                                     .rate = 8820, .channels = 1, .block = 1024);
        assert_below(drift(result, 100), 0.05);
    }
}

TEST(a_pitched_loop_does_not_drift)
{
    const struct run_result *result =
        run_script("events: {a: {loop: true, pitch: -12, layers: tone100_70ms_44100hz.wav}}",
                   "0 /post/a", .seconds = 60, .rate = 8000, .channels = 1);
    assert_below(drift(result, 50), 0.05);
}

TEST(a_looping_clip_keeps_its_draw_and_a_container_s_children_draw_again)
{
    const struct run_result *result =
        play("{clip: dc_10ms.wav, volume: [-20, 0], loop: true}", 0.1);
    assert_near(steepest_step(result, 0.001, 0.1), 0, 0);
    result = play("{loop: true, layers: [{clip: dc_10ms.wav, volume: [-20, 0]}]}", 0.1);
    assert_near(gain_at(result, 0.01), gain_at(result, 0.019), 1e-6);
    assert_true(fabs(gain_at(result, 0.005) - gain_at(result, 0.015)) > 1e-3);
}

TEST(a_pass_that_takes_no_time_waits_and_is_no_runaway)
{
    const struct run_result *result =
        run_script("selectors: {s: {labels: [on, off], label: off}}\n"
                   "events: {a: {loop: true, selector: s, switch: {on: dc.wav}}}",
                   "0 /subscribe /on/ended\n0 /post/a\n0.1 /selector/s on", .seconds = 0.2);
    assert_silent(result, 0, 0.1);
    assert_near(gain_at(result, 0.11), 1, 1e-6);
    assert_sent(result, "/on/ended", "");
}

TEST(a_play_of_over_1024_steps_in_a_block_ends_as_a_runaway)
{
    const struct run_result *result = play("{loop: true, layers: [dc_1f.wav, dc_1f.wav, dc_1f.wav,"
                                           " dc_1f.wav, dc_1f.wav, dc_1f.wav]}",
                                           0.1);
    assert_sent(result, "/on/ended", "~1 a runaway");
    assert_silent(result, 0.05, 0.1);
}

TEST(joins_do_not_step_while_the_level_changes)
{
    static const char *const lines[] = {
        "0.095 /play/p/volume -20", "0.1 /play/p/volume -20", "0.1 /play/p/volume -12 0.3",
        "0.095 /play/p/position 5 0 5", "0.095 /play/p/lowpass 200"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const struct run_result *result =
            run_script("events: {a: {loop: true, layers: dc_10ms.wav}}",
                       textf("0 /play/p/post/a\n%s", lines[i]), .seconds = 0.5);
        assert_below(steepest_step(result, 0.01, 0.5), 1.0 / 240);
    }
}

TEST(a_fade_runs_on_across_a_join)
{
    static const char *const lines[] = {"0.108 /stop",
                                        "0.103 /play/p/fade_out 0.3",
                                        "0.108 /emitter/e/paused 1",
                                        "0.108 /play/p/time 0.5",
                                        "0.1 /play/p/volume -96",
                                        "0.103 /bus/b/solo 1"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const struct run_result *result =
            run_script("buses: {b: {}}\nevents: {a: {loop: true, layers: dc_10ms.wav}}",
                       textf("0 /post a as p emitter e\n%s", lines[i]), .seconds = 0.5);
        assert_below(steepest_step(result, 0.01, 0.5), 0.01);
    }
}

/* Returns the largest fourth difference, in which a low tone nearly vanishes and a click stays. */
static double roughness(const char *kind)
{
    const struct run_result *result =
        run_script(textf("events: {a: {loop: true, %s: tone1000_10ms_44100hz.wav}}", kind),
                   "0 /play/p/post/a\n0.05 /play/p/pitch 7 0.4", .seconds = 0.6, .channels = 1);
    double most = 0;
    for (const float *x = result->samples + 1000; x < result->samples + result->frames; x++)
        most = fmax(most, fabsf(x[0] - 4 * x[-1] + 6 * x[-2] - 4 * x[-3] + x[-4]));
    return most;
}

TEST(joins_are_clean_while_the_pitch_glides)
{
    assert_below(roughness("layers"), 2 * roughness("clip"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_counted_loop_plays_so_many_passes_and_finishes),
        cmocka_unit_test(loop_points_repeat_the_middle_and_then_play_on),
        cmocka_unit_test(start_shortens_only_the_first_pass),
        cmocka_unit_test(the_seam_of_a_loop_is_clean_at_any_rate_and_pitch),
        cmocka_unit_test(the_joins_of_a_looping_container_are_clean),
        cmocka_unit_test(joins_are_clean_through_a_filter),
        cmocka_unit_test(a_looping_container_of_whole_frames_is_exact),
        cmocka_unit_test(a_delay_inside_a_loop_repeats_and_one_on_it_does_not),
        cmocka_unit_test(a_long_loop_does_not_drift),
        cmocka_unit_test(a_pitched_loop_does_not_drift),
        cmocka_unit_test(a_looping_clip_keeps_its_draw_and_a_container_s_children_draw_again),
        cmocka_unit_test(a_pass_that_takes_no_time_waits_and_is_no_runaway),
        cmocka_unit_test(a_play_of_over_1024_steps_in_a_block_ends_as_a_runaway),
        cmocka_unit_test(joins_do_not_step_while_the_level_changes),
        cmocka_unit_test(a_fade_runs_on_across_a_join),
        cmocka_unit_test(joins_are_clean_while_the_pitch_glides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
