#include "base/macros.h"
#include "base/units.h"
#include "dsp/filter.h"
#include "support/measure.h"
#include "support/test.h"

/* A sine and a cosine through twin filters, so that each frame shows the gain. */
struct twins {
    struct filter_setup setup;
    enum filter_type type;
    struct filter filters[2];
    double hz;
    uint32_t frame;
    _Alignas(DSP_ALIGN) float lanes[2][BLOCK_MAX];
};

static struct twins twins;

static void start(enum filter_type type, uint32_t rate, uint32_t frames, double tone_hz)
{
    twins = (struct twins){.type = type, .hz = tone_hz};
    filter_setup_init(&twins.setup, kernels_best(), rate, frames);
}

static void tune(double hz, bool at_once)
{
    for (int i = 0; i < 2; i++)
        filter_tune(&twins.setup, &twins.filters[i], twins.type, (float)hz, at_once);
}

static void filter_lanes(void)
{
    struct filter_job jobs[] = {{&twins.filters[0], twins.lanes[0]},
                                {&twins.filters[1], twins.lanes[1]}};
    filter_run(&twins.setup, twins.type, jobs, 2);
}

static void run_block(void)
{
    for (uint32_t i = 0; i < twins.setup.frames; i++, twins.frame++) {
        twins.lanes[0][i] = (float)sin(2 * PI * twins.hz * twins.frame / twins.setup.rate);
        twins.lanes[1][i] = (float)cos(2 * PI * twins.hz * twins.frame / twins.setup.rate);
    }
    filter_lanes();
}

static double gain_at(uint32_t i)
{
    return decibels(hypotf(twins.lanes[0][i], twins.lanes[1][i]));
}

/* Returns the gain at the end. */
static double run_for(double seconds)
{
    for (double end = twins.frame + seconds * twins.setup.rate; twins.frame < end;)
        run_block();
    return gain_at(twins.setup.frames - 1);
}

static double butterworth(double cutoff_hz)
{
    double ratio = tan(PI * twins.hz / twins.setup.rate) / tan(PI * cutoff_hz / twins.setup.rate);
    return -10 * log10(1 + pow(ratio, twins.type == FILTER_LOWPASS ? 4 : -4));
}

static void assert_butterworth(enum filter_type type, uint32_t rate, double cutoff_hz)
{
    for (int octave = -2; octave <= 2 && ldexp(cutoff_hz, octave) < rate / 2.0; octave++) {
        start(type, rate, 256, ldexp(cutoff_hz, octave));
        tune(cutoff_hz, true);
        assert_near(run_for(0.02 + 3 / cutoff_hz), octave ? butterworth(cutoff_hz) : -3.01, 0.01);
    }
}

TEST(the_response_is_butterworth_at_any_rate)
{
    static const uint32_t rates[] = {8000, 44100, 48000, 192000};
    static const double cutoffs[] = {10, 21, 300, 3500, 19999};
    for (size_t r = 0; r < COUNT_OF(rates); r++) {
        for (size_t c = 0; c < COUNT_OF(cutoffs) && cutoffs[c] < rates[r] / 2.0; c++) {
            assert_butterworth(FILTER_LOWPASS, rates[r], cutoffs[c]);
            if (cutoffs[c] > HIGHPASS_OFF)
                assert_butterworth(FILTER_HIGHPASS, rates[r], cutoffs[c]);
        }
    }
}

TEST(at_once_gives_the_exact_response_from_the_first_sample)
{
    start(FILTER_LOWPASS, 48000, 64, 0);
    tune(1000, true);
    twins.lanes[0][0] = 1;
    filter_lanes();

    /* The expected values come from the textbook biquad. */
    double g = tan(PI * 1000 / 48000), scale = 1 + sqrt(2) * g + g * g, last = 0, before = 0;
    for (int i = 0; i < 64; i++) {
        double fed = g * g * (i == 1 ? 2 : i < 3);
        double wanted = (fed - 2 * (g * g - 1) * last - (1 - sqrt(2) * g + g * g) * before) / scale;
        assert_near(twins.lanes[0][i], wanted, 1e-7);
        before = last;
        last = wanted;
    }
}

TEST(beyond_half_the_rate_a_low_pass_keeps_all_and_a_high_pass_nothing)
{
    static const double cutoffs[] = {3999.9, 4000, 7000, 19000};
    for (size_t c = 0; c < COUNT_OF(cutoffs); c++) {
        start(FILTER_LOWPASS, 8000, 64, 3000);
        tune(cutoffs[c], false);
        assert_near(run_for(0.5), 0, 0.01);
        start(FILTER_HIGHPASS, 8000, 64, 3000);
        tune(cutoffs[c], false);
        assert_below(run_for(0.5), -70);
    }
}

TEST(a_change_takes_20_ms_and_is_even_in_octaves_at_any_block_size)
{
    for (uint32_t frames = SUBBLOCK; frames <= BLOCK_MAX; frames *= 4) {
        start(FILTER_LOWPASS, 48000, frames, 12000);
        tune(4000, true);
        run_for(0.01);
        tune(1000, false);
        for (uint32_t i = 0; i < 2000; i++) {
            if (i % frames == 0)
                run_block();
            assert_near(gain_at(i % frames), butterworth(4000 * pow(0.25, fmin(i / 960.0, 1))),
                        0.3);
        }
    }
}

TEST(a_moving_target_is_followed_within_20_ms)
{
    for (uint32_t frames = SUBBLOCK; frames <= BLOCK_MAX; frames *= 4) {
        start(FILTER_LOWPASS, 48000, frames, 12000);
        double hz = 4000;
        tune(hz, true);
        while (twins.frame < 24000) {
            hz = 4000 * exp2(-4.0 * twins.frame / 48000);
            tune(hz, false);
            run_block();
        }
        assert_below(gain_at(frames - 1), butterworth(hz * exp2(4 * 0.02)) + 0.03);
        assert_near(run_for(0.025), butterworth(hz), 0.01);
    }
}

/* Returns the most, in dB, that the output departs from a sine's recurrence, as it does at a
 * click. */
static double worst_click(double from_hz, double to_hz)
{
    tune(from_hz, true);
    run_for(0.5);
    double worst = 0, turn = 2 * cos(2 * PI * twins.hz / twins.setup.rate);
    double last = twins.lanes[1][twins.setup.frames - 1],
           before = twins.lanes[1][twins.setup.frames - 2];
    for (uint32_t i = 0; i < twins.setup.rate / 10; i++) {
        if (i % twins.setup.frames == 0) {
            tune(to_hz, false);
            run_block();
        }
        double now = twins.lanes[1][i % twins.setup.frames];
        worst = fmax(worst, fabs(now - turn * last + before));
        before = last;
        last = now;
    }
    return decibels(worst);
}

TEST(turning_on_and_off_and_sweeping_never_click)
{
    static const double tones[] = {0, 30, 440, 1500};
    static const double cutoffs[] = {HIGHPASS_OFF, 25, 600, 9000, 19000, LOWPASS_OFF};
    for (enum filter_type type = FILTER_LOWPASS; type <= FILTER_HIGHPASS; type++) {
        for (size_t n = 0; n < COUNT_OF(tones) * 36; n++) {
            start(type, n % 5 || type == FILTER_HIGHPASS ? 48000 : 32000, n % 2 ? 64 : 1024,
                  tones[n / 36]);
            assert_below(worst_click(cutoffs[n % 6], cutoffs[n / 6 % 6]), -45);
        }
    }
}

TEST(a_filter_that_has_faded_out_is_off_and_can_start_again)
{
    static const float off[] = {[FILTER_LOWPASS] = 22000, [FILTER_HIGHPASS] = 10};
    for (enum filter_type type = FILTER_LOWPASS; type <= FILTER_HIGHPASS; type++) {
        start(type, 48000, 64, 1000);
        tune(off[type], false);
        assert_false(filter_is_on(&twins.filters[0]));
        for (int at_once = 0; at_once < 2; at_once++) {
            tune(1000, false);
            assert_near(run_for(0.05), -3.01, 0.01);
            tune(off[type], at_once);
            assert_int_equal(filter_is_on(&twins.filters[0]), !at_once);
            run_for(0.02);
            assert_false(filter_is_on(&twins.filters[0]));
            assert_false(filter_rings(&twins.filters[0]));
        }
    }
}

TEST(at_once_cuts_a_change_short)
{
    start(FILTER_LOWPASS, 48000, 64, 4000);
    tune(4000, false);
    tune(4000, true);
    assert_near(run_for(0.001), -3.01, 0.01);
}

TEST(it_rings_until_its_tail_is_inaudible)
{
    for (enum filter_type type = FILTER_LOWPASS; type <= FILTER_HIGHPASS; type++) {
        start(type, 48000, 64, 50);
        tune(50, true);
        run_for(0.1);
        bool rings = true;
        for (int block = 0; block < 100; block++) {
            rings = rings && filter_rings(&twins.filters[0]);
            memset(twins.lanes, 0, sizeof twins.lanes);
            filter_lanes();
            if (!rings)
                assert_below(signal_peak((struct signal){twins.lanes[0], 64, 1, 48000}), 1.5e-6);
        }
        assert_false(rings);
    }
}

TEST(it_recovers_from_a_sample_that_is_not_finite)
{
    start(FILTER_LOWPASS, 48000, 64, 1000);
    tune(1000, true);
    twins.lanes[0][3] = NAN;
    twins.lanes[1][3] = INFINITY;
    filter_lanes();
    assert_near(run_for(0.02), -3.01, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_response_is_butterworth_at_any_rate),
        cmocka_unit_test(at_once_gives_the_exact_response_from_the_first_sample),
        cmocka_unit_test(beyond_half_the_rate_a_low_pass_keeps_all_and_a_high_pass_nothing),
        cmocka_unit_test(a_change_takes_20_ms_and_is_even_in_octaves_at_any_block_size),
        cmocka_unit_test(a_moving_target_is_followed_within_20_ms),
        cmocka_unit_test(turning_on_and_off_and_sweeping_never_click),
        cmocka_unit_test(a_filter_that_has_faded_out_is_off_and_can_start_again),
        cmocka_unit_test(at_once_cuts_a_change_short),
        cmocka_unit_test(it_rings_until_its_tail_is_inaudible),
        cmocka_unit_test(it_recovers_from_a_sample_that_is_not_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
