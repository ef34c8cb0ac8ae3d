/* Tests a blend's weights, pitch following, loops and silent layers. */
#include "base/units.h"
#include "support/playback.h"
#include "support/run_script.h"

#define ON_LEFT "clip: dc.wav, pan: -1"
#define ON_RIGHT "clip: dc.wav, pan: 1"

static const struct run_result *blend(const char *keys, double value, const char *script,
                                      double seconds)
{
    return run_script(
        textf("parameters: {x: {min: -10, max: 1000}}\nevents: {a: {parameter: x, %s}}", keys),
        textf("0 /subscribe /on/ended\n0 /post a as p param/x %g\n%s", value, script),
        .seconds = seconds);
}

static void assert_weights(const char *keys, double value, double left, double right)
{
    const struct run_result *result = blend(keys, value, "", 0.01);
    assert_near(side_at(result, LEFT, 0), left, 1e-5);
    assert_near(side_at(result, RIGHT, 0), right, 1e-5);
}

TEST(a_level_curve_is_a_gain_that_no_shape_touches)
{
    const char *keys = "shape: s_curve, blend: [{" ON_LEFT ", level: [[10, 1], [20, 0]]},"
                       " {" ON_RIGHT ", level: [[0, 0.2], [10, 0.4]]}]";
    assert_weights(keys, -5, 1, 0.2);
    assert_weights(keys, 12.5, 0.75, 0.4);
    assert_weights(keys, 30, 0, 0.4);
}

TEST(regions_and_roots_cross_with_each_shape)
{
    static const char *const layouts[] = {
        "blend: [{" ON_LEFT ", region: [0, 20]}, {" ON_RIGHT ", region: [10, 30]}]",
        "follow_pitch: false, blend: [{" ON_RIGHT ", root: 20}, {" ON_LEFT ", root: 10}]"};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        assert_weights(layouts[i], 0, 1, 0);
        assert_weights(layouts[i], 12.5, cos(PI / 8), sin(PI / 8));
        assert_weights(layouts[i], 30, 0, 1);
        assert_weights(textf("shape: linear, %s", layouts[i]), 12.5, 0.75, 0.25);
        assert_weights(textf("shape: s_curve, %s", layouts[i]), 12.5, 0.84375, 0.15625);
    }
    assert_weights(layouts[0], 30.1, 0, 0);
    assert_weights(layouts[1], 1000, 0, 1);
}

TEST(region_fade_gives_the_widths_inside_a_region)
{
    const char *keys = "shape: linear, blend: [{" ON_LEFT ", region: [0, 20], region_fade: [4, 8]},"
                       " {" ON_RIGHT ", region: [10, 30], region_fade: [0, 0]}]";
    assert_weights(keys, 1, 0.25, 0);
    assert_weights(keys, 10, 1, 1);
    assert_weights(keys, 18, 0.25, 1);
}

static double followed(const char *of_blend, const char *of_child, double value)
{
    const char *keys = textf("%s blend: [{%s clip: tone1000.wav, root: 100}]", of_blend, of_child);
    return frequency(blend(keys, value, "", 0.1), 0.01, 0.1);
}

TEST(a_child_with_a_root_plays_at_value_over_root_within_its_range)
{
    assert_near(followed("", "", 150), 1500, 0.1);
    assert_near(followed("", "region: [0, 500],", 75), 750, 0.1);
    assert_near(followed("", "", 900), 2000, 0.1);
    assert_near(followed("", "", -5), 500, 0.1);
    assert_near(followed("follow_range: 24,", "", 900), 4000, 0.1);
    assert_near(followed("follow_range: 24,", "follow_range: 7,", 900), 1498.3, 0.1);
    assert_near(followed("follow_pitch: false,", "", 150), 1000, 0.1);
    assert_near(followed("", "follow_pitch: false,", 150), 1000, 0.1);
}

TEST(layers_of_one_engine_stay_in_tune_and_do_not_click_through_a_sweep)
{
    const struct run_result *result =
        blend("loop: true, blend: [{clip: tone100_100ms.wav, root: 100}, "
              "{clip: tone200_100ms.wav, root: 200}]",
              100, "0.1 /play/p/param/x 150 0.3", 1);
    assert_below(sharpest_bend(result, 0.01, 1), 1e-3);
    assert_near(frequency(result, 0.5, 1), 150, 0.01);
    assert_below(residue(result, 0.5, 1), -80);
}

TEST(loop_forces_the_children_and_unset_leaves_it_to_them)
{
    const char *children = "blend: [{clip: dc_10ms.wav, pan: -1, loop: true, region: [0, 1]},"
                           " {layers: dc_20ms.wav, pan: 1, region: [0, 1]}]";
    const struct run_result *result = blend(children, 0, "", 0.1);
    assert_near(side_at(result, LEFT, 4000), 1, 1e-6);
    assert_near(side_at(result, RIGHT, 960), 0, 0);
    result = blend(textf("loop: true, %s", children), 0, "", 0.1);
    assert_near(side_at(result, RIGHT, 4000), 1, 1e-6);
    assert_near(steepest_step(result, 0.001, 0.1), 0, 0);
    result = blend(textf("loop: false, %s", children), 0, "", 0.1);
    assert_near(side_at(result, LEFT, 480), 0, 0);
    assert_int_equal(end_of_sound(result), 960);
}

TEST(a_silent_layer_is_virtual_unless_kept_and_returns_in_step)
{
    static const char *const modes[][2] = {{"virtualize", "silent_layer"},
                                           {"keep_playing", "real"}};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        const struct run_result *result = blend(
            textf("silent: %s, blend: [{clip: ramp.wav, level: [[0, 0], [1, 1]]}]", modes[i][0]), 1,
            "0.1 /play/p/param/x 0.0009\n0.2 /play/p/state\n0.3 /play/p/param/x 0.0011\n"
            "0.4 /play/p/state\n0.5 /play/p/param/x 1",
            0.6);
        assert_sent(result, "/play/p/state", textf("%s | real", modes[i][1]));
        assert_int_equal(ramp_frame(result, 27000, 48000), 27000);
        assert_below(steepest_step(result, 0, 0.6), 0.002);
    }
}

TEST(a_silent_layer_follows_the_pitch_too)
{
    const char *keys = "blend: [{clip: ramp.wav, root: 100, region: [%d, 1000]}]";
    const char *script = "0.1 /play/p/param/x 180 0.1\n0.3 /play/p/param/x 200";
    const struct run_result *heard = blend(textf(keys, 0), 100, script, 0.4);
    const struct run_result *silent = blend(textf(keys, 190), 100, script, 0.4);
    assert_silent(silent, 0, 0.29);
    assert_int_equal(ramp_frame(silent, 18000, 48000), ramp_frame(heard, 18000, 48000));
}

TEST(a_one_shot_that_is_never_heard_ends_on_time)
{
    const struct run_result *result =
        blend("blend: [{clip: dc_100ms.wav, region: [5, 6]}]", 0, "", 0.2);
    assert_silent(result, 0, 0.2);
    assert_near(time_of(result, "/on/ended", 0), 0.1, 0.006);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_curve_is_a_gain_that_no_shape_touches),
        cmocka_unit_test(regions_and_roots_cross_with_each_shape),
        cmocka_unit_test(region_fade_gives_the_widths_inside_a_region),
        cmocka_unit_test(a_child_with_a_root_plays_at_value_over_root_within_its_range),
        cmocka_unit_test(layers_of_one_engine_stay_in_tune_and_do_not_click_through_a_sweep),
        cmocka_unit_test(loop_forces_the_children_and_unset_leaves_it_to_them),
        cmocka_unit_test(a_silent_layer_is_virtual_unless_kept_and_returns_in_step),
        cmocka_unit_test(a_silent_layer_follows_the_pitch_too),
        cmocka_unit_test(a_one_shot_that_is_never_heard_ends_on_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
