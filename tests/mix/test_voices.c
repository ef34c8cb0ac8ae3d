/* Voices and panners, driven as any program that embeds the mixer would drive them. */
#include "base/units.h"
#include "mix/mix_fixture.h"
#include "mix/panning/speakers.h"

#define ENDLESS UINT32_MAX

static struct voice *start_constant(float amplitude)
{
    return start_voice(tone_clip(0, amplitude, 480), ENDLESS, 1, to_bus(MIX_MASTER), NULL);
}

TEST(a_clip_at_its_own_speed_passes_sample_for_sample)
{
    fixture_open(NULL);
    const struct clip *clip = tone_clip(997, 0.5f, 1000);
    start_voice(clip, 2, 1, to_bus(MIX_MASTER), NULL);
    render_until(0.1);
    for (uint32_t frame = 0; frame < 3000; frame++) {
        float wanted = frame < 2000 ? pages_find(clip_page(clip, 0))[frame % 1000] : 0;
        assert_near(sample_at(0, frame), wanted, 1e-7);
    }
    assert_below(signal_peak(heard(1, 0, 0.09)), 1e-7);
}

TEST(a_resampled_loop_is_clean_across_its_seam)
{
    fixture_open(NULL);
    start_voice(tone_clip(1000, 0.5f, 480), ENDLESS, 1.37, to_bus(MIX_MASTER), NULL);
    render_until(0.6);
    assert_near(signal_frequency(heard(0, 0.05, 0.55)), 1370, 0.01);
    assert_near(signal_tone(heard(0, 0.05, 0.55), 1370), 0.5, 1e-3);
    assert_below(signal_residue(heard(0, 0.05, 0.55)), -90);
}

TEST(a_new_gain_is_reached_in_a_straight_line)
{
    struct mixer *mixer = fixture_open(NULL);
    struct voice *voice = start_constant(0.5f);
    render_until(0.08);
    uint32_t start = (uint32_t)mixer->frame;
    struct voice_params params = params_at(0.2f);
    voice_set_params(&mixer->voices, voice, &params, 4);
    render_until(0.2);
    assert_near(sample_at(0, start + 2 * BLOCK), 0.3, 1e-3);
    assert_near(sample_at(0, start + 4 * BLOCK), 0.1, 1e-6);
    assert_below(largest_step(heard(0, 0.01, 0.19)), 1.01 * 0.4 / (4 * BLOCK));
}

TEST(the_gain_line_is_exact_to_the_frame)
{
    fixture_open(NULL);
    struct voice *voice = start_constant(0.5f);
    voice_extend_gain_line(voice, (struct gain_segment){37, 0, 0});
    voice_extend_gain_line(voice, (struct gain_segment){BLOCK, 0.5f, 0.5f});
    render_until(0.02);
    assert_true(sample_at(0, 36) == 0);
    assert_near(sample_at(0, 37), 0.25, 1e-7);
    assert_near(sample_at(0, BLOCK - 1), 0.25, 1e-7);
    assert_near(sample_at(0, BLOCK), 0.5, 1e-7);
}

TEST(a_low_pass_is_3_db_down_at_its_cutoff)
{
    struct mixer *mixer = fixture_open(NULL);
    struct voice *voice =
        start_voice(tone_clip(1000, 0.5f, 480), ENDLESS, 1, to_bus(MIX_MASTER), NULL);
    struct voice_params params = params_at(1);
    params.lowpass = 1000;
    voice_set_params(&mixer->voices, voice, &params, 0);
    render_until(0.3);
    assert_near(decibels(signal_tone(heard(0, 0.05, 0.25), 1000) / 0.5), -3.01, 0.05);
}

TEST(a_released_voice_fades_out_alone_and_is_then_freed)
{
    struct mixer *mixer = fixture_open(NULL);
    struct voice *voice = start_constant(0.5f);
    render_until(0.08);
    uint32_t start = (uint32_t)mixer->frame;
    voice_release(&mixer->voices, voice, mixer->frame, 1, 1000);
    assert_int_equal(fixture_users, 1);
    render_until(0.2);
    assert_near(sample_at(0, start + 500), 0.25, 1e-3);
    assert_true(signal_peak(heard(0, (start + 1000.0) / RATE, 0.19)) == 0);
    assert_int_equal(fixture_users, 0);
}

TEST(only_a_released_voice_gives_way_when_there_is_no_room)
{
    struct mixer *mixer = fixture_open(NULL);
    const struct clip *clip = tone_clip(0, 0.125f, 480);
    struct voice *last = NULL;
    for (struct voice *voice; (voice = start_voice(clip, ENDLESS, 1, to_bus(MIX_MASTER), NULL));)
        last = voice;
    render_until(0.01);
    voice_release(&mixer->voices, last, mixer->frame, 1, RATE);
    assert_non_null(start_voice(clip, ENDLESS, 1, to_bus(MIX_MASTER), NULL));
    render_until(0.1);
    assert_near(sample_at(0, RATE / 20), fixture_users * 0.125, 1e-6);
}

/* This is first-order Ambisonics, in the order W, Y, Z, X. */
static void pan_ambisonic(const struct panner *panner, const struct panning *panning,
                          const struct clip *clip, float *const gains[])
{
    (void)panner;
    const struct pan_direction *to = &panning->direction;
    const float encoded[PAN_GAINS] = {1, -to->right, to->up, to->ahead};
    for (uint32_t channel = 0; channel < clip->channels; channel++)
        memcpy(gains[channel], encoded, sizeof encoded);
}

static void turn_to(struct mixer *mixer, struct voice *voice, struct pan_direction direction)
{
    struct voice_params params = params_at(1);
    params.panning = (struct panning){.is_spatial = true, .direction = direction};
    voice_set_params(&mixer->voices, voice, &params, 1);
}

TEST(a_panner_chooses_the_channels_and_is_given_the_height)
{
    static const struct panner ambisonic = {4, UINT32_MAX, .uses_height = true, pan_ambisonic};
    struct mixer *mixer = fixture_open(&ambisonic);
    struct voice *voice = start_constant(0.5f);
    turn_to(mixer, voice, (struct pan_direction){0, 0.8f, 0.6f});
    render_until(0.05);
    turn_to(mixer, voice, (struct pan_direction){0, 0.8f, -0.6f});
    render_until(0.1);

    const float above[] = {0.5f, 0, 0.3f, 0.4f}, below[] = {0.5f, 0, -0.3f, 0.4f};
    for (uint32_t channel = 0; channel < 4; channel++) {
        assert_near(sample_at(channel, RATE / 40), above[channel], 1e-6);
        assert_near(sample_at(channel, 3 * RATE / 40), below[channel], 1e-6);
    }
}

TEST(surround_speakers_keep_the_power_in_every_direction)
{
    static struct speaker_panner speakers;
    speaker_panner_init(&speakers, 6);
    struct mixer *mixer = fixture_open(&speakers.panner);
    struct voice *voice = start_constant(0.5f);
    for (int degrees = 0; degrees < 360; degrees += 15) {
        float radians = (float)(degrees * PI / 180);
        turn_to(mixer, voice, (struct pan_direction){sinf(radians), cosf(radians), 0});
        uint32_t settled = (uint32_t)mixer->frame + 2 * BLOCK;
        render_until((double)settled / RATE + 0.02);
        double power = 0;
        for (uint32_t channel = 0; channel < 6; channel++)
            power += pow(sample_at(channel, settled), 2);
        assert_near(power, 0.25, 1e-5);
        assert_true(sample_at(speakers.panner.lfe, settled) == 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MIX_TEST(a_clip_at_its_own_speed_passes_sample_for_sample),
        MIX_TEST(a_resampled_loop_is_clean_across_its_seam),
        MIX_TEST(a_new_gain_is_reached_in_a_straight_line),
        MIX_TEST(the_gain_line_is_exact_to_the_frame),
        MIX_TEST(a_low_pass_is_3_db_down_at_its_cutoff),
        MIX_TEST(a_released_voice_fades_out_alone_and_is_then_freed),
        MIX_TEST(only_a_released_voice_gives_way_when_there_is_no_room),
        MIX_TEST(a_panner_chooses_the_channels_and_is_given_the_height),
        MIX_TEST(surround_speakers_keep_the_power_in_every_direction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
