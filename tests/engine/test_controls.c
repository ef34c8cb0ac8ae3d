/* Tests built-in and project-defined kinds of control, bypassing, and /norm. */
#include "support/run_script.h"

/* Runs a script in which the control `c` has this kind, and the mixes `a` and `b` give that control
 * these values. */
static const struct run_result *with_kind(const char *kind, double a, double b, const char *script)
{
    return run_script(textf("modulation:\n"
                            "  kinds: {own: {%s}}\n"
                            "  controls: {c: {kind: own}}\n"
                            "  mixes: {a: {stages: {c: %g}, attack: 0.2, release: 0.2},\n"
                            "          b: {stages: {c: %g}, attack: 0, release: 0}}\n"
                            "events: {flat: {clip: dc.wav, modulate: {volume: c}}}",
                            kind, a, b),
                      textf("0 /post/flat\n%s", script), .seconds = 0.8);
}

TEST(each_type_of_own_kind_rests_and_mixes_in_its_way)
{
    static const struct {
        const char *kind;
        double a, b, rest, mixed, n;
    } cases[] = {
        {"type: scaled, min: 10, max: 20", 15, 14, 20, 12, 0.2},
        {"type: frequency, min: 10, max: 100000", 1000, 1000, 100000, 100, 0.25},
        {"type: additive, min: 10, max: 20", 12, 13, 10, 15, 0.5},
        {"type: additive, min: 10, max: 20", 18, 17, 10, 20, 1},
        {"type: bipolar, max: 10", 6, -2, 0, 4, 0.7},
        {"type: bipolar, max: 10", -6, -7, 0, -10, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct run_result *result =
            with_kind(cases[i].kind, cases[i].a, cases[i].b,
                      "0 /modulator/c\n0.1 /mix/*/activate\n0.4 /modulator/c");
        assert_near(first_argument(result, "/modulator/c", 0), cases[i].rest, 0.01);
        assert_near(first_argument(result, "/modulator/c", 1), cases[i].mixed, 0.01);
        assert_near(gain_at(result, 0.4), cases[i].n, 1e-5);
    }
}

TEST(only_the_result_is_clamped)
{
    const struct run_result *result = with_kind(
        "type: bipolar, max: 10", 8, -9, "0 /control/c 7\n0 /mix/*/activate\n0.4 /modulator/c");
    assert_near(first_argument(result, "/modulator/c", 0), 6, 1e-4);
}

#define WITH_DEFAULT "type: scaled, max: 1, default: 0.4"

TEST(an_own_default_holds_only_while_nothing_else_contributes)
{
    const struct run_result *result =
        with_kind(WITH_DEFAULT, 1, 0.5,
                  "0 /control/c\n0.1 /control/c 0.9\n0.2 /mix/b/activate\n0.3 /clear/control/c\n"
                  "0.4 /mix/b/deactivate\n0.4 /control/c");
    static const double gains[] = {0.4, 0.9, 0.45, 0.5, 0.4};
    for (size_t i = 0; i < COUNT_OF(gains); i++)
        assert_near(gain_at(result, 0.05 + 0.1 * (double)i), gains[i], 1e-5);
    assert_sent(result, "/control/c", "0.4 | 0.4");
}

TEST(a_stage_leaves_and_rejoins_an_own_default_without_a_jump)
{
    const struct run_result *result =
        with_kind(WITH_DEFAULT, 0.8, 1, "0.1 /mix/a/activate\n0.4 /mix/a/deactivate");
    assert_near(gain_at(result, 0.2), 0.6, 0.02);
    assert_near(gain_at(result, 0.35), 0.8, 1e-5);
    assert_near(gain_at(result, 0.5), 0.6, 0.02);
    assert_below(steepest_step(result, 0.01, 0.8), 5e-5);

    result = with_kind(WITH_DEFAULT, 0.8, 1, "0 /control/c 0.5\n0.1 /mix/a/activate");
    assert_near(gain_at(result, 0.2), 0.45, 0.01);
    assert_below(steepest_step(result, 0.01, 0.8), 2e-5);
}

TEST(a_bypassed_control_gives_its_default_and_goes_on_moving)
{
    const struct run_result *result = with_kind(
        WITH_DEFAULT, 0.8, 1, "0 /bypass/c 1\n0 /mix/a/activate\n0.1 /bypass/c\n0.3 /bypass/c 0");
    assert_near(gain_at(result, 0.25), 0.4, 1e-5);
    assert_near(gain_at(result, 0.33), 0.8, 1e-5);
    assert_sent(result, "/bypass/c", "1");
}

static const char ranged[] =
    "parameters: {p: {min: 10, max: 30}}\n"
    "buses:\n"
    "  hall: {effects: [{type: reverb}, {type: eq}, {type: compressor}]}\n"
    "  b: {sends: {hall: -96}}\n"
    "modulation:\n"
    "  kinds: {size: {type: frequency, min: 1, max: 100}}\n"
    "  controls: {v: {kind: volume, address: sfx/v}, t: {kind: pitch}, l: {kind: lowpass},\n"
    "             h: {kind: highpass}, s: {kind: size}}\n"
    "  mixes: {m: {stages: {v: -3}}}\n"
    "  generators: {g: {type: lfo}}\n"
    "events: {flat: {clip: dc.wav, bus: b, parameters: p, modulate: {volume: v}}}\n";

TEST(norm_spans_every_sort_of_range_both_ways)
{
    static const struct {
        const char *address;
        double units; /* The address has this value when /norm sets it to a quarter. */
    } cases[] = {
        {"/param/p", 15},
        {"/play/x/param/p", 15},
        {"/play/x/volume", -12.041},
        {"/play/x/pitch", -24},
        {"/play/x/pan", -0.5},
        {"/play/x/highpass", 112.468},
        {"/emitter/e/volume", -12.041},
        {"/emitter/e/lowpass", 112.468},
        {"/listener/0/weight", 0.25},
        {"/bus/b/volume", -12.041},
        {"/bus/b/lowpass", 112.468},
        {"/bus/b/send/hall", -12.041},
        {"/bus/hall/effect/reverb/wet", -12.041},
        {"/bus/hall/effect/reverb/predelay", 0.125},
        {"/bus/hall/effect/eq/frequency", 112.468},
        {"/bus/hall/effect/eq/gain", -12},
        {"/bus/hall/effect/compressor/threshold", -60},
        {"/control/sfx/v", -12.041},
        {"/control/t", -12},
        {"/control/l", 112.468},
        {"/control/h", 112.468},
        {"/control/s", 3.162},
        {"/mix/m/stage/sfx/v", -12.041},
        {"/mix/m/stage/t", -12},
        {"/generator/g/offset", -5},
    };
    struct text_buffer script = {0};
    buffer_printf(&script, "0 /play/x/post/flat\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *address = cases[i].address;
        buffer_printf(&script, "0.01 /norm%s 0.25\n0.01 %s\n0.01 /norm%s\n", address, address,
                      address);
    }
    const struct run_result *result = run_script(ranged, script.text, .seconds = 0.02);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_near(first_argument(result, cases[i].address, 0), cases[i].units, 0.001);
        assert_near(first_argument(result, textf("/norm%s", cases[i].address), 0), 0.25, 1e-5);
    }
}

TEST(norm_is_heard_as_amplitude_and_goes_before_now)
{
    const struct run_result *result =
        run_script(ranged,
                   "0 /post/flat\n0 /norm/control/sfx/v 0.5\n0 /norm/bus/b/volume 7\n"
                   "0.1 /norm/control/sfx/v -1 0.2\n0.2 /norm/now/control/sfx/v\n"
                   "0.2 /norm/modulator/v\n0.2 /norm/bus/b/mute",
                   .seconds = 0.4);
    assert_near(gain_at(result, 0.05), 0.5, 1e-5);
    assert_near(first_argument(result, "/norm/now/control/sfx/v", 0), 0.25, 0.015);
    assert_near(first_argument(result, "/norm/modulator/v", 0), 0.25, 0.015);
    assert_string_equal(nth_message(result, "/norm/bus/b/mute", 0)->types, "i");
    assert_silent(result, 0.33, 0.4);
}

TEST(a_control_is_set_by_its_address_and_clamped_to_its_kind)
{
    const struct run_result *result =
        run_script(ranged,
                   "0 /control/v -6\n0 /modulator/sfx/v\n0 /control/t nan\n0 /control/{t,s} 999\n"
                   "0 /control/{t,s}",
                   .seconds = 0.01, .errors = "unknown_name unknown_name bad_argument");
    assert_sent(result, "/control/*", "/control/t 24 | /control/s 100");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_of_own_kind_rests_and_mixes_in_its_way),
        cmocka_unit_test(only_the_result_is_clamped),
        cmocka_unit_test(an_own_default_holds_only_while_nothing_else_contributes),
        cmocka_unit_test(a_stage_leaves_and_rejoins_an_own_default_without_a_jump),
        cmocka_unit_test(a_bypassed_control_gives_its_default_and_goes_on_moving),
        cmocka_unit_test(norm_spans_every_sort_of_range_both_ways),
        cmocka_unit_test(norm_is_heard_as_amplitude_and_goes_before_now),
        cmocka_unit_test(a_control_is_set_by_its_address_and_clamped_to_its_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
