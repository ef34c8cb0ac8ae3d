/* The built-in generators, ticked by hand. */
#include "base/macros.h"
#include "base/random.h"
#include "base/units.h"
#include "model/generators/generators.h"
#include "support/test.h"

static const struct foleyd_generator *type;
static float settings[FOLEYD_MAX_SETTINGS];
static struct foleyd_tick tick;
static max_align_t memory[8];

static void start(const struct foleyd_generator *generator)
{
    type = generator;
    assert_true(type->state_size <= sizeof memory);
    memset(memory, 0, sizeof memory);
    for (uint32_t i = 0; i < type->setting_count; i++)
        settings[i] = type->settings[i].initial;
    tick = (struct foleyd_tick){.settings = settings, .seed = 1};
}

static void set(const char *name, float value)
{
    uint32_t i = 0;
    while (strcmp(type->settings[i].name, name) != 0)
        assert_true(++i < type->setting_count);
    settings[i] = value;
}

static void start_lfo(const char *shape)
{
    start(&lfo_generator);
    int place = 0;
    while (strcmp(type->settings[0].words[place], shape) != 0)
        place++;
    set("shape", (float)place);
}

static float after(double seconds)
{
    tick.seconds = seconds;
    return type->tick(memory, &tick);
}

static float debug(const char *name)
{
    float values[FOLEYD_MAX_DEBUG_VALUES];
    type->debug(memory, values);
    int i = 0;
    while (strcmp(type->debug_names[i], name) != 0)
        i++;
    return values[i];
}

TEST(an_lfo_draws_each_shape_again_and_again)
{
    static const struct {
        const char *shape;
        double quarters[4];
    } cases[] = {
        {"sine", {0.5, 1, 0.5, 0}},         {"triangle", {0.5, 1, 0.5, 0}},
        {"square", {1, 1, 0, 0}},           {"saw_up", {0, 0.25, 0.5, 0.75}},
        {"saw_down", {1, 0.75, 0.5, 0.25}}, {"exponential", {0, 0.0625, 0.25, 0.5625}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start_lfo(cases[i].shape);
        for (int step = 0; step < 12; step++)
            assert_near(after(step ? 0.25 : 0), cases[i].quarters[step % 4], 1e-6);
    }
    start_lfo("sine");
    assert_near(after(0.125), 0.5 + 0.5 * sqrt(0.5), 1e-6);
    start_lfo("triangle");
    assert_near(after(0.125), 0.75, 1e-6);
}

TEST(an_lfo_is_shifted_scaled_and_clamped)
{
    start_lfo("square");
    set("width", 0.2f);
    set("phase", 0.1f);
    set("amplitude", 0.3f);
    set("offset", 0.8f);
    assert_near(after(0.09), 1, 0);
    assert_near(after(0.02), 0.5, 1e-6);
    assert_near(after(0.8), 1, 0);
}

TEST(a_new_frequency_carries_on_from_the_same_phase)
{
    start_lfo("saw_up");
    assert_near(after(100.25), 0.25, 1e-6);
    set("frequency", 7);
    assert_near(after(0), 0.25, 1e-6);
    assert_near(after(0.05), 0.6, 1e-6);
    set("frequency", 0);
    assert_near(after(3.3), 0.6, 1e-6);
    assert_near(debug("cycles"), 100, 0);
    assert_near(debug("position"), 0.6, 1e-6);
    assert_near(debug("wave"), 0.2, 1e-6);
}

TEST(an_lfo_keeps_time_for_an_hour_of_blocks)
{
    start_lfo("saw_up");
    for (int block = 0; block < 3600 * 48000 / 256; block++)
        after(256 / 48000.0);
    assert_near(after(0.5), 0.5, 1e-6);
}

TEST(without_loop_an_lfo_finishes_its_cycle_and_holds_the_last_value)
{
    start_lfo("saw_up");
    after(5.5);
    set("loop", 0);
    assert_near(after(0.25), 0.75, 1e-6);
    assert_near(after(10), 1, 1e-6);
    set("loop", 1);
    assert_near(after(0.25), 0.25, 1e-6);
}

TEST(a_random_lfo_holds_one_even_draw_for_each_cycle_and_follows_its_seed)
{
    start_lfo("random");
    float first = after(0.25), last = first;
    int in_quarter[4] = {0};
    for (int cycle = 0; cycle < 4000; cycle++) {
        assert_true(after(0.5) == last);
        float next = after(0.5);
        assert_true(next != last);
        in_quarter[MIN((int)(4 * next), 3)]++;
        last = next;
    }
    for (int i = 0; i < 4; i++)
        assert_near(in_quarter[i], 1000, 100);
    start_lfo("random");
    assert_true(after(0) == first);
    tick.seed = 2;
    assert_true(after(0) != first);
}

TEST(a_followers_times_are_time_constants_whatever_the_block)
{
    for (int blocks = 1; blocks <= 1000; blocks *= 10) {
        start(&follower_generator);
        tick.peak = 0.5f;
        for (int block = 0; block < blocks; block++)
            after(0.01 / blocks);
        assert_near(after(0), 0.5 * (1 - exp(-1)), 1e-6);
        after(10);
        tick.peak = 0;
        assert_near(after(0.1), 0.5 * exp(-1), 1e-6);
    }
}

TEST(a_follower_has_gain_inverts_and_releases_from_full_scale)
{
    start(&follower_generator);
    set("attack", 0);
    set("gain", 20);
    tick.peak = 0.02f;
    assert_near(after(0), 0.2, 1e-5);
    set("invert", 1);
    assert_near(after(0), 0.8, 1e-5);
    assert_near(debug("peak"), 0.02, 1e-6);
    assert_near(debug("level"), 0.2, 1e-5);
    tick.peak = 1;
    assert_near(after(1), 0, 0);
    tick.peak = 0;
    assert_near(after(0.1), 1 - exp(-1), 1e-6);
}

static void start_envelope(float attack, float decay)
{
    start(&envelope_generator);
    set("attack", attack);
    set("decay", decay);
}

TEST(an_envelope_rises_and_falls_along_its_curves_and_stays_down)
{
    start_envelope(1, 2);
    set("attack_curve", 2);
    set("decay_curve", 3);
    assert_near(after(0), 0, 0);
    assert_near(after(0.5), 0.25, 1e-6);
    assert_near(after(0.5), 1, 1e-6);
    assert_near(after(1), 0.125, 1e-6);
    assert_near(debug("risen"), 1, 0);
    assert_near(debug("fallen"), 0.5, 1e-6);
    assert_near(after(5), 0, 0);
    set("decay", 100.1f);
    assert_near(after(0), 0, 0);
}

TEST(new_times_carry_an_envelope_on_from_its_level)
{
    start_envelope(1, 1);
    after(0.5);
    set("attack", 10);
    assert_near(after(0), 0.5, 1e-6);
    assert_near(after(5.25), 0.75, 1e-6);
    set("attack", 0);
    set("decay", 4);
    assert_near(after(1), 0.5, 1e-6);
}

TEST(an_envelope_loops_and_may_lack_either_part)
{
    start_envelope(1, 3);
    set("loop", 1);
    assert_near(after(40.5), 0.5, 1e-6);
    start_envelope(0, 1);
    assert_near(after(0), 1, 0);
    start_envelope(1, 0);
    assert_near(after(0.75), 0.75, 1e-6);
    assert_near(after(0.25), 0, 0);
    start_envelope(0, 0);
    set("loop", 1);
    assert_near(after(1), 0, 0);
}

static float any_value(struct random *random, const struct foleyd_setting *setting)
{
    double between = random_between(random, setting->min, setting->max);
    bool whole = setting->unit == FOLEYD_UNIT_FLAG || setting->unit == FOLEYD_UNIT_WORD;
    const double choices[] = {setting->min, setting->max, whole ? round(between) : between};
    return (float)choices[random_below(random, COUNT_OF(choices))];
}

TEST(any_settings_at_any_time_give_a_value_in_range)
{
    const struct foleyd_generator *all[] = {&lfo_generator, &follower_generator,
                                            &envelope_generator};
    struct random random = {6};
    for (int step = 0; step < 60000; step++) {
        if (step % 100 == 0)
            start(all[step / 100 % COUNT_OF(all)]);
        uint32_t i = random_below(&random, type->setting_count);
        settings[i] = any_value(&random, &type->settings[i]);
        tick.peak = step % 7 ? (float)random_between(&random, 0, 4) : INFINITY;
        assert_near(after(step % 3 ? pow(10, random_between(&random, -6, 4)) : 0), 0.5, 0.5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_lfo_draws_each_shape_again_and_again),
        cmocka_unit_test(an_lfo_is_shifted_scaled_and_clamped),
        cmocka_unit_test(a_new_frequency_carries_on_from_the_same_phase),
        cmocka_unit_test(an_lfo_keeps_time_for_an_hour_of_blocks),
        cmocka_unit_test(without_loop_an_lfo_finishes_its_cycle_and_holds_the_last_value),
        cmocka_unit_test(a_random_lfo_holds_one_even_draw_for_each_cycle_and_follows_its_seed),
        cmocka_unit_test(a_followers_times_are_time_constants_whatever_the_block),
        cmocka_unit_test(a_follower_has_gain_inverts_and_releases_from_full_scale),
        cmocka_unit_test(an_envelope_rises_and_falls_along_its_curves_and_stays_down),
        cmocka_unit_test(new_times_carry_an_envelope_on_from_its_level),
        cmocka_unit_test(an_envelope_loops_and_may_lack_either_part),
        cmocka_unit_test(any_settings_at_any_time_give_a_value_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
