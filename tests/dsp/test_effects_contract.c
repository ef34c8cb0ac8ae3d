/* What every effect promises, whatever it sounds like. */
#include "base/macros.h"
#include "base/random.h"
#include "dsp/effect_fixture.h"
#include "support/test.h"

/* Opens an effect with settings at which it has something to do, and a tail. */
static struct effect_fixture open_active(int type, struct effect_format format, double seconds)
{
    static const struct {
        const char *type, *setting;
        float value;
    } changes[] = {
        {"eq", "gain", 12},          {"eq", "frequency", 300},  {"delay", "time", 0.033f},
        {"delay", "feedback", 0.5f}, {"reverb", "decay", 0.4f}, {"bitcrusher", "rate", 3000},
    };
    struct effect_fixture fixture = fixture_open(effect_types[type]->name, format, seconds);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        if (strcmp(changes[i].type, fixture.type->name) == 0)
            fixture_set(&fixture, changes[i].setting, changes[i].value);
    }
    return fixture;
}

static float any_value(struct random *random, const struct foleyd_setting *setting)
{
    uint32_t choice = random_below(random, 3);
    float value = (float)random_between(random, setting->min, setting->max);
    value = choice == 0 ? setting->min : choice == 1 ? setting->max : value;
    return setting->unit == FOLEYD_UNIT_WORD ? roundf(value) : value;
}

static void scramble_settings(struct effect_fixture *fixture, struct random *random)
{
    for (uint32_t i = 0; i < fixture->type->setting_count; i++)
        fixture->settings[i] = any_value(random, &fixture->type->settings[i]);
}

TEST(the_size_of_a_block_changes_nothing)
{
    for (int type = 0; type < EFFECT_TYPE_COUNT; type++) {
        struct effect_fixture fixtures[2];
        for (int i = 0; i < 2; i++) {
            struct random random = {7};
            fixtures[i] =
                open_active(type, (struct effect_format){32768, 6, i ? 1024 : 16, 3}, 0.5);
            fixture_noise(&fixtures[i], 0.5, 0.3);
            fixture_run(&fixtures[i], 0.25);
            scramble_settings(&fixtures[i], &random);
            fixture_finish(&fixtures[i]);
        }
        assert_below(0.01, signal_rms(fixture_span(&fixtures[0], 5, 0, 0.5)));
        /* A convolution's partitions, and so its rounding, depend on the block. */
        double tolerance = effect_types[type] == &convolution_effect ? 1e-5 : 0;
        for (size_t i = 0; i < 6 * fixtures[0].frames; i++)
            assert_near(fixtures[0].samples[i], fixtures[1].samples[i], tolerance);
        fixture_close(&fixtures[0]);
        fixture_close(&fixtures[1]);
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
            struct effect_fixture fixture = open_active(type, formats[i], 1.5);
            fixture_noise(&fixture, loudest, 1.2);
            while (fixture_step(&fixture)) {
                bool restless = fixture.played < fixture.frames / 3;
                if (restless || random_below(&random, formats[i].rate / 10) < formats[i].frames)
                    scramble_settings(&fixture, &random);
            }
            for (uint32_t channel = 0; channel < formats[i].channels; channel++)
                assert_below(signal_rms(fixture_span(&fixture, channel, 0, 1.5)), 256 * loudest);
            fixture_close(&fixture);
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
    struct effect_fixture fixture = open_active(type, STEREO, 0.6);
    const struct foleyd_setting *setting = &fixture.type->settings[index];
    float highest =
        setting->unit == FOLEYD_UNIT_SECONDS ? MIN(setting->max, 0.1025f) : setting->max;
    fixture_tone(&fixture, 200, 0.25, 0.6);
    for (uint32_t channel = 0; channel < 2; channel++) {
        for (int i = 0; i < 2400; i++)
            fixture_channel(&fixture, channel)[i] *= (float)i / 2400;
    }
    do {
        float share = 1 - fabsf(2 * (float)fixture.played / (float)fixture.frames - 1);
        share = drifts && setting->unit != FOLEYD_UNIT_WORD ? share : roundf(share);
        fixture.settings[index] = setting->min + share * (highest - setting->min);
    } while (fixture_step(&fixture));
    double result = roughness(fixture_span(&fixture, 0, 0.1, 0.59));
    fixture_close(&fixture);
    return result;
}

TEST(no_change_of_a_setting_clicks)
{
    for (int type = 0; type < EFFECT_TYPE_COUNT; type++) {
        const struct effect_type *effect = effect_types[type];
        if (strcmp(effect->name, "bitcrusher") == 0)
            continue; /* A bitcrusher's output is made of steps. */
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
        struct effect_fixture fixture = open_active(type, STEREO, 2);
        assert_false(fixture.type->rings(fixture.state));
        fixture_noise(&fixture, 1, 0.004);
        fixture_run(&fixture, 0.004);
        assert_true(fixture.type->rings(fixture.state));
        while (fixture.type->rings(fixture.state))
            assert_true(fixture_step(&fixture));
        double end = (double)fixture.played / fixture.format.rate;
        assert_below(end, 1.4);
        fixture_finish(&fixture);
        assert_below(signal_peak(fixture_span(&fixture, 0, end, 2)), 1e-5);
        fixture_close(&fixture);
    }
}

TEST(starting_again_forgets_everything)
{
    for (int type = 0; type < EFFECT_TYPE_COUNT; type++) {
        struct effect_fixture fixture = open_active(type, STEREO, 0.6);
        fixture_noise(&fixture, 1, 0.2);
        fixture_run(&fixture, 0.2);
        fixture.type->start(fixture.state, &fixture.format);
        fixture_finish(&fixture);
        assert_near(signal_rms(fixture_span(&fixture, 1, 0.2, 0.6)), 0, 0);
        fixture_close(&fixture);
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
