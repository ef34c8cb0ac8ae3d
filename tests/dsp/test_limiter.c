#include <float.h>

#include "base/macros.h"
#include "base/random.h"
#include "base/units.h"
#include "dsp/limiter.h"
#include "support/measure.h"
#include "support/test.h"

enum { RATE = 48000, DELAY = 96, SAMPLES = 4 * RATE, CHANNELS_MAX = 64 };

static float in[SAMPLES], out[SAMPLES]; /* Both buffers are interleaved. */

/* Runs the limiter in blocks of random sizes. */
static void limit(uint32_t rate, uint32_t channels, float ceiling_db)
{
    static float planar[CHANNELS_MAX * 300];
    struct random random = {channels};
    struct limiter *limiter = limiter_create(rate, channels, ceiling_db);
    for (uint32_t done = 0, frames; done < SAMPLES / channels; done += frames) {
        frames = 1 + random_below(&random, 300);
        frames = MIN(frames, SAMPLES / channels - done);
        for (uint32_t i = 0; i < frames * channels; i++)
            planar[i % channels * frames + i / channels] = in[done * channels + i];
        limiter_run(limiter, planar, out + done * channels, frames);
    }
    limiter_free(limiter);
}

static void fill_noise(double level)
{
    struct random random = {1};
    for (size_t i = 0; i < SAMPLES; i++)
        in[i] = (float)random_between(&random, -level, level);
}

static void assert_only_delayed(size_t from, size_t delay)
{
    assert_memory_equal(out + from + delay, in + from, (SAMPLES - from - delay) * sizeof(float));
}

TEST(the_delay_is_2_ms_to_the_nearest_frame)
{
    assert_int_equal(limiter_delay(8000), 16);
    assert_int_equal(limiter_delay(11025), 22);
    assert_int_equal(limiter_delay(44400), 89);
    assert_int_equal(limiter_delay(RATE), DELAY);
}

TEST(up_to_the_ceiling_it_only_delays)
{
    static const uint32_t layouts[] = {1, 2, 6, CHANNELS_MAX};
    fill_noise(1);
    in[1000] = 1;
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        limit(RATE, layouts[i], 0);
        assert_near(signal_peak((struct signal){out, DELAY * layouts[i], 1, RATE}), 0, 0);
        assert_only_delayed(0, DELAY * layouts[i]);
    }
}

TEST(with_no_ceiling_it_only_delays)
{
    fill_noise(1e30);
    limit(RATE, 2, INFINITY);
    assert_only_delayed(0, 2 * DELAY);
}

TEST(nothing_passes_the_ceiling)
{
    static const uint32_t rates[] = {8000, 11025, 44100, 192000},
                          layouts[] = {1, 2, 5, CHANNELS_MAX};
    static const double peaks[] = {1.001, 4, 1e4, 1e30, FLT_MAX};
    struct random random = {2};
    for (uint32_t round = 0; round < 20; round++) {
        float ceiling_db = (float)random_between(&random, -6, 0);
        double ceiling = pow(10, ceiling_db / 20.0);
        fill_noise(round % 3 ? 0.5 : 2);
        for (size_t i = 0; i < SAMPLES; i += 1 + random_below(&random, 3000))
            in[i] = (float)(random_between(&random, -1, 1) * peaks[round % 5]);
        limit(rates[round % 4], layouts[round / 5], ceiling_db);
        assert_true(signal_peak((struct signal){out, SAMPLES, 1, RATE}) <= ceiling);
    }
}

TEST(a_slowly_falling_overload_stays_under_the_ceiling)
{
    for (size_t i = 0; i < SAMPLES; i++)
        in[i] = 8 - 7.5f * (float)i / SAMPLES;
    limit(RATE, 1, 0);
    assert_near(signal_peak((struct signal){out, SAMPLES, 1, RATE}), 0.9995, 0.0005);
}

TEST(a_loud_tone_is_turned_down_and_not_clipped)
{
    static const double tones[] = {20, 50, 997, 9001};
    for (size_t t = 0; t < COUNT_OF(tones); t++) {
        for (size_t i = 0; i < SAMPLES; i++)
            in[i] = (float)(4 * sin(2 * PI * tones[t] * (double)i / RATE));
        limit(RATE, 1, -1);
        struct signal settled = {out + RATE, RATE, 1, RATE};
        assert_near(decibels(signal_peak(settled)), -1, 0.01);
        /* The samples of a high tone miss its crests by turns, and the gain follows a little. */
        assert_below(signal_residue(settled), tones[t] < 1000 ? -100 : -58);
    }
}

TEST(channels_share_one_gain_that_moves_smoothly)
{
    for (size_t i = 0; i < SAMPLES; i++)
        in[i] = 0.5f;
    in[2 * 1000] = 10;
    limit(RATE, 2, 0);
    assert_near(out[2 * (1000 + DELAY)], 1, 1e-6);
    assert_near(out[2 * (1000 + DELAY) + 1], 0.05, 1e-6);
    assert_near(out[2 * 999 + 1], 0.5, 0);
    for (size_t i = 2 * (DELAY + 2) + 1; i < SAMPLES; i += 2)
        assert_near(out[i] - 2 * out[i - 2] + out[i - 4], 0, 2e-4);
}

TEST(the_gain_returns_to_exactly_one_after_any_overload)
{
    static const float peaks[] = {1.01f, 100, 1e30f};
    for (size_t i = 0; i < COUNT_OF(peaks); i++) {
        fill_noise(0.5);
        in[100] = peaks[i];
        limit(RATE, 1, 0);
        assert_only_delayed(RATE * 6 / 10, DELAY);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_delay_is_2_ms_to_the_nearest_frame),
        cmocka_unit_test(up_to_the_ceiling_it_only_delays),
        cmocka_unit_test(with_no_ceiling_it_only_delays),
        cmocka_unit_test(nothing_passes_the_ceiling),
        cmocka_unit_test(a_slowly_falling_overload_stays_under_the_ceiling),
        cmocka_unit_test(a_loud_tone_is_turned_down_and_not_clipped),
        cmocka_unit_test(channels_share_one_gain_that_moves_smoothly),
        cmocka_unit_test(the_gain_returns_to_exactly_one_after_any_overload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
