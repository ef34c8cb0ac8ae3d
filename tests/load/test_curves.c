/* Curves whose points have slopes: their shapes, their ranges and their mistakes. */
#include "base/macros.h"
#include "base/random.h"
#include "load/fixture.h"

#define MOVING(keys) \
    "parameters: {p: }\nevents: {e: {clip: a.wav, curves: {parameter: p, " keys "}}}"
/* It rises to 25 at the middle, unless its range is narrower. */
#define ARCH "[{x: 0, y: 0, slope: 100}, {x: 1, y: 0, slope: -100}]"

static const struct curve *loaded(const char *yaml)
{
    load_cleanly(yaml);
    return &root_of("e")->inputs.curves->automation.curve;
}

TEST(a_segment_is_cubic_if_either_end_has_a_slope)
{
    const struct curve *curve =
        loaded(MOVING("volume: [{x: 0, y: -20, slope: 0}, {x: 2, y: 0, slope_in: 0}, [3, -10], "
                      "{X: 4, Y: -6 dB, slope_in: 0, slope_out: 9}, {x: 4, y: -1, slope: 5}]"));
    const struct curve_point wanted[] = {{-1, -20},     {0.5f, -16.875f}, {2, 0}, {2.25f, -2.5f},
                                         {3.5f, -7.5f}, {4, -1},          {9, -1}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_near(curve_at(curve, wanted[i].x), wanted[i].y, 0);
    assert_null(loaded(MOVING("pan: [{x: 0, y: 0}, [1, 1]]"))->bends);
    assert_near(curve_at(loaded(MOVING("pan: {x: 0, y: 0.5, slope: 1}")), 1), 0.5, 0);
}

TEST(a_filter_s_slopes_are_in_octaves)
{
    const struct curve *curve =
        loaded(MOVING("lowpass: [{x: 0, y: 500, slope: 4}, {x: 1, y: 500, slope: -4}]"));
    assert_near(curve_at(curve, 0.5f), 1000, 0.01);
}

TEST(an_overshoot_stays_within_the_range)
{
    assert_near(curve_at(loaded(MOVING("pan: " ARCH)), 0.5f), 1, 0);
    assert_near(curve_at(loaded(MOVING("volume: " ARCH)), 0.5f), 24, 0);
    assert_near(curve_at(loaded(MOVING("pitch: " ARCH)), 0.5f), 25, 0);
    const struct curve *curve =
        loaded(MOVING("highpass: [{x: 0, y: 500, slope: 1e12}, {x: 1e12, y: 500, slope: 1e12}]"));
    assert_near(curve_at(curve, 2e11f), 24000, 0.1);
    assert_near(curve_at(curve, 8e11f), 10, 1e-3);
}

TEST(every_curve_takes_slopes)
{
    load_cleanly("parameters: {p: , f: {follows: {parameter: p, curve: " ARCH "}}}\n"
                 "modulation: {patches: {x: {inputs: {parameter: p, curve: " ARCH "}}}}\n"
                 "events: {e: {parameter: p, blend: {clip: a.wav, level: " ARCH "},\n"
                 "             attenuation: {spread: " ARCH "}}}");
    const struct modulator_def *patch = definition_of(NAMES_MODULATOR, "x");
    assert_near(curve_at(&variable_of("f")->follows.curve, 0.5f), 25, 0);
    assert_near(patch_input_shape(patch->patch.inputs, 0.5f), 1, 0);
    assert_near(curve_at(&root_of("e")->blend.layers->level, 0.5f), 1, 0);
    assert_near(curve_at(&event_of("e")->attenuation->spread, 0.5f), 1, 0);
}

TEST(a_span_allows_for_a_dip_between_a_pitch_curve_s_points)
{
    load_cleanly("parameters: {p: }\n"
                 "events: {e: {timeline: {clip: a.wav, curves: {parameter: p,\n"
                 "  pitch: [{x: 0, y: 0, slope: -48}, {x: 1, y: 0, slope: 48}]}}}}");
    assert_near(root_of("e")->timeline.spans->end, 0.2, 1e-6);
}

TEST(random_segments_have_their_extremes_where_their_bends_say)
{
    struct random random = {1};
    for (int round = 0; round < 2000; round++) {
        float numbers[4];
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            numbers[i] = (float)random_below(&random, 13) - 6;
        const struct curve_point points[] = {{1, numbers[0]}, {3, numbers[1]}};
        struct curve_bend bend =
            curve_bend_create(points[0], points[1], numbers[2], round % 4 ? numbers[3] : NAN);
        const struct curve curve = {points, 2, false, &(struct curve_bends){&bend, -7, 7}};
        float low = INFINITY, high = -INFINITY;
        for (int step = 0; step <= 256; step++) {
            low = fminf(low, curve_at(&curve, 1 + (float)step / 128));
            high = fmaxf(high, curve_at(&curve, 1 + (float)step / 128));
        }
        assert_near(curve_lowest(&curve), low, 1e-3);
        assert_near(fmaxf(curve_at(&curve, bend.peak), fmaxf(numbers[0], numbers[1])), high, 1e-3);
    }
}

TEST(a_point_s_mistakes_are_named)
{
    static const struct marked_refusal refusals[] = {
        {MOVING("pan: [^[0, 0, 1], [1, 1]]"), "decimals take a point"},
        {MOVING("pan: [^{x: 0, slope: 1}]"), "\"y\""},
        {MOVING("pan: [{x: 0, y: 0, ^slop: 1}]"), "did you mean \"slope\"?"},
        {MOVING("pan: [{x: 0, y: 0, slope: ^steep}]"), "number"},
        {MOVING("pan: [{x: 0, y: ^2, slope: 0}]"), "from -1 to 1"},
        {MOVING("pan: [{x: 0, y: 0, slope: 1, ^slope_in: 2}]"), "both sides"},
        {MOVING("pan: [[1, 0], ^{x: 0, y: 0}]"), "low x to high"},
    };
    assert_refused_at_marks(refusals, COUNT_OF(refusals));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(a_segment_is_cubic_if_either_end_has_a_slope),
        LOAD_TEST(a_filter_s_slopes_are_in_octaves),
        LOAD_TEST(an_overshoot_stays_within_the_range),
        LOAD_TEST(every_curve_takes_slopes),
        LOAD_TEST(a_span_allows_for_a_dip_between_a_pitch_curve_s_points),
        LOAD_TEST(random_segments_have_their_extremes_where_their_bends_say),
        LOAD_TEST(a_point_s_mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
