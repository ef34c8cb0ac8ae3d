/* Tests the scopes of parameters, how their values move, and the curves that read them. */
#include "support/run_script.h"

/* Returns a project whose event `a` plays at minus x dB, so that its level shows the parameter
 * x. */
static const char *with_x(const char *parameters)
{
    return textf("parameters: {%s}\n"
                 "events: {a: {clip: dc.wav, loop: true, curves: [{parameter: x, volume: [[0, 0], "
                 "[60, -60]]}]}}",
                 parameters);
}

/* Returns the value under /now, at that time, of a global parameter x with these keys. */
static double global_at(const char *keys, const char *script, double time)
{
    const struct run_result *result =
        run_script(with_x(textf("x: {scope: global, max: 60, %s}", keys)),
                   textf("%s\n%g /now/param/x", script, time), .seconds = time + 0.01,
                   .rate = 16000, .block = 16);
    return first_argument(result, "/now/param/x", 0);
}

TEST(a_value_comes_from_the_play_the_emitter_the_global_scope_or_the_project)
{
    const struct run_result *result =
        run_script(with_x("x: {max: 60, initial: 1}"),
                   "0 /post a as p emitter e\n0.1 /param/x 2\n0.2 /emitter/e/param/x 3\n0.3 "
                   "/play/p/param/x 4\n"
                   "0.4 /emitter/e/param x 5\n0.4 /param x 6\n0.5 /play/p/clear/param/x\n"
                   "0.6 /emitter/e/clear/param/x\n0.7 /clear/param/x",
                   .seconds = 0.8);
    static const double values[] = {1, 2, 3, 4, 4, 5, 6, 1};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        assert_near(level_at(result, 0.1 * i + 0.05), -values[i], 0.001);
}

TEST(values_are_clamped_and_discrete_ones_rounded)
{
    const struct run_result *result = run_script(
        with_x("x: {type: continuous, min: 2, max: 8}, n: {type: discrete, min: -3, max: 3}"),
        "0 /param/x\n0 /param/x 99\n0 /param/x\n0 /param/x -1e30\n0 /param/x\n"
        "0 /param/n 1.6\n0 /param/n\n0 /param/n -1.4\n0 /param/n\n0 /param/n 7\n0 /param/n",
        .seconds = 0.01);
    assert_sent(result, "/param/x", "2 | 8 | 2");
    assert_sent(result, "/param/n", "2 | -1 | 3");
}

TEST(seek_moves_at_its_speed_and_a_side_left_out_is_instant)
{
    assert_near(global_at("seek: 20", "0.1 /param/x 30", 0.6), 10, 0.05);
    assert_near(global_at("seek: 20", "0.1 /param/x 5", 0.6), 5, 0);
    assert_near(global_at("seek: 20", "0 /param/x 30\n0.5 /param/x 0", 0.75), 5, 0.05);
    assert_near(global_at("seek: {down: 20}", "0 /param/x 30\n0.1 /param/x 0", 0.6), 20, 0.05);
    assert_near(global_at("seek: {up: 20}, initial: 30", "0.1 /param/x 3", 0.11), 3, 0);
}

TEST(ease_closes_95_percent_of_the_gap_in_its_time)
{
    assert_near(global_at("ease: 0.5", "0 /param/x 40", 0.5), 38, 0.05);
    assert_near(global_at("ease: 0.5", "0 /param/x 40", 0.25), 40 * (1 - sqrt(0.05)), 0.1);
    assert_near(global_at("ease: {up: 9, down: 0.2}, initial: 40", "0 /param/x 0", 0.2), 2, 0.05);
    assert_near(global_at("ease: 0.1", "0 /param/x 40", 1), 40, 0);
}

TEST(velocity_drifts_from_load_to_an_end_of_the_range)
{
    assert_near(global_at("velocity: 10", "", 0.5), 5, 0.02);
    assert_near(global_at("velocity: -100, initial: 30", "", 0.5), 0, 0);
    assert_near(global_at("velocity: 10", "0 /param/x 20\n0.5 /param/x 20", 0.6), 21, 0.02);
}

TEST(drift_rests_while_seeking)
{
    assert_near(global_at("velocity: -10, seek: 40", "0 /param/x 20", 0.25), 10, 0.05);
    assert_near(global_at("velocity: -10, seek: 40", "0 /param/x 20", 1), 15, 0.05);
}

TEST(a_glide_takes_the_place_of_the_seek)
{
    assert_near(global_at("seek: 1", "0 /param/x 40 1", 0.5), 20, 0.05);

    assert_near(global_at("", "0 /param/x 40 1\n0.5 /param/x 0 0.5", 0.75), 10, 0.05);
}

TEST(a_clear_seeks_to_the_wider_value_even_if_that_was_once_glided_to)
{
    const struct run_result *result =
        run_script("parameters: {p: {seek: 1}}\nevents: {a: {clip: dc.wav, parameters: [p]}}",
                   "0 /post a as x param/p 0\n0.1 /param/p 1 0.01\n0.2 /play/x/clear/param/p\n0.4 "
                   "/now/play/x/param/p",
                   .seconds = 0.41);
    assert_near(first_argument(result, "/now/play/x/param/p", 0), 0.2, 0.006);
}

TEST(a_discrete_value_is_rounded_after_seeking)
{
    assert_near(global_at("type: discrete, seek: 10", "0 /param/x 9", 0.24), 2, 0);
    assert_near(global_at("type: discrete, seek: 10", "0 /param/x 9", 0.26), 3, 0);
}

TEST(a_query_answers_what_was_set_and_now_answers_the_current_value)
{
    const struct run_result *result = run_script(
        with_x("x: {max: 60, seek: 20}"),
        "0 /play/p/post/a\n0.1 /play/p/param/x 30\n0.6 /play/p/param/x\n0.6 /now/play/p/param/x",
        .seconds = 0.7);
    assert_sent(result, "/play/p/param/x", "30");
    assert_near(first_argument(result, "/now/play/p/param/x", 0), 10, 0.15);
    assert_near(level_at(result, 0.6), -10, 0.25);
}

TEST(a_play_starts_with_no_seek_at_what_its_scopes_hold)
{
    const struct run_result *result =
        run_script(with_x("x: {max: 60, seek: 20}"),
                   "0 /post a pan -1\n0.1 /param/x 30\n0.2 /post a pan 1", .seconds = 0.3);
    assert_near(decibels(sample_at(result, RIGHT, 9600) / CLIP_PEAK), -30, 0.01);
    assert_near(decibels(sample_at(result, LEFT, 9600) / CLIP_PEAK), -2, 0.25);
}

TEST(a_local_drift_begins_with_each_play)
{
    const struct run_result *result =
        run_script(with_x("x: {max: 60, velocity: 20}"), "0.5 /post/a", .seconds = 1.1);
    assert_near(level_at(result, 0.5), 0, 0.01);
    assert_near(level_at(result, 1), -10, 0.25);
}

TEST(a_pause_freezes_a_seek)
{
    const struct run_result *result =
        run_script(with_x("x: {max: 60, seek: 20}"),
                   "0 /post a as p emitter e\n0.1 /play/p/param/x 30\n"
                   "0.2 /emitter/e/paused 1\n0.7 /emitter/e/paused 0",
                   .seconds = 0.9);
    assert_near(level_at(result, 0.8), -4, 0.3);
}

TEST(a_held_value_is_the_one_that_the_play_started_with)
{
    const struct run_result *result = run_script(
        with_x("x: {max: 60, hold: true}, fixed: {scope: global, hold: true}"),
        "0 /post a as p param/x 6\n0.1 /play/p/param/x 20\n0.1 /param/fixed 1\n0.2 /stop\n"
        "0.3 /param/x 9\n0.3 /post/a\n0.4 /param/x 30",
        .seconds = 0.6, .errors = "held held");
    assert_near(level_at(result, 0.19), -6, 0.001);
    assert_near(level_at(result, 0.55), -9, 0.001);
}

TEST(a_play_answers_with_the_value_that_it_holds)
{
    const struct run_result *result = run_script(
        "parameters: {p: {hold: true}}\nevents: {a: {clip: dc.wav, parameters: [p]}}",
        "0 /param/p 0.25\n0 /post a as x\n0.1 /param/p 1\n0.2 /play/x/param/p", .seconds = 0.21);
    assert_sent(result, "/play/x/param/p", "0.25");
}

TEST(a_value_in_the_wrong_place_is_refused)
{
    const struct run_result *result = run_script(
        with_x("x: {max: 60, read_only: true}, g: {scope: global}, stray: {}, d: {type: distance}"),
        "0 /play/p/post/a\n0.1 /param/x 9\n0.1 /play/p/param/x 9\n0.1 /param/d 1\n"
        "0.1 /play/p/param/g 1\n0.1 /emitter/e/param/g 1\n0.1 /play/p/param/stray 1\n0.1 "
        "/emitter/e/param/stray 1",
        .seconds = 0.2,
        .errors = "read_only read_only read_only bad_argument bad_argument unknown_name");
    assert_near(level_at(result, 0.19), 0, 0.001);
}

TEST(a_follower_reads_the_current_value_and_the_play_carries_its_leader)
{
    const struct run_result *result =
        run_script(with_x("x: {max: 60, follows: {parameter: middle, curve: [[0, 0], [10, 20]]}},"
                          "middle: {max: 10, follows: {parameter: lead, curve: [[0, 0], [1, 10]]}},"
                          "lead: {seek: 1}"),
                   "0 /post a as p param/lead 0.25\n0.1 /play/p/param/lead 1\n0.1 /param/x 1",
                   .seconds = 1, .errors = "read_only");
    assert_near(level_at(result, 0), -5, 0.001);
    assert_near(level_at(result, 0.35), -10, 0.3);
    assert_near(level_at(result, 0.95), -20, 0.001);
}

TEST(curves_are_straight_between_points_and_flat_beyond)
{
    static const char project[] =
        "parameters: {x: {max: 10}}\n"
        "events: {a: {clip: tone1000.wav, pitch: -12, pan: -0.25, curves: [{parameter: x,\n"
        "  pitch: [[2, 0], [6, 24]], pan: [[2, -0.5], [6, 1]], volume: [[2, 0], [4, -6], [6, "
        "0]]}]}}";
    static const double cases[][4] = {
        {0, 500, -0.75, 0}, {4, 1000, 0, -6}, {5, 1414.21, 0.375, -3}, {10, 2000, 0.75, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct run_result *result =
            run_script(project, textf("0 /post a param/x %g", cases[i][0]), .seconds = 0.2);
        assert_near(frequency(result, 0.02, 0.2), cases[i][1], 0.01);
        assert_near(tone_pan(result, cases[i][1], 0.02, 0.2), cases[i][2], 1e-4);
        assert_near(tone_level(result, cases[i][1], 0.02, 0.2), cases[i][3], 0.02);
    }
}

TEST(the_curves_of_filters_are_straight_in_octaves)
{
    const struct run_result *result =
        run_script("parameters: {x: {initial: 0.5}}\n"
                   "events: {a: {clip: tone1000.wav, curves: [{parameter: x,\n"
                   "  lowpass: [[0, 250], [1, 4000]], highpass: [[0, 100], [1, 10000]]}]}}",
                   "0 /post/a", .seconds = 0.2);
    assert_near(tone_level(result, 1000, 0.1, 0.2), -6.02, 0.05);
}

static const char references[] =
    "parameters: {x: {max: 60}, hidden: {max: 60, exposed: false}, lead: {}}\n"
    "events:\n"
    "  inner: {clip: dc.wav, curves: [{parameter: x, volume: [[0, 0], [60, -60]]},\n"
    "                                 {parameter: hidden, volume: [[0, 0], [60, -60]]}]}\n"
    "  middle: {event: inner}\n"
    "  outer: {event: middle}\n"
    "  fixed: {event: middle, set: {x: 3, hidden: 4}}\n"
    "  led: {event: middle, set: {x: {parameter: lead, curve: [[0, 0], [1, 20]]}}}\n";

TEST(a_play_carries_the_exposed_parameters_of_its_references)
{
    const struct run_result *result =
        run_script(references,
                   "0 /post outer as p emitter e param/x 5\n0.1 /play/p/param/hidden 9\n"
                   "0.2 /emitter/e/param/hidden 2",
                   .seconds = 0.3, .errors = "unknown_name");
    assert_near(level_at(result, 0.15), -5, 0.001);
    assert_near(level_at(result, 0.25), -7, 0.001);
}

TEST(a_reference_fixes_or_automates_a_parameter_for_all_below_it)
{
    const struct run_result *result =
        run_script(references, "0 /param/x 30\n0 /post/fixed", .seconds = 0.1);
    assert_near(level_at(result, 0), -7, 0.001);
    result = run_script(references, "0 /post led as p param/lead 0.5\n0.1 /play/p/param/lead 1",
                        .seconds = 0.2);
    assert_near(level_at(result, 0), -10, 0.001);
    assert_near(level_at(result, 0.15), -20, 0.001);
}

/* Returns the value of a built-in parameter of this type, for a play on emitter e in this scene. */
static double measured(const char *type, const char *scene)
{
    const char *project =
        textf("parameters: {m: {type: %s}}\n"
              "events: {a: {clip: dc.wav, parameters: m, attenuation: {min: 2, max: 12}}}",
              type);
    const struct run_result *result =
        run_script(project, textf("0 /post a as p emitter e\n%s\n0.05 /now/play/p/param/m", scene),
                   .seconds = 0.06);
    return first_argument(result, "/now/play/p/param/m", 0);
}

#define AT(place) "0 /emitter/e/position " place "\n"

TEST(built_ins_measure_places)
{
    assert_near(measured("distance", AT("3 0 4")), 5, 1e-5);
    assert_near(measured("distance", AT("0 0 400")), 100, 0);
    assert_near(measured("distance, max: 500", AT("0 0 400")), 400, 1e-3);
    assert_near(measured("distance_normalized", AT("0 7 0")), 0.5, 1e-5);
    assert_near(measured("distance_normalized", AT("0 1 0")), 0, 0);
    assert_near(measured("direction", AT("1 5 1")), 45, 1e-3);
    assert_near(measured("direction", AT("-1 0 -1")), -135, 1e-3);
    assert_near(measured("direction", AT("0 0 1") "0 /listener/0/forward 1 0 0"), -90, 1e-3);
    assert_near(measured("elevation", AT("0 -1 1")), -45, 1e-3);
    assert_near(measured("cone_angle", AT("0 0 5")), 180, 0.05);
    assert_near(measured("cone_angle", AT("0 0 5") "0 /emitter/e/forward 1 0 -1"), 45, 1e-3);
    assert_near(measured("orientation", AT("0 0 5") "0 /emitter/e/forward 1 0 0"), 90, 1e-3);
}

TEST(built_ins_measure_speeds)
{
    static const char scene[] =
        AT("0 0 9") "0 /emitter/e/velocity 3 0 -4\n0 /listener/0/velocity 3 0 2";
    assert_near(measured("speed_absolute", scene), 5, 1e-5);
    assert_near(measured("speed_relative", scene), 6, 1e-5);
    assert_near(measured("approach_speed", scene), 6, 1e-5);
    assert_near(measured("approach_speed", AT("0 0 9") "0 /emitter/e/velocity 0 0 7"), -7, 1e-5);
}

TEST(built_ins_measure_from_the_nearest_listener_that_counts)
{
    static const char two[] =
        AT("0 0 9") "0 /listener/0/position 0 0 0\n0 /listener/3/position 0 0 7\n";
    assert_near(measured("distance", two), 2, 1e-5);
    assert_near(measured("distance", textf("%s0.01 /listener/3/weight 0", two)), 9, 1e-5);
}

TEST(built_ins_are_zero_with_no_position_and_finite_on_the_listener)
{
    static const char *const types[] = {"distance",       "distance_normalized", "direction",
                                        "elevation",      "cone_angle",          "orientation",
                                        "speed_relative", "speed_absolute",      "approach_speed"};
    static const char moving[] = "0 /emitter/e/velocity 1 2 3\n0 /emitter/e/forward 0 1 0";
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        assert_near(measured(types[i], moving), 0, 0);
        assert_true(isfinite(measured(types[i], textf(AT("0 0 0") "%s", moving))));
    }
}

TEST(a_built_in_applies_from_the_first_sample_and_follows_the_listener)
{
    const struct run_result *result = run_script(
        "parameters: {x: {type: distance, seek: 100}}\n"
        "events: {a: {clip: dc.wav, attenuation: {rolloff: none}, curves: [{parameter: x, volume: "
        "[[0, 0], [60, -60]]}]}}",
        "0.01 /emitter/e/post/a\n0.01 /emitter/e/position 0 0 30\n0.1 /listener/0/position 0 0 25",
        .seconds = 0.5);
    assert_near(level_at(result, 0.01), -30, 0.001);
    assert_near(level_at(result, 0.2), -20, 1.2);
    assert_near(level_at(result, 0.45), -5, 0.001);
}

TEST(a_glide_of_no_time_beats_the_seek_too)
{
    assert_near(global_at("seek: 1", "0 /param/x 40 0", 0.01), 40, 0);
}

TEST(an_emitter_s_value_reaches_a_play_that_joined_it_in_the_same_block)
{
    const struct run_result *result =
        run_script("parameters: {p: {}}\nevents: {e: {layers: [dc.wav, {clip: dc.wav, while: {p: "
                   "[0.5, 1]}}]}}",
                   "0.025 /emitter/x/param/p 0\n0.026 /emitter/x/post/e\n0.03 /emitter/x/param/p 1",
                   .seconds = 0.1, .block = 1024);
    assert_near(level_at(result, 0.0299), 0, 0.01);
    assert_near(level_at(result, 0.0301), 6.02, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_comes_from_the_play_the_emitter_the_global_scope_or_the_project),
        cmocka_unit_test(values_are_clamped_and_discrete_ones_rounded),
        cmocka_unit_test(seek_moves_at_its_speed_and_a_side_left_out_is_instant),
        cmocka_unit_test(ease_closes_95_percent_of_the_gap_in_its_time),
        cmocka_unit_test(velocity_drifts_from_load_to_an_end_of_the_range),
        cmocka_unit_test(drift_rests_while_seeking),
        cmocka_unit_test(a_glide_takes_the_place_of_the_seek),
        cmocka_unit_test(a_clear_seeks_to_the_wider_value_even_if_that_was_once_glided_to),
        cmocka_unit_test(a_discrete_value_is_rounded_after_seeking),
        cmocka_unit_test(a_query_answers_what_was_set_and_now_answers_the_current_value),
        cmocka_unit_test(a_play_starts_with_no_seek_at_what_its_scopes_hold),
        cmocka_unit_test(a_local_drift_begins_with_each_play),
        cmocka_unit_test(a_pause_freezes_a_seek),
        cmocka_unit_test(a_held_value_is_the_one_that_the_play_started_with),
        cmocka_unit_test(a_play_answers_with_the_value_that_it_holds),
        cmocka_unit_test(a_value_in_the_wrong_place_is_refused),
        cmocka_unit_test(a_follower_reads_the_current_value_and_the_play_carries_its_leader),
        cmocka_unit_test(curves_are_straight_between_points_and_flat_beyond),
        cmocka_unit_test(the_curves_of_filters_are_straight_in_octaves),
        cmocka_unit_test(a_play_carries_the_exposed_parameters_of_its_references),
        cmocka_unit_test(a_reference_fixes_or_automates_a_parameter_for_all_below_it),
        cmocka_unit_test(built_ins_measure_places),
        cmocka_unit_test(built_ins_measure_speeds),
        cmocka_unit_test(built_ins_measure_from_the_nearest_listener_that_counts),
        cmocka_unit_test(built_ins_are_zero_with_no_position_and_finite_on_the_listener),
        cmocka_unit_test(a_built_in_applies_from_the_first_sample_and_follows_the_listener),
        cmocka_unit_test(a_glide_of_no_time_beats_the_seek_too),
        cmocka_unit_test(an_emitter_s_value_reaches_a_play_that_joined_it_in_the_same_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
