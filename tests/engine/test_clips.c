/* Tests the playing of one clip, from its file to the speakers. */
#include "base/units.h"
#include "support/run_script.h"
#include "support/scratch.h"

#define HALF_POWER (-3.0103)

static const struct run_result *play(const char *node, struct run_options session)
{
    return run_script_with(textf("events: {a: %s}", node), "0 /post/a", session);
}

#define PLAY(node, ...) play(node, (struct run_options){__VA_ARGS__})

TEST(a_stereo_clip_passes_unchanged_from_its_first_sample_to_its_last)
{
    const struct run_result *result = PLAY("noise_2ch.wav", .seconds = 1);
    assert_same_sound(result, result_from_file(scratch_path("noise_2ch.wav")));
}

TEST(a_clip_starts_on_the_frame_of_its_post_whatever_the_block)
{
    static const uint32_t blocks[] = {16, 48, 256, 1024};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        const struct run_result *result =
            run_script("events: {a: click_10f.wav}", "0 /post/a\n0.00531 /post/a\n0.10002 /post/a",
                       .seconds = 0.2, .block = blocks[i]);
        assert_string_equal(onsets(result), "0 255 4801");
        assert_near(gain_at(result, 0.10002), 1, 1e-6);
    }
}

TEST(clips_of_a_frame_or_two_are_heard_whole)
{
    assert_int_equal(end_of_sound(PLAY("dc_1f.wav", .seconds = 0.1)), 1);
    assert_int_equal(end_of_sound(PLAY("dc_2f.wav", .seconds = 0.1)), 2);
    assert_near(gain_at(PLAY("{clip: dc_1f.wav, loop: true, pitch: 7}", .seconds = 0.1), 0.05), 1,
                0.001);
}

TEST(every_format_sounds_alike)
{
    static const char *const files[] = {"tone1000.aiff", "tone1000.flac", "tone1000.ogg"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const struct run_result *result = PLAY(files[i], .seconds = 1.1);
        assert_near(tone_level(result, 1000, 0.1, 0.9), 0, 0.3);
        assert_near(frequency(result, 0.1, 0.9), 1000, 0.01);
        assert_near(end_of_sound(result), 48000, 1);
    }
}

TEST(any_rate_of_file_plays_cleanly_at_any_rate_of_engine)
{
    static const uint32_t rates[] = {8000, 22050, 44100, 48000, 192000};
    for (size_t file = 0; file < COUNT_OF(rates); file++) {
        for (size_t engine = 0; engine < COUNT_OF(rates); engine++) {
            const struct run_result *result = PLAY(textf("tone1000_200ms_%uhz.wav", rates[file]),
                                                   .seconds = 0.25, .rate = rates[engine]);
            assert_near(frequency(result, 0.05, 0.15), 1000, 0.01);
            assert_near(tone_level(result, 1000, 0.05, 0.15), 0, 0.05);
            assert_below(residue(result, 0.05, 0.15), -80);
            assert_silent(result, 0.21, 0.25);
        }
    }
}

TEST(pitch_changes_speed_and_length_together)
{
    static const double pitches[] = {-24, -7, -0.01, 0.3, 12, 24};
    for (size_t i = 0; i < COUNT_OF(pitches); i++) {
        double speed = exp2(pitches[i] / 12), length = 0.4 / speed;
        const struct run_result *result = PLAY(
            textf("{clip: tone1000_400ms.wav, pitch: %g}", pitches[i]), .seconds = length + 0.1);
        assert_near(frequency(result, 0.01, length - 0.01), 1000 * speed, 0.01);
        assert_below(residue(result, 0.01, length - 0.01), -80);
        assert_near(end_of_sound(result) / 48000.0, length, 0.003);
    }
}

TEST(total_pitch_stops_at_four_octaves)
{
    const struct run_result *result =
        run_script("events: {a: {pitch: 30, layers: [{clip: tone100.wav, pitch: 30, loop: true}]}}",
                   "0 /post/a", .seconds = 0.2);
    assert_near(frequency(result, 0.05, 0.2), 1600, 0.01);
}

TEST(a_tone_that_is_pitched_past_hearing_does_not_fold_back)
{
    const struct run_result *result = PLAY("{clip: tone15000.wav, pitch: 12}", .seconds = 0.4);
    assert_below(decibels(peak(result, 0.1, 0.4)), -70);
    result = PLAY("{clip: tone9000.wav, pitch: 24}", .seconds = 0.2);
    assert_below(decibels(peak(result, 0.05, 0.2)), -60);
}

TEST(fast_quality_is_in_tune)
{
    const struct run_result *result = run_script(
        "settings: {quality: fast}\nevents: {a: {clip: tone1000_44100hz.wav, pitch: 12}}",
        "0 /post/a", .seconds = 0.4);
    assert_near(frequency(result, 0.1, 0.4), 2000, 0.01);
    assert_below(residue(result, 0.1, 0.4), -60);
}

TEST(start_skips_into_the_file_and_delay_is_not_scaled_by_pitch)
{
    const struct run_result *result =
        PLAY("{clip: ramp.wav, start: 0.25, delay: 0.1}", .seconds = 1);
    assert_string_equal(onsets(result), "4800");
    assert_near(gain_at(result, 0.1), 12001 / 48000.0, 1e-6);
    assert_int_equal(end_of_sound(result), 4800 + 36000);

    result = PLAY("{clip: dc.wav, pitch: 12, delay: 0.1}", .seconds = 0.2);
    assert_silent(result, 0, 0.1);
    assert_near(gain_at(result, 0.102), 1, 0.01);
}

TEST(samples_that_are_not_finite_read_as_zero)
{
    scratch_audio("broken.wav", (float[]){0.1f, NAN, 0.1f, INFINITY, 0.1f}, 5, 1, 48000, 0);
    assert_string_equal(onsets(PLAY("broken.wav", .seconds = 0.1)), "0 2 4");
}

TEST(volume_and_pan_add_down_the_tree)
{
    const struct run_result *result =
        PLAY("{volume: -4, pan: 0.75, layers: [{clip: dc.wav, volume: -2, pan: -0.25}]}",
             .seconds = 0.1);
    assert_near(level_at(result, 0), -6, 0.001);
    assert_near(pan_at(result, 0), 0.5, 1e-5);
    assert_silent(PLAY("{volume: 12, layers: [{clip: dc.wav, volume: -96}]}", .seconds = 0.1), 0,
                  0.1);
}

TEST(a_mono_clip_pans_at_equal_power)
{
    for (int quarter = -4; quarter <= 4; quarter++) {
        const struct run_result *result =
            PLAY(textf("{clip: dc.wav, pan: %g}", quarter / 4.0), .seconds = 0.01);
        double angle = (quarter / 4.0 + 1) * PI / 4;
        assert_near(sample_at(result, LEFT, 0), CLIP_PEAK * cos(angle), 1e-6);
        assert_near(sample_at(result, RIGHT, 0), CLIP_PEAK * sin(angle), 1e-6);
    }
    const struct run_result *result =
        PLAY("{pan: 1, layers: [{clip: dc.wav, pan: 1}]}", .seconds = 0.01);
    assert_near(pan_at(result, 0), 1, 1e-6);
}

TEST(pan_turns_down_the_far_side_of_a_stereo_clip)
{
    const struct run_result *result = PLAY("{clip: tone500_2ch.wav, pan: 0.75}", .seconds = 0.2);
    assert_near(tone_level_in(result, LEFT, 500, 0, 0.2), decibels(0.25), 0.01);
    assert_near(tone_level_in(result, RIGHT, 1000, 0, 0.2), 0, 0.01);
    assert_below(tone_level_in(result, RIGHT, 500, 0, 0.2), -90);
}

static double filtered_level(const char *keys, int hz, uint32_t rate)
{
    const struct run_result *result =
        PLAY(textf("{clip: tone%d.wav, %s}", hz, keys), .seconds = 0.4, .rate = rate);
    return tone_level(result, hz, 0.1, 0.4);
}

TEST(filters_are_two_pole_butterworth_at_every_rate)
{
    static const uint32_t rates[] = {44100, 48000, 96000};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        assert_near(filtered_level("lowpass: 400", 400, rates[i]), HALF_POWER, 0.05);
        assert_near(filtered_level("lowpass: 400", 1600, rates[i]), -24.1, 0.15);
        assert_near(filtered_level("lowpass: 12000", 12000, rates[i]), HALF_POWER, 0.15);
        assert_near(filtered_level("highpass: 400", 400, rates[i]), HALF_POWER, 0.05);
        assert_near(filtered_level("highpass: 400", 100, rates[i]), -24.1, 0.15);
    }
}

TEST(filters_at_their_defaults_and_beyond_are_off)
{
    const struct run_result *plain = PLAY("noise.wav", .seconds = 0.1);
    assert_same_sound(plain,
                      PLAY("{clip: noise.wav, lowpass: 20000, highpass: 20}", .seconds = 0.1));
    assert_same_sound(plain,
                      PLAY("{clip: noise.wav, lowpass: 22000, highpass: 10}", .seconds = 0.1));
}

TEST(a_cutoff_past_half_the_rate_does_no_harm)
{
    assert_near(filtered_level("lowpass: 15000", 400, 8000), 0, 0.1);
    assert_below(filtered_level("highpass: 15000", 400, 8000), -40);
}

TEST(within_a_play_the_narrowest_filters_win_and_do_not_stack)
{
    const struct run_result *nested = PLAY(
        "{lowpass: 900, highpass: 100, layers: [{clip: noise.wav, lowpass: 2000, highpass: 300}]}",
        .seconds = 0.1);
    assert_same_sound(nested,
                      PLAY("{clip: noise.wav, lowpass: 900, highpass: 300}", .seconds = 0.1));
}

TEST(five_point_one_folds_to_stereo_without_its_lfe)
{
    const struct run_result *result = PLAY("tone500_6ch.wav", .seconds = 0.2);
    static const double in_left[] = {0, -200, HALF_POWER, -200, HALF_POWER, -200};
    static const double in_right[] = {-200, 0, HALF_POWER, -200, -200, HALF_POWER};
    for (int channel = 0; channel < 6; channel++) {
        double hz = 500 * (channel + 1);
        assert_near(fmax(tone_level_in(result, LEFT, hz, 0, 0.2), -90), fmax(in_left[channel], -90),
                    0.01);
        assert_near(fmax(tone_level_in(result, RIGHT, hz, 0, 0.2), -90),
                    fmax(in_right[channel], -90), 0.01);
    }
}

TEST(a_clip_with_the_channels_of_the_output_passes_unchanged)
{
    static const uint32_t counts[] = {1, 2, 3, 4, 5, 6, 7, 8, 12};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const char *file = textf("noise_50ms_%uch.wav", counts[i]);
        const struct run_result *result = PLAY(file, .seconds = 0.05, .channels = counts[i]);
        assert_below(difference(result, result_from_file(scratch_path(file))), 1e-6);
    }
}

TEST(a_plain_play_uses_the_front_pair_of_a_larger_output)
{
    static const uint32_t counts[] = {4, 6, 8, 16, 64};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const struct run_result *result =
            PLAY("{clip: dc.wav, pan: 0.5}", .seconds = 0.02, .channels = counts[i]);
        assert_near(pan_at(result, 0.01), 0.5, 1e-5);
        assert_near(gain_at(result, 0.01), 1, 1e-5);
        for (uint32_t channel = 2; channel < counts[i]; channel++)
            assert_near(signal_peak(channel_of(result, channel, 0, 0.02)), 0, 0);
    }
}

TEST(any_clip_is_heard_on_any_output)
{
    static const uint32_t counts[] = {1, 2, 4, 7, 8, 12};
    for (size_t clip = 0; clip < COUNT_OF(counts); clip++) {
        for (size_t output = 0; output < COUNT_OF(counts); output++) {
            const struct run_result *result = PLAY(textf("tone500_50ms_%uch.wav", counts[clip]),
                                                   .seconds = 0.05, .channels = counts[output]);
            assert_near(tone_level(result, 500, 0, 0.05), -3, 3.1);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stereo_clip_passes_unchanged_from_its_first_sample_to_its_last),
        cmocka_unit_test(a_clip_starts_on_the_frame_of_its_post_whatever_the_block),
        cmocka_unit_test(clips_of_a_frame_or_two_are_heard_whole),
        cmocka_unit_test(every_format_sounds_alike),
        cmocka_unit_test(any_rate_of_file_plays_cleanly_at_any_rate_of_engine),
        cmocka_unit_test(pitch_changes_speed_and_length_together),
        cmocka_unit_test(total_pitch_stops_at_four_octaves),
        cmocka_unit_test(a_tone_that_is_pitched_past_hearing_does_not_fold_back),
        cmocka_unit_test(fast_quality_is_in_tune),
        cmocka_unit_test(start_skips_into_the_file_and_delay_is_not_scaled_by_pitch),
        cmocka_unit_test(samples_that_are_not_finite_read_as_zero),
        cmocka_unit_test(volume_and_pan_add_down_the_tree),
        cmocka_unit_test(a_mono_clip_pans_at_equal_power),
        cmocka_unit_test(pan_turns_down_the_far_side_of_a_stereo_clip),
        cmocka_unit_test(filters_are_two_pole_butterworth_at_every_rate),
        cmocka_unit_test(filters_at_their_defaults_and_beyond_are_off),
        cmocka_unit_test(a_cutoff_past_half_the_rate_does_no_harm),
        cmocka_unit_test(within_a_play_the_narrowest_filters_win_and_do_not_stack),
        cmocka_unit_test(five_point_one_folds_to_stereo_without_its_lfe),
        cmocka_unit_test(a_clip_with_the_channels_of_the_output_passes_unchanged),
        cmocka_unit_test(a_plain_play_uses_the_front_pair_of_a_larger_output),
        cmocka_unit_test(any_clip_is_heard_on_any_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
