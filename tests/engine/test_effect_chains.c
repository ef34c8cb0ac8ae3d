/* Tests the effect chains of buses and plays: their order, their modulators, and changes that must
 * not click. */
#include "support/playback.h"
#include "support/run_script.h"

static const struct run_result *with_effects(const char *on_bus, const char *on_event,
                                             const char *script)
{
    return run_script(textf("modulation:\n"
                            "  controls: {a: &v {kind: volume}, b: *v}\n"
                            "  patches: {kept: {kind: volume, inputs: {control: a, hold: true}}}\n"
                            "buses: {b: {%s}}\n"
                            "events:\n"
                            "  flat: &e {clip: dc.wav, bus: b, pan: -1, effects: [%s]}\n"
                            "  hum: {<<: *e, clip: tone1000.wav}\n"
                            "  slope: {<<: *e, clip: ramp.wav}\n"
                            "  tick: {<<: *e, clip: click_1f.wav}",
                            on_bus, on_event),
                      script, .seconds = 0.5);
}

/* This bitcrusher's steps are half a clip's peak, so any gain before it shows in its output. */
#define COARSE "{type: bitcrusher, bits: 5}"

TEST(a_bus_runs_its_filters_then_its_effects_in_order_then_its_volume)
{
    const char *quieter = "{type: compressor, ratio: 1, makeup: -4}";
    const struct run_result *result =
        with_effects(textf("volume: -20, effects: [%s, " COARSE "]", quieter), "", "0 /post/flat");
    assert_near(gain_at(result, 0.1), 0.05, 1e-6);
    result = with_effects(textf("effects: [" COARSE ", %s]", quieter), "", "0 /post/flat");
    assert_near(level_at(result, 0.1), -4, 1e-4);
    assert_silent(with_effects("lowpass: 300, effects: " COARSE, "", "0 /post/hum"), 0.1, 0.5);
}

TEST(settings_are_set_by_name_clamped_and_answered)
{
    const struct run_result *result = with_effects(
        "effects: [{type: eq, name: mid}, {type: eq, bypass: true, gain: -3}]", "",
        "0 /post/hum\n0.1 /bus/b/effect/mid/gain -99\n0.3 /bus/b/effect/eq/bypass 0\n"
        "0.3 /bus/b/effect/mid/shape high_shelf\n0.3 /bus/b/effect/mid/{gain,shape,bypass}");
    assert_near(tone_level(result, 1000, 0.2, 0.3), -24, 0.01);
    assert_near(tone_level(result, 1000, 0.4, 0.5), -15, 0.01);
    assert_sent(result, "/bus/*",
                "/bus/b/effect/mid/shape high_shelf | /bus/b/effect/mid/gain -24 | "
                "/bus/b/effect/mid/bypass 0");
}

TEST(a_bypassed_effect_changes_no_sample_and_comes_back_empty)
{
    assert_same_sound(with_effects("effects: {type: reverb, bypass: true}", "", "0 /post/hum"),
                      with_effects("", "", "0 /post/hum"));
    const struct run_result *result =
        with_effects("effects: {type: delay, time: 0.2}", "",
                     "0 /post/tick\n0.05 /bus/b/effect/delay/bypass 1\n"
                     "0.1 /bus/b/effect/delay/bypass 0\n0.15 /post/tick");
    assert_string_equal(onsets(result), "0 7200 16800");
}

TEST(modulators_multiply_a_setting_or_a_level_s_amplitude)
{
    const struct run_result *result = with_effects(
        "effects: {type: delay, time: 0.4, wet: -2, modulate: {time: [a, b], wet: a}}", "",
        "0 /norm/control/* 0.5\n0 /post/tick\n0 /bus/b/effect/delay/time\n"
        "0 /now/bus/b/effect/delay/time");
    assert_string_equal(onsets(result), "0 4800");
    assert_near(level_at(result, 0.1), -8.02, 0.01);
    assert_sent(result, "/bus/b/effect/delay/time", "0.4");
    assert_sent(result, "/now/bus/b/effect/delay/time", "0.1");
}

TEST(a_bitcrusher_s_default_rate_is_modulated_down_from_the_engine_s)
{
    const struct run_result *result =
        with_effects("", "{type: bitcrusher, bits: 24, modulate: {rate: a}}",
                     "0 /norm/control/a 0.25\n0 /post/slope");
    int steps = 0;
    for (size_t frame = 1000; frame < 1400; frame++)
        steps += sample_at(result, LEFT, frame) != sample_at(result, LEFT, frame - 1);
    assert_in_range(steps, 99, 101);
}

TEST(each_play_goes_through_effects_of_its_own_and_loses_its_distance_afterwards)
{
    assert_silent(with_effects("", COARSE, "0 /post flat volume -14\n0 /post flat volume -14"), 0,
                  0.5);
    const struct run_result *result = with_effects("", COARSE, "0 /post flat position -10 0 0");
    assert_near(gain_at(result, 0), 0.1, 1e-5);
}

#define COPY_ALONE "{type: chorus, depth: 0, wet: 0, dry: -inf, modulate: {wet: kept}}"

TEST(a_play_s_tail_outlasts_it_and_keeps_what_it_held)
{
    const struct run_result *result = with_effects(
        "", COPY_ALONE,
        "0 /subscribe /on/ended\n0 /control/a -6\n0 /post/tick\n0 /control/a -20\n0.1 /post/tick");
    assert_string_equal(onsets(result), "480 5280");
    assert_near(level_at(result, 0.01), -6, 0.01);
    assert_near(level_at(result, 0.11), -20, 0.01);
    assert_below(time_of(result, "/on/ended", 0), 0.006);
}

TEST(a_play_s_effects_take_their_samples_at_its_start_even_if_it_is_virtual)
{
    const struct run_result *result =
        with_effects("", COPY_ALONE,
                     "0 /control/a -6\n0 /play/p/post/flat\n0 /play/p/virtual 1\n"
                     "0.1 /control/a -20\n0.2 /play/p/virtual 0");
    assert_near(level_at(result, 0.3), -6, 0.01);
}

static const char live[] =
    "modulation:\n"
    "  controls: {v: {kind: volume}, t: {kind: pitch}, l: {kind: lowpass}, h: {kind: highpass}}\n"
    "  patches: {p: {kind: volume, inputs: {control: v, curve: inverse}, bypass: true}}\n"
    "  generators: {g: {type: lfo, shape: saw_up, frequency: 0, phase: 0.6}}\n"
    "  mixes: {m: {stages: {v: -96, t: -12}, attack: 0, release: 0}}\n"
    "buses:\n"
    "  side: {}\n"
    "  b: {sends: {side: -20}, modulate: {lowpass: l}, effects: [%s]}\n"
    "events: {e: {clip: tone110.wav, bus: b, sends: {side: -20},\n"
    "             modulate: {volume: [v, p, g], pitch: t, highpass: h}}}";

/* Fails if the tone bends by over 0.01, as it would at a step of a hundredth of its level. */
static void assert_no_click(const char *effect, const char *there, const char *back)
{
    const struct run_result *result =
        run_script(textf(live, effect),
                   textf("0 /play/x/post/e\n0.2023 %s\n0.3432 %s", there, back), .seconds = 0.55);
    if (sharpest_bend(result, 0.19, 0.55) > 0.01)
        fail_msg("%s: %s bends by %g", effect, there, sharpest_bend(result, 0.19, 0.55));
}

TEST(no_change_of_modulation_or_routing_clicks)
{
    static const char *const pairs[][2] = {
        {"/control/v -96", "/clear/control/v"},
        {"/control/t 12", "/control/t -24"},
        {"/control/l 20", "/clear/control/l"},
        {"/control/h 20000", "/clear/control/h"},
        {"/mix/m/solo", "/mix/m/deactivate"},
        {"/bypass/p 0", "/bypass/p 1"},
        {"/generator/g/stop", "/generator/g/start"},
        {"/generator/g/phase 0", "/generator/g/shape square"},
        {"/play/x/modulate/volume disable", "/play/x/modulate/volume inherit"},
        {"/bus/b/modulate/volume union g", "/bus/b/modulate/volume override h"},
        {"/bus/b/send/side 0", "/bus/b/send/side -96"},
        {"/bus/b/highpass 5000", "/bus/b/highpass 20"},
        {"/bus/side/solo 1", "/bus/side/solo 0"},
        {"/bus/b/mute 1", "/bus/b/mute 0"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_no_click("", pairs[i][0], pairs[i][1]);
}

static const struct {
    const char *effect, *settings[6];
} effects[] = {
    {"type: eq, gain: 6, frequency: 200", {"shape", "frequency", "q"}},
    {"type: compressor, threshold: -30", {"threshold", "ratio", "release"}},
    {"type: delay, time: 0.05, wet: 0", {"time", "feedback", "wet", "dry"}},
    {"type: reverb, decay: 0.2, wet: -6", {"predelay", "damping", "wet", "dry"}},
    {"type: chorus, wet: 0", {"rate", "depth", "wet", "dry"}},
};

#define EFFECT "/norm/bus/b/effect/fx/"

TEST(no_bypass_clicks_even_if_it_turns_round_half_way)
{
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        const char *effect = textf("{name: fx, %s}", effects[i].effect);
        assert_no_click(effect, EFFECT "bypass 1", EFFECT "bypass 0");
        assert_no_click(effect,
                        EFFECT "bypass 1\n0.212 " EFFECT "bypass 0\n0.25 " EFFECT "bypass 1",
                        EFFECT "bypass 0\n0.35 " EFFECT "bypass 1\n0.355 " EFFECT "bypass 0");
    }
}

TEST(no_setting_clicks_when_it_jumps_from_end_to_end)
{
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        for (const char *const *setting = effects[i].settings; *setting; setting++)
            assert_no_click(textf("{name: fx, %s}", effects[i].effect),
                            textf(EFFECT "%s 1", *setting), textf(EFFECT "%s 0", *setting));
    }
}

TEST(every_effect_processes_the_first_channel_alike_however_many_there_are)
{
    static const char project[] =
        "buses: {b: {effects: [{type: eq, gain: 6}, {type: compressor, threshold: 0},\n"
        "  {type: delay, wet: -96}, {type: reverb, wet: -96}, {type: chorus, wet: -96},\n"
        "  {type: bitcrusher, bits: 16}]}}\n"
        "events: {hum: {clip: tone1000.wav, bus: b, pan: -1}, dry: {clip: tone1000.wav, pan: -1}}";
    for (uint32_t channels = 1; channels <= 64; channels += channels < 9 ? 1 : 55) {
        const struct run_result *result = run_script(
            project, "0 /post/dry\n0.1 /stop\n0.2 /post/hum", .seconds = 0.3, .channels = channels);
        assert_near(tone_level(result, 1000, 0.25, 0.3) - tone_level(result, 1000, 0.05, 0.1), 6,
                    0.01);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bus_runs_its_filters_then_its_effects_in_order_then_its_volume),
        cmocka_unit_test(settings_are_set_by_name_clamped_and_answered),
        cmocka_unit_test(a_bypassed_effect_changes_no_sample_and_comes_back_empty),
        cmocka_unit_test(modulators_multiply_a_setting_or_a_level_s_amplitude),
        cmocka_unit_test(a_bitcrusher_s_default_rate_is_modulated_down_from_the_engine_s),
        cmocka_unit_test(
            each_play_goes_through_effects_of_its_own_and_loses_its_distance_afterwards),
        cmocka_unit_test(a_play_s_tail_outlasts_it_and_keeps_what_it_held),
        cmocka_unit_test(a_play_s_effects_take_their_samples_at_its_start_even_if_it_is_virtual),
        cmocka_unit_test(no_change_of_modulation_or_routing_clicks),
        cmocka_unit_test(no_bypass_clicks_even_if_it_turns_round_half_way),
        cmocka_unit_test(no_setting_clicks_when_it_jumps_from_end_to_end),
        cmocka_unit_test(every_effect_processes_the_first_channel_alike_however_many_there_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
