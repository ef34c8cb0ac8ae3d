/* What every effect promises, whatever it sounds like. */
#include "base/macros.h"
#include "base/random.h"
#include "dsp/pedal.h"
#include "support/test.h"

/* With settings at which it has something to do, and a tail. */
static struct pedal open_busy(int type, struct effect_format format, double seconds)
{
    static const struct {
        const char *type, *setting;
        float value;
    } changes[] = {
        {"eq", "gain", 12},          {"eq", "frequency", 300},  {"delay", "time", 0.033f},
        {"delay", "feedback", 0.5f}, {"reverb", "decay", 0.4f}, {"bitcrusher", "rate", 3000},
    };
    struct pedal pedal = pedal_open(effect_types[type]->name, format, seconds);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        if (strcmp(changes[i].type, pedal.type->name) == 0)
            pedal_set(&pedal, changes[i].setting, changes[i].value);
    }
    return pedal;
}

static float any_value(struct random *random, const struct foleyd_setting *setting)
{
    uint32_t choice = random_below(random, 3);
    float value = (float)random_between(random, setting->min, setting->max);
    value = choice == 0 ? setting->min : choice == 1 ? setting->max : value;
    return setting->unit == FOLEYD_UNIT_WORD ? roundf(value) : value;
}

static void scramble_settings(struct pedal *pedal, struct random *random)
{
    for (uint32_t i = 0; i < pedal->type->setting_count; i++)
        pedal->settings[i] = any_value(random, &pedal->type->settings[i]);
}

TEST(the_size_of_a_block_changes_nothing)
{
    for (int type = 0; type < EFFECT_TYPE_COUNT; type++) {
        struct pedal pedals[2];
        for (int i = 0; i < 2; i++) {
            struct random random = {7};
            pedals[i] = open_busy(type, (struct effect_format){32768, 6, i ? 1024 : 16, 3}, 0.5);
            pedal_noise(&pedals[i], 0.5, 0.3);
            pedal_run(&pedals[i], 0.25);
            scramble_settings(&pedals[i], &random);
            pedal_finish(&pedals[i]);
        }
        assert_below(0.01, signal_rms(pedal_span(&pedals[0], 5, 0, 0.5)));
        assert_memory_equal(pedals[0].samples, pedals[1].samples,
                            6 * pedals[0].frames * sizeof(float));
        pedal_close(&pedals[0]);
        pedal_close(&pedals[1]);
    }
}

TEST(any_settings_in_any_format_keep_the_loudest_input_within_bounds)
{
    static const struct effect_format formats[] = {
        {8000, 8, 16, 3}, {44100, 4, 48, UINT32_MAX}, {192000, 2, 1024, UINT32_MAX}};
    const double loudest = 1e12;
    struct random random = {1};
    for (int type = 0; type < EFFECT_TYPE_COUNT; type++) {
        for (size_t i = 0; i < COUNT_OF(formats); i++) {
            struct pedal pedal = open_busy(type, formats[i], 1.5);
            pedal_noise(&pedal, loudest, 1.2);
            while (pedal_step(&pedal)) {
                bool restless = pedal.played < pedal.frames / 3;
                if (restless || random_below(&random, formats[i].rate / 10) < formats[i].frames)
                    scramble_settings(&pedal, &random);
            }
            for (uint32_t channel = 0; channel < formats[i].channels; channel++)
                assert_below(signal_rms(pedal_span(&pedal, channel, 0, 1.5)), 256 * loudest);
            pedal_close(&pedal);
        }
    }
}

/* The fourth difference all but removes a low tone, and leaves a step three times its size. */
static double roughness(struct signal signal)
{
    double worst = 0;
    for (const float *x = signal.samples; x + 4 < signal.samples + signal.count; x++)
        worst = MAX(worst, fabs(x[0] - 4.0 * x[1] + 6.0 * x[2] - 4.0 * x[3] + x[4]));
    return worst / signal_peak(signal);
}

/* Moves one setting from end to end and back, in two jumps or a little in every block. */
static double roughness_of_change(int type, uint32_t index, bool drifts)
{
    struct pedal pedal = open_busy(type, STEREO, 0.6);
    const struct foleyd_setting *setting = &pedal.type->settings[index];
    float highest =
        setting->unit == FOLEYD_UNIT_SECONDS ? MIN(setting->max, 0.1025f) : setting->max;
    pedal_tone(&pedal, 200, 0.25, 0.6);
    for (uint32_t channel = 0; channel < 2; channel++) {
        for (int i = 0; i < 2400; i++)
            pedal_channel(&pedal, channel)[i] *= (float)i / 2400;
    }
    do {
        float share = 1 - fabsf(2 * (float)pedal.played / (float)pedal.frames - 1);
        share = drifts && setting->unit != FOLEYD_UNIT_WORD ? share : roundf(share);
        pedal.settings[index] = setting->min + share * (highest - setting->min);
    } while (pedal_step(&pedal));
    double result = roughness(pedal_span(&pedal, 0, 0.1, 0.59));
    pedal_close(&pedal);
    return result;
}

TEST(no_change_of_a_setting_clicks)
{
    for (int type = 0; type < EFFECT_TYPE_COUNT; type++) {
        const struct effect_type *effect = effect_types[type];
        if (strcmp(effect->name, "bitcrusher") == 0)
            continue; /* it is made of steps */
        for (uint32_t i = 0; i < 2 * effect->setting_count; i++) {
            double found = roughness_of_change(type, i / 2, i % 2);
            if (!(found < 0.004))
                fail_msg("%s's %s: %g", effect->name, effect->settings[i / 2].name, found);
        }
    }
}

TEST(an_effect_rings_until_its_tail_is_gone_and_no_longer)
{
    for (int type = 0; type < EFFECT_TYPE_COUNT; type++) {
        struct pedal pedal = open_busy(type, STEREO, 2);
        assert_false(pedal.type->rings(pedal.state));
        pedal_noise(&pedal, 1, 0.004);
        pedal_run(&pedal, 0.004);
        assert_true(pedal.type->rings(pedal.state));
        while (pedal.type->rings(pedal.state))
            assert_true(pedal_step(&pedal));
        double end = (double)pedal.played / pedal.format.rate;
        assert_below(end, 1.4);
        pedal_finish(&pedal);
        assert_below(signal_peak(pedal_span(&pedal, 0, end, 2)), 1e-5);
        pedal_close(&pedal);
    }
}

TEST(starting_again_forgets_everything)
{
    for (int type = 0; type < EFFECT_TYPE_COUNT; type++) {
        struct pedal pedal = open_busy(type, STEREO, 0.6);
        pedal_noise(&pedal, 1, 0.2);
        pedal_run(&pedal, 0.2);
        pedal.type->start(pedal.state, &pedal.format);
        pedal_finish(&pedal);
        assert_near(signal_rms(pedal_span(&pedal, 1, 0.2, 0.6)), 0, 0);
        pedal_close(&pedal);
    }
}

TEST(effects_for_plays_are_small)
{
    for (int type = 0; type < EFFECT_TYPE_COUNT; type++) {
        if (effect_types[type]->suits_plays)
            assert_below(effect_types[type]->size(&STEREO), 16384);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_size_of_a_block_changes_nothing),
        cmocka_unit_test(any_settings_in_any_format_keep_the_loudest_input_within_bounds),
        cmocka_unit_test(no_change_of_a_setting_clicks),
        cmocka_unit_test(an_effect_rings_until_its_tail_is_gone_and_no_longer),
        cmocka_unit_test(starting_again_forgets_everything),
        cmocka_unit_test(effects_for_plays_are_small),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
