/* Tests distance, direction, listeners and Doppler. */
#include "base/units.h"
#include "support/run_script.h"

static const char *with(const char *keys)
{
    return textf("events:\n"
                 "  flat: {clip: dc.wav, loop: true, %s}\n"
                 "  hum: {clip: tone1000.wav, loop: true, %s}\n"
                 "  wide: {clip: tone500_2ch.wav, loop: true, %s}\n",
                 keys, keys, keys);
}

/* Posts a DC clip on emitter e, and then sets the scene on the same frame. */
static const struct run_result *placed(const char *keys, const char *scene)
{
    return run_script(with(keys), textf("0 /emitter/e/post/flat\n%s", scene), .seconds = 0.1);
}

#define AT(place) "0 /emitter/e/position " place "\n"

static double gain_from(const char *attenuation, double distance)
{
    return gain_at(placed(textf("attenuation: {%s}", attenuation), textf(AT("0 0 %g"), distance)),
                   0);
}

TEST(a_distant_sound_is_distant_from_its_first_sample)
{
    static const char *const scripts[] = {
        "0.0123 /post flat position 50 0 0",
        "0.0123 /play/p/post/flat\n0.0123 /play/p/position 50 0 0",
        "0.0123 /emitter/e/position 50 0 0\n0.0123 /emitter/e/post/flat",
        "0.0123 /emitter/e/post/flat\n0.0123 /sync\n0.0123 /emitter/e/position 50 0 0",
        "0.0123 /post flat position 0 0 1\n0.0123 /listener/0/position -50 0 1",
        "0 /post flat emitter e delay 0.0123\n0.012 /emitter/e/position 50 0 0",
    };
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        const struct run_result *result = run_script(with(""), scripts[i], .seconds = 0.1);
        assert_string_equal(onsets(result), "590");
        assert_near(gain_at(result, 0.0123), 0.02, 1e-6);
        assert_near(pan_at(result, 0.0123), 1, 1e-5);
        assert_near(peak(result, 0, 0.1), 0.02, 1e-6);
    }
}

TEST(a_distant_sound_is_dull_from_its_first_sample)
{
    const struct run_result *far =
        run_script("events: {a: {clip: noise.wav, attenuation: {rolloff: none, "
                   "lowpass: [[0, 8000], [40, 500]]}}}",
                   "0.01 /post a position 0 0 20", .seconds = 0.1);
    const struct run_result *dull =
        run_script("events: {a: {clip: noise.wav, lowpass: 2000}}", "0.01 /post/a", .seconds = 0.1);
    assert_below(difference(far, dull), 1e-4);
}

TEST(each_rolloff_has_its_law)
{
    assert_near(gain_from("", 0.5), 1, 1e-6);
    assert_near(gain_from("", 4), 0.25, 1e-6);
    assert_near(gain_from("min: 5", 20), 0.25, 1e-6);
    assert_near(gain_from("rolloff: linear, min: 10, max: 50", 20), 0.75, 1e-6);
    assert_near(gain_from("rolloff: none", 89), 1, 1e-6);
    assert_near(decibels(gain_from("volume: [[0, -2], [40, -22]]", 10)), -7, 0.001);
}

TEST(the_last_tenth_fades_straight_to_nothing)
{
    assert_near(gain_from("rolloff: none", 92.5), 0.75, 1e-5);
    assert_near(gain_from("", 95), 0.5 / 95, 1e-6);
    assert_near(gain_from("rolloff: none", 100), 0, 0);
    assert_near(gain_from("rolloff: none", 1e30), 0, 0);
}

TEST(a_listener_who_walks_up_to_a_far_sound_hears_it_on_entering_its_range)
{
    struct text_buffer script = {0};
    buffer_printf(&script, "0 /post flat position 0 0 300\n");
    for (int step = 1; step <= 50; step++)
        buffer_printf(&script, "%g /listener/0/position 0 0 %d\n", step * 0.02, step * 5);
    const struct run_result *result =
        run_script(with("attenuation: {rolloff: none}"), script.text, .seconds = 1);
    assert_silent(result, 0, 0.81);
    assert_near(gain_at(result, 0.88), 1, 0.01);
}

TEST(a_play_is_spatial_only_with_a_position)
{
    assert_near(pan_at(placed("pan: -0.5", "0 /listener/0/position 9 9 9"), 0), -0.5, 1e-5);
    assert_near(pan_at(placed("pan: -0.5", AT("0 0 2")), 0), 0, 1e-5);
    assert_near(gain_at(placed("spatial: false", AT("0 0 500")), 0), 1, 1e-6);
    assert_near(pan_at(placed("", AT("2 0 0") "0 /play/~1/position -2 0 0"), 0), -1, 1e-5);
}

TEST(pan_is_the_rightward_part_of_the_direction_and_shrinks_inside_min)
{
    assert_near(pan_at(placed("", AT("3 0 4")), 0), 0.6, 1e-5);
    assert_near(pan_at(placed("", AT("-3 0 -4")), 0), -0.6, 1e-5);
    assert_near(pan_at(placed("", AT("3 4 0")), 0), 0.6, 1e-5);
    assert_near(pan_at(placed("attenuation: {min: 4}", AT("1 0 0")), 0), 0.25, 1e-5);
    assert_near(pan_at(placed("", AT("0 0 5") "0 /listener/0/forward 7 0 0"), 0), -1, 1e-5);
    assert_near(pan_at(placed("", AT("5 0 0") "0 /listener/0/up 0 -1 0"), 0), -1, 1e-5);
}

TEST(a_source_on_the_listener_is_centred_and_finite)
{
    static const char *const places[] = {"0 0 0", "1e-30 0 0", "0 1e-42 0", "1e-12 1e-12 0"};
    static const uint32_t outputs[] = {1, 2, 4, 6, 8};
    const char *project = with("attenuation: {cone: {inner: 10, outer: 20, volume: -1e-3}}");
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        for (size_t output = 0; output < COUNT_OF(outputs); output++) {
            const char *script =
                textf(AT("%s") "0 /emitter/e/velocity 50 0 0\n0 /emitter/e/post/flat", places[i]);
            const struct run_result *result =
                run_script(project, script, .seconds = 0.05, .channels = outputs[output]);
            assert_near(gain_at(result, 0.04), 1, 0.002);
            if (outputs[output] > 1)
                assert_near(pan_at(result, 0.04), 0, 1e-4);
        }
    }
}

TEST(zero_or_parallel_vectors_leave_the_last_usable_orientation)
{
    static const char *const lines[] = {
        "/listener/0/forward 0 0 0", "/listener/0/up 0 0 0",          "/listener/0/forward 0 1 0",
        "/listener/0/up 2 0 0",      "/listener/0/forward 0 -1e30 0", "/listener/0/up 1e-40 0 0",
        "/emitter/e/forward 0 0 0",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const struct run_result *result = placed(
            "attenuation: {cone: {inner: 90, outer: 180, volume: -20}}",
            textf(AT("0 0 2") "0 /emitter/e/forward 0 0 -1\n0 /listener/0/forward 1 0 0\n0.02 %s",
                  lines[i]));
        assert_near(pan_at(result, 0.09), -1, 1e-5);
        assert_near(gain_at(result, 0.09), 0.5, 1e-5);
    }
}

TEST(forward_and_up_may_pass_through_being_parallel)
{
    const struct run_result *result = placed(
        "",
        AT("0 0 2") "0 /listener/0/forward 0 1 0\n0 /listener/0/forward\n0 /listener/0/up 1 0 0");
    assert_sent(result, "/listener/0/forward", "0 1 0");
    assert_near(pan_at(result, 0), 1, 1e-5);
}

TEST(each_engine_s_axes_agree_on_what_is_ahead_and_to_the_right)
{
    static const char *const cases[][2] = {
        {"unity", "3 0 4"}, {"godot", "3 0 -4"}, {"unreal", "400 300 0"}};
    const struct run_result *first = NULL;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct run_result *result = run_script(
            textf("settings: {axes: %s}\n%s", cases[i][0], with("")),
            textf("0 /post flat position %s", cases[i][1]), .seconds = 0.01, .channels = 4);
        first = first ? first : result;
        assert_near(gain_at(result, 0), 0.2, 1e-5);
        assert_below(sample_at(result, LEFT, 0), sample_at(result, RIGHT, 0));
        assert_below(difference(result, first), 1e-5);
    }
}

TEST(a_cone_loses_its_decibels_straight_from_inner_to_outer)
{
    static const double cases[][2] = {{0, 0}, {29, 0}, {45, -6}, {60, -12}, {180, -12}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double angle = cases[i][0] * PI / 180;
        const struct run_result *result =
            placed("attenuation: {cone: {inner: 60, outer: 120, volume: -12}}",
                   textf(AT("0 0 -1") "0 /emitter/e/forward %f 0 %f", sin(angle), cos(angle)));
        assert_near(level_at(result, 0), cases[i][1], 0.01);
    }
}

TEST(spread_narrows_the_pan_and_gives_a_clip_its_own_channels)
{
    assert_near(pan_at(placed("attenuation: {spread: [[0, 1], [8, 0]]}", AT("2 0 0")), 0), 0.25,
                1e-5);

    const struct run_result *result =
        run_script(with(""), "0 /post wide position 1 0 0", .seconds = 0.1);
    assert_near(tone_level_in(result, RIGHT, 500, 0, 0.1), -6.02, 0.01);
    assert_near(tone_level_in(result, RIGHT, 1000, 0, 0.1), -6.02, 0.01);
    result = run_script(with("attenuation: {spread: [[0, 1], [9, 1]]}"),
                        "0 /post wide position 1 0 0", .seconds = 0.1);
    assert_below(difference(result, run_script(with(""), "0 /post/wide", .seconds = 0.1)), 1e-6);
}

static const struct run_result *from_angle(uint32_t channels, double degrees)
{
    double angle = degrees * PI / 180;
    return run_script(with(""),
                      textf("0 /post flat position %f 0 %f", 2 * sin(angle), 2 * cos(angle)),
                      .seconds = 0.001, .channels = channels);
}

TEST(a_source_in_line_with_a_speaker_is_in_that_one_alone)
{
    static const struct {
        uint32_t channels;
        double degrees[8];
    } layouts[] = {{4, {-45, 45, -135, 135}},
                   {6, {-30, 30, 0, NAN, -110, 110}},
                   {8, {-30, 30, 0, NAN, -150, 150, -90, 90}}};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        for (uint32_t speaker = 0; speaker < layouts[i].channels; speaker++) {
            if (isnan(layouts[i].degrees[speaker]))
                continue;
            const struct run_result *result =
                from_angle(layouts[i].channels, layouts[i].degrees[speaker]);
            assert_near(sample_at(result, speaker, 0), CLIP_PEAK / 2, 1e-5);
            assert_near(gain_at(result, 0), 0.5, 1e-4);
        }
    }
}

TEST(all_round_the_circle_two_speakers_share_equal_power_and_the_lfe_has_none)
{
    for (uint32_t channels = 4; channels <= 8; channels += 2) {
        for (int degrees = -173; degrees < 180; degrees += 36) {
            const struct run_result *result = from_angle(channels, degrees);
            int sounding = 0;
            for (uint32_t speaker = 0; speaker < channels; speaker++)
                sounding += sample_at(result, speaker, 0) > 1e-4;
            assert_int_equal(sounding, 2);
            assert_near(gain_at(result, 0), 0.5, 1e-4);
            assert_true(channels == 4 || sample_at(result, 3, 0) == 0);
        }
    }
}

TEST(several_listeners_give_the_largest_gain_and_a_weighted_pan)
{
    static const char two[] =
        AT("0 0 0") "0 /listener/0/position -2 0 0\n0 /listener/5/position 4 0 0\n";
    const struct run_result *result = placed("", two);
    assert_near(gain_at(result, 0), 0.5, 1e-6);
    assert_near(pan_at(result, 0), (0.5 - 0.25) / 0.75, 1e-5);
    result = placed("", textf("%s0 /listener/0/weight 0.25", two));
    assert_near(gain_at(result, 0), 0.25, 1e-6);
    assert_near(pan_at(result, 0), (0.125 - 0.25) / 0.375, 1e-5);
    result = placed("", textf("%s0.02 /listener/0/remove", two));
    assert_near(gain_at(result, 0.09), 0.25, 1e-6);
    assert_near(pan_at(result, 0.09), -1, 1e-5);
    assert_silent(placed("", textf("%s0 /listener/*/weight 0", two)), 0, 0.1);
}

TEST(the_listener_at_the_origin_leaves_when_a_client_sets_any)
{
    assert_near(gain_at(placed("", AT("0 0 1") "0 /listener/2/position 0 0 11"), 0), 0.1, 1e-6);
}

static double heard_hz(const char *settings, const char *attenuation, const char *scene)
{
    const char *project =
        textf("settings: {%s}\n%s", settings, with(textf("attenuation: {%s}", attenuation)));
    return frequency(
        run_script(project, textf(AT("0 0 10") "0 /emitter/e/post/hum\n%s", scene), .seconds = 0.2),
        0.1, 0.2);
}

TEST(doppler_follows_the_speed_of_approach)
{
    static const char coming[] = "0 /emitter/e/velocity 0 0 -34.3";
    assert_near(heard_hz("", "", coming), 1000 / 0.9, 0.01);
    assert_near(heard_hz("", "", "0 /listener/0/velocity 0 0 -34.3"), 1000 / 1.1, 0.01);
    assert_near(heard_hz("", "", "0 /emitter/e/velocity 99 0 0"), 1000, 0.01);
    assert_near(heard_hz("", "doppler: 2", coming), 1000 / 0.8, 0.01);
    assert_near(heard_hz("", "doppler: 0", coming), 1000, 0.01);
    assert_near(heard_hz("units_per_meter: 10", "", coming), 1000 / 0.99, 0.01);
    assert_near(heard_hz("", "", "0 /emitter/e/velocity 0 0 -1e9"), 10000, 0.1);
    assert_near(heard_hz("", "", "0 /emitter/e/velocity 0 0 1e9"), 1000 / 1.9, 0.01);
}

TEST(a_teleport_neither_bends_pitch_nor_clicks)
{
    assert_near(heard_hz("", "", "0.09 /emitter/e/position 0 0 2"), 1000, 0.05);
    const struct run_result *result = placed("", AT("1 0 0") "0.05 /emitter/e/position -1 0 0");
    assert_below(steepest_step(result, 0.01, 0.1), 1.0 / 240);
}

TEST(single_is_one_voice_that_glides_to_the_loudest_position)
{
    const struct run_result *result =
        run_script(with(""),
                   "0 /emitter/e/positions -2 0 0 10 0 0\n0 /emitter/e/post/flat\n"
                   "0.1 /listener/0/position 8 0 0\n0.15 /stat/real",
                   .seconds = 0.3);
    assert_near(pan_at(result, 0), -1, 1e-5);
    assert_near(pan_at(result, 0.155), 0, 0.25);
    assert_near(pan_at(result, 0.23), 1, 1e-5);
    assert_near(gain_at(result, 0.155), 0.5, 0.02);
    assert_sent(result, "/stat/real", "1");
}

TEST(decorrelated_is_a_voice_at_each_position_and_they_do_not_comb)
{
    const struct run_result *result = run_script(
        "events: {a: {clip: noise.wav, loop: true, multi_position: decorrelated}}",
        "0 /emitter/e/positions 0 0 1 0 0 1 0 0 1 0 0 1\n0 /emitter/e/post/a\n0.1 /stat/real\n"
        "0.5 /emitter/e/positions 0 0 1 0 0 1\n0.6 /stat/real",
        .seconds = 0.7);
    double one = CLIP_PEAK / sqrt(3) / sqrt(2);
    assert_near(decibels(signal_rms(channel_of(result, LEFT, 0.2, 0.5)) / one), 6, 1);
    assert_sent(result, "/stat/real", "4 | 2");
}

TEST(decorrelated_voices_are_detuned_by_ten_cents_at_most)
{
    const struct run_result *result =
        run_script(with("multi_position: decorrelated"),
                   "0 /emitter/e/positions -1 0 0 1 0 0\n0 /emitter/e/post/hum", .seconds = 0.5);
    for (uint32_t side = LEFT; side <= RIGHT; side++)
        assert_near(1200 * log2(signal_frequency(channel_of(result, side, 0.2, 0.5)) / 1000), 0,
                    10);
}

TEST(a_query_starts_no_glide_between_positions)
{
    static const char *const queries[] = {"/stat/plays", "/play/p/route", "/voices"};
    const struct run_result *results[COUNT_OF(queries)];
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        results[i] = run_script(
            "events: {river: {clip: dc.wav, loop: true}}",
            textf("0 /listener/0/position -1 0 0\n0 /emitter/e/positions -3 0 1 3 0 1\n"
                  "0 /post river as p emitter e\n0.11 /listener/0/position 1 0 0\n0.11 %s",
                  queries[i]),
            .seconds = 0.5, .block = 1024);
        assert_same_sound(results[0], results[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_distant_sound_is_distant_from_its_first_sample),
        cmocka_unit_test(a_distant_sound_is_dull_from_its_first_sample),
        cmocka_unit_test(each_rolloff_has_its_law),
        cmocka_unit_test(the_last_tenth_fades_straight_to_nothing),
        cmocka_unit_test(a_listener_who_walks_up_to_a_far_sound_hears_it_on_entering_its_range),
        cmocka_unit_test(a_play_is_spatial_only_with_a_position),
        cmocka_unit_test(pan_is_the_rightward_part_of_the_direction_and_shrinks_inside_min),
        cmocka_unit_test(a_source_on_the_listener_is_centred_and_finite),
        cmocka_unit_test(zero_or_parallel_vectors_leave_the_last_usable_orientation),
        cmocka_unit_test(forward_and_up_may_pass_through_being_parallel),
        cmocka_unit_test(each_engine_s_axes_agree_on_what_is_ahead_and_to_the_right),
        cmocka_unit_test(a_cone_loses_its_decibels_straight_from_inner_to_outer),
        cmocka_unit_test(spread_narrows_the_pan_and_gives_a_clip_its_own_channels),
        cmocka_unit_test(a_source_in_line_with_a_speaker_is_in_that_one_alone),
        cmocka_unit_test(all_round_the_circle_two_speakers_share_equal_power_and_the_lfe_has_none),
        cmocka_unit_test(several_listeners_give_the_largest_gain_and_a_weighted_pan),
        cmocka_unit_test(the_listener_at_the_origin_leaves_when_a_client_sets_any),
        cmocka_unit_test(doppler_follows_the_speed_of_approach),
        cmocka_unit_test(a_teleport_neither_bends_pitch_nor_clicks),
        cmocka_unit_test(single_is_one_voice_that_glides_to_the_loudest_position),
        cmocka_unit_test(decorrelated_is_a_voice_at_each_position_and_they_do_not_comb),
        cmocka_unit_test(decorrelated_voices_are_detuned_by_ten_cents_at_most),
        cmocka_unit_test(a_query_starts_no_glide_between_positions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
