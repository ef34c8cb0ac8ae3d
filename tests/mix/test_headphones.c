/* Binaural output, and switching to it and back, at the mixer's level. */
#include <complex.h>

#include "base/macros.h"
#include "base/units.h"
#include "dsp/model_head.h"
#include "mix/mix_fixture.h"

#define ENDLESS UINT32_MAX
#define AMPLITUDE 0.25f

/* A cut in a tone of AMPLITUDE has a jolt of at least 0.1, and a crossfade stays below this. */
#define SMOOTH 0.004

static struct mixer *open_speakers(uint32_t channels)
{
    static struct speaker_panner speakers;
    speaker_panner_init(&speakers, channels);
    return fixture_open(&speakers.panner);
}

static struct mixer *open_with_model_head(uint32_t channels, bool is_on)
{
    struct mixer *mixer = open_speakers(channels);
    struct model_options options = {RATE, -90, 90, 30, .has_delay_field = true};
    mixer_switch_headphones(mixer, headphones_create(&mixer->voices, model_head(options)), is_on);
    return mixer;
}

static struct mixer *open_with_default_head(void)
{
    struct mixer *mixer = open_speakers(2);
    char cause[256] = "";
    struct headphones *headphones = headphones_load(&mixer->voices, NULL, cause, sizeof cause);
    assert_string_equal(cause, "");
    mixer_switch_headphones(mixer, headphones, true);
    return mixer;
}

static struct voice_params params_from(struct vec3 from)
{
    struct voice_params params = params_at(1);
    struct pan_direction direction = {-from.y, from.x, from.z};
    params.panning = (struct panning){.is_spatial = true,
                                      .direction = direction,
                                      .head_direction = direction,
                                      .is_binaural = true};
    return params;
}

static struct voice *place(struct mixer *mixer, struct voice *voice, struct vec3 from)
{
    struct voice_params params = params_from(from);
    voice_set_params(&mixer->voices, voice, &params, 8);
    return voice;
}

static struct voice *start_tone(double hz, struct destinations destinations, struct submix *submix)
{
    return start_voice(tone_clip(hz, AMPLITUDE, 480), ENDLESS, 1, destinations, submix);
}

static double complex phasor(uint32_t channel, double hz, double from, double to)
{
    struct signal signal = heard(channel, from, to);
    double complex sum = 0;
    for (size_t i = 0; i < signal.count; i++)
        sum += signal.samples[i * signal.stride] * cexp(-2 * PI * I * hz * (double)i / RATE);
    return 2 * sum / (double)signal.count / AMPLITUDE;
}

static double right_ear_lag(double hz, double from, double to)
{
    return carg(phasor(0, hz, from, to) / phasor(1, hz, from, to)) / (2 * PI * hz);
}

/* Returns how far any sample strays from the tone through the two before it, as a gain. */
static double jolt(uint32_t channels, double hz, double from, double to)
{
    double largest = 0, twice_cosine = 2 * cos(2 * PI * hz / RATE);
    for (uint32_t channel = 0; channel < channels; channel++) {
        struct signal signal = heard(channel, from, to);
        for (size_t i = 2, step = signal.stride; i < signal.count; i++) {
            const float *now = signal.samples + i * step;
            largest = fmax(largest, fabs(*now - twice_cosine * *(now - step) + *(now - 2 * step)));
        }
    }
    return largest / AMPLITUDE;
}

/* These two compare the first two channels with those of an earlier mixer. */
static float remembered[EARS][RATE];

static void remember_and_close(double seconds)
{
    for (uint32_t ear = 0; ear < EARS; ear++) {
        for (uint32_t frame = 0; frame < seconds * RATE; frame++)
            remembered[ear][frame] = sample_at(ear, frame);
    }
    fixture_close(NULL);
}

static void assert_as_remembered(double from, double to, double tolerance)
{
    assert_below(0.01, signal_peak(heard(0, from, to)));
    for (uint32_t ear = 0; ear < EARS; ear++) {
        for (uint32_t frame = (uint32_t)(from * RATE); frame < to * RATE; frame++)
            assert_near(sample_at(ear, frame), remembered[ear][frame], tolerance);
    }
}

/* Direction */

TEST(the_default_head_delays_and_shades_the_far_ear)
{
    struct mixer *mixer = open_with_default_head();
    place(mixer, start_tone(500, to_bus(MIX_MASTER), NULL), direction_at(90, 0));
    place(mixer, start_tone(6000, to_bus(MIX_MASTER), NULL), direction_at(-90, 0));
    render_until(0.12);
    assert_near(right_ear_lag(500, 0.02, 0.1), 730e-6, 80e-6);
    assert_below(decibels(cabs(phasor(0, 6000, 0.02, 0.1) / phasor(1, 6000, 0.02, 0.1))), -10);
}

TEST(ahead_behind_and_above_differ_in_spectrum)
{
    struct mixer *mixer = open_with_default_head();
    struct voice *voice = start_tone(8000, to_bus(MIX_MASTER), NULL);
    double levels[3];
    for (int i = 0; i < 3; i++) {
        place(mixer, voice, direction_at(0, 90 * i));
        render_until(0.1 * (i + 1));
        levels[i] = decibels(cabs(phasor(0, 8000, 0.1 * i + 0.05, 0.1 * i + 0.09)));
    }
    for (int i = 0; i < 3; i++)
        assert_below(1, fabs(levels[i] - levels[(i + 1) % 3]));
}

TEST(a_circling_tone_has_no_sidebands)
{
    struct mixer *mixer = open_with_default_head();
    struct voice *voice = start_tone(1000, to_bus(MIX_MASTER), NULL);
    for (int i = 0; i < 70; i++) {
        place(mixer, voice, direction_at(1.5 * i, 0));
        render_until((i + 1) / 60.0);
    }
    /* Steps that come 60 times a second would show at multiples of that from the tone. */
    for (int offset = 300; offset <= 900; offset += 60) {
        for (uint32_t ear = 0; ear < EARS; ear++)
            assert_below(decibels(signal_tone(heard(ear, 0.1, 1.1), 1000 + offset) / AMPLITUDE),
                         -70);
    }
    assert_below(jolt(EARS, 1000, 0.02, 1.1), SMOOTH / 4);
}

TEST(a_teleport_has_no_click)
{
    struct mixer *mixer = open_with_model_head(2, true);
    struct voice *voice = start_tone(500, to_bus(MIX_MASTER), NULL);
    for (int i = 0; i < 4; i++) {
        struct vec3 direction = direction_at(90 + 160 * i, 10 * i);
        place(mixer, voice, direction);
        render_until(0.1 * (i + 1));
        assert_near(right_ear_lag(500, 0.1 * i + 0.05, 0.1 * i + 0.09), model_delay(direction),
                    100e-6);
    }
    assert_below(jolt(EARS, 500, 0.02, 0.39), SMOOTH);
}

TEST(a_voice_that_gains_a_position_moves_there_without_a_click)
{
    struct mixer *mixer = open_with_model_head(2, true);
    struct voice *voice = start_tone(500, to_bus(MIX_MASTER), NULL);
    render_until(0.05);
    place(mixer, voice, direction_at(-90, 0));
    render_until(0.2);
    assert_near(right_ear_lag(500, 0.1, 0.18), -700e-6, 60e-6);
    assert_below(jolt(EARS, 500, 0.02, 0.19), SMOOTH);
}

TEST(a_blend_with_stereo_does_not_comb)
{
    struct mixer *mixer = open_with_model_head(2, true);
    struct vec3 halfway = vec3_scale(direction_at(90, 0), 0.5f);
    place(mixer, start_voice(tone_clip(0, AMPLITUDE, 1), 1, 1, to_bus(MIX_MASTER), NULL), halfway);
    render_until(0.03);
    for (int hz = 200; hz < 16000; hz += 100) {
        for (uint32_t ear = 0; ear < EARS; ear++)
            assert_below(0.25, cabs(phasor(ear, hz, 0, 0.01)) * 0.01 * RATE / 2);
    }
}

TEST(a_voice_at_the_listener_is_stereo_but_for_a_short_lag)
{
    struct mixer *mixer = open_with_model_head(2, true);
    const struct clip *clip = tone_clip(997, AMPLITUDE, 1000);
    place(mixer, start_voice(clip, 1, 1, to_bus(MIX_MASTER), NULL), (struct vec3){0});
    render_until(0.05);
    for (uint32_t i = 0; i < 2 * 1000; i++)
        assert_near(sample_at(i % 2, i / 2 + FRACTIONAL_LAG),
                    sqrt(0.5) * pages_find(clip_page(clip, 0))[i / 2], 1e-6);
}

/* The life of a voice */

static struct voice *start_part(struct mixer *mixer, const struct clip *clip, uint32_t passes)
{
    return place(mixer, start_voice(clip, passes, 1, to_bus(MIX_MASTER), NULL),
                 direction_at(60, 0));
}

TEST(a_released_voice_rings_out_through_the_head_and_is_then_freed)
{
    for (int is_released = 0; is_released <= 1; is_released++) {
        struct mixer *mixer = open_with_model_head(2, true);
        struct voice *voice = start_part(mixer, tone_clip(700, AMPLITUDE, 2 * BLOCK), 1);
        if (is_released)
            voice_release(&mixer->voices, voice, 0, 1, INFINITY);
        render_until(0.05);
        if (!is_released)
            remember_and_close(0.04);
        else
            assert_int_equal(mixer->headphones->lanes.used + fixture_users, 0);
    }
    assert_as_remembered(0, 0.04, 0);
}

TEST(a_splice_in_a_turn_sounds_as_one_voice)
{
    for (int is_spliced = 0; is_spliced <= 1; is_spliced++) {
        struct mixer *mixer = open_with_model_head(2, true);
        const struct clip *clip = tone_clip(750, AMPLITUDE, 4 * BLOCK);
        struct voice *first = start_part(mixer, clip, is_spliced ? 1 : 4);
        render_until(1.5 * BLOCK / RATE);
        struct voice_params params = params_from(direction_at(-120, 30));
        params.gain = 0.5f;
        voice_set_params(&mixer->voices, first, &params, 8);
        render_until(3.5 * BLOCK / RATE);
        if (is_spliced) {
            struct voice *second = start_voice(clip, 3, 1, to_bus(MIX_MASTER), NULL);
            voice_set_params(&mixer->voices, second, &params, 0);
            voice_continue(&mixer->voices, second, first, &params);
            voice_release(&mixer->voices, first, mixer->frame, 1, INFINITY);
        }
        render_until(0.07);
        if (!is_spliced)
            remember_and_close(0.06);
    }
    assert_as_remembered(0, 0.06, 1e-6);
}

/* Routing */

TEST(a_send_carries_the_direction)
{
    static const struct bus_spec buses[] = {{.id = 1, .parent = MIX_MASTER},
                                            {.id = 2, .parent = MIX_MASTER}};
    struct mixer *mixer = open_with_model_head(2, true);
    fixture_set_buses(buses, 2, false);
    struct destinations with_send = to_bus(1);
    with_send.sends[with_send.send_count++] = (struct send_spec){2, 0.5f};
    place(mixer, start_tone(500, with_send, NULL), direction_at(90, 0));
    place(mixer, start_tone(300, to_bus(1), NULL), direction_at(90, 0));
    render_until(0.01);
    for (uint32_t ear = 0; ear < EARS; ear++) {
        const float *sent = mixer->graph->outputs[2].samples + ear * BLOCK;
        for (uint32_t i = 2; i < BLOCK; i++)
            assert_near(sent[i] + sent[i - 2], 2 * cos(2 * PI * 500 / RATE) * sent[i - 1], 1e-6);
    }
    render_until(0.12);
    assert_near(right_ear_lag(500, 0.02, 0.1), 700e-6, 60e-6);
    assert_near(cabs(phasor(0, 500, 0.01, 0.11) / phasor(0, 300, 0.01, 0.11)), 1.5, 0.05);
}

TEST(a_new_graph_leaves_the_sound_untouched)
{
    static const struct bus_spec buses[] = {{.id = 1, .parent = MIX_MASTER},
                                            {.id = 2, .parent = MIX_MASTER}};
    struct mixer *mixer = open_with_model_head(2, true);
    fixture_set_buses(buses, 1, false);
    place(mixer, start_tone(500, to_bus(1), NULL), direction_at(70, 0));
    render_until(0.05);
    fixture_set_buses(buses, 2, false);
    render_until(0.1);
    assert_below(jolt(EARS, 500, 0.02, 0.09), 1e-5);
}

/* Plays voices that do not use the head, one of them ramping, into a bus with a reverb. */
static void play_plain_scene(struct mixer *mixer, double switch_at)
{
    static const float settings[] = {1.5f, 0.01f, 8000, -6, 0};
    static const struct effect_spec reverb = {&reverb_effect, 0, NO_BUS, false, settings, NULL};
    static const struct bus_spec bus = {1, MIX_MASTER, .effects = &reverb, .effect_count = 1};
    fixture_set_buses(&bus, 1, false);
    struct voice *music = start_tone(300, to_bus(1), NULL);
    struct voice_params behind = params_from(direction_at(150, 0)), quieter = params_at(0.3f);
    behind.panning.is_binaural = false;
    voice_set_params(&mixer->voices, start_tone(700, to_bus(1), NULL), &behind, 0);
    render_until(0.02);
    voice_set_params(&mixer->voices, music, &quieter, 30);
    render_until(switch_at);
    if (mixer->headphones)
        mixer_switch_headphones(mixer, mixer->headphones, true);
    render_until(0.3);
}

TEST(voices_that_do_not_use_the_head_keep_their_samples_through_a_switch)
{
    play_plain_scene(open_speakers(2), 0.05);
    remember_and_close(0.28);
    play_plain_scene(open_with_model_head(2, false), 0.05);
    assert_as_remembered(0, 0.28, 1e-6);
}

TEST(more_channels_fold_down_as_in_stereo_even_with_a_reverb)
{
    play_plain_scene(open_speakers(2), 0.05);
    remember_and_close(0.28);
    play_plain_scene(open_with_model_head(6, true), 0.05);
    assert_as_remembered(0, 0.28, 1e-6);
    for (uint32_t channel = EARS; channel < 6; channel++)
        assert_true(signal_peak(heard(channel, 0, 0.28)) == 0);
}

/* Switching */

TEST(the_switch_takes_20_to_100_ms_and_comes_back_to_the_same_samples)
{
    struct mixer *mixer = open_speakers(2);
    place(mixer, start_tone(500, to_bus(MIX_MASTER), NULL), direction_at(90, 0));
    render_until(0.5);
    remember_and_close(0.48);

    mixer = open_with_model_head(2, false);
    place(mixer, start_tone(500, to_bus(MIX_MASTER), NULL), direction_at(90, 0));
    render_until(0.08);
    mixer_switch_headphones(mixer, mixer->headphones, true);
    assert_true(mixer_is_on_headphones(mixer));
    render_until(0.28);
    mixer_switch_headphones(mixer, mixer->headphones, false);
    assert_false(mixer_is_on_headphones(mixer));
    render_until(0.5);

    double whole = signal_peak(heard(1, 0.24, 0.26));
    assert_below(0.1, whole);
    assert_below(signal_peak(heard(1, 0, 0.1)), 0.9 * whole);
    assert_near(signal_peak(heard(1, 0.17, 0.18)), whole, 1e-4);
    assert_below(jolt(EARS, 500, 0.01, 0.48), SMOOTH);
    assert_as_remembered(0, 0.07, 0);
    assert_as_remembered(0.39, 0.48, 0);
    assert_int_equal(mixer->headphones->lanes.used, 0);
}

TEST(switching_to_and_fro_never_clicks_whatever_is_playing)
{
    enum { CHANNELS = 6 };
    struct mixer *mixer = open_with_model_head(CHANNELS, false);
    fixture_set_buses(NULL, 0, true);
    fixture_set_room((struct room_preset){.wet = 0.1f, .decay = 0.3f});
    struct submix_pool *pool = submix_pool_create(1, submix_size(&mixer->format, NULL, 0), NULL);
    struct submix_spec spec = {pool, NULL, 0, to_bus(MIX_MASTER), &fixture_users};
    struct submix *submix = submix_start(&mixer->submixes, &mixer->format, &spec);
    submix_set_gains(submix, 1, &(struct room_send_params){.to_listener = 1}, 0);
    struct voice_params in_room = params_from(direction_at(100, 0));
    in_room.rooms.to_listener = 1;
    voice_set_params(&mixer->voices, start_tone(500, to_bus(MIX_MASTER), submix), &in_room, 0);
    struct voice *released =
        place(mixer, start_tone(500, to_bus(MIX_MASTER), NULL), direction_at(-140, 20));
    render_until(0.6);
    voice_release(&mixer->voices, released, mixer->frame, 1, RATE);

    static const double times[] = {0.61, 0.625, 0.635, 0.75, 0.795, 0.8, 0.81};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        render_until(times[i]);
        mixer_switch_headphones(mixer, mixer->headphones, i % 2 == 0);
    }
    render_until(1);
    assert_below(jolt(CHANNELS, 500, 0.6, 0.98), SMOOTH);
    for (uint32_t channel = EARS; channel < CHANNELS; channel++)
        assert_true(signal_peak(heard(channel, 0.9, 0.98)) == 0);
    submix_pool_release(pool);
}

TEST(one_channel_and_a_missing_file_are_refused_with_the_cause)
{
    char cause[256];
    assert_null(headphones_load(&open_speakers(1)->voices, NULL, cause, sizeof cause));
    assert_contains(cause, "channel");
    fixture_close(NULL);
    assert_null(headphones_load(&open_speakers(2)->voices, "nobody.sofa", cause, sizeof cause));
    assert_contains(cause, "nobody.sofa: No such file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MIX_TEST(the_default_head_delays_and_shades_the_far_ear),
        MIX_TEST(ahead_behind_and_above_differ_in_spectrum),
        MIX_TEST(a_circling_tone_has_no_sidebands),
        MIX_TEST(a_teleport_has_no_click),
        MIX_TEST(a_voice_that_gains_a_position_moves_there_without_a_click),
        MIX_TEST(a_blend_with_stereo_does_not_comb),
        MIX_TEST(a_voice_at_the_listener_is_stereo_but_for_a_short_lag),
        MIX_TEST(a_released_voice_rings_out_through_the_head_and_is_then_freed),
        MIX_TEST(a_splice_in_a_turn_sounds_as_one_voice),
        MIX_TEST(a_send_carries_the_direction),
        MIX_TEST(a_new_graph_leaves_the_sound_untouched),
        MIX_TEST(voices_that_do_not_use_the_head_keep_their_samples_through_a_switch),
        MIX_TEST(more_channels_fold_down_as_in_stereo_even_with_a_reverb),
        MIX_TEST(the_switch_takes_20_to_100_ms_and_comes_back_to_the_same_samples),
        MIX_TEST(switching_to_and_fro_never_clicks_whatever_is_playing),
        MIX_TEST(one_channel_and_a_missing_file_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
