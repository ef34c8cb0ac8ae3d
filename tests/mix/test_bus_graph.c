/* Buses, effects and submixes, and one graph taking over from another. */
#include "base/macros.h"
#include "base/units.h"
#include "mix/mix_fixture.h"

#define ENDLESS UINT32_MAX

static void set_gain(struct mixer *mixer, uint32_t id, float gain)
{
    mixer_bus_set(mixer->graph, &mixer->graph->buses[id], gain, LOWPASS_OFF, HIGHPASS_OFF, 0);
}

static void play_once(const struct clip *clip, uint32_t bus)
{
    start_voice(clip, 1, 1, to_bus(bus), NULL);
}

TEST(a_bus_feeds_its_parent_and_its_sends_after_its_volume)
{
    struct mixer *mixer = fixture_open(NULL);
    const struct bus_spec buses[] = {
        {1, 2, .sends = &(struct send_spec){3, 0.25f}, .send_count = 1},
        {.id = 2, .parent = MIX_MASTER},
        {.id = 3, .parent = MIX_MASTER},
    };
    fixture_set_buses(buses, COUNT_OF(buses), false);
    set_gain(mixer, 1, 0.5f);
    set_gain(mixer, 2, 0.1f);
    play_once(tone_clip(0, 0.8f, RATE), 1);
    render_until(0.2);
    assert_near(sample_at(0, 0), 0.8 * 0.5 * (0.1 + 0.25), 1e-6);
    assert_near(meter_read(&mixer->graph->buses[3].meter, &mixer->format, mixer->frame).peak,
                0.8 * 0.5 * 0.25, 1e-6);
}

TEST(a_bus_that_moves_crossfades_to_its_new_parent)
{
    struct mixer *mixer = fixture_open(NULL);
    struct bus_spec buses[] = {{.id = 1, .parent = 2}, {.id = 2, .parent = MIX_MASTER}};
    fixture_set_buses(buses, COUNT_OF(buses), false);
    set_gain(mixer, 2, 0.25f);
    play_once(tone_clip(0, 0.8f, RATE), 1);
    render_until(0.1);
    buses[0].parent = MIX_MASTER;
    fixture_set_buses(buses, COUNT_OF(buses), false);
    render_until(0.3);
    assert_near(sample_at(0, RATE / 20), 0.2, 1e-6);
    assert_near(sample_at(0, RATE / 4), 0.8, 1e-6);
    assert_below(largest_step(heard(0, 0.01, 0.29)), 1.01 * 0.6 / (CROSSFADE_BLOCKS * BLOCK));
}

TEST(two_buses_can_swap_places_under_a_sound)
{
    fixture_open(NULL);
    const struct bus_spec before[] = {{.id = 1, .parent = 2}, {.id = 2, .parent = MIX_MASTER}};
    const struct bus_spec after[] = {{.id = 2, .parent = 1}, {.id = 1, .parent = MIX_MASTER}};
    fixture_set_buses(before, COUNT_OF(before), false);
    play_once(tone_clip(0, 0.5f, RATE), 1);
    render_until(0.1);
    fixture_set_buses(after, COUNT_OF(after), false);
    render_until(0.4);
    assert_near(sample_at(0, RATE / 3), 0.5, 1e-6);
    assert_below(largest_step(heard(0, 0.01, 0.39)), 1e-3);
}

/* The settings are the time, the feedback, and the wet and dry levels. */
static const struct effect_spec echo = {&delay_effect, .sidechain = NO_BUS,
                                        .settings = (const float[]){0.2f, 0, 0, SILENCE_DB}};

TEST(an_echo_outlasts_the_graph_that_it_began_in)
{
    fixture_open(NULL);
    const struct bus_spec bus = {1, MIX_MASTER, .effects = &echo, .effect_count = 1};
    fixture_set_buses(&bus, 1, false);
    play_once(tone_clip(1000, 0.5f, RATE / 20), 1);
    render_until(0.1);
    fixture_set_buses(&bus, 1, false);
    render_until(0.3);
    assert_below(signal_peak(heard(0, 0, 0.19)), 1e-6);
    assert_near(signal_tone(heard(0, 0.205, 0.245), 1000), 0.5, 1e-3);
}

/* This effect multiplies by the number of times that it has been prepared. */
static int preparations;

static size_t scaler_size(const struct effect_format *format)
{
    (void)format;
    return sizeof(float);
}

static void scaler_prepare(void *state, const struct effect_format *format)
{
    (void)format;
    *(float *)state = (float)++preparations;
}

static void scaler_start(void *state, const struct effect_format *format)
{
    (void)state, (void)format;
}

static void scaler_process(void *state, const struct effect_block *block)
{
    for (int i = 0; i < BLOCK; i++)
        block->samples[i] *= *(float *)state;
}

static bool scaler_rings(const void *state)
{
    (void)state;
    return false;
}

TEST(an_effect_is_prepared_once_while_its_graph_is_built)
{
    static const struct effect_type scaler = {"scaler",
                                              .size = scaler_size,
                                              .prepare = scaler_prepare,
                                              .start = scaler_start,
                                              .process = scaler_process,
                                              .rings = scaler_rings};
    struct mixer *mixer = fixture_open(NULL);
    const struct effect_spec effect = {&scaler, .sidechain = NO_BUS, .settings = (float[]){0}};
    const struct bus_spec bus = {1, MIX_MASTER, .effects = &effect, .effect_count = 1};
    preparations = 1;
    fixture_set_buses(&bus, 1, false);
    assert_int_equal(preparations, 2);

    play_once(tone_clip(0, 0.25f, RATE), 1);
    render_until(0.1);
    mixer->graph->buses[1].effects.effects[0].bypass = true;
    render_until(0.3);
    mixer->graph->buses[1].effects.effects[0].bypass = false;
    fixture_set_buses(&bus, 1, false);
    render_until(0.6);
    assert_near(sample_at(0, RATE / 20), 0.5, 1e-6);
    assert_near(sample_at(0, RATE / 4), 0.25, 1e-6);
    assert_near(sample_at(0, RATE / 2), 0.5, 1e-6);
    assert_int_equal(preparations, 2);
}

TEST(a_submix_runs_its_effects_on_the_sum_and_its_gain_after_them)
{
    struct mixer *mixer = fixture_open(NULL);
    /* Two bits leave steps of 0.5, which neither voice reaches alone. */
    const struct effect_spec crusher = {&bitcrusher_effect, .sidechain = NO_BUS,
                                        .settings = (const float[]){2, FULL_RATE}};
    struct submix_pool *pool =
        submix_pool_create(1, submix_size(&mixer->format, &crusher, 1), NULL);
    struct submix_spec spec = {pool, &crusher, 1, to_bus(MIX_MASTER), &fixture_users};
    struct submix *submix = submix_start(&mixer->submixes, &mixer->format, &spec);
    submix_set_gains(submix, 0.1f, &(struct room_send_params){0}, 0);
    assert_null(submix_start(&mixer->submixes, &mixer->format, &spec));

    const struct clip *clip = tone_clip(0, 0.2f, RATE / 10);
    for (int i = 0; i < 2; i++) {
        struct voice *voice = start_voice(clip, 1, 1, spec.destinations, submix);
        voice_release(&mixer->voices, voice, 0, 1, INFINITY);
    }
    submix_release(submix);
    render_until(0.3);
    assert_near(sample_at(0, RATE / 20), 0.05, 1e-6);
    assert_int_equal(fixture_users, 0);
    submix_pool_release(pool);
}

TEST(the_room_reverb_decays_by_60_db_in_its_decay_time)
{
    struct mixer *mixer = fixture_open(NULL);
    fixture_set_buses(NULL, 0, true);
    fixture_set_room((struct room_preset){.wet = 1, .decay = 1});
    struct voice *voice = start_voice(tone_clip(0, 0.5f, 24), 1, 1, to_bus(MIX_MASTER), NULL);
    struct voice_params params = params_at(1);
    params.rooms.to_listener = 1;
    voice_set_params(&mixer->voices, voice, &params, 0);
    render_until(1.2);
    double early = signal_rms(heard(1, 0.2, 0.5)), late = signal_rms(heard(1, 0.7, 1));
    assert_near(decibels(late / early), -30, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MIX_TEST(a_bus_feeds_its_parent_and_its_sends_after_its_volume),
        MIX_TEST(a_bus_that_moves_crossfades_to_its_new_parent),
        MIX_TEST(two_buses_can_swap_places_under_a_sound),
        MIX_TEST(an_echo_outlasts_the_graph_that_it_began_in),
        MIX_TEST(an_effect_is_prepared_once_while_its_graph_is_built),
        MIX_TEST(a_submix_runs_its_effects_on_the_sum_and_its_gain_after_them),
        MIX_TEST(the_room_reverb_decays_by_60_db_in_its_decay_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
