#include "base/macros.h"
#include "base/units.h"
#include "dsp/effect_fixture.h"
#include "support/test.h"

static struct effect_fixture open_wet(struct effect_format format, float decay, double seconds)
{
    struct effect_fixture reverb = fixture_open("reverb", format, seconds);
    fixture_set(&reverb, "decay", decay);
    fixture_set(&reverb, "wet", 0);
    fixture_set(&reverb, "dry", SILENCE_DB);
    return reverb;
}

/* Puts a short pulse, about an octave wide, in the first channel, and returns its energy. */
static double send_pulse(struct effect_fixture *reverb, double hz)
{
    int length = (int)(3 * reverb->format.rate / hz);
    double energy = 0;
    for (int i = 0; i < length; i++) {
        double sample = sin(6 * PI * i / length) * pow(sin(PI * i / length), 2);
        reverb->samples[i] = (float)sample;
        energy += sample * sample;
    }
    return energy;
}

static double energy_after(const struct effect_fixture *reverb, double from)
{
    double energy = 0;
    for (uint32_t channel = 0; channel < reverb->format.channels; channel++) {
        struct signal rest = fixture_span(reverb, channel, from, 100);
        energy += pow(signal_rms(rest), 2) * (double)rest.count;
    }
    return energy;
}

/* Measures the decay from the energy that is still to come after about 5 and 30 dB of a decay of
 * `expected` seconds. */
static double decay_at(struct effect_format format, float decay, double hz, double expected)
{
    struct effect_fixture reverb = open_wet(format, decay, 0.05 + 0.8 * expected);
    send_pulse(&reverb, hz);
    fixture_finish(&reverb);
    double from = 0.02 + expected * 5 / 60, to = 0.02 + expected * 30 / 60;
    double fall = 10 * log10(energy_after(&reverb, from) / energy_after(&reverb, to));
    fixture_close(&reverb);
    return (to - from) * 60 / fall;
}

static double correlation(struct signal a, struct signal b)
{
    double sum = 0;
    for (size_t i = 0; i < a.count; i++)
        sum += a.samples[i] * b.samples[i];
    return fabs(sum) / ((double)a.count * signal_rms(a) * signal_rms(b));
}

TEST(the_middle_decays_within_a_tenth_of_its_setting)
{
    static const float decays[] = {0.1f, 0.3f, 1.5f, 4, 20};
    static const struct effect_format formats[] = {
        {8000, 8, 16, 3}, {48000, 2, 64, UINT32_MAX}, {192000, 4, 1024, UINT32_MAX}};
    for (size_t f = 0; f < COUNT_OF(formats); f++) {
        for (size_t i = 0; i < COUNT_OF(decays) && decays[i] * formats[f].rate < 300000; i++)
            assert_near(decay_at(formats[f], decays[i], 800, decays[i]) / decays[i], 1, 0.1);
    }
}

TEST(the_damping_frequency_dies_about_twice_as_fast)
{
    assert_near(decay_at(STEREO, 2, 8000, 1), 1.15, 0.2);
}

TEST(as_much_comes_out_as_goes_in_but_none_from_the_lfe)
{
    for (uint32_t channels = 2; channels <= 8; channels += 2) {
        struct effect_format format = {24000, channels, 64, channels > 4 ? 3 : UINT32_MAX};
        struct effect_fixture reverb = open_wet(format, 1.5f, 1);
        double energy = send_pulse(&reverb, 800);
        if (channels > 4)
            fixture_channel(&reverb, 3)[0] = 100;
        fixture_finish(&reverb);
        assert_near(10 * log10(energy_after(&reverb, 0) / energy), 0, 1);
        if (channels > 4)
            assert_near(signal_peak(fixture_span(&reverb, 3, 0, 1)), 0, 0);
        fixture_close(&reverb);
    }
}

TEST(it_starts_just_after_its_predelay_and_rings_meanwhile)
{
    struct effect_fixture reverb = open_wet(STEREO, 1.5f, 0.6);
    fixture_set(&reverb, "predelay", 0.5f);
    reverb.samples[0] = 1;
    while (fixture_step(&reverb))
        assert_true(reverb.type->rings(reverb.state));
    assert_near(signal_peak(fixture_span(&reverb, 0, 0, 0.5)), 0, 0);
    assert_below(0.01, signal_peak(fixture_span(&reverb, 0, 0.5, 0.502)));
    fixture_close(&reverb);
}

TEST(the_tail_is_like_noise_and_differs_in_every_speaker)
{
    struct effect_fixture reverb =
        open_wet((struct effect_format){16000, 8, 64, UINT32_MAX}, 10, 0.8);
    reverb.samples[0] = 1;
    fixture_finish(&reverb);

    struct signal early = fixture_span(&reverb, 0, 0.12, 0.22);
    double rms = signal_rms(early), outliers = 0;
    for (size_t i = 0; i < early.count; i++)
        outliers += fabsf(early.samples[i]) > rms;
    assert_near(outliers / (double)early.count, erfc(sqrt(0.5)), 0.04);

    struct signal tail = fixture_span(&reverb, 0, 0.3, 0.6), later = tail;
    for (later.samples += 32; later.samples < tail.samples + 1600; later.samples++)
        assert_below(correlation(tail, later), 0.15);
    for (uint32_t a = 0; a < 8; a++) {
        for (uint32_t b = 0; b < a; b++)
            assert_below(
                correlation(fixture_span(&reverb, a, 0, 0.8), fixture_span(&reverb, b, 0, 0.8)),
                0.1);
    }
    fixture_close(&reverb);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_middle_decays_within_a_tenth_of_its_setting),
        cmocka_unit_test(the_damping_frequency_dies_about_twice_as_fast),
        cmocka_unit_test(as_much_comes_out_as_goes_in_but_none_from_the_lfe),
        cmocka_unit_test(it_starts_just_after_its_predelay_and_rings_meanwhile),
        cmocka_unit_test(the_tail_is_like_noise_and_differs_in_every_speaker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
