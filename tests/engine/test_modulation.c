/* Tests controls, mixes and generators, and their routing to destinations. */
#include "base/units.h"
#include "support/run_script.h"

static const char mixes_project[] =
    "modulation:\n"
    "  controls:\n"
    "    duck: {kind: volume, address: sfx/duck}\n"
    "    trim: {kind: volume, address: sfx/trim}\n"
    "    bend: {kind: pitch, address: sfx/bend}\n"
    "    dull: {kind: lowpass}\n"
    "    thin: {kind: highpass}\n"
    "  mixes:\n"
    "    talk: {stages: {duck: -20}, attack: 0.2, release: 0.4}\n"
    "    menu: {stages: {duck: -6, bend: 3, dull: 2000, thin: 100}, attack: 0}\n"
    "    cave: {stages: {bend: 4, dull: 1000, thin: 200}, attack: 0}\n"
    "events:\n"
    "  flat: {clip: dc.wav, loop: true, modulate: {volume: [duck, trim]}}\n"
    "  hum: {clip: tone1000.wav, loop: true,\n"
    "        modulate: {pitch: bend, lowpass: dull, highpass: thin}}\n";

TEST(a_control_rests_at_its_kind_s_default)
{
    const struct run_result *result = run_script(
        mixes_project, "0 /control/sfx/duck\n0 /control/sfx/bend\n0 /control/dull\n0 /control/thin",
        .seconds = 0.01);
    assert_sent(
        result, "/control/*",
        "/control/sfx/duck 0 | /control/sfx/bend 0 | /control/dull 20000 | /control/thin 20");
}

TEST(each_kind_reaches_its_destination)
{
    const struct run_result *result =
        run_script(mixes_project,
                   "0 /post/hum\n0 /control/sfx/bend 12\n0.2 /control/dull 2000\n"
                   "0.4 /control/thin 2000\n0.6 /clear/control//*",
                   .seconds = 0.8);
    assert_near(tone_level(result, 2000, 0.1, 0.2), 0, 0.02);
    assert_near(tone_level(result, 2000, 0.3, 0.4), -3.01, 0.05);
    assert_near(tone_level(result, 2000, 0.5, 0.6), -6.02, 0.05);
    assert_near(tone_level(result, 1000, 0.7, 0.8), 0, 0.02);
}

TEST(mixes_and_the_client_s_value_combine_by_kind)
{
    const struct run_result *result =
        run_script(mixes_project,
                   "0 /mix/*/activate\n0 /control/sfx/duck -4\n0.3 /modulator/*\n"
                   "0.3 /control/sfx/duck\n0.3 /now/control/sfx/duck",
                   .seconds = 0.4);
    assert_near(first_argument(result, "/modulator/duck", 0), -30, 0.001);
    assert_near(first_argument(result, "/modulator/bend", 0), 7, 0.001);
    assert_near(first_argument(result, "/modulator/dull", 0), 1000, 0.1);
    assert_near(first_argument(result, "/modulator/thin", 0), 200, 0.1);
    assert_sent(result, "/control/sfx/duck", "-4");
    assert_near(first_argument(result, "/now/control/sfx/duck", 0), -30, 0.001);
}

TEST(a_stage_attacks_and_releases_straight_in_n)
{
    const struct run_result *result =
        run_script(mixes_project, "0 /post/flat\n0.1 /mix/talk/activate\n0.5 /mix/talk/deactivate",
                   .seconds = 1);
    assert_near(gain_at(result, 0.2), 0.55, 0.05);
    assert_near(gain_at(result, 0.4), 0.1, 1e-4);
    assert_near(gain_at(result, 0.7), 0.55, 0.03);
    assert_near(gain_at(result, 0.95), 1, 1e-6);
}

TEST(a_stage_turns_round_from_where_it_is)
{
    const struct run_result *result = run_script(
        mixes_project,
        "0 /post/flat\n0.1 /mix/talk/activate\n0.2 /mix/talk/active 0\n0.4 /modulator/duck",
        .seconds = 0.7);
    assert_near(first_argument(result, "/modulator/duck", 0), decibels(0.775), 0.15);
    assert_below(steepest_step(result, 0.01, 0.7), 1.5e-4);
}

TEST(activating_twice_does_not_start_the_attack_again)
{
    const struct run_result *result = run_script(
        mixes_project, "0 /mix/talk/activate\n0.1 /mix/talk/activate\n0.22 /modulator/duck",
        .seconds = 0.3);
    assert_near(first_argument(result, "/modulator/duck", 0), -20, 0.001);
}

TEST(a_mix_that_starts_active_is_whole_from_the_first_sample)
{
    const struct run_result *result =
        run_script("modulation:\n  controls: {c: {kind: volume}}\n"
                   "  mixes: {m: {stages: {c: -12}, attack: 1, active: true}}\n"
                   "events: {a: {clip: dc.wav, modulate: {volume: c}}}",
                   "0 /post/a\n0 /mix/m/active", .seconds = 0.1);
    assert_near(level_at(result, 0), -12, 0.001);
    assert_sent(result, "/mix/m/active", "1");
}

TEST(a_control_glides_straight_in_n)
{
    const struct run_result *result =
        run_script(mixes_project,
                   "0 /control/sfx/duck -20 1\n0 /control/dull 200 1\n0.5 /modulator/{duck,dull}",
                   .seconds = 0.6);
    assert_near(first_argument(result, "/modulator/duck", 0), decibels(0.55), 0.1);
    assert_near(first_argument(result, "/modulator/dull", 0), 2000, 60);
}

TEST(a_stage_can_be_changed_or_added_while_its_mix_is_active)
{
    const struct run_result *result =
        run_script(mixes_project,
                   "0 /post/flat\n0 /mix/talk/activate\n0.3 /mix/talk/stage/sfx/duck -6\n"
                   "0.6 /mix/talk/stage/sfx/trim -6 0\n0.6 /mix/talk/stage/sfx/*",
                   .seconds = 0.7);
    assert_near(gain_at(result, 0.4), 0.3, 0.03);
    assert_near(level_at(result, 0.55), -6, 0.001);
    assert_near(level_at(result, 0.65), -12, 0.001);
    assert_sent(result, "/mix/*", "/mix/talk/stage/sfx/duck -6 | /mix/talk/stage/sfx/trim -6");
}

TEST(a_filter_sets_only_the_stages_that_exist_and_match)
{
    const struct run_result *result =
        run_script(mixes_project, "0 /mix/menu/set /sfx/* -9 -1 volume\n0 /mix/menu/stage/sfx/*",
                   .seconds = 0.1);
    assert_sent(result, "/mix/*", "/mix/menu/stage/sfx/duck -9 | /mix/menu/stage/sfx/bend 3");
}

/* Queries an LFO of 1 Hz at the given times. */
static const struct run_result *query_lfo(const char *settings, const double *times, size_t count)
{
    struct text_buffer script = {0};
    for (size_t i = 0; i < count; i++)
        buffer_printf(&script, "%g /modulator/wave\n", times[i]);
    return run_script(textf("modulation: {generators: {wave: {type: lfo, %s}}}", settings),
                      script.text, .seconds = times[count - 1] + 0.01, .rate = 16000, .block = 16);
}

TEST(each_shape_of_lfo)
{
    static const double times[] = {0.125, 0.25, 0.625, 0.875, 1.125};
    static const struct {
        const char *settings;
        double n[COUNT_OF(times)];
    } cases[] = {
        {"shape: sine", {0.8536, 1, 0.1464, 0.1464, 0.8536}},
        {"shape: triangle", {0.75, 1, 0.25, 0.25, 0.75}},
        {"shape: square", {1, 1, 0, 0, 1}},
        {"shape: square, width: 0.2", {1, 0, 0, 0, 1}},
        {"shape: saw_up", {0.125, 0.25, 0.625, 0.875, 0.125}},
        {"shape: saw_down", {0.875, 0.75, 0.375, 0.125, 0.875}},
        {"shape: exponential", {0.0156, 0.0625, 0.3906, 0.7656, 0.0156}},
        {"shape: saw_up, phase: 0.5", {0.625, 0.75, 0.125, 0.375, 0.625}},
        {"shape: saw_up, loop: false", {0.125, 0.25, 0.625, 0.875, 1}},
        {"shape: saw_up, frequency: 0.5", {0.0625, 0.125, 0.3125, 0.4375, 0.5625}},
        {"shape: triangle, amplitude: 0.4, offset: 0.7", {0.9, 1, 0.5, 0.5, 0.9}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct run_result *result = query_lfo(cases[i].settings, times, COUNT_OF(times));
        for (size_t at = 0; at < COUNT_OF(times); at++)
            assert_near(first_argument(result, "/modulator/wave", at), cases[i].n[at], 0.005);
    }
}

TEST(a_random_lfo_holds_for_each_cycle)
{
    const struct run_result *result = query_lfo("shape: random", (double[]){0.1, 0.9, 1.1, 1.9}, 4);
    assert_near(first_argument(result, "/modulator/wave", 0),
                first_argument(result, "/modulator/wave", 1), 0);
    assert_near(first_argument(result, "/modulator/wave", 2),
                first_argument(result, "/modulator/wave", 3), 0);
    assert_true(first_argument(result, "/modulator/wave", 0) !=
                first_argument(result, "/modulator/wave", 2));
}

TEST(tremolo_follows_its_wave_and_a_square_does_not_click)
{
    static const char project[] =
        "modulation: {generators: {wave: {type: lfo, frequency: 2, shape: %s}}}\n"
        "events: {a: {clip: dc.wav, modulate: {volume: wave}}}";
    const struct run_result *result = run_script(textf(project, "sine"), "0 /post/a", .seconds = 1);
    for (int i = 0; i < 20; i++)
        assert_near(gain_at(result, i * 0.05), 0.5 + 0.5 * sin(2 * PI * 2 * i * 0.05), 0.05);
    result = run_script(textf(project, "square"), "0 /post/a", .seconds = 1);
    assert_silent(result, 0.29, 0.49);
    assert_below(steepest_step(result, 0.01, 1), 0.005);
}

/* Controls a, b and c stand at -1, -2 and -4 dB, so the level tells which are in force. */
static double routed_level(const char *on_bus, const char *on_event, const char *on_clip)
{
    const char *project =
        textf("modulation: {controls: {a: {kind: volume}, b: {kind: volume}, c: {kind: volume}}}\n"
              "buses: {bus: {modulate: {%s}}}\n"
              "events: {e: {bus: bus, modulate: {%s}, layers: [{clip: dc.wav, modulate: {%s}}]}}",
              on_bus, on_event, on_clip);
    return level_at(run_script(project,
                               "0 /control/a -1\n0 /control/b -2\n0 /control/c -4\n0 /post/e",
                               .seconds = 0.01),
                    0);
}

TEST(a_child_inherits_unites_overrides_or_disables)
{
    assert_near(routed_level("", "volume: [a, b]", ""), -3, 0.001);
    assert_near(routed_level("", "volume: [a, b]", "volume: [b, c]"), -7, 0.001);
    assert_near(routed_level("", "volume: [a, b]", "volume: {override: [c]}"), -4, 0.001);
    assert_near(routed_level("", "volume: [a, b]", "volume: disable"), 0, 0.001);
    assert_near(routed_level("", "volume: [a, b]", "pitch: disable"), -3, 0.001);
}

TEST(a_modulator_on_both_a_play_and_its_bus_counts_twice)
{
    assert_near(routed_level("volume: c", "volume: c", ""), -8, 0.001);
    assert_near(routed_level("volume: c", "", "volume: disable"), -4, 0.001);
}

TEST(n_is_read_in_the_destination_s_kind)
{
    const struct run_result *result =
        run_script("modulation: {controls: {c: {kind: pitch}}}\n"
                   "events: {a: {clip: dc.wav, modulate: {volume: c}}}",
                   "0 /post/a\n0.1 /control/c 12", .seconds = 0.2);
    assert_near(gain_at(result, 0.05), 0.5, 1e-5);
    assert_near(gain_at(result, 0.15), 0.75, 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_control_rests_at_its_kind_s_default),
        cmocka_unit_test(each_kind_reaches_its_destination),
        cmocka_unit_test(mixes_and_the_client_s_value_combine_by_kind),
        cmocka_unit_test(a_stage_attacks_and_releases_straight_in_n),
        cmocka_unit_test(a_stage_turns_round_from_where_it_is),
        cmocka_unit_test(activating_twice_does_not_start_the_attack_again),
        cmocka_unit_test(a_mix_that_starts_active_is_whole_from_the_first_sample),
        cmocka_unit_test(a_control_glides_straight_in_n),
        cmocka_unit_test(a_stage_can_be_changed_or_added_while_its_mix_is_active),
        cmocka_unit_test(a_filter_sets_only_the_stages_that_exist_and_match),
        cmocka_unit_test(each_shape_of_lfo),
        cmocka_unit_test(a_random_lfo_holds_for_each_cycle),
        cmocka_unit_test(tremolo_follows_its_wave_and_a_square_does_not_click),
        cmocka_unit_test(a_child_inherits_unites_overrides_or_disables),
        cmocka_unit_test(a_modulator_on_both_a_play_and_its_bus_counts_twice),
        cmocka_unit_test(n_is_read_in_the_destination_s_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
