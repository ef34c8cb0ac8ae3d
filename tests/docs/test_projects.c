/* Listens to the projects in conf/. */
#include <stdlib.h>
#include <unistd.h>

#include "docs/pages.h"
#include "foleyd/programs.h"
#include "support/process.h"
#include "support/run_script.h"
#include "support/scratch.h"

/* Afterwards, printed() has the notices. */
static const struct run_result *render(const char *project, const char *script_path)
{
    const char *script = textf("0 /subscribe /on/*\n%s", process_output(script_path));
    assert_int_equal(run_foleyd(WORDS("render", project, scratch_text("script.txt", script), "-o",
                                      scratch_path("out.wav"))),
                     0);
    assert_string_equal(complained(), "");
    return result_from_file(scratch_path("out.wav"));
}

static void assert_every_event_started(const char *project)
{
    struct text_buffer notices = {0};
    buffer_printf(&notices, "%s", printed());
    const char *rest = strstr(process_output(textf("%s/foley.yaml", project)), "\nevents:\n");
    for (const char *line = NULL; (line = next_between(&rest, "\n  ", "\n"));) {
        if (line[0] != ' ' && line[0] != '#')
            assert_contains(notices.text, textf("\" \"%.*s\"\n", (int)strcspn(line, ":"), line));
    }
}

static void assert_below_the_limiter(const struct run_result *result)
{
    assert_near(decibels(peak(result, 0, duration(result)) * CLIP_PEAK), -5, 3.9);
}

TEST(the_tour_plays_every_event_and_changes_the_music_on_the_bar)
{
    assert_below_the_limiter(render(built("demo"), built("demo/tour.txt")));
    assert_every_event_started(built("demo"));
    assert_below(time_of_notice("gravel_"), time_of_notice("wood_"));
    assert_below(time_of_notice("wood_"), time_of_notice("snow_"));

    double start = time_of_notice("calm.wav"), bar = 2, block = 256 / 48000.0;
    assert_near(remainder(time_of_notice("tense.wav") - start, bar), 0, block);
    assert_near(remainder(time_of_notice("combat.wav") - start, bar), 0, block);
    assert_near(time_of_notice("stinger.wav"), time_of_notice("combat.wav"), block);
    assert_near(remainder(time_of_notice("stinger.wav") - start, bar), 0, 1e-6);
}

TEST(the_tour_s_music_crosses_a_bridge_to_the_chase_and_has_an_ending)
{
    const struct run_result *result = render(built("demo"), built("demo/tour.txt"));
    double bridge = time_of_notice("bridge.wav"), chase = bridge + 2, block = 256 / 48000.0;
    double chase_bar = 1.5, chase_pickup = 0.375, ending_pickup = 0.5;
    assert_near(remainder(bridge - time_of_notice("calm.wav"), 2), 0, block);
    assert_near(time_of_notice("chase.wav"), chase - chase_pickup, block);
    double ending = chase + 6 * chase_bar;
    assert_near(time_of_notice("ending.wav"), ending - ending_pickup, block);
    assert_near((double)end_of_sound(result) / result->rate, ending + 3.5, 0.05);
}

TEST(the_plane_falls_in_pitch_as_it_passes_from_left_to_right)
{
    const struct run_result *result = render(built("demo"), built("demo/flyby.txt"));
    /* Nearly all of the plane's speed is along the line to the listener. */
    double blade_hz = 88, mach = 54 / 343.0;
    for (int side = LEFT; side <= RIGHT; side++) {
        double from = side == LEFT ? 0.5 : 6.5, to = from + 1;
        double heard = blade_hz / (side == LEFT ? 1 - mach : 1 + mach);
        assert_below(tone_level(result, 2 * blade_hz, from, to) + 6,
                     tone_level(result, 2 * heard, from, to));
        assert_below(4 * signal_rms(channel_of(result, !side, from, to)),
                     signal_rms(channel_of(result, side, from, to)));
    }
}

static double level_between(const struct run_result *result, double from, double to)
{
    return decibels(hypot(signal_rms(channel_of(result, LEFT, from, to)),
                          signal_rms(channel_of(result, RIGHT, from, to))));
}

/* Renders the walk through the house, without the events that the pattern matches. */
static const struct run_result *walk_without(const char *events)
{
    const char *walk = process_output(built("demo/house.txt"));
    return render(built("demo"), scratch_text("walk.txt", textf("%s0 /stop/%s\n", walk, events)));
}

TEST(the_house_s_door_shuts_the_rain_out_and_its_hatch_the_radio)
{
    const struct run_result *result = render(built("demo"), built("demo/house.txt"));
    assert_below(peak(result, 0, duration(result)) * CLIP_PEAK, 0.8);
    assert_below(level_between(result, 24.9, 26.5) + 5, level_between(result, 21.5, 23.2));
    result = walk_without("{radio,birds,stream}");
    assert_below(level_between(result, 10, 10.8) + 6, level_between(result, 2, 4));
    assert_below(level_between(result, 12.3, 13) + 10, level_between(result, 10, 10.8));
}

TEST(the_stream_is_steady_along_its_bank_and_the_bay_window_lets_the_radio_out)
{
    const struct run_result *result = walk_without("{radio,birds,rain}");
    assert_near(level_between(result, 44.5, 47.5), level_between(result, 47.5, 50.5), 0.5);
    assert_below(level_between(result, 1, 4) + 3, level_between(result, 44.5, 47.5));
    result = walk_without("{stream,birds,rain}");
    assert_below(level_between(result, 60.5, 61) + 5, level_between(result, 56.8, 59.2));
}

TEST(the_birds_sing_in_the_garden)
{
    const struct run_result *result = walk_without("{radio,stream,rain}");
    for (int bird = 1; bird <= 3; bird++)
        assert_contains(printed(), textf("\"birds\" \"sounds/bird_%d.wav\"", bird));
    assert_below(-50, level_between(result, 0, 6));
}

TEST(the_tour_ducks_dives_and_pauses_and_then_lets_go)
{
    assert_replies_as_shown(built("demo"), textf("%s%s", process_output(built("demo/tour.txt")),
                                                 "33 /modulator/duck\n"
                                                 "#> /modulator/duck -12\n"
                                                 "47 /modulator/murk\n"
                                                 "#> /modulator/murk 600\n"
                                                 "47 /now/bus/world/effect/reverb/wet\n"
                                                 "#> /now/bus/world/effect/reverb/wet -9\n"
                                                 "55 /play/car/state\n"
                                                 "#> /play/car/state \"bus_paused\"\n"
                                                 "55 /norm/modulator/slider/music\n"
                                                 "#> /norm/modulator/slider/music 0.3\n"
                                                 "57 /mix/{dialogue,underwater,menu}/active\n"
                                                 "#> /mix/dialogue/active 0\n"
                                                 "#> /mix/underwater/active 0\n"
                                                 "#> /mix/menu/active 0\n"));
}

TEST(in_both_languages_the_bark_waits_and_the_warning_cuts_it_short)
{
    const struct run_result *result = render(built("demo"), built("demo/dialogue.txt"));
    assert_below_the_limiter(result);
    static const char *const languages[] = {"en", "de"};
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        double answer = time_of_notice(textf("vo/%s/talk/lion", languages[i]));
        double bark = time_of_notice(textf("vo/%s/bark/morning", languages[i]));
        double warning = time_of_notice(textf("vo/%s/warning/run", languages[i]));
        assert_below(answer + 1.5, bark);
        assert_near(warning - bark, 0.8, 0.1);
        assert_silent(result, bark - 0.18, bark - 0.01);
        assert_below(-35, level_between(result, bark, warning));
    }
    assert_contains(printed(), "\"~2\" \"vo/bark/morning\" \"stolen\"");
    assert_contains(printed(), "\"~6\" \"vo/bark/morning\" \"stolen\"");
    assert_contains(printed(), "\"Run! Now!\"");
    assert_contains(printed(), "\"Lauf! Schnell!\"");
}

TEST(the_minetest_project_plays_every_event)
{
    const char *project = source_path("conf/examples/minetest");
    assert_below_the_limiter(render(project, textf("%s/walk.txt", project)));
    assert_every_event_started(project);
    assert_near(time_of_notice("water_footstep"), 2.5, 0.01);
    assert_near(time_of_notice("tnt_explode") - time_of_notice("tnt_ignite"), 4, 0.01);
}

TEST(the_plane_circles_from_one_ear_to_the_other_and_is_heard_in_both)
{
    const struct run_result *result = render(built("demo"), built("demo/orbit.txt"));
    assert_below(peak(result, 0, duration(result)) * CLIP_PEAK, 0.8);
    for (int side = LEFT; side <= RIGHT; side++) {
        double from = side == RIGHT ? 1.8 : 5.8, to = from + 0.4;
        double near = signal_rms(channel_of(result, side, from, to));
        double far = signal_rms(channel_of(result, !side, from, to));
        assert_near(decibels(near / far), 6, 5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tour_plays_every_event_and_changes_the_music_on_the_bar),
        cmocka_unit_test(the_tour_s_music_crosses_a_bridge_to_the_chase_and_has_an_ending),
        cmocka_unit_test(the_plane_falls_in_pitch_as_it_passes_from_left_to_right),
        cmocka_unit_test(the_house_s_door_shuts_the_rain_out_and_its_hatch_the_radio),
        cmocka_unit_test(the_stream_is_steady_along_its_bank_and_the_bay_window_lets_the_radio_out),
        cmocka_unit_test(the_birds_sing_in_the_garden),
        cmocka_unit_test(the_tour_ducks_dives_and_pauses_and_then_lets_go),
        cmocka_unit_test(in_both_languages_the_bark_waits_and_the_warning_cuts_it_short),
        cmocka_unit_test(the_minetest_project_plays_every_event),
        cmocka_unit_test(the_plane_circles_from_one_ear_to_the_other_and_is_heard_in_both),
    };
    bool has_sounds = access("/usr/share/games/minetest/games/minetest_game", R_OK) == 0;
    size_t count = COUNT_OF(tests) - !has_sounds;
    return _cmocka_run_group_tests("tests", tests, count, NULL, NULL);
}
