/* Tests travel time, and emitters that are lines. Sound covers 343 m in a second. */
#include "support/harness.h"

static const char guns[] =
    "parameters: {heat: {}, size: {hold: true}, other: {}}\n"
    "classes: {far: {attenuation: {travel: true, rolloff: none, max: 2000}}}\n"
    "events:\n"
    "  gun: {clip: dc_100ms.wav, loop: true, class: far, limit: {plays: 1}, parameters: [size],\n"
    "        curves: {parameter: heat, volume: [[0, 0], [1, -12]]}}\n"
    "  rounds: {clip: click_100ms.wav, loop: true, class: far, limit: {plays: 1}}\n"
    "  thunder: {scatter: click.wav, every: 0.01, overlap: 1, radius: 343, class: far}\n";

#define SHOT "0 /post gun as g position 0 0 343\n"

TEST(a_play_waits_for_its_distance_after_its_delay)
{
    const struct run_result *result = run_script(
        guns, "0 /post gun as g position 0 0 171.5 delay 0.25\n0.7 /play/g/state", .seconds = 1);
    assert_string_equal(onsets(result), "36000");
    assert_sent(result, "/play/g/state", "waiting");
    assert_string_equal(onsets(run_script(guns, "0.5 /post/gun", .seconds = 1)), "24000");
    assert_near(end_of_sound(run_script(guns, "0 /post/thunder", .seconds = 1.5)), 48240, 241);
}

TEST(two_bursts_under_one_name_keep_their_rounds)
{
    const struct run_result *result =
        run_script(guns, "0 /post rounds as g position 0 0 343\n0.25 /play/g/keyoff\n"
                         "0.5 /post rounds as g position 0 0 343\n0.65 /play/g/stop");
    assert_string_equal(onsets(result), "48000 52800 57600 72000 76800");
    assert_below(duration(result), 2);
}

TEST(a_set_travels_but_a_query_answers_it_at_once)
{
    const struct run_result *result =
        run_script(guns,
                   SHOT "0.5 /play/g/volume -6\n0.6 /play/g/volume\n0.6 /now/play/g/volume\n"
                        "0.75 /play/g/param/heat 1",
                   .seconds = 2);
    assert_sent(result, "/play/g/volume", "-6");
    assert_sent(result, "/now/play/g/volume", "0");
    assert_near(level_at(result, 1.49), 0, 0.01);
    assert_near(level_at(result, 1.6), -6, 0.01);
    assert_near(level_at(result, 1.9), -18, 0.01);
}

TEST(a_play_s_modulators_change_when_that_arrives)
{
    const char *project = textf("%smodulation: {controls: {duck: {}}}\n", guns);
    const struct run_result *result =
        run_script(project, SHOT "0 /control/duck -9\n0.25 /play/g/modulate/volume union duck",
                   .seconds = 1.5);
    assert_near(level_at(result, 1.2), 0, 0.01);
    assert_near(level_at(result, 1.4), -9, 0.01);
}

TEST(a_set_that_would_fail_on_arrival_is_refused_now)
{
    const struct run_result *result =
        run_script(guns, SHOT "0.5 /play/g/param/size 1\n0.5 /play/g/param/other 1", .seconds = 0.6,
                   .errors = "held unknown_name");
    assert_near(time_of(result, "/error", 1), 0.5, 0.012);
}

TEST(a_pause_freezes_the_play_and_the_commands_on_their_way)
{
    const struct run_result *result =
        run_script(guns, SHOT "0.2 /play/g/stop\n0.5 /play/g/paused 1\n1 /play/g/paused 0");
    assert_near(gain_at(result, 1.49), 0, 0);
    assert_near(gain_at(result, 1.69), 1, 0.001);
    assert_near(end_of_sound(result) / 48000.0, 1.71, 0.002);
}

TEST(a_stop_for_all_acts_at_once_but_removing_the_emitter_spares_a_burst_that_is_ending)
{
    assert_int_equal(end_of_sound(run_script(guns, SHOT "0.5 /stop", .seconds = 2)), 0);
    const struct run_result *result =
        run_script(guns, "0 /emitter/e/position 0 0 343\n0 /post rounds as g emitter e\n"
                         "0.15 /play/g/keyoff\n0.2 /emitter/e/remove");
    assert_string_equal(onsets(result), "48000 52800");
}

TEST(a_set_on_its_way_follows_a_reload_of_its_parameter)
{
    const struct run_result *result =
        run_script(guns,
                   SHOT "0.2 /play/g/param/heat 1\n"
                        "0.5 /define \"parameters: {heat: {max: 0.5}}\"",
                   .seconds = 1.5);
    assert_near(level_at(result, 1.4), -6, 0.01);
}

static const char river[] = "events: {water: {clip: dc.wav, loop: true, multi_position: line}}";

TEST(a_line_sounds_from_its_nearest_point_and_is_heard_there)
{
    const struct run_result *result = run_script(
        river,
        "0 /emitter/e/positions -20 0 4 0 0 4 20 0 4\n0 /emitter/e/post/water\n"
        "0.2 /listener/0/position 7 0 0\n0.4 /listener/0/position 23 0 0\n0.5 /hear -7 0 2",
        .seconds = 0.6);
    for (int i = 1; i < 8; i++)
        assert_near(gain_at(result, 0.05 * i), 0.25, 0.001);
    assert_near(gain_at(result, 0.5), 0.2, 0.001);
    assert_near(pan_at(result, 0.5), -0.6, 0.001);
    assert_near(nth_message(result, "/heard", 0)->numbers[4], -6.02, 0.01);
}

TEST(the_nearest_point_glides_where_it_leaps)
{
    const struct run_result *result =
        run_script(river,
                   "0 /listener/0/position -0.1 0 0\n"
                   "0 /emitter/e/positions -2 0 30 -2 0 -10 2 0 -10 2 0 30\n"
                   "0 /emitter/e/post/water\n0.5 /listener/0/position 0.1 0 0",
                   .seconds = 0.8);
    assert_near(pan_at(result, 0.49), -1, 0.001);
    assert_near(pan_at(result, 0.56), 0, 0.4);
    assert_near(pan_at(result, 0.7), 1, 0.001);
}

TEST(a_line_that_moves_in_every_block_is_followed)
{
    struct text_buffer script = {0};
    buffer_printf(&script, "0 /emitter/e/post/water\n");
    for (int step = 0; step <= 200; step++)
        buffer_printf(&script, "%g /emitter/e/positions -9 0 %g 9 0 %g\n", step / 200.0,
                      42 - step / 5.0, 42 - step / 5.0);
    assert_near(1 / gain_at(run_script(river, script.text, .seconds = 1), 0.75), 12, 1);
}

TEST(each_kind_of_value_is_answered_while_its_set_travels)
{
    const struct run_result *result = run_script(
        textf("%sselectors: {floor: {labels: [wood, metal], label: wood}}\n", guns),
        SHOT "0.1 /play/g/position 1 2 3\n0.1 /play/g/param/heat 0.25\n"
             "0.1 /play/g/selector/floor metal\n0.1 /play/g/virtual 1\n0.2 /play/g/position\n"
             "0.2 /play/g/param/heat\n0.2 /play/g/selector/floor\n0.2 /play/g/virtual",
        .seconds = 0.3);
    assert_sent(result, "/play/g/position", "1 2 3");
    assert_sent(result, "/play/g/param/heat", "0.25");
    assert_sent(result, "/play/g/selector/floor", "metal");
    assert_sent(result, "/play/g/virtual", "1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_play_waits_for_its_distance_after_its_delay),
        cmocka_unit_test(two_bursts_under_one_name_keep_their_rounds),
        cmocka_unit_test(a_set_travels_but_a_query_answers_it_at_once),
        cmocka_unit_test(a_play_s_modulators_change_when_that_arrives),
        cmocka_unit_test(a_set_that_would_fail_on_arrival_is_refused_now),
        cmocka_unit_test(a_pause_freezes_the_play_and_the_commands_on_their_way),
        cmocka_unit_test(
            a_stop_for_all_acts_at_once_but_removing_the_emitter_spares_a_burst_that_is_ending),
        cmocka_unit_test(a_set_on_its_way_follows_a_reload_of_its_parameter),
        cmocka_unit_test(a_line_sounds_from_its_nearest_point_and_is_heard_there),
        cmocka_unit_test(the_nearest_point_glides_where_it_leaps),
        cmocka_unit_test(a_line_that_moves_in_every_block_is_followed),
        cmocka_unit_test(each_kind_of_value_is_answered_while_its_set_travels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
