/* Tests patches, their held inputs, and running generators. */
#include "support/playback.h"
#include "support/run_script.h"

static const struct run_result *patched(const char *patch, const char *script)
{
    return run_script(
        textf("parameters: {p: {min: 10, max: 20, initial: 20}}\n"
              "modulation:\n"
              "  controls: {a: {kind: volume}, b: {kind: volume}}\n"
              "  patches: {out: {%s}}\n"
              "buses: {held: {modulate: {volume: out}}}\n"
              "events:\n"
              "  flat: {clip: dc.wav, modulate: {volume: out}}\n"
              "  late: {clip: dc.wav, bus: held}\n"
              "  steps: {sequence: [dc_10ms.wav], loop: true, modulate: {volume: out}}",
              patch),
        script, .seconds = 0.4);
}

TEST(each_curve_bends_its_input)
{
    static const struct {
        const char *curve;
        double n;
    } cases[] = {
        {"linear", 0.25}, {"inverse", 0.75}, {"exp", 0.0625},      {"exp_inverse", 0.4375},
        {"log", 0.51188}, {"sin", 0.38268},  {"s_curve", 0.14645}, {"[[0, 1], [0.5, 0.2]]", 0.6}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct run_result *result =
            patched(textf("kind: volume, inputs: {control: a, curve: %s}", cases[i].curve),
                    "0 /norm/control/a 0.25\n0 /post/flat");
        assert_near(gain_at(result, 0), cases[i].n, 1e-5);
    }
}

TEST(inputs_mix_by_the_patch_s_kind)
{
    static const struct {
        const char *kind;
        double n, units;
    } cases[] = {{"volume", 0.24, -12.396},
                 {"pitch", 0.6, 4.8},
                 {"lowpass", 0.3, 158.866},
                 {"highpass", 0.8, 5023.77}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct run_result *result =
            patched(textf("kind: %s, inputs: [a, {parameter: p}]", cases[i].kind),
                    "0 /post/flat\n0.1 /norm/control/a 0.3\n0.2 /param/p 18\n0.3 /modulator/out");
        assert_near(gain_at(result, 0.3), cases[i].n, 1e-5);
        assert_near(first_argument(result, "/modulator/out", 0), cases[i].units, 0.01);
    }
}

TEST(a_patch_that_is_bypassed_or_has_no_inputs_gives_its_default)
{
    assert_near(gain_at(patched("kind: pitch", "0 /post/flat"), 0), 0.5, 1e-6);
    const struct run_result *result = patched("kind: volume, inputs: a, bypass: true",
                                              "0 /control/a -6\n0 /post/flat\n0.1 /bypass/out 0");
    assert_near(level_at(result, 0.05), 0, 1e-4);
    assert_near(level_at(result, 0.15), -6, 1e-4);
}

#define HOLDING "kind: volume, inputs: [{control: a, hold: true}, b]"

TEST(each_play_keeps_its_own_sample_while_other_inputs_move)
{
    const struct run_result *result =
        patched(HOLDING, "0 /norm/control/a 0.8\n0 /post flat pan -1\n0 /norm/control/a 0.4\n"
                         "0 /post steps pan 1\n0.1 /control/a -96\n0.2 /norm/control/b 0.5");
    assert_near(side_at(result, LEFT, 9000), 0.8, 1e-5);
    assert_near(side_at(result, RIGHT, 9000), 0.4, 1e-5);
    assert_near(side_at(result, LEFT, 15000), 0.4, 1e-5);
    assert_near(side_at(result, RIGHT, 15000), 0.2, 1e-5);
}

TEST(a_play_that_is_routed_to_a_patch_samples_it_then)
{
    const struct run_result *result =
        patched(HOLDING, "0 /play/x/post/late\n0.1 /control/a -6\n"
                         "0.1 /play/x/modulate/volume union out\n0.2 /control/a -20");
    assert_near(level_at(result, 0.3), -6, 1e-3);
}

TEST(a_bus_holds_the_value_at_load)
{
    const struct run_result *result =
        patched(HOLDING, "0 /control/a -20\n0 /control/b -3\n0.1 /post/late");
    assert_near(level_at(result, 0.2), -3, 1e-3);
}

TEST(a_patch_follows_a_parameter_that_follows_a_modulated_one)
{
    const struct run_result *result = run_script(
        "parameters:\n"
        "  lead: {scope: global, modulate: {c: 1}}\n"
        "  tail: {scope: global, follows: {parameter: lead, curve: [[0, 0], [1, 0.5]]}}\n"
        "modulation: {controls: {c: {kind: volume}},\n"
        "             patches: {out: {kind: volume, inputs: {parameter: tail}}}}\n"
        "events: {flat: {clip: dc.wav, modulate: {volume: out}}}",
        "0 /post/flat\n0.1 /norm/control/c 0.5", .seconds = 0.2);
    assert_near(gain_at(result, 0), 0.5, 1e-5);
    assert_near(gain_at(result, 0.15), 0.25, 1e-5);
}

/* Runs a script in which the generator modulates the event `flat` directly, and `via` through a
 * control. The event `key` sounds on the right. */
static const struct run_result *generated(const char *generator, const char *script)
{
    return run_script(textf("buses: {key: {volume: -6.0206}}\n"
                            "modulation: {generators: {g: {%s}},\n"
                            "             controls: {c: {kind: volume, generators: g}}}\n"
                            "events:\n"
                            "  flat: {clip: dc.wav, pan: -1, modulate: {volume: g}}\n"
                            "  via: {clip: dc.wav, pan: -1, modulate: {volume: c}}\n"
                            "  key: {clip: dc_300ms.wav, pan: 1, bus: key}\n"
                            "  kick: {actions: {start: g, delay: 0.1}}",
                            generator),
                      script, .seconds = 0.8, .block = 64);
}

static double left_at(const struct run_result *result, double time)
{
    return side_at(result, LEFT, (size_t)(time * result->rate));
}

TEST(a_generator_that_is_stopped_or_bypassed_is_left_out)
{
    static const char *const events[] = {"flat", "via"};
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        const struct run_result *result =
            generated("type: lfo, shape: saw_up",
                      textf("0 /post/%s\n0.1 /bypass/g 1\n0.2 /bypass/g 0\n0.4 /generator/g/stop\n"
                            "0.5 /generator/g/start",
                            events[i]));
        assert_near(left_at(result, 0.15), 1, 1e-6);
        assert_near(left_at(result, 0.3), 0.3, 0.01);
        assert_near(left_at(result, 0.45), 1, 1e-6);
        assert_near(left_at(result, 0.7), 0.2, 0.01);
    }
}

TEST(a_generator_mixes_with_its_control_s_other_values)
{
    const struct run_result *result =
        generated("type: lfo, shape: saw_up", "0 /post/via\n0 /norm/control/c 0.5");
    assert_near(left_at(result, 0.6), 0.3, 0.005);
}

TEST(live_settings_carry_on_from_where_the_wave_is)
{
    const struct run_result *result =
        generated("type: lfo, shape: saw_up",
                  "0 /post/flat\n0.2 /generator/g/frequency 2\n0.4 /generator/g/frequency 0\n"
                  "0.5 /generator/g/shape SAW_DOWN\n0.6 /generator/g/amplitude 99\n"
                  "0.6 /generator/g/{shape,amplitude,loop}\n0.6 /generator/g/debug");
    assert_near(left_at(result, 0.3), 0.4, 0.015);
    assert_near(left_at(result, 0.45), 0.6, 1e-4);
    assert_near(left_at(result, 0.55), 0.4, 1e-4);
    assert_near(left_at(result, 0.7), 0, 0);
    assert_sent(result, "/generator/g/shape", "saw_down");
    assert_sent(result, "/generator/g/amplitude", "10");
    assert_sent(result, "/generator/g/loop", "1");
    assert_sent(result, "/generator/g/debug",
                "type lfo running 1 seconds 0.6 value 0 cycles 0 position 0.6 wave -0.2");
}

TEST(a_start_action_fires_an_envelope_each_time)
{
    const struct run_result *result =
        generated("type: envelope, autostart: false, attack: 0.1, decay: 0.2",
                  "0 /post/flat\n0 /post/kick\n0.4 /post/kick");
    assert_near(left_at(result, 0.05), 1, 1e-6);
    assert_near(left_at(result, 0.16), 0.55, 0.05);
    assert_near(left_at(result, 0.3), 0.5, 0.03);
    assert_near(left_at(result, 0.45), 0, 0);
    assert_near(left_at(result, 0.7), 0.5, 0.03);
}

TEST(a_follower_ducks_by_its_bus_s_output_after_the_volume)
{
    const struct run_result *result =
        generated("type: follower, bus: key, gain: 20, attack: 0, release: 0.1, invert: true",
                  "0 /post/flat\n0.1 /post/key");
    double depth = 10 * CLIP_PEAK / 2;
    assert_near(left_at(result, 0.09), 1, 1e-6);
    assert_near(left_at(result, 0.3), 1 - depth, 1e-4);
    assert_near(left_at(result, 0.505), 1 - depth / exp(1), 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_curve_bends_its_input),
        cmocka_unit_test(inputs_mix_by_the_patch_s_kind),
        cmocka_unit_test(a_patch_that_is_bypassed_or_has_no_inputs_gives_its_default),
        cmocka_unit_test(each_play_keeps_its_own_sample_while_other_inputs_move),
        cmocka_unit_test(a_play_that_is_routed_to_a_patch_samples_it_then),
        cmocka_unit_test(a_bus_holds_the_value_at_load),
        cmocka_unit_test(a_patch_follows_a_parameter_that_follows_a_modulated_one),
        cmocka_unit_test(a_generator_that_is_stopped_or_bypassed_is_left_out),
        cmocka_unit_test(a_generator_mixes_with_its_control_s_other_values),
        cmocka_unit_test(live_settings_carry_on_from_where_the_wave_is),
        cmocka_unit_test(a_start_action_fires_an_envelope_each_time),
        cmocka_unit_test(a_follower_ducks_by_its_bus_s_output_after_the_volume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
