/* Tests the buses and the limiter on their output. */
#include "support/run_script.h"

static const char project[] = "buses:\n"
                              "  world: {volume: -2}\n"
                              "  guns: {parent: world, volume: -4}\n"
                              "  music: {}\n"
                              "events:\n"
                              "  wind: {clip: tone500.wav, bus: world}\n"
                              "  gun: {clip: tone1000.wav, bus: guns}\n"
                              "  tune: {clip: tone1500.wav, bus: music}\n"
                              "  beep: tone2000.wav\n"
                              "  ramp: {clip: ramp.wav, bus: guns, volume: 6}\n";

static const struct run_result *all_four(const char *lines)
{
    return run_script(project, textf("0 /post/{wind,gun,tune,beep}\n%s", lines), .seconds = 0.3);
}

static const char *audible(const char *lines)
{
    static const char *const names[] = {"wind", "gun", "tune", "beep"};
    const struct run_result *result = all_four(lines);
    struct text_buffer heard = {0};
    for (int i = 0; i < 4; i++) {
        if (tone_level(result, 500 * (i + 1), 0.2, 0.3) > -80)
            buffer_printf(&heard, "%s%s", heard.length ? " " : "", names[i]);
    }
    return textf("%s", heard.text);
}

TEST(volumes_add_up_the_tree_and_a_set_replaces_the_authored_one)
{
    const struct run_result *result =
        all_four("0.1 /bus/world/volume -10\n0.1 /bus/master/volume -1");
    assert_near(tone_level(result, 1000, 0, 0.09), -6, 0.01);
    assert_near(tone_level(result, 1000, 0.2, 0.3), -15, 0.01);
    assert_near(tone_level(result, 500, 0.2, 0.3), -11, 0.01);
    assert_near(tone_level(result, 1500, 0.2, 0.3), -1, 0.01);
}

TEST(mute_silences_a_bus_and_those_below)
{
    assert_string_equal(audible("0.1 /bus/world/mute 1"), "tune beep");
    assert_string_equal(audible("0.1 /bus/master/mute 1"), "");
    assert_string_equal(audible("0.05 /bus/world/mute 1\n0.1 /bus/world/mute 0"),
                        "wind gun tune beep");
}

TEST(solo_silences_every_play_that_is_not_on_or_below_a_soloed_bus)
{
    assert_string_equal(audible("0.1 /bus/guns/solo 1"), "gun");
    assert_string_equal(audible("0.1 /bus/world/solo 1"), "wind gun");
    assert_string_equal(audible("0.1 /bus/{guns,music}/solo 1"), "gun tune");
    assert_string_equal(audible("0.1 /bus/master/solo 1"), "wind gun tune beep");
    assert_string_equal(audible("0 /bus/guns/solo 1\n0 /bus/guns/solo 1\n0.1 /bus/guns/solo 0"),
                        "wind gun tune beep");
}

TEST(mute_beats_solo)
{
    assert_string_equal(audible("0.1 /bus/guns/solo 1\n0.1 /bus/world/mute 1"), "");
}

TEST(a_play_on_a_muted_bus_keeps_time)
{
    const struct run_result *result = run_script(
        project, "0 /post/ramp\n0.1 /bus/guns/mute 1\n0.5 /bus/guns/mute 0", .seconds = 0.7);
    assert_silent(result, 0.14, 0.49);
    assert_near(gain_at(result, 0.6), 0.6, 0.001);
}

TEST(a_post_s_first_sample_has_the_bus_level_of_its_frame)
{
    const struct run_result *result =
        run_script("buses: {b: {}}\nevents: {a: {clip: dc.wav, bus: b}}",
                   "0.101 /post/a\n0.101 /bus/b/volume -20", .seconds = 0.2);
    assert_near(level_at(result, 0.101), -20, 0.01);
    result = run_script("buses: {b: {}}\nevents: {a: {clip: dc.wav, bus: b}}",
                        "0.101 /bus/b/mute 1\n0.101 /post/a", .seconds = 0.2);
    assert_silent(result, 0, 0.2);
}

TEST(the_filters_of_buses_stack_on_a_play_s)
{
    const struct run_result *result =
        run_script("buses: {master: {highpass: 1000}, b: {lowpass: 1000}}\n"
                   "events: {a: {clip: tone1000.wav, bus: b, lowpass: 1000}}",
                   "0 /post/a\n0.2 /bus/b/lowpass 20000", .seconds = 0.5);
    assert_near(tone_level(result, 1000, 0.1, 0.2), -9.03, 0.05);
    assert_near(tone_level(result, 1000, 0.4, 0.5), -6.02, 0.05);
}

TEST(a_bus_s_curves_read_global_values)
{
    const struct run_result *result = run_script(
        "parameters: {depth: {}}\n"
        "buses: {b: {volume: -1, curves: [{parameter: depth, volume: [[0, 0], [1, -20]]}]}}\n"
        "events: {a: {clip: dc.wav, bus: b}}",
        "0 /emitter/e/param/depth 1\n0 /emitter/e/post/a\n0.1 /param/depth 0.5", .seconds = 0.2);
    assert_near(level_at(result, 0.05), -1, 0.001);
    assert_near(level_at(result, 0.15), -11, 0.001);
}

static const struct run_result *loud(const char *limiter, const char *script,
                                     struct run_options session)
{
    return run_script_with(textf("buses: {master: {volume: 12, limiter: %s}}\n"
                                 "events:\n"
                                 "  tone: {clip: tone1000_300ms_2ch.wav, volume: 12}\n"
                                 "  hiss: {clip: noise_300ms_2ch.wav, volume: 12}\n"
                                 "  bang: {clip: click_10f_2ch.wav, volume: 12}\n"
                                 "  soft: {clip: dc_4s.wav, volume: -12}\n",
                                 limiter),
                           script, session);
}

static double peak_dbfs(const struct run_result *result)
{
    return decibels(peak(result, 0, duration(result)) * CLIP_PEAK);
}

TEST(nothing_passes_the_ceiling_even_on_its_first_sample)
{
    static const char script[] =
        "0 /post/bang\n0.1 /post/hiss\n0.1 /post/tone\n0.2 /post/{bang,hiss}";
    static const struct run_options sessions[] = {{.seconds = 0.5},
                                                  {.seconds = 0.5, .block = 16, .rate = 96000},
                                                  {.seconds = 0.5, .block = 1024, .rate = 22050},
                                                  {.seconds = 0.5, .channels = 6}};
    for (size_t i = 0; i < COUNT_OF(sessions); i++) {
        assert_near(peak_dbfs(loud("-1", script, sessions[i])), -1.25, 0.2501);
        assert_near(peak_dbfs(loud("-12", script, sessions[i])), -12.25, 0.2501);
    }
}

TEST(a_limited_tone_stays_clean)
{
    const struct run_result *result =
        loud("-1", "0 /post/tone", (struct run_options){.seconds = 0.3});
    assert_below(residue(result, 0.1, 0.25), -50);
}

TEST(the_limiter_s_gain_returns_to_exactly_one)
{
    const struct run_result *result =
        loud("-1", "0 /post/soft\n0.1 /post/bang", (struct run_options){.seconds = 4});
    assert_below(gain_at(result, 0.101), 0.6);
    assert_near(gain_at(result, 3.9), gain_at(result, 0.05), 0);
}

TEST(without_the_limiter_levels_pass_and_the_timing_is_the_same)
{
    const struct run_result *result =
        loud("false", "0.01 /post/bang", (struct run_options){.seconds = 0.1});
    assert_near(peak_dbfs(result), 24 + decibels(CLIP_PEAK), 0.001);
    assert_string_equal(onsets(result), "480");
}

TEST(a_recovering_compressor_does_not_slow_a_silent_bus_s_volume)
{
    const struct run_result *result = run_script(
        "{buses: {b: {effects: {type: compressor, threshold: -40, release: 0.05}}}, "
        "events: {shot: {clip: dc_10ms.wav, bus: b}}}",
        "0 /post/shot\n0.1 /bus/b/volume -20\n0.1 /post shot volume -40", .seconds = 0.2);
    assert_near(level_at(result, 0.1), level_at(result, 0.109), 0.5);
    assert_below(level_at(result, 0.1), -61);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(volumes_add_up_the_tree_and_a_set_replaces_the_authored_one),
        cmocka_unit_test(mute_silences_a_bus_and_those_below),
        cmocka_unit_test(solo_silences_every_play_that_is_not_on_or_below_a_soloed_bus),
        cmocka_unit_test(mute_beats_solo),
        cmocka_unit_test(a_play_on_a_muted_bus_keeps_time),
        cmocka_unit_test(a_post_s_first_sample_has_the_bus_level_of_its_frame),
        cmocka_unit_test(the_filters_of_buses_stack_on_a_play_s),
        cmocka_unit_test(a_bus_s_curves_read_global_values),
        cmocka_unit_test(nothing_passes_the_ceiling_even_on_its_first_sample),
        cmocka_unit_test(a_limited_tone_stays_clean),
        cmocka_unit_test(the_limiter_s_gain_returns_to_exactly_one),
        cmocka_unit_test(without_the_limiter_levels_pass_and_the_timing_is_the_same),
        cmocka_unit_test(a_recovering_compressor_does_not_slow_a_silent_bus_s_volume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
