/* Tests scatter nodes, and the ranges that any node may draw from. */
#include <stdlib.h>

#include "support/harness.h"

static const char *birds(const char *keys)
{
    return textf("parameters: {life: {}}\nevents: {birds: {%s}}", keys);
}

/* Returns the frames between the nth onset and the next. */
static long gap_after(const struct run_result *result, int nth)
{
    char *rest = (char *)onsets(result);
    long frame = 0;
    for (int i = 0; i <= nth; i++)
        frame = strtol(rest, &rest, 10);
    return strtol(rest, NULL, 10) - frame;
}

TEST(children_start_at_exact_intervals_whatever_the_pitch)
{
    const struct run_result *result =
        run_script(birds("scatter: click_10ms.wav, every: 0.125, spatial: false"),
                   "0 /subscribe /on/clip\n0 /post/birds", .seconds = 1);
    assert_int_equal(count_of(result, "/on/clip"), 8);
    for (int i = 0; i < 7; i++)
        assert_int_equal(gap_after(result, i), 6000);
    result = run_script(birds("scatter: click_10ms.wav, every: 0.125, pitch: 12"),
                        "0 /subscribe /on/clip\n0 /post/birds", .seconds = 1);
    assert_int_equal(count_of(result, "/on/clip"), 8);
}

TEST(a_start_beyond_the_overlap_is_passed_over)
{
    const struct run_result *result =
        run_script(birds("scatter: dc_2s.wav, every: 0.05, overlap: 3, spatial: false"),
                   "0 /post/birds", .seconds = 1);
    assert_near(gain_at(result, 0.9), 3, 0.001);
}

TEST(a_child_keeps_its_place_on_the_circle_round_the_centre)
{
    const struct run_result *result =
        run_script(birds("scatter: dc_2s.wav, every: 0.05, overlap: 1, radius: 3, height: 4"),
                   "0 /emitter/tree/position 0 0 0\n0 /emitter/tree/post/birds\n"
                   "0.2 /emitter/tree/position 50 0 0\n0.5 /hear 0 0 0",
                   .seconds = 0.6);
    assert_near(gain_at(result, 0.1), 0.2, 0.001);
    assert_near(gain_at(result, 0.5), 0.2, 0.001);
    const double *heard = nth_message(result, "/heard", 0)->numbers;
    assert_near(hypot(heard[5], heard[7]), 3, 0.001);
    assert_near(heard[6], 4, 0.001);
    assert_near(pan_at(result, 0.5), heard[5] / 5, 0.001);
}

TEST(a_listener_who_moves_hears_the_children_from_where_they_are)
{
    const struct run_result *result =
        run_script(birds("scatter: dc_2s.wav, every: 0.05, overlap: 1"),
                   "0 /post/birds\n0.2 /listener/0/position 0 0 8", .seconds = 0.5);
    assert_near(gain_at(result, 0.1), 1, 0.001);
    assert_near(gain_at(result, 0.4), 0.125, 0.001);
}

TEST(the_node_s_ranges_are_drawn_for_each_child)
{
    const struct run_result *result = run_script(
        birds("scatter: dc_100ms.wav, every: 0.1, volume: [-12, 0], pan: [-1, 1], spatial: false"),
        "0 /post/birds", .seconds = 4);
    double least = 0, most = -12, leftmost = 1, rightmost = -1;
    for (int i = 2; i < 40; i++) {
        least = fmin(least, level_at(result, 0.1 * i));
        most = fmax(most, level_at(result, 0.1 * i));
        leftmost = fmin(leftmost, pan_at(result, 0.1 * i));
        rightmost = fmax(rightmost, pan_at(result, 0.1 * i));
    }
    assert_near(least, -11, 1.01);
    assert_near(most, -1, 1.01);
    assert_below(1.5, rightmost - leftmost);
}

TEST(a_parameter_sets_the_rate_and_0_starts_nothing)
{
    const struct run_result *result = run_script(
        birds("scatter: click_10ms.wav, every: 0.2, spatial: false, "
              "rate: {parameter: life, curve: [[0, 0], [1, 4]]}"),
        "0 /post birds as p\n1 /play/p/param/life 1\n2 /play/p/param/life 0", .seconds = 3);
    assert_silent(result, 0, 1);
    assert_int_equal(gap_after(result, 3), 2400);
    assert_silent(result, 2.01, 3);
}

TEST(a_key_off_lets_the_children_finish_and_ends_a_silent_play_at_once)
{
    const char *script = "0 /subscribe /on/ended\n0 /post birds as p\n1 /play/p/keyoff";
    const struct run_result *busy = run_script(birds("scatter: dc_500ms.wav, every: 0.1"), script);
    assert_sent(busy, "/on/ended", "p birds finished");
    assert_near(end_of_sound(busy) / 48000.0, 1.45, 0.051);
    const struct run_result *idle = run_script(birds("scatter: dc.wav, every: 80000"), script);
    assert_near(time_of(idle, "/on/ended", 0), 1, 0.012);
}

TEST(a_shorter_interval_acts_on_a_living_play)
{
    const struct run_result *result =
        run_script(birds("scatter: dc.wav, every: 80000"),
                   "0 /post/birds\n0.1 /define \"events: {birds: {scatter: dc.wav, every: 0.2}}\"",
                   .seconds = 0.4);
    assert_string_equal(onsets(result), "14400");
}

TEST(a_start_is_drawn_from_its_range_and_a_seek_keeps_it)
{
    const char *project = "events: {it: {clip: ramp_4s.wav, start: [1, 3]}}";
    double least = 1, most = 0;
    for (uint64_t seed = 1; seed <= 50; seed++) {
        const struct run_result *result = run_script(project, "0 /post it as p\n0.1 /play/p/time 0",
                                                     .seconds = 0.2, .seed = seed);
        least = fmin(least, gain_at(result, 0));
        most = fmax(most, gain_at(result, 0));
        assert_near(gain_at(result, 0.15), gain_at(result, 0.05), 1e-4);
    }
    assert_near(least, 0.3, 0.051);
    assert_near(most, 0.7, 0.051);
}

TEST(a_cutoff_is_drawn_evenly_in_octaves)
{
    int below_the_middle = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        const struct run_result *result =
            run_script("events: {it: {clip: tone1000.wav, lowpass: [100, 10000]}}", "0 /post/it",
                       .seconds = 0.1, .seed = seed);
        below_the_middle += tone_level(result, 1000, 0.05, 0.1) < -3.01;
    }
    assert_in_range(below_the_middle, 13, 27);
}

TEST(the_centre_may_be_the_listener_wherever_the_play_is)
{
    const char *keys = "scatter: dc_2s.wav, every: 0.05, overlap: 1, radius: 2, around: ";
    const char *script = "0 /listener/0/position 5 0 0\n0 /post birds position 5 0 40";
    assert_near(gain_at(run_script(birds(textf("%slistener", keys)), script, .seconds = 0.3), 0.2),
                0.5, 0.001);
    assert_near(gain_at(run_script(birds(textf("%splay", keys)), script, .seconds = 0.3), 0.2),
                0.025, 0.002);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(children_start_at_exact_intervals_whatever_the_pitch),
        cmocka_unit_test(a_start_beyond_the_overlap_is_passed_over),
        cmocka_unit_test(a_child_keeps_its_place_on_the_circle_round_the_centre),
        cmocka_unit_test(a_listener_who_moves_hears_the_children_from_where_they_are),
        cmocka_unit_test(the_node_s_ranges_are_drawn_for_each_child),
        cmocka_unit_test(a_parameter_sets_the_rate_and_0_starts_nothing),
        cmocka_unit_test(a_key_off_lets_the_children_finish_and_ends_a_silent_play_at_once),
        cmocka_unit_test(a_shorter_interval_acts_on_a_living_play),
        cmocka_unit_test(a_start_is_drawn_from_its_range_and_a_seek_keeps_it),
        cmocka_unit_test(a_cutoff_is_drawn_evenly_in_octaves),
        cmocka_unit_test(the_centre_may_be_the_listener_wherever_the_play_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
