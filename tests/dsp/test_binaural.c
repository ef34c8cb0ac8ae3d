/* Designs heads from made-up measurements, and listens to them through the ear mixer. */
#include <complex.h>
#include <stdlib.h>

#include "base/macros.h"
#include "base/random.h"
#include "base/units.h"
#include "dsp/binaural/ear_mixer.h"
#include "dsp/binaural/head_design.h"
#include "dsp/model_head.h"
#include "support/measure.h"
#include "support/test.h"

enum { LONGEST_HISTORY = 1024 };

static const struct model_options sphere = {48000, -90, 90, 15, .has_delay_field = true};

static struct arena arena;

static int free_arena(void **state)
{
    (void)state;
    arena_free(&arena);
    return 0;
}

static struct ear_mixer *mixer_for(const struct measurements *measurements, uint32_t rate,
                                   uint32_t frames)
{
    struct ear_mixer *mixer = ARENA_NEW(&arena, struct ear_mixer, 1);
    const struct head *head = head_design(&arena, measurements, rate);
    assert_true(head && ear_mixer_init(mixer, &arena, kernels_best(), head, frames));
    assert_true(mixer->history <= LONGEST_HISTORY);
    return mixer;
}

static double complex spectrum_at(const float *samples, uint32_t count, double cycles_a_sample)
{
    double complex sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += samples[i] * cexp(-2 * PI * I * cycles_a_sample * i);
    return sum;
}

/* The mixer's block must be BLOCK_MAX. */
static double complex heard_at(struct ear_mixer *mixer, struct vec3 direction, int ear,
                               double cycles_a_sample)
{
    static const float impulse[LONGEST_HISTORY + BLOCK_MAX] = {[LONGEST_HISTORY] = 1};
    struct ear_response response = head_response(mixer->head, direction);
    ear_mixer_begin(mixer, 1);
    ear_mixer_add(mixer, impulse + LONGEST_HISTORY, &response);
    return spectrum_at(ear_mixer_finish(mixer) + ear * BLOCK_MAX, BLOCK_MAX, cycles_a_sample);
}

static double complex heard_ratio(struct ear_mixer *mixer, struct vec3 direction, double hz,
                                  double rate)
{
    return heard_at(mixer, direction, LEFT_EAR, hz / rate) /
           heard_at(mixer, direction, RIGHT_EAR, hz / rate);
}

static double complex measured_ratio(const struct measurements *measured, uint32_t index, double hz)
{
    double cycles = hz / measured->rate;
    const float *delays = measured->delays + index * EARS;
    return spectrum_at(measured_response(measured, index, LEFT_EAR), measured->length, cycles) /
           spectrum_at(measured_response(measured, index, RIGHT_EAR), measured->length, cycles) *
           cexp(2 * PI * I * cycles * (delays[RIGHT_EAR] - delays[LEFT_EAR]));
}

static void assert_cues_are_kept(struct model_options options, uint32_t rate)
{
    const struct measurements *measured = model_head(options);
    struct ear_mixer *mixer = mixer_for(measured, rate, BLOCK_MAX);
    for (uint32_t i = 0; i < measured->count; i += 7) {
        struct vec3 direction = measured->positions[i];
        double complex low =
            heard_ratio(mixer, direction, 900, rate) / measured_ratio(measured, i, 900);
        assert_near(carg(low) / (2 * PI * 900), 0, 10e-6);
        for (int hz = 1500; hz <= MIN(12000, (int)rate / 3); hz *= 2)
            assert_near(decibels(cabs(heard_ratio(mixer, direction, hz, rate))),
                        decibels(cabs(measured_ratio(measured, i, hz))), 0.5);
    }
}

TEST(interaural_delay_and_level_are_kept_at_every_rate)
{
    static const uint32_t rates[] = {8000, 44100, 48000, 192000};
    struct model_options options = {48000, -60, 60, 30, .has_delay_field = true};
    for (size_t i = 0; i < COUNT_OF(rates); i++)
        assert_cues_are_kept(options, rates[i]);
}

TEST(a_file_may_have_any_rate_and_keep_its_delays_in_its_responses)
{
    assert_cues_are_kept((struct model_options){44100, -60, 60, .step = 30}, 48000);
    assert_cues_are_kept((struct model_options){96000, -60, 60, .step = 30}, 48000);
}

TEST(a_head_adds_no_colour_and_its_bass_is_flat)
{
    enum { POINTS = 40 };
    struct model_options options = sphere;
    options.is_coloured = true;
    struct ear_mixer *mixer = mixer_for(model_head(options), 48000, BLOCK_MAX);
    for (int hz = 60; hz < 16000; hz *= 4) {
        double power = 0;
        for (int i = 0; i < POINTS; i++) {
            struct vec3 direction =
                direction_at(137.5 * i, asin(1 - (2 * i + 1.0) / POINTS) * 180 / PI);
            for (int ear = 0; ear < EARS; ear++) {
                double gain = cabs(heard_at(mixer, direction, ear, hz / 48000.0));
                power += gain * gain / POINTS;
                if (hz < 100)
                    assert_near(decibels(gain), -3.01, 0.5);
            }
        }
        assert_near(decibels(sqrt(power)), 0, 0.5);
    }
}

TEST(a_horizontal_head_goes_on_smoothly_over_both_poles)
{
    struct model_options ring = {48000, 0, 0, 30, .has_delay_field = true};
    struct ear_mixer *mixer = mixer_for(model_head(ring), 48000, BLOCK_MAX);
    double before = decibels(cabs(heard_ratio(mixer, direction_at(90, 0), 12000, 48000)));
    for (int elevation = 3; elevation <= 360; elevation += 3) {
        struct vec3 direction = direction_at(90, elevation);
        double level = decibels(cabs(heard_ratio(mixer, direction, 12000, 48000)));
        assert_near(level, before, 1);
        before = level;
        assert_near(carg(heard_ratio(mixer, direction, 400, 48000)) / (2 * PI * 400),
                    model_delay(direction), 50e-6);
    }
}

TEST(a_single_measurement_makes_a_head_that_is_centred_everywhere)
{
    struct model_options pole = {48000, 90, 90, .step = 360};
    struct ear_mixer *mixer = mixer_for(model_head(pole), 48000, BLOCK_MAX);
    for (int elevation = -90; elevation <= 90; elevation += 45)
        assert_near(cabs(heard_at(mixer, direction_at(70, elevation), RIGHT_EAR, 0.05)), 0.707,
                    0.03);
}

TEST(the_same_measurements_always_give_the_same_head)
{
    const struct head *first = head_design(&arena, model_head(sphere), 48000);
    const struct head *second = head_design(&arena, model_head(sphere), 48000);
    assert_memory_equal(first->table, second->table, sizeof first->table);
    assert_memory_equal(first->filters, second->filters,
                        HEAD_FILTERS * first->taps * sizeof(float));
}

static void assert_sum_is_as_one_by_one(uint32_t frames)
{
    enum { SIGNALS = 5 * EAR_MIXER_GROUP + 1 };
    static float noise[LONGEST_HISTORY + BLOCK_MAX + SIGNALS], wanted[EARS * BLOCK_MAX];
    struct random generator = {1};
    for (size_t i = 0; i < COUNT_OF(noise); i++)
        noise[i] = (float)random_between(&generator, -0.1, 0.1);
    memset(wanted, 0, sizeof wanted);

    struct ear_mixer *mixer = mixer_for(model_head(sphere), 48000, frames);
    struct ear_response responses[SIGNALS];
    for (int k = 0; k < SIGNALS; k++) {
        responses[k] = head_response(mixer->head, direction_at(37 * k, 23 * k));
        ear_mixer_begin(mixer, 1);
        assert_false(mixer->shares_filters);
        ear_mixer_add(mixer, noise + LONGEST_HISTORY + k, &responses[k]);
        const float *alone = ear_mixer_finish(mixer);
        for (uint32_t i = 0; i < EARS * frames; i++)
            wanted[i] += alone[i];
    }
    ear_mixer_begin(mixer, SIGNALS);
    assert_true(mixer->shares_filters);
    for (int k = 0; k < SIGNALS; k++)
        ear_mixer_add(mixer, noise + LONGEST_HISTORY + k, &responses[k]);
    const float *together = ear_mixer_finish(mixer);
    for (uint32_t i = 0; i < EARS * frames; i++)
        assert_near(together[i], wanted[i], 1e-5);
}

TEST(shared_filters_sound_as_each_signals_own_do)
{
    assert_sum_is_as_one_by_one(48);
    assert_sum_is_as_one_by_one(256);
    assert_sum_is_as_one_by_one(BLOCK_MAX);
}

TEST(a_fractional_delay_is_flat_and_exact)
{
    enum { COUNT = 64 };
    static const float impulse[2 * COUNT] = {[COUNT] = 1};
    struct fractional_delay delay;
    fractional_delay_init(&delay);
    for (int i = 0; i < 100; i++) {
        float frames = 0.37f * (float)i, out[COUNT];
        fractional_delay_run(&delay, kernels_best(), impulse + COUNT, frames, out, COUNT);
        for (int hz = 1000; hz <= 16000; hz *= 2) {
            double complex exact = cexp(-2 * PI * I * hz / 48000 * (frames + FRACTIONAL_LAG));
            assert_below(cabs(spectrum_at(out, COUNT, hz / 48000.0) - exact), 0.04);
        }
    }
}

#define HEAD_TEST(name) cmocka_unit_test_teardown(name, free_arena)

int main(void)
{
    const struct CMUnitTest tests[] = {
        HEAD_TEST(interaural_delay_and_level_are_kept_at_every_rate),
        HEAD_TEST(a_file_may_have_any_rate_and_keep_its_delays_in_its_responses),
        HEAD_TEST(a_head_adds_no_colour_and_its_bass_is_flat),
        HEAD_TEST(a_horizontal_head_goes_on_smoothly_over_both_poles),
        HEAD_TEST(a_single_measurement_makes_a_head_that_is_centred_everywhere),
        HEAD_TEST(the_same_measurements_always_give_the_same_head),
        HEAD_TEST(shared_filters_sound_as_each_signals_own_do),
        HEAD_TEST(a_fractional_delay_is_flat_and_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
