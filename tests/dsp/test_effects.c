/* What each effect but the reverb does to a sound. */
#include "base/macros.h"
#include "base/units.h"
#include "dsp/effect_fixture.h"
#include "support/test.h"

enum { PEAK, LOW_SHELF, HIGH_SHELF };

static double db_at(const struct effect_fixture *fixture, uint32_t channel, double seconds)
{
    return decibels(fabsf(*fixture_span(fixture, channel, seconds, seconds).samples));
}

TEST(an_eq_has_its_gain_in_its_band_alone)
{
    static const struct {
        float shape, frequency, gain, q, hz, db;
    } cases[] = {
        {PEAK, 1000, 9, 0.707f, 1000, 9},
        {PEAK, 1000, 9, 0.707f, 40, 0},
        {PEAK, 1000, 12, 1.414f, 1412, 6},
        {PEAK, 16000, -24, 20, 16000, -24},
        {PEAK, 20, 24, 0.1f, 20, 24},
        {LOW_SHELF, 1000, -12, 0.707f, 40, -12},
        {LOW_SHELF, 1000, -12, 0.707f, 1000, -6},
        {LOW_SHELF, 1000, -12, 0.707f, 16000, 0},
        {HIGH_SHELF, 1000, 18, 0.707f, 40, 0},
        {HIGH_SHELF, 1000, 18, 0.707f, 1000, 9},
        {HIGH_SHELF, 1000, 18, 0.707f, 16000, 18},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct effect_fixture eq = fixture_open("eq", STEREO, 1);
        fixture_set(&eq, "shape", cases[i].shape);
        fixture_set(&eq, "frequency", cases[i].frequency);
        fixture_set(&eq, "gain", cases[i].gain);
        fixture_set(&eq, "q", cases[i].q);
        fixture_tone(&eq, cases[i].hz, 1, 1);
        fixture_finish(&eq);
        assert_near(decibels(signal_tone(fixture_span(&eq, 1, 0.5, 1), cases[i].hz)), cases[i].db,
                    0.05);
        fixture_close(&eq);
    }
}

TEST(widening_an_eq_causes_no_burst)
{
    struct effect_fixture eq = fixture_open("eq", STEREO, 1.5);
    fixture_set(&eq, "frequency", 200);
    fixture_set(&eq, "gain", 24);
    fixture_set(&eq, "q", 20);
    fixture_tone(&eq, 200, 1, 1.5);
    fixture_run(&eq, 1);
    fixture_set(&eq, "q", 0.1f);
    fixture_finish(&eq);
    assert_below(decibels(signal_peak(fixture_span(&eq, 0, 1, 1.5))), 24 + 3);
    fixture_close(&eq);
}

TEST(a_compressor_divides_the_peak_level_above_a_hard_knee)
{
    static const double cases[][2] = {{-40, -34}, {-20, -14}, {-12, -12}, {20, -4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct effect_fixture compressor = fixture_open("compressor", STEREO, 0.4);
        fixture_set(&compressor, "makeup", 6);
        fixture_tone(&compressor, 1000, pow(10, cases[i][0] / 20), 0.4);
        fixture_finish(&compressor);
        struct signal settled = fixture_span(&compressor, 0, 0.2, 0.4);
        assert_near(decibels(signal_peak(settled)), cases[i][1], 0.1);
        assert_below(signal_residue(settled), -70);
        fixture_close(&compressor);
    }
}

TEST(one_channel_of_a_sidechain_ducks_all_with_exact_time_constants)
{
    float key[2][64] = {0};
    struct effect_fixture compressor = fixture_open("compressor", STEREO, 1.2);
    compressor.key = (const float *)key;
    fixture_set(&compressor, "attack", 0.05f);
    fixture_set(&compressor, "release", 0.3f);
    fixture_tone(&compressor, 0, 1, 1.2);
    fixture_run(&compressor, 0.1);
    for (int i = 0; i < 64; i++)
        key[1][i] = -1;
    fixture_run(&compressor, 0.8);
    memset(key, 0, sizeof key);
    fixture_finish(&compressor);

    for (uint32_t channel = 0; channel < 2; channel++) {
        assert_near(db_at(&compressor, channel, 0.09), 0, 0);
        assert_near(db_at(&compressor, channel, 0.15), -15 * (1 - exp(-1)), 0.02);
        assert_near(db_at(&compressor, channel, 0.79), -15, 0.02);
        assert_near(db_at(&compressor, channel, 1.1), -15 * exp(-1), 0.02);
    }
    assert_true(compressor.type->rings(compressor.state));
    fixture_close(&compressor);
}

TEST(a_delay_repeats_to_the_frame_in_its_own_channel)
{
    static const size_t delays[] = {48, 101, 12000, 192000};
    for (size_t i = 0; i < COUNT_OF(delays); i++) {
        double seconds = (double)delays[i] / 48000;
        struct effect_fixture delay = fixture_open("delay", STEREO, 2 * seconds + 0.01);
        fixture_set(&delay, "time", (float)seconds);
        fixture_set(&delay, "feedback", 0.5f);
        fixture_set(&delay, "wet", 0);
        fixture_set(&delay, "dry", SILENCE_DB);
        float *right = fixture_channel(&delay, 1);
        right[0] = 1;
        fixture_finish(&delay);
        for (size_t at = 0; at <= 2 * delays[i]; at++)
            assert_near(right[at], at == delays[i] ? 1 : at == 2 * delays[i] ? 0.5 : 0, 0);
        assert_near(signal_peak(fixture_span(&delay, 0, 0, 9)), 0, 0);
        fixture_close(&delay);
    }
}

TEST(a_longer_delay_does_not_bring_back_what_has_died_away)
{
    struct effect_fixture delay = fixture_open("delay", STEREO, 1.5);
    fixture_noise(&delay, 1, 0.1);
    fixture_run(&delay, 0.5);
    assert_false(delay.type->rings(delay.state));
    fixture_set(&delay, "time", 1);
    fixture_finish(&delay);
    assert_near(signal_peak(fixture_span(&delay, 0, 0.5, 1.5)), 0, 0);
    fixture_close(&delay);
}

TEST(a_chorus_modulates_each_channel_by_its_depth_without_distortion)
{
    struct effect_fixture chorus = fixture_open("chorus", STEREO, 1);
    fixture_set(&chorus, "rate", 3);
    fixture_set(&chorus, "wet", 0);
    fixture_set(&chorus, "dry", SILENCE_DB);
    fixture_tone(&chorus, 1000, 1, 1);
    fixture_finish(&chorus);
    for (uint32_t channel = 0; channel < 2; channel++) {
        for (int i = 1000; i < 48000; i++) {
            double now = i / 48000.0;
            double delay = 0.01 + 0.0015 * (1 + sin(2 * PI * (3 * now + channel / 4.0)));
            assert_near(fixture_channel(&chorus, channel)[i], cos(2 * PI * 1000 * (now - delay)),
                        2e-4);
        }
    }
    fixture_close(&chorus);
}

TEST(a_bitcrusher_rounds_to_its_bits_and_holds_at_its_rate)
{
    for (int hold = 1; hold <= 8; hold *= 8) {
        struct effect_fixture crusher = fixture_open("bitcrusher", STEREO, 0.1);
        struct effect_fixture clean = fixture_open("bitcrusher", STEREO, 0.1);
        fixture_set(&crusher, "bits", 3);
        if (hold > 1)
            fixture_set(&crusher, "rate", 48000.0f / hold);
        fixture_noise(&crusher, 2, 0.05);
        fixture_noise(&clean, 2, 0.05);
        fixture_finish(&crusher);
        for (size_t i = 0; i < 2 * crusher.frames; i++)
            assert_near(crusher.samples[i], rintf(4 * clean.samples[i - i % hold]) / 4, 0);
        fixture_close(&crusher);
        fixture_close(&clean);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_eq_has_its_gain_in_its_band_alone),
        cmocka_unit_test(widening_an_eq_causes_no_burst),
        cmocka_unit_test(a_compressor_divides_the_peak_level_above_a_hard_knee),
        cmocka_unit_test(one_channel_of_a_sidechain_ducks_all_with_exact_time_constants),
        cmocka_unit_test(a_delay_repeats_to_the_frame_in_its_own_channel),
        cmocka_unit_test(a_longer_delay_does_not_bring_back_what_has_died_away),
        cmocka_unit_test(a_chorus_modulates_each_channel_by_its_depth_without_distortion),
        cmocka_unit_test(a_bitcrusher_rounds_to_its_bits_and_holds_at_its_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
