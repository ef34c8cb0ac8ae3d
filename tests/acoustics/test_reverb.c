/* The reverb of the listener's zone. */
#include "acoustics/maps.h"

#define SOUNDS                                                                               \
    "clap: {clip: noise_50ms.wav, bus: sfx}, hum: {clip: tone200.wav, loop: true, bus: sfx," \
    "  attenuation: {rolloff: none}}, gust: {clip: noise_50ms.wav, environmental: true},"    \
    "crushed: {clip: noise_50ms.wav, effects: {type: bitcrusher}},"                          \
    "chord: {layers: [tone60.wav, tone1250.wav, tone15000.wav]}"

/* From the origin eastwards, the house has stone, a dry lobby, tiles, and wood. */
static const struct run_result *in_house(const char *stone, const char *settings,
                                         const char *script, double seconds)
{
    const char *project = map("west: {box: [[-9, -2, -9], [2, 2, 9]], preset: stone},"
                              "lobby: {box: [[2, -2, -9], [3, 2, 9]]},"
                              "east: {box: [[3, -2, -9], [4, 2, 9]], preset: tiles},"
                              "shed: {box: [[4, -2, -9], [9, 2, 9]], preset: wood}",
                              .settings = settings, .events = SOUNDS,
                              .presets = textf("stone: {%s}, tiles: {reverb_wet: 1, decay: 0.5}, "
                                               "wood: {reverb_wet: 1, decay: 0.2}",
                                               stone));
    return run_script(textf("buses: {sfx: }\n%s", project), script, .seconds = seconds);
}

static double power(const struct run_result *result, double from, double to)
{
    return decibels(signal_rms(channel_of(result, LEFT, from, to)));
}

#define CLAP "0 /post clap position 0 0 1\n"

TEST(spatial_plays_ring_in_the_listener_s_zone_after_their_buses)
{
    static const struct {
        const char *script;
        bool rings;
    } cases[] = {
        {CLAP, true},
        {"0 /post clap position 2.5 0 0", true},
        {"0 /post crushed position 0 0 1", true},
        {CLAP "0 /listener/0/position 2.5 0 0", true},
        {"0 /listener/0/position 2.5 0 0\n0 /post clap position 2.5 0 1", false},
        {CLAP "0 /bus/sfx/mute 1", false},
        {"0 /post/clap", false},
        {"0 /post/gust", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct run_result *result = in_house("reverb_wet: 0.5", "", cases[i].script, 0.3);
        assert_int_equal(peak(result, 0.1, 0.3) > 0, cases[i].rings);
    }
}

TEST(a_preset_sets_how_loud_and_how_long_it_is)
{
    const struct run_result *usual = in_house("reverb_wet: 0.5, decay: 1", "", CLAP, 0.8);
    const struct run_result *faint = in_house("reverb_wet: 0.25, decay: 1", "", CLAP, 0.8);
    const struct run_result *longer = in_house("reverb_wet: 0.5, decay: 3", "", CLAP, 0.8);
    assert_near(power(usual, 0.1, 0.5) - power(faint, 0.1, 0.5), 6.02, 0.01);
    assert_near(power(usual, 0.2, 0.4) - power(usual, 0.6, 0.8), 26, 4);
    assert_near(power(longer, 0.2, 0.4) - power(longer, 0.6, 0.8), 10, 3);
}

TEST(absorption_tilt_db_colours_it_by_the_differences_alone)
{
    static const struct {
        const char *settings;
        double absorptions[3], gains[3];
    } cases[] = {
        {"", {0, 0.5, 1}, {6, 0, -6}},
        {"absorption_tilt_db: 6", {1, 0, 0.5}, {-3, 3, 0}},
        {"absorption_tilt_db: 0", {0, 0.5, 1}, {0, 0, 0}},
        {"", {0.9, 0.9, 0.9}, {0, 0, 0}},
    };
    static const double tones[] = {60, 1250, 15000};
    const char *script = "0 /post chord position 0 0 1";
    const struct run_result *flat = in_house("reverb_wet: 1", "", script, 1.3);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const double *absorptions = cases[i].absorptions;
        const char *preset =
            textf("reverb_wet: 1, absorption_low_freq: %g, absorption_mid_freq: %g, "
                  "absorption_high_freq: %g",
                  absorptions[0], absorptions[1], absorptions[2]);
        const struct run_result *result = in_house(preset, cases[i].settings, script, 1.3);
        for (size_t band = 0; band < COUNT_OF(tones); band++)
            assert_near(tone_level(result, tones[band], 1.05, 1.3) -
                            tone_level(flat, tones[band], 1.05, 1.3),
                        cases[i].gains[band], 0.5);
    }
}

TEST(a_room_that_loses_its_place_fades_over_half_a_second_and_does_not_come_back)
{
    const char *stone = "reverb_wet: 1, decay: 9", *one = "max_reverbs: 1";
    const struct run_result *stays = in_house(stone, one, CLAP, 1);
    const struct run_result *leaves = in_house(
        stone, one, CLAP "0.2 /listener/0/position 3.5 0 0\n0.8 /listener/0/position 0 0 0", 1);
    assert_near(power(leaves, 0.44, 0.47) - power(stays, 0.44, 0.47), -3, 0.5);
    assert_silent(leaves, 0.72, 1);
}

TEST(running_through_three_reverbs_does_not_click_and_ends_in_the_last)
{
    const char *script = "0 /post hum position 0 0 8\n"
                         "1 /listener/0/position 3.5 0 0\n1.2 /listener/0/position 4.5 0 0\n"
                         "3 /stop";
    const struct run_result *result =
        in_house("reverb_wet: 1, decay: 9", "max_reverbs: 1", script, 3.6);
    double smooth = peak(result, 0.5, 3) * pow(2 * 3.1416 * 200 / 48000, 2);
    assert_below(sharpest_bend(result, 0.5, 2.9), 2 * smooth);
    assert_true(peak(result, 3.05, 3.1) > 1e-3);
    assert_below(peak(result, 3.5, 3.6), 1e-5);
}

/* Rooms a metre wide, from the origin eastwards, whose reverbs differ but are as loud. */
static const char *corridor(int rooms)
{
    const char *zones = "", *presets = "";
    for (int i = 0; i < rooms; i++) {
        zones =
            textf("%sz%d: {box: [[%d, -2, -9], [%d, 2, 9]], preset: p%d},", zones, i, i, i + 1, i);
        presets = textf("%sp%d: {reverb_wet: 1, decay: %g},", presets, i, 1 + 0.001 * i);
    }
    return map(zones, .presets = presets,
               .events = "hiss: {clip: noise.wav, loop: true, attenuation: {rolloff: none}}");
}

/* The hiss is so far to the right that the left has only its reverb. */
#define HISS "0 /listener/0/position 0.5 0 0\n0 /post hiss position 20 0 0\n"

TEST(it_stays_even_through_any_number_of_thin_zones)
{
    enum { ROOMS = 9 };
    static const double stays[] = {0.02, 0.1, 0.24, 0.26, 0.4};
    for (size_t i = 0; i < COUNT_OF(stays); i++) {
        const char *script = HISS;
        for (int room = 1; room < ROOMS; room++)
            script = textf("%s%g /listener/0/position %d.5 0 0\n", script,
                           1 + (room - 1) * stays[i], room);
        double end = 2 + ROOMS * stays[i];
        const struct run_result *result = run_script(corridor(ROOMS), script, .seconds = end);
        assert_true(power(result, 0.5, 1) > -40);
        for (int step = 10; step + 1 < end * 10; step++)
            assert_near(power(result, step * 0.1, (step + 1) * 0.1), power(result, 0.5, 1), 2.5);
    }
}

TEST(it_fades_out_when_its_zone_is_removed_whatever_maps_follow)
{
    const char *removal = HISS "1 /define \"acoustics: {zones: {z0: null}}\"\n";
    const char *more = "1.05 /define \"acoustics: {settings: {wall_loss_db: 3}}\"\n"
                       "1.1 /define \"acoustics: {settings: {wall_loss_db: 4}}\"";
    const struct run_result *alone = run_script(corridor(1), removal, .seconds = 1.7);
    const struct run_result *followed =
        run_script(corridor(1), textf("%s%s", removal, more), .seconds = 1.7);
    assert_near(power(alone, 1.2, 1.3), power(alone, 0.5, 1) - 15 - 3, 3);
    assert_near(power(followed, 1.2, 1.3), power(alone, 1.2, 1.3), 0.01);
    assert_below(power(followed, 1.55, 1.7), -90);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spatial_plays_ring_in_the_listener_s_zone_after_their_buses),
        cmocka_unit_test(a_preset_sets_how_loud_and_how_long_it_is),
        cmocka_unit_test(absorption_tilt_db_colours_it_by_the_differences_alone),
        cmocka_unit_test(
            a_room_that_loses_its_place_fades_over_half_a_second_and_does_not_come_back),
        cmocka_unit_test(running_through_three_reverbs_does_not_click_and_ends_in_the_last),
        cmocka_unit_test(it_stays_even_through_any_number_of_thin_zones),
        cmocka_unit_test(it_fades_out_when_its_zone_is_removed_whatever_maps_follow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
