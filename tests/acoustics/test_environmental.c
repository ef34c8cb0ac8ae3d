/* Environmental plays, and each of their settings. */
#include "acoustics/maps.h"
#include "base/random.h"
#include "base/units.h"
#include "support/scratch.h"

#define GATE(keys) PORTAL("gate", "hall, outside", "0, 0, 0", keys)

/* The gate is to the left. */
static const struct run_result *at_depth(double depth, const char *settings, const char *script,
                                         double seconds)
{
    return run_script(map(HALL, GATE(""), settings),
                      textf("0 /post rain as p\n0 /listener/0/position %g 0 0\n%s", depth, script),
                      .seconds = seconds);
}

static double first_level(double depth, const char *settings)
{
    return level_at(at_depth(depth, settings, "", 0.01), 0);
}

TEST(outdoors_and_without_zones_it_keeps_its_level_and_its_channels)
{
    const char *wide = "wide: {clip: tone500_2ch.wav, environmental: true}";
    const char *script = "0 /listener/0/position -300 0 0\n0 /post wide position 900 0 0";
    const struct run_result *plain =
        run_script("events: {wide: tone500_2ch.wav}", "0 /post/wide", .seconds = 0.1);
    assert_same_sound(run_script(map(HALL, GATE(""), .events = wide), script, .seconds = 0.1),
                      plain);
    assert_same_sound(run_script(map("", .events = wide), script, .seconds = 0.1), plain);

    const struct run_result *round =
        run_script(map(""), "0 /post/rain", .seconds = 0.1, .channels = 4);
    for (uint32_t channel = 0; channel < 4; channel++)
        assert_near(sample_at(round, channel, 100), CLIP_PEAK / 2, 1e-6);
}

TEST(its_own_pan_counts_for_as_much_as_it_is_all_round)
{
    assert_near(pan_at(at_depth(-1, "", "0 /play/p/pan 0.8", 0.01), 0), 0.8, 0.001);
    assert_near(pan_at(at_depth(2, "", "0 /play/p/pan 0.8", 0.01), 0), 0.8 * (1 - sqrt(0.5)) - 0.5,
                0.001);
}

TEST(environmental_reference_distance_and_most_distance_loss_db_bound_the_fall)
{
    assert_near(first_level(8, ""), -8 - 18.06, 0.01);
    assert_near(first_level(8, "environmental_reference_distance: 4"), -8 - 6.02, 0.01);
    assert_near(first_level(8, "environmental_most_distance_loss_db: 10"), -8 - 10, 0.01);
    assert_near(first_level(30, "environmental_reference_distance: 0.1"), -8 - 40, 0.01);
}

TEST(environmental_indoor_muffle_db_is_reached_at_the_muffle_depth)
{
    assert_near(first_level(0.5, ""), -2, 0.01);
    assert_near(first_level(0.5, "environmental_indoor_muffle_db: 20"), -5, 0.01);
    assert_near(first_level(0.5, "environmental_muffle_depth: 0.25"), -8, 0.01);
}

TEST(a_closed_door_muffles_it_and_no_way_out_costs_the_most)
{
    const char *script = "0 /listener/0/position 2 0 0\n0 /post %s as p\n0.05 /play/p/{why,route}";
    const struct run_result *result =
        run_script(map(HALL, GATE("open: 0")), textf(script, "rain"), .seconds = 0.1);
    assert_sent(result, "/why",
                "p indoors rain -8 | p portal gate -20 | p distance 2 from listener 0 -6.0206 | "
                "p total dc.wav -34.0206");
    assert_sent(result, "/play/p/route", "0 0 0 2 0 0");
    assert_cutoff(run_script(map(HALL, GATE("open: 0")), textf(script, "drizzle"), .seconds = 0.1),
                  0.05, 1000);
    result = run_script(map(HALL), textf(script, "rain"), .seconds = 0.1);
    assert_near(level_at(result, 0.05), -48, 0.01);
    assert_near(pan_at(result, 0.05), 0, 1e-6);
}

TEST(environmental_panning_depth_is_where_it_comes_wholly_from_one_side)
{
    assert_near(pan_at(at_depth(0.5, "", "", 0.01), 0), -0.125, 0.001);
    assert_near(pan_at(at_depth(6, "", "", 0.01), 0), -1, 0.001);
    assert_near(pan_at(at_depth(6, "environmental_panning_depth: 12", "", 0.01), 0), -0.5, 0.001);
}

TEST(max_environmental_openings_share_the_power_of_the_best)
{
    for (int openings = 1; openings <= 2; openings++) {
        const struct run_result *result =
            run_script(map("hall: {box: [[0, -2, -9], [12, 2, 9]]}",
                           PORTAL("back", "hall, outside", "12, 0, 0", "") GATE(""),
                           textf("max_environmental_openings: %d", openings)),
                       "0 /listener/0/position 4 0 0\n0 /post/rain", .seconds = 0.01);
        assert_near(level_at(result, 0), FOUR_METRES - 8, 0.01);
        assert_near(pow(sample_at(result, RIGHT, 0) / CLIP_PEAK / gain_at(result, 0), 2),
                    openings == 1 ? 0 : 0.2, 0.001);
    }
}

TEST(a_stereo_clip_loses_and_narrows_as_a_mono_one_does)
{
    const char *project =
        map(HALL, GATE(""), .events = "wide: {clip: tone500_2ch.wav, environmental: true}");
    for (int depth = 1; depth <= 5; depth++) {
        const struct run_result *result = run_script(
            project, textf("0 /listener/0/position %d 0 0\n0 /post/wide", depth), .seconds = 0.1);
        double powers[2] = {0}, level = first_level(depth, "");
        for (int hz = 500; hz <= 1000; hz += 500) {
            assert_near(tone_level(result, hz, 0, 0.1), level, 0.01);
            for (uint32_t side = LEFT; side <= RIGHT; side++)
                powers[side] += pow(10, tone_level_in(result, side, hz, 0, 0.1) / 10);
        }
        assert_near(atan(sqrt(powers[RIGHT] / powers[LEFT])) / (PI / 4) - 1, -fmin(depth / 4.0, 1),
                    0.01);
    }
}

enum { WEATHER_FRAMES = 12000 };

/* Writes stereo noise, whose sides have that correlation and whose right side has that gain. */
static void write_weather(double correlation, double right)
{
    static float samples[2 * WEATHER_FRAMES];
    struct random random = {1};
    for (size_t i = 0; i < WEATHER_FRAMES; i++) {
        double shared = random_below(&random, 2) - 0.5, own = random_below(&random, 2) - 0.5;
        samples[2 * i] = (float)(CLIP_PEAK * shared);
        samples[2 * i + 1] = (float)(CLIP_PEAK * right *
                                     (correlation * shared + sqrt(1 - pow(correlation, 2)) * own));
    }
    scratch_audio("weather.wav", samples, WEATHER_FRAMES, 2, 48000, 0);
}

/* Returns the dB that the weather loses at a depth, from its first sample on. */
static double weather_loss(double depth, uint32_t channels, const char *script)
{
    double powers[2] = {0};
    for (int indoors = 0; indoors < 2; indoors++) {
        const struct run_result *result = run_script(
            map(HALL, GATE(""), .events = "wet: {clip: weather.wav, environmental: true}"),
            textf("0 /listener/0/position %g 0 0\n%s\n0.1 /post wet as p", indoors ? depth : -1,
                  script),
            .seconds = 0.3, .channels = channels);
        for (uint32_t channel = 0; channel < channels; channel++)
            powers[indoors] += pow(signal_rms(channel_of(result, channel, 0.1, 0.3)), 2);
    }
    return 10 * log10(powers[0] / powers[1]);
}

TEST(a_stereo_clip_loses_the_same_however_alike_its_sides_are)
{
    static const struct {
        uint32_t channels;
        const char *script;
    } outputs[] = {{1, ""},
                   {2, ""},
                   {2, "0 /listener/0/forward -1 0 0"},
                   {6, ""},
                   {2, "0 /headphones 1"},
                   {6, "0 /headphones 1\n0 /listener/0/forward -1 0 0"}};
    static const double clips[][2] = {{1, 1}, {0.5, 1}, {1, 0.5}, {0, 0}};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        for (int depth = 1; depth <= 5; depth += 4) {
            write_weather(0, 1);
            double wanted = weather_loss(depth, outputs[i].channels, outputs[i].script);
            bool on_headphones = strstr(outputs[i].script, "headphones");
            if (!on_headphones)
                assert_near(wanted, -first_level(depth, ""), 0.1);
            for (size_t c = 0; c < (on_headphones ? 1 : COUNT_OF(clips)); c++) {
                write_weather(clips[c][0], clips[c][1]);
                assert_near(weather_loss(depth, outputs[i].channels, outputs[i].script), wanted,
                            on_headphones ? 0.25 : 0.1);
            }
        }
    }
}

TEST(equal_sides_start_at_their_level_and_come_indoors_smoothly)
{
    const char *project =
        map(HALL, GATE(""), .events = "same: {clip: dc_2ch.wav, environmental: true}");
    const struct run_result *result =
        run_script(project, "0 /listener/0/position 4 0 0\n0 /post/same", .seconds = 0.1);
    assert_near(level_at(result, 0), FOUR_METRES - 8 + 3.01, 0.01);
    result = run_script(
        project, "0 /listener/0/position -1 0 0\n0 /post/same\n0.1 /listener/0/position 4 0 0",
        .seconds = 0.9);
    assert_near(level_at(result, 0.05), 3.01, 0.01);
    assert_near(level_at(result, 0.89), FOUR_METRES - 8 + 3.01, 0.01);
    assert_true(steepest_step(result, 0.01, 0.9) < 0.001);
}

TEST(in_surround_each_opening_sounds_from_its_own_side)
{
    const struct run_result *result =
        run_script(map("hall: {box: [[-4, -2, -4], [4, 2, 4]]}",
                       PORTAL("front", "hall, outside", "4, 0, 4", "")
                           PORTAL("back", "hall, outside", "-4, 0, -4", "")),
                   "0 /post/rain", .seconds = 0.01, .channels = 4);
    const double shares[] = {0, 0.5, 0.5, 0};
    for (uint32_t channel = 0; channel < 4; channel++)
        assert_near(pow(sample_at(result, channel, 0) / CLIP_PEAK / gain_at(result, 0), 2),
                    shares[channel], 0.001);
}

TEST(a_listener_who_returns_hears_it_as_it_now_is)
{
    const struct run_result *result =
        at_depth(-1, "",
                 "0.1 /listener/0/weight 0\n0.2 /listener/0/position 4 0 0\n"
                 "0.3 /listener/0/weight 1",
                 0.4);
    assert_near(level_at(result, 0.35), FOUR_METRES - 8, 0.01);
}

TEST(environmental_volume_slew_db_holds_for_all_but_a_new_play)
{
    const char *leap = "0.1 /listener/0/position 16 0 0\n";
    assert_near(level_at(at_depth(2, "", leap, 0.5), 0.4), -14.02 - 9, 0.8);
    assert_near(level_at(at_depth(2, "environmental_volume_slew_db: 10", leap, 0.5), 0.4),
                -14.02 - 3, 0.3);
    const char *again = textf("%s0.1 /play/p/stop\n0.15 /post/rain", leap);
    assert_near(level_at(at_depth(2, "", again, 0.2), 0.15), -32.08, 0.01);
}

TEST(a_modulated_play_slews_all_the_same)
{
    const char *script =
        "0 /define \"modulation: {generators: {gust: {type: lfo, offset: 1, amplitude: 0}}}\"\n"
        "0 /play/p/modulate/volume union gust\n0.1 /listener/0/position 16 0 0\n";
    assert_near(level_at(at_depth(2, "", script, 0.5), 0.4), -14.02 - 9, 0.8);
}

TEST(environmental_glide_speed_carries_its_place_to_a_new_opening)
{
    for (int speed = 8; speed <= 16; speed += 8) {
        const struct run_result *result = run_script(
            map(HALL,
                PORTAL("left", "hall, outside", "16, 0, 10", "")
                    PORTAL("right", "hall, outside", "24, 0, 10", "open: 0"),
                textf("max_environmental_openings: 1, environmental_glide_speed: %d", speed)),
            "0 /listener/0/position 20 0 7\n0 /post/rain\n"
            "0.1 /portal/left/open 0\n0.1 /portal/right/open 1",
            .seconds = 1.3);
        assert_near(pan_at(result, 0.05), -0.8, 0.001);
        assert_near(pan_at(result, 0.1 + 4.0 / speed), 0, 0.1);
        assert_near(pan_at(result, 0.15 + 8.0 / speed), 0.8, 0.001);
    }
}

TEST(environmental_panning_blend_seconds_narrows_and_widens_it)
{
    const char *visit = "0.1 /listener/0/position 5 0 0\n1.2 /listener/0/position -1 0 0";
    const struct run_result *usual = at_depth(-1, "", visit, 1.8);
    assert_near(pan_at(usual, 0.35), -0.5, 0.05);
    assert_near(pan_at(usual, 0.65), -1, 0.001);
    assert_near(pan_at(usual, 1.75), 0, 1e-6);
    const struct run_result *slow =
        at_depth(-1, "environmental_panning_blend_seconds: 1", visit, 0.5);
    assert_near(pan_at(slow, 0.35), -0.25, 0.03);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outdoors_and_without_zones_it_keeps_its_level_and_its_channels),
        cmocka_unit_test(its_own_pan_counts_for_as_much_as_it_is_all_round),
        cmocka_unit_test(environmental_reference_distance_and_most_distance_loss_db_bound_the_fall),
        cmocka_unit_test(environmental_indoor_muffle_db_is_reached_at_the_muffle_depth),
        cmocka_unit_test(a_closed_door_muffles_it_and_no_way_out_costs_the_most),
        cmocka_unit_test(environmental_panning_depth_is_where_it_comes_wholly_from_one_side),
        cmocka_unit_test(max_environmental_openings_share_the_power_of_the_best),
        cmocka_unit_test(a_stereo_clip_loses_and_narrows_as_a_mono_one_does),
        cmocka_unit_test(a_stereo_clip_loses_the_same_however_alike_its_sides_are),
        cmocka_unit_test(equal_sides_start_at_their_level_and_come_indoors_smoothly),
        cmocka_unit_test(in_surround_each_opening_sounds_from_its_own_side),
        cmocka_unit_test(a_listener_who_returns_hears_it_as_it_now_is),
        cmocka_unit_test(environmental_volume_slew_db_holds_for_all_but_a_new_play),
        cmocka_unit_test(a_modulated_play_slews_all_the_same),
        cmocka_unit_test(environmental_glide_speed_carries_its_place_to_a_new_opening),
        cmocka_unit_test(environmental_panning_blend_seconds_narrows_and_widens_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
