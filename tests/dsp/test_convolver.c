/* Holds the convolver against direct convolution, and checks how responses are prepared. */
#include <stdlib.h>

#include "base/macros.h"
#include "base/random.h"
#include "base/units.h"
#include "dsp/convolution/convolver.h"
#include "dsp/convolution/rate_conversion.h"
#include "dsp/simd/kernels.h"
#include "support/test.h"

#define NO_LFE UINT32_MAX

static struct impulse *noise(uint32_t rate, uint32_t channels, uint32_t frames)
{
    struct random random = {frames};
    struct impulse *impulse = impulse_create(rate, channels, frames);
    for (size_t i = 0; i < impulse_sample_count(impulse); i++)
        impulse->samples[i] = (float)random_between(&random, -1, 1);
    return impulse;
}

static struct convolver *convolver_for(const struct effect_format *format, uint32_t longest)
{
    return convolver_init(aligned_alloc(DSP_ALIGN, convolver_size(format, longest)), format,
                          longest);
}

static double direct(const float *sound, const struct impulse *impulse, uint32_t channel,
                     uint32_t frame)
{
    const float *taps = impulse->samples + (size_t)(channel % impulse->channels) * impulse->frames;
    double sum = 0;
    for (uint32_t i = 0; i < impulse->frames && i <= frame; i++)
        sum += (double)taps[i] * sound[frame - i];
    return sum;
}

/* Runs noise through the convolver, and compares one frame of every block, or a few of them. */
static void assert_exact(struct convolver *convolver, const struct effect_format *format,
                         uint32_t channels, uint32_t frames)
{
    static float block[6 * BLOCK_MAX];
    struct random random = {1};
    struct impulse *impulse = noise(format->rate, channels, frames);
    struct impulse *sound = noise(format->rate, format->channels, frames + format->rate / 2);
    const struct convolution_response *response =
        convolution_response_create(impulse, format, false);
    convolver_start(convolver, response);
    for (uint32_t at = 0; at + format->frames <= sound->frames; at += format->frames) {
        for (size_t i = 0; i < format->channels; i++)
            memcpy(block + i * format->frames, sound->samples + i * sound->frames + at,
                   format->frames * sizeof(float));
        convolver_run(convolver, block);
        uint32_t channel = random_below(&random, format->channels);
        uint32_t frame = random_below(&random, format->frames);
        const float *dry = sound->samples + (size_t)channel * sound->frames;
        assert_near(block[channel * format->frames + frame],
                    channel == format->lfe ? 0 : direct(dry, impulse, channel, at + frame),
                    3e-6 * sqrt(frames));
    }
    convolution_response_free(response);
    impulse_release(sound);
    impulse_release(impulse);
}

TEST(one_convolver_is_exact_for_each_response_in_turn_at_any_block_size)
{
    static const struct effect_format formats[] = {
        {48000, 2, 16, NO_LFE},  {48000, 6, 48, 3},       {44100, 2, 256, NO_LFE},
        {48000, 1, 272, NO_LFE}, {8000, 4, 1008, NO_LFE}, {48000, 2, 1024, NO_LFE},
        {192000, 1, 32, NO_LFE}};
    static const uint32_t lengths[] = {40000, 1, 480, 481, 7680, 7681};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        struct convolver *convolver = convolver_for(&formats[i], lengths[0]);
        for (uint32_t j = 0; j < COUNT_OF(lengths); j++)
            assert_exact(convolver, &formats[i], 1 + j % 3, lengths[j]);
        free(convolver);
    }
}

TEST(a_convolver_rings_for_the_length_of_its_response)
{
    const struct effect_format format = {48000, 1, 64, NO_LFE};
    struct impulse *impulse = impulse_create(48000, 1, 64 * 200 + 2);
    impulse->samples[impulse->frames - 1] = 0.25f;
    const struct convolution_response *response =
        convolution_response_create(impulse, &format, true);
    struct convolver *convolver = convolver_for(&format, response->frames);
    convolver_start(convolver, response);
    assert_false(convolver_rings(convolver));
    float block[64] = {[63] = 1};
    int count = 0;
    for (convolver_run(convolver, block); convolver_rings(convolver); count++)
        convolver_run(convolver, memset(block, 0, sizeof block));
    assert_int_equal(count, 201);
    assert_near(block[0], 1, 1e-5);
    assert_near(response->original_gain, 0.25, 0);
    free(convolver);
    convolution_response_free(response);
    impulse_release(impulse);
}

/* Returns how far the first channel's gain at that frequency is from that of a plain delay. */
static double error_at(const struct impulse *impulse, double hz, double delay)
{
    double real = 0, imaginary = 0;
    for (uint32_t i = 0; i < impulse->frames; i++) {
        double angle = 2 * PI * hz * ((double)i / impulse->rate - delay);
        real += impulse->samples[i] * cos(angle);
        imaginary += impulse->samples[i] * sin(angle);
    }
    return hypot(real - 1, imaginary);
}

TEST(another_rate_keeps_the_gain_and_the_time_of_each_frequency)
{
    static const uint32_t rates[] = {8000, 44100, 96000, 192000};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        struct impulse *impulse = impulse_create(rates[i], 1, rates[i] / 100 + 1);
        impulse->samples[impulse->frames - 1] = 1;
        const struct impulse *converted = impulse_at_rate(impulse, 48000);
        for (int percent = 0; percent <= 44; percent += 4)
            assert_below(error_at(converted, MIN(rates[i], 48000) * percent / 100.0, 0.01), 1e-3);
        impulse_release(converted);
        impulse_release(impulse);
    }
}

TEST(a_lower_rate_drops_what_it_cannot_hold)
{
    struct impulse *impulse = impulse_create(96000, 1, 9600);
    for (uint32_t i = 0; i < impulse->frames; i++)
        impulse->samples[i] =
            (float)(sin(2 * PI * 25000 * i / 96000) * pow(sin(PI * i / impulse->frames), 2));
    const struct impulse *converted = impulse_at_rate(impulse, 48000);
    assert_below(impulse_energy(converted), 1e-9 * impulse_energy(impulse));
    impulse_release(converted);
    impulse_release(impulse);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_convolver_is_exact_for_each_response_in_turn_at_any_block_size),
        cmocka_unit_test(a_convolver_rings_for_the_length_of_its_response),
        cmocka_unit_test(another_rate_keeps_the_gain_and_the_time_of_each_frequency),
        cmocka_unit_test(a_lower_rate_drops_what_it_cannot_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
