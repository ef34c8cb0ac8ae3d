/* How the resampler sounds. Frequencies are in cycles per input sample, unless given in Hz. */
#include "base/macros.h"
#include "base/random.h"
#include "base/units.h"
#include "dsp/resampler.h"
#include "support/measure.h"
#include "support/test.h"

#define CD_STEP (44100.0 / 48000)

enum { FRAMES = 128 };

static struct resampler *high, *fast;
static float input[WINDOW_MAX];
static _Alignas(DSP_ALIGN) float output[BLOCK_MAX];

static struct read_path path_at(double step)
{
    return (struct read_path){0x3456789A, (int64_t)(step * STEP_ONE), 0};
}

static double read_position(struct read_path path, uint32_t frame)
{
    return (double)read_path_position(path, frame) / STEP_ONE;
}

static struct read_window window_of(const struct resampler *resampler, struct read_path path,
                                    uint32_t frames)
{
    struct read_plan plan;
    resampler_plan(resampler, &path, frames, &plan);
    return plan.window;
}

/* Resamples from `input`, which holds the window, to `output`. */
static void resample(struct resampler *resampler, struct read_path path, uint32_t frames)
{
    struct read_plan plan;
    resampler_plan(resampler, &path, frames, &plan);
    resampler_run(resampler, &plan, input + plan.window.before, output, (struct prefetch_range){0});
}

/* Resamples a block of a sine whose phase at in[0] is `turns`. */
static void play_tone(struct resampler *resampler, struct read_path path, double frequency,
                      double turns)
{
    struct read_window window = window_of(resampler, path, FRAMES);
    for (uint32_t i = 0; i < window.before + window.after; i++)
        input[i] = (float)sin(2 * PI * (turns + frequency * ((double)i - window.before)));
    resample(resampler, path, FRAMES);
}

/* The levels, in dB, of the tone that is in time and in tune, of all else, and of both together. */
struct response {
    double gain, rest, all;
};

static struct response measure_response(struct resampler *resampler, struct read_path path,
                                        double frequency)
{
    /* A sine and a cosine together have the same power in every frame. */
    double gain = 0, power = 0, ideal_power = 0;
    for (int quarter = 0; quarter < 2; quarter++) {
        play_tone(resampler, path, frequency, quarter / 4.0);
        for (uint32_t i = 0; i < FRAMES; i++) {
            double ideal = sin(2 * PI * (quarter / 4.0 + frequency * read_position(path, i)));
            gain += output[i] * ideal / FRAMES;
            power += (double)output[i] * output[i] / FRAMES;
            ideal_power += ideal * ideal / FRAMES;
        }
    }
    double rest = sqrt(fabs(power - gain * gain / ideal_power));
    return (struct response){decibels(gain), decibels(rest), decibels(sqrt(power))};
}

/* Returns the nth of `count` steps, which are evenly spaced in octaves. */
static double step_between(double low, double top, int n, int count)
{
    return low * pow(top / low, n / (count - 1.0));
}

static void assert_clean(double hz, double step, double limit)
{
    for (int cd = 0; cd < 2; cd++) {
        struct response response = measure_response(high, path_at(step), hz / (cd ? 44100 : 48000));
        assert_below(response.rest - response.gain, limit);
    }
}

TEST(tones_are_clean_at_any_step)
{
    for (int n = 0; n < 300; n++) {
        assert_clean(1000, step_between(0.01, 16, n, 300), -90);
        assert_clean(10000, step_between(0.2, 2, n, 300), -85);
    }
}

TEST(the_pass_band_is_flat_and_clean_to_a_third_of_the_output_rate)
{
    for (int n = 0; n < 100; n++) {
        double step = step_between(0.5, 64, n, 100);
        for (int k = 1; k <= 12; k++) {
            struct response response =
                measure_response(high, path_at(step), k / 36.0 / fmax(step, CD_STEP));
            assert_near(response.gain, 0, 0.1);
            assert_below(response.rest, -82);
        }
    }
}

TEST(a_cd_clip_is_flat_to_16_khz)
{
    for (int hz = 250; hz <= 16000; hz += 250)
        assert_near(measure_response(high, path_at(CD_STEP), hz / 44100.0).gain, 0, 0.1);
}

TEST(nothing_pitched_past_half_the_output_rate_is_heard)
{
    for (int n = 0; n < 120; n++) {
        double step = n < 90 ? step_between(1.001, 4, n, 90) : step_between(4, 64, n - 90, 30);
        for (int k = 0; k < 30; k++) /* The tones lie closest together near the edge. */
            assert_below(
                measure_response(high, path_at(step), 0.5 / step * pow(step, k * k / 900.0)).all,
                -74);
    }
}

TEST(fast_is_clean_enough_for_low_tones)
{
    struct response response = measure_response(fast, path_at(1.116), 1000 / 44100.0);
    assert_near(response.gain, 0, 0.01);
    assert_below(response.rest, -80);
}

static void assert_ramp_passes(struct resampler *resampler, struct read_path path, double slope)
{
    struct read_window window = window_of(resampler, path, FRAMES);
    for (uint32_t i = 0; i < window.before + window.after; i++)
        input[i] = (float)(0.5 - slope * ((double)i - window.before));
    resample(resampler, path, FRAMES);
    for (uint32_t i = 0; i < FRAMES; i++)
        assert_near(output[i], 0.5 - slope * read_position(path, i), 1e-6);
}

TEST(constants_and_ramps_pass_with_no_loss_or_delay)
{
    struct random random = {1};
    for (int n = 0; n < 400; n++) {
        double step = step_between(0.01, 64, n, 400);
        struct read_path path = path_at(step);
        path.fraction = (uint32_t)random_bits(&random);
        path.bend = n % 2 ? -path.step / (2 * FRAMES) : 0;
        for (int sloped = 0; sloped < 2; sloped++) {
            assert_ramp_passes(high, path, sloped / fmax(step, 1) / FRAMES);
            assert_ramp_passes(fast, path, sloped / fmax(step, 1) / FRAMES);
        }
    }
}

/* Returns the greatest jump, in dB, of the error in a tone whose step glides. A tone that is too
 * loud or soft still obeys a sine's recurrence, so only what changes suddenly is left. */
static double worst_click(double frequency, double from, double to, int blocks)
{
    struct read_path path = path_at(from);
    path.bend = (int64_t)((to - from) * STEP_ONE / blocks / FRAMES);
    double whole = 0, worst = 0, errors[3] = {0};
    for (int block = 0; block < blocks; block++) {
        play_tone(high, path, frequency, frequency * whole);
        for (uint32_t i = 0; i < FRAMES; i++) {
            double turn =
                2 * PI * frequency * (read_position(path, i + 1) - read_position(path, i));
            errors[0] = errors[1];
            errors[1] = errors[2];
            errors[2] = output[i] - sin(2 * PI * frequency * (whole + read_position(path, i)));
            if (block > 0)
                worst = fmax(worst, fabs(errors[2] - 2 * cos(turn) * errors[1] + errors[0]));
        }
        whole += floor(read_position(path, FRAMES));
        path.fraction = (uint32_t)read_path_position(path, FRAMES);
        path.step += FRAMES * path.bend;
    }
    return decibels(worst);
}

TEST(a_gliding_pitch_does_not_click)
{
    assert_below(worst_click(1000 / 48000.0, 0.5, 3.5, 800), -75);
    assert_below(worst_click(1000 / 48000.0, 13, 2.5, 800), -60);
    assert_below(worst_click(6000 / 48000.0, 0.5, 2.2, 800), -75);
    assert_below(worst_click(6000 / 48000.0, 2.2, 0.5, 100), -60);
}

/* Only samples within reach of the first frame are silent. */
static void assert_reach(struct resampler *resampler, struct read_path path)
{
    struct read_window window = window_of(resampler, path, SUBBLOCK);
    double reach = resampler_reach(resampler, path.step);
    for (uint32_t i = 0; i < window.before + window.after; i++)
        input[i] = fabs((double)i - window.before - read_position(path, 0)) <= reach ? 0 : 1e6f;
    resample(resampler, path, SUBBLOCK);
    assert_near(output[0], 0, 0);
}

TEST(no_sample_is_heard_beyond_its_reach)
{
    struct random random = {2};
    for (int n = 0; n < 1000; n++) {
        struct read_path path = path_at(step_between(0.1, 64, n, 1000));
        path.fraction = (uint32_t)random_bits(&random);
        assert_reach(high, path);
        assert_reach(fast, path);
    }
}

TEST(windows_are_little_wider_than_the_path_and_its_reach)
{
    for (int n = 0; n < 100; n++) {
        struct read_path path = path_at(step_between(0.25, 3, n, 100));
        struct read_window window = window_of(high, path, 256);
        uint32_t reach = resampler_reach(high, path.step);
        assert_in_range(window.before, 1, reach);
        assert_below(window.after, read_position(path, 255) + reach + 8);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tones_are_clean_at_any_step),
        cmocka_unit_test(the_pass_band_is_flat_and_clean_to_a_third_of_the_output_rate),
        cmocka_unit_test(a_cd_clip_is_flat_to_16_khz),
        cmocka_unit_test(nothing_pitched_past_half_the_output_rate_is_heard),
        cmocka_unit_test(fast_is_clean_enough_for_low_tones),
        cmocka_unit_test(constants_and_ramps_pass_with_no_loss_or_delay),
        cmocka_unit_test(a_gliding_pitch_does_not_click),
        cmocka_unit_test(no_sample_is_heard_beyond_its_reach),
        cmocka_unit_test(windows_are_little_wider_than_the_path_and_its_reach),
    };
    high = resampler_create(kernels_best(), QUALITY_HIGH);
    fast = resampler_create(kernels_best(), QUALITY_FAST);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    resampler_free(high);
    resampler_free(fast);
    return failures;
}
