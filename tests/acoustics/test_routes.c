/* What routes do to the sound, and the settings that bear on them. */
#include "acoustics/maps.h"
#include "base/units.h"
#include "support/logged.h"

#define ARCH(z) PORTAL("arch", "west, east", "0, 0, " z, "")

TEST(a_play_comes_by_its_route_from_its_first_sample)
{
    static const char *const scripts[] = {
        "0 /listener/0/position -3 0 4\n0.0123 /post flat position 3 0 4",
        "0.0123 /post flat position 3 0 4\n0.0123 /listener/0/position -3 0 4",
        "0 /listener/0/position -1 0 -9\n0.0123 /post flat position 3 0 4\n"
        "0.0123 /listener/0/position -3 0 4",
        "0 /listener/0/position -3 0 4\n0 /emitter/e/position 3 0 4\n0 /emitter/e/post/cue",
    };
    const char *project = map(TWO_ROOMS, DOOR("open: 0.7") ARCH("-9"),
                              .events = "cue: {actions: {post: flat, delay: 0.0123}}",
                              .settings = "unfiltered_above_hz: 10");
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        const struct run_result *result = run_script(project, scripts[i], .seconds = 0.1);
        assert_string_equal(onsets(result), "590");
        assert_near(level_at(result, 0.0123), -26, 0.01);
        assert_near(pan_at(result, 0.0123), 0.6, 0.001);
        assert_near(level_at(result, 0.09), -26, 0.01);
    }
}

TEST(a_wide_portal_is_crossed_where_the_way_is_shortest)
{
    const struct run_result *result =
        run_script(map(TWO_ROOMS, DOOR("size: [0, 2, 4]")),
                   "0 /listener/0/position -4 0 5\n"
                   "0 /post flat as p position 4 0 5\n0 /play/p/route",
                   .seconds = 0.1);
    assert_near(level_at(result, 0.05), -20, 0.01);
    assert_sent(result, "/play/p/route", "4 0 5 0 0 2 -4 0 5");
}

TEST(a_route_is_two_points_without_zones_and_none_without_a_place)
{
    const struct run_result *result =
        run_script(map(""), ACROSS("flat") "0 /post flat as q\n0 /post rain as r\n0 /play/*/route",
                   .seconds = 0.1);
    assert_sent(result, "/play/p/route", "2 0 0 -2 0 0");
    assert_int_equal(count_of(result, "/play/*"), 3);
    assert_sent(result, "/play/q/route", "");
    assert_sent(result, "/play/r/route", "");
}

TEST(a_door_takes_level_and_treble_and_may_glide)
{
    const char *project = map(TWO_ROOMS, DOOR("closed_lowpass: 1250"), "muffle_rungs_hz: []");
    const char *moves = "0.1 /portal/door/open 0.5\n0.3 /portal/door/open 0\n"
                        "0.5 /portal/door/open 1 1\n0.75 /portal/door/open\n"
                        "0.75 /now/portal/door/open";
    const struct run_result *result =
        run_script(project, textf(ACROSS("flat") "%s", moves), .seconds = 0.8);
    assert_near(level_at(result, 0.135), FOUR_METRES - 10, 0.01);
    assert_near(level_at(result, 0.45), FOUR_METRES - 20, 0.01);
    assert_near(level_at(result, 0.75), FOUR_METRES - 15, 0.5);
    assert_sent(result, "/portal/door/open", "1");
    assert_sent(result, "/now/portal/door/open", "0.25");
    result = run_script(project, textf(ACROSS("probe") "%s", moves), .seconds = 0.8);
    assert_cutoff(result, 0.05, LOWPASS_OFF);
    assert_cutoff(result, 0.25, 5000);
    assert_cutoff(result, 0.45, 1250);
}

TEST(when_a_door_closes_the_sound_goes_round_with_no_dip)
{
    const struct run_result *result =
        run_script(map(TWO_ROOMS, DOOR("") ARCH("3")),
                   "0 /listener/0/position -4 0 0\n0 /post flat position 4 0 0\n"
                   "0.1 /portal/door/open 0",
                   .seconds = 0.3);
    for (int ms = 100; ms < 290; ms++)
        assert_below(-20.1, level_at(result, ms / 1000.0));
    assert_near(level_at(result, 0.25), -20, 0.01);
    assert_near(pan_at(result, 0.25), 0.8, 0.001);
}

/* Through the closed door is 2 m, and round by the arch is 18.1. */
static double level_by_the_best_way(const char *attenuation)
{
    const char *events = textf("own: {clip: dc.wav, attenuation: {%s}}", attenuation);
    return level_at(
        run_script(map(TWO_ROOMS, DOOR("open: 0, closed_loss: 15") ARCH("9"), .events = events),
                   "0 /listener/0/position -1 0 0\n0 /post flat position 1 0 0 volume -96\n"
                   "0 /post own position 1 0 0",
                   .seconds = 0.1),
        0.09);
}

TEST(the_route_that_loses_least_depends_on_the_event_s_attenuation)
{
    double round = 2 * hypot(1, 9);
    assert_near(level_by_the_best_way(""), -15 - decibels(2), 0.01);
    assert_near(level_by_the_best_way("min: 10"), decibels(10 / round), 0.01);
    assert_near(level_by_the_best_way("min: 10, max: 15"), -15, 0.01);
    assert_near(level_by_the_best_way("rolloff: none"), 0, 0.01);
    assert_near(level_by_the_best_way("rolloff: linear, max: 41"), decibels((41 - round) / 40),
                0.01);
}

TEST(a_curve_that_rises_with_distance_causes_no_detour)
{
    const struct run_result *result = run_script(
        map(TWO_ROOMS, DOOR("") ARCH("9"),
            .events =
                "tail: {clip: dc.wav, attenuation: {volume: [[4, -30], [20, 0], [80, -20]]}}"),
        ACROSS("tail"), .seconds = 0.1);
    assert_near(level_at(result, 0.09), -30, 0.01);
}

TEST(a_curve_that_peaks_between_its_points_causes_no_detour)
{
    const struct run_result *result =
        run_script(map(TWO_ROOMS, DOOR("") ARCH("9"),
                       .events = "tail: {clip: dc.wav, attenuation: {volume: "
                                 "[{x: 4, y: -30, slope: 3}, {x: 36, y: -30, slope: -3}]}}"),
                   ACROSS("tail"), .seconds = 0.1);
    assert_near(level_at(result, 0.09), -30, 0.01);
}

TEST(a_closed_door_is_taken_if_the_open_way_is_out_of_range)
{
    const struct run_result *result =
        run_script(map(TWO_ROOMS, DOOR("open: 0") ARCH("9"),
                       .events = "near: {clip: dc.wav, attenuation: {max: 15}}"),
                   ACROSS("near"), .seconds = 0.1);
    assert_near(level_at(result, 0.09), FOUR_METRES - 20, 0.01);
}

/* Rooms of 4 m, each joined to the next in its row and its column. The first door is closed. */
static const char *grid_of_rooms(int side)
{
    static struct text_buffer zones, portals;
    zones.length = portals.length = 0;
    for (int room = 0; room < side * side; room++) {
        int x = 4 * (room % side), z = 4 * (room / side);
        buffer_printf(&zones, "r%d: {box: [[%d, -1, %d], [%d, 1, %d]]}, ", room, x, z, x + 4,
                      z + 4);
        if (room % side < side - 1)
            buffer_printf(&portals, PORTAL("x%d", "r%d, r%d", "%d, 0, %d", "open: %d"), room, room,
                          room + 1, x + 4, z + 2, room > 0);
        if (room / side < side - 1)
            buffer_printf(&portals, PORTAL("z%d", "r%d, r%d", "%d, 0, %d", ""), room, room,
                          room + side, x + 2, z + 4);
    }
    return map(zones.text, portals.text);
}

TEST(on_a_large_map_a_new_play_knows_of_a_door_or_a_leap_on_its_frame)
{
    const char *project = grid_of_rooms(20);
    const char *start = "0 /listener/0/position 2 0 2\n0 /post flat position 6 0 2 volume -96\n";
    const struct run_result *result =
        run_script(project, textf("%s0.2 /portal/x0/open 1\n0.2 /post flat position 6 0 2", start),
                   .seconds = 0.3);
    assert_near(level_at(result, 0.2), FOUR_METRES, 0.01);
    result = run_script(
        project, textf("%s0.2 /listener/0/position 6 0 2\n0.2 /post flat position 10 0 2", start),
        .seconds = 0.3);
    assert_near(level_at(result, 0.2), FOUR_METRES, 0.01);
}

TEST(a_play_that_waits_for_its_listener_s_search_does_not_then_swell_slowly)
{
    struct text_buffer script = {0};
    for (int i = 0; i < 8; i++)
        buffer_printf(&script, "0 /listener/%d/position %d 0 6\n", i, i < 7 ? 46 + 4 * i : 2);
    buffer_printf(&script, "0 /post flat position 6 0 6");
    const struct run_result *result = run_script(grid_of_rooms(20), script.text, .seconds = 0.2);
    assert_near(level_at(result, 0.1), FOUR_METRES, 0.01);
}

TEST(on_a_large_map_a_sound_takes_a_door_as_soon_as_it_opens)
{
    const struct run_result *result =
        run_script(grid_of_rooms(20),
                   "0 /listener/0/position 2 0 2\n0 /post flat position 6 0 2\n"
                   "0.2 /portal/x0/open 1",
                   .seconds = 0.4);
    assert_near(level_at(result, 0.19), -decibels(4 + 2 * hypot(2, 2)), 0.01);
    assert_near(level_at(result, 0.35), FOUR_METRES, 0.01);
}

/* Returns the steepest rise in dB over 10 ms, once the sound is as loud as `floor`. */
static double steepest_rise(const struct run_result *result, double floor)
{
    double steepest = 0;
    for (int ms = 0; ms + 11 < 1000 * duration(result); ms++) {
        double level = level_at(result, ms / 1000.0);
        if (level > floor)
            steepest = fmax(steepest, level_at(result, (ms + 10) / 1000.0) - level);
    }
    return steepest;
}

/* The listener steps through the closed door at 0.1 s. */
static const struct run_result *step_through(const char *door, const char *script)
{
    return run_script(map(TWO_ROOMS ", shed: {box: [[90, 0, 0], [99, 3, 9]]}",
                          textf(DOOR("%s") PORTAL("far", "shed, outside", "90, 1, 1", "")
                                    PORTAL("gate", "west, outside", "-10, 0, 0", ""),
                                door)),
                      textf("0 /listener/0/position -0.01 0 0\n0 /post flat as p position 4 0 0\n%s"
                            "0.1 /listener/0/position 0.01 0 0",
                            script),
                      .seconds = 1.2);
}

TEST(a_slam_elsewhere_does_not_hurry_a_change_of_route)
{
    assert_same_sound(step_through("open: 0", "0.05 /portal/far/open 0\n"),
                      step_through("open: 0", ""));
}

TEST(an_unheard_play_rises_from_the_threshold_when_its_route_changes)
{
    const struct run_result *result = step_through("open: 0, closed_loss: 50", "");
    assert_silent(result, 0, 0.1);
    assert_below(steepest_rise(result, -38), 1);
    assert_below(-40, level_at(result, 0.2));
    assert_near(level_at(result, 1.1), -decibels(3.99), 0.01);
}

TEST(a_stop_does_not_hurry_a_change_of_route)
{
    const struct run_result *result = step_through("open: 0", "0.2 /play/p/fade_out 0.04\n");
    assert_below(peak(result, 0.2, 0.3), 1.1 * peak(result, 0.19, 0.2));
}

TEST(the_level_does_not_wait_when_another_listener_becomes_the_loudest)
{
    const struct run_result *result =
        run_script(map(""),
                   "0 /listener/0/position 0 0 0\n0 /listener/1/position 40 0 0\n"
                   "0 /post flat as p position 1 0 0\n0.1 /play/p/position 36 0 0",
                   .seconds = 0.2);
    assert_near(level_at(result, 0.135), FOUR_METRES, 0.01);
}

TEST(the_cutoff_glides_when_another_listener_becomes_the_loudest)
{
    const struct run_result *result =
        run_script(map(TWO_ROOMS, DOOR("open: 0, closed_loss: 0")),
                   "0 /listener/0/position 5.9 0 0\n0 /listener/1/position -2 0 0\n"
                   "0 /post probe position 2 0 0\n0.1 /listener/0/position 6.1 0 0",
                   .seconds = 0.3);
    assert_cutoff(result, 0.05, LOWPASS_OFF);
    assert_in_range(cutoff_at(result, 0.15), 2000, 8000);
    assert_cutoff(result, 0.26, 1000);
}

TEST(every_quarter_turn_costs_an_octave_and_water_passes_500_hertz)
{
    const char *bends =
        map(THREE_ROOMS,
            PORTAL("a", "west, lobby", "0, 0, 0", "") PORTAL("b", "lobby, east", "4, 0, 4", ""),
            "muffle_rungs_hz: []");
    assert_cutoff(run_script(bends, "0 /listener/0/position -4 0 4\n0 /post probe position 8 0 0",
                             .seconds = 0.1),
                  0.05, 5000);
    const char *pool = map("west: {box: [[-9, -2, -9], [0, 2, 9]]},"
                           "east: {box: [[0, -2, -9], [9, 2, 9]], medium: water}",
                           DOOR(""));
    assert_cutoff(run_script(pool, ACROSS("probe"), .seconds = 0.1), 0.05, 500);
}

static double cutoff_through(double hz, const char *settings, const char *script)
{
    const char *door = textf(DOOR("open: 0, closed_lowpass: %g"), hz);
    return cutoff_at(run_script(map(TWO_ROOMS, door, settings), textf(ACROSS("probe") "%s", script),
                                .seconds = 0.1),
                     0.05);
}

TEST(muffle_rungs_hz_is_a_ladder_in_any_order)
{
    assert_near(cutoff_through(1400, "", ""), 1000, 10);
    assert_near(cutoff_through(1430, "", ""), 2000, 20);
    assert_near(cutoff_through(1430, "muffle_rungs_hz: [3000, 300, 700]", ""), 700, 7);
    assert_near(cutoff_through(1430, "muffle_rungs_hz: []", ""), 1430, 14);
}

TEST(unfiltered_above_hz_spares_a_bright_route)
{
    assert_near(cutoff_through(11900, "", ""), 8000, 80);
    assert_near(cutoff_through(12100, "", ""), LOWPASS_OFF, 0);
    assert_near(cutoff_through(4000, "unfiltered_above_hz: 3900", ""), LOWPASS_OFF, 0);
}

TEST(a_change_of_rung_takes_a_tenth_of_a_second)
{
    const struct run_result *result =
        run_script(map(TWO_ROOMS, DOOR("open: 0.7, closed_loss: 0")),
                   ACROSS("probe") "0.1 /portal/door/open 0", .seconds = 0.3);
    assert_cutoff(result, 0.07, 8000);
    assert_near(cutoff_at(result, 0.155), 3000, 1000);
    assert_cutoff(result, 0.24, 1000);
}

TEST(ear_at_portal_octaves_brightens_what_the_ear_makes_louder)
{
    const char *ear = "0 /listener/0/ear door 6";
    assert_near(cutoff_through(1000, "", ear), 2000, 20);
    assert_near(cutoff_through(1000, "ear_at_portal_octaves: 2", ear), 4000, 40);
    const struct run_result *result =
        run_script(map(TWO_ROOMS, DOOR("open: 0") PORTAL("gate", "west, outside", "-10, 0, 0", "")),
                   ACROSS("flat") "0.1 /listener/0/ear door 6\n0.2 /listener/0/ear_away\n"
                                  "0.3 /listener/0/ear gate 6\n0.3 /listener/0/ear dor 6",
                   .seconds = 0.4, .errors = "unknown_name");
    assert_near(level_at(result, 0.19), FOUR_METRES - 14, 0.01);
    assert_near(level_at(result, 0.29), FOUR_METRES - 20, 0.01);
    assert_near(level_at(result, 0.39), FOUR_METRES - 20, 0.01);
}

TEST(wall_loss_db_is_what_the_straight_line_loses_where_no_route_exists)
{
    const struct run_result *result = run_script(map(TWO_ROOMS, "", "wall_loss_db: 15"),
                                                 ACROSS("flat") "0.05 /play/p/why", .seconds = 0.1);
    assert_near(level_at(result, 0.05), FOUR_METRES - 15, 0.01);
    assert_contains(sent_text(result, "/why"), "p wall east -15 | ");
}

TEST(why_names_each_portal_and_the_ear)
{
    const struct run_result *result =
        run_script(map(THREE_ROOMS, PORTAL("a", "west, lobby", "0, 0, 0", "open: 0.5")
                                        PORTAL("b", "lobby, east", "4, 0, 0", "open: 0.75")),
                   "0 /listener/0/position -2 0 0\n0 /listener/0/ear a 3\n"
                   "0 /post flat as p position 8 0 0\n0.05 /play/p/why",
                   .seconds = 0.1);
    assert_sent(result, "/why",
                "p portal b -5 | p portal a -10 | p ear a 3 | p distance 10 from listener 0 -20 | "
                "p total dc.wav -32");
}

TEST(unheard_loss_db_takes_the_voice_and_the_mix_but_not_the_time)
{
    const char *script = "0 /subscribe /on/ended\n" ACROSS(
        "once") "0.1 /play/p/state\n"
                "0.1 /mix/duck/active\n0.2 /portal/door/open 0.5\n0.3 /play/p/state\n"
                "0.3 /mix/duck/active";
    for (int limit = 30; limit <= 40; limit += 10) {
        const char *project = map(TWO_ROOMS, DOOR("open: 0"), textf("unheard_loss_db: %d", limit),
                                  .events = "once: {clip: dc_500ms.wav, mix: duck}");
        const struct run_result *result =
            run_script(textf("%smodulation: {mixes: {duck: }}", project), script, .seconds = 0.6);
        assert_sent(result, "/play/p/state", limit == 30 ? "unheard | real" : "real | real");
        assert_sent(result, "/mix/duck/active", limit == 30 ? "0 | 1" : "1 | 1");
        assert_int_equal(peak(result, 0, 0.19) > 0, limit == 40);
        assert_near(level_at(result, 0.3), FOUR_METRES - 10, 0.01);
        assert_near(time_of(result, "/on/ended", 0), 0.5, 0.01);
    }
}

TEST(an_unheard_play_is_heard_when_another_door_opens_or_the_listener_nears)
{
    const char *project =
        map(TWO_ROOMS, DOOR("open: 0, closed_loss: 60")
                           PORTAL("arch", "west, east", "0, 0, 3", "open: 0, closed_loss: 90"));
    const struct run_result *result =
        run_script(project,
                   "0 /listener/0/position -4 0 0\n0 /post flat position 4 0 0\n"
                   "0.1 /portal/arch/open 1",
                   .seconds = 0.3);
    assert_silent(result, 0, 0.1);
    assert_near(level_at(result, 0.25), -20, 0.01);
    result = run_script(map(TWO_ROOMS, DOOR("open: 0, closed_loss: 22")),
                        "0 /listener/0/position -7 0 0\n0 /post flat position 1 0 0\n"
                        "0.1 /listener/0/position -6.4 0 0",
                        .seconds = 0.2);
    assert_silent(result, 0, 0.1);
    assert_near(level_at(result, 0.15), -22 - decibels(7.4), 0.01);
}

TEST(wavering_about_unheard_loss_db_neither_clicks_nor_flaps)
{
    const char *project = map(TWO_ROOMS, DOOR("open: 0, closed_lowpass: 20000"));
    for (int period = 6; period <= 54; period *= 3) {
        struct text_buffer script = {0};
        buffer_printf(&script, "0 /listener/0/position -7.9 0 0\n0 /post flat position 2 0 0\n");
        for (int i = 0; i <= 9; i++)
            buffer_printf(&script, "%g /listener/0/position %g 0 0\n", 0.1 + i * period / 1000.0,
                          i % 2 ? -7.9 : -8.1);
        const struct run_result *result = run_script(project, script.text, .seconds = 0.8);
        assert_below(steepest_step(result, 0.05, 0.8), 0.01 / 200);
        assert_silent(result, 0.15, 0.8);
    }
}

/* Huts that all open to the outside, too many to search for eight listeners in one block. */
TEST(a_leap_on_a_large_map_is_searched_over_a_few_blocks)
{
    enum { HUTS = 500, LISTENERS = 8 };
    static struct text_buffer zones, portals, script;
    for (int i = 0; i < HUTS; i++) {
        buffer_printf(&zones, "h%d: {box: [[%d, -1, 0], [%d.5, 1, 4]]}, ", i, i, i);
        buffer_printf(&portals, PORTAL("d%d", "h%d, outside", "%d, 0, 0", ""), i, i, i);
    }
    buffer_printf(&script, "0 /post flat as p position 400 0 1\n");
    for (int leap = 0; leap < 2; leap++) {
        for (int i = 0; i < LISTENERS; i++)
            buffer_printf(&script, "%g /listener/%d/position %d 0 1\n", leap * 0.5, i,
                          384 + leap * 7 + i);
    }
    const struct run_result *result =
        run_script(map(zones.text, portals.text), script.text, .seconds = 1);
    assert_near(gain_at(result, 0.3), 1.0 / 11, 1e-4);
    assert_near(gain_at(result, 0.8), 1.0 / 4, 1e-4);
}

TEST(max_players_limits_spatial_and_environmental_plays_and_warns_once)
{
    const char *script = "0 /listener/0/position -11 0 0\n0 /post flat as far position -19 0 0\n"
                         "0 /post rain as rain\n0 /post flat as near position -13 0 0\n"
                         "0 /post flat as music volume -50\n0.1 /play/*/state\n"
                         "2.5 /play/near/stop\n2.7 /play/far/state";
    logged_begin();
    const struct run_result *result =
        run_script(map(HALL, PORTAL("gate", "hall, outside", "0, 0, 0", ""), "max_players: 2"),
                   script, .seconds = 2.8);
    const char *warning = strstr(logged_end(), "exhausted");
    assert_true(warning && !strstr(warning + 1, "exhausted"));
    assert_sent(result, "/play/*",
                "/play/far/state over_cap | /play/rain/state real | /play/near/state real | "
                "/play/music/state real | /play/far/state real");
    result = run_script(map("", .settings = "max_players: 2"), script, .seconds = 2.8);
    assert_sent(result, "/play/far/state", "real | real");
}

static const struct run_result *move_to_the_arch(const char *settings)
{
    return run_script(map(TWO_ROOMS, DOOR("") ARCH("8"), settings),
                      ACROSS("flat") "0.1 /listener/0/position -1 0 8\n0.1 /play/p/position 1 0 8\n"
                                     "0.2 /stat/routes",
                      .seconds = 0.3);
}

TEST(reroute_distance_and_path_cache_grid_keep_old_portals_but_true_ends)
{
    assert_near(level_at(move_to_the_arch(""), 0.15), -6.02, 0.01);
    const struct run_result *lazy = move_to_the_arch("reroute_distance: 20");
    const struct run_result *coarse = move_to_the_arch("path_cache_grid: 50");
    assert_near(level_at(lazy, 0.25), -decibels(2 * hypot(1, 8)), 0.01);
    assert_near(level_at(coarse, 0.25), -decibels(2 * hypot(1, 8)), 0.01);
    assert_sent(lazy, "/stat/routes", "1");
    assert_sent(coarse, "/stat/routes", "1");
}

TEST(path_cache_size_saves_choices_while_they_fit)
{
    static const int sizes[] = {3, 2, 0}, misses[] = {3, 9, 9};
    struct text_buffer script = {0};
    buffer_printf(&script, ACROSS("flat") "1 /stat/routes\n");
    for (int i = 1; i < 9; i++)
        buffer_printf(&script, "%g /play/p/position %d 0 0\n", i / 10.0, 2 + i % 3);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const char *project = map(TWO_ROOMS, DOOR(""), textf("path_cache_size: %d", sizes[i]));
        assert_near(
            first_argument(run_script(project, script.text, .seconds = 1.1), "/stat/routes", 0),
            misses[i], 0);
    }
}

TEST(the_loudest_listener_and_position_are_those_with_the_best_route)
{
    const char *project = map(TWO_ROOMS, DOOR("open: 0"));
    const struct run_result *result =
        run_script(project, ACROSS("probe") "0 /listener/1/position 10 0 0", .seconds = 0.1);
    assert_cutoff(result, 0.05, LOWPASS_OFF);
    result = run_script(project,
                        "0 /listener/0/position -2 0 0\n0 /emitter/e/positions 1 0 0 -10 0 0\n"
                        "0 /post flat as p emitter e\n0.05 /play/p/route",
                        .seconds = 0.1);
    assert_near(level_at(result, 0.05), -decibels(8), 0.01);
    assert_sent(result, "/play/p/route", "-10 0 0 -2 0 0");
}

TEST(a_cone_and_doppler_go_by_the_first_leg)
{
    const char *project = map(
        TWO_ROOMS, DOOR(""),
        .events =
            "horn: {clip: tone200.wav, attenuation: {cone: {inner: 10, outer: 20, volume: -20}}}");
    const struct run_result *result =
        run_script(project,
                   "0 /listener/0/position -3 0 4\n0 /emitter/e/position 3 0 4\n"
                   "0 /emitter/e/forward -3 0 -4\n"
                   "0 /emitter/e/velocity -20.58 0 -27.44\n0 /emitter/e/post/horn",
                   .seconds = 0.5);
    assert_near(frequency(result, 0.1, 0.5), 200 / 0.9, 0.1);
    assert_near(tone_level(result, 200 / 0.9, 0.1, 0.5), -20, 0.05);
}

TEST(a_level_can_be_defined_and_removed_while_a_play_sounds)
{
    const struct run_result *result = run_script(
        map(""),
        ACROSS("flat") "0 /post rain volume -90\n"
                       "0.1 /define \"acoustics: {zones: {" TWO_ROOMS "}, portals: {" DOOR(
                           "open: 0.5") "}}\"\n"
                                        "0.3 /portal/door/open 0\n"
                                        "0.5 /define \"acoustics: {zones: {west: null, "
                                        "east: null}, portals: {door: null}}\"\n"
                                        "0.6 /portal/door/open 1\n",
        .seconds = 0.8, .errors = "unknown_name");
    assert_near(level_at(result, 0.25), FOUR_METRES - 10, 0.01);
    assert_near(level_at(result, 0.45), FOUR_METRES - 20, 0.01);
    assert_near(level_at(result, 0.75), FOUR_METRES, 0.01);
}

TEST(a_new_map_does_not_blend_from_one_that_was_removed_earlier)
{
    const struct run_result *result = run_script(
        map(TWO_ROOMS, DOOR("")),
        "0 /listener/0/position -0.5 0 0\n0 /post flat position 0.5 0 0\n"
        "0.1 /define \"acoustics: {zones: {west: null, east: null}, portals: {door: null}}\"\n"
        "0.2 /listener/0/position -19.5 0 0\n"
        "0.3 /define \"acoustics: {zones: {all: {box: [[-30, -2, -9], [9, 2, 9]]}}}\"",
        .seconds = 0.6);
    assert_near(peak(result, 0.28, 0.6), 1.0 / 20, 1e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_play_comes_by_its_route_from_its_first_sample),
        cmocka_unit_test(a_wide_portal_is_crossed_where_the_way_is_shortest),
        cmocka_unit_test(a_route_is_two_points_without_zones_and_none_without_a_place),
        cmocka_unit_test(a_door_takes_level_and_treble_and_may_glide),
        cmocka_unit_test(when_a_door_closes_the_sound_goes_round_with_no_dip),
        cmocka_unit_test(the_route_that_loses_least_depends_on_the_event_s_attenuation),
        cmocka_unit_test(a_curve_that_rises_with_distance_causes_no_detour),
        cmocka_unit_test(a_curve_that_peaks_between_its_points_causes_no_detour),
        cmocka_unit_test(a_closed_door_is_taken_if_the_open_way_is_out_of_range),
        cmocka_unit_test(on_a_large_map_a_new_play_knows_of_a_door_or_a_leap_on_its_frame),
        cmocka_unit_test(a_play_that_waits_for_its_listener_s_search_does_not_then_swell_slowly),
        cmocka_unit_test(on_a_large_map_a_sound_takes_a_door_as_soon_as_it_opens),
        cmocka_unit_test(a_slam_elsewhere_does_not_hurry_a_change_of_route),
        cmocka_unit_test(an_unheard_play_rises_from_the_threshold_when_its_route_changes),
        cmocka_unit_test(a_stop_does_not_hurry_a_change_of_route),
        cmocka_unit_test(the_level_does_not_wait_when_another_listener_becomes_the_loudest),
        cmocka_unit_test(the_cutoff_glides_when_another_listener_becomes_the_loudest),
        cmocka_unit_test(every_quarter_turn_costs_an_octave_and_water_passes_500_hertz),
        cmocka_unit_test(muffle_rungs_hz_is_a_ladder_in_any_order),
        cmocka_unit_test(unfiltered_above_hz_spares_a_bright_route),
        cmocka_unit_test(a_change_of_rung_takes_a_tenth_of_a_second),
        cmocka_unit_test(ear_at_portal_octaves_brightens_what_the_ear_makes_louder),
        cmocka_unit_test(wall_loss_db_is_what_the_straight_line_loses_where_no_route_exists),
        cmocka_unit_test(why_names_each_portal_and_the_ear),
        cmocka_unit_test(unheard_loss_db_takes_the_voice_and_the_mix_but_not_the_time),
        cmocka_unit_test(an_unheard_play_is_heard_when_another_door_opens_or_the_listener_nears),
        cmocka_unit_test(wavering_about_unheard_loss_db_neither_clicks_nor_flaps),
        cmocka_unit_test(a_leap_on_a_large_map_is_searched_over_a_few_blocks),
        cmocka_unit_test(max_players_limits_spatial_and_environmental_plays_and_warns_once),
        cmocka_unit_test(reroute_distance_and_path_cache_grid_keep_old_portals_but_true_ends),
        cmocka_unit_test(path_cache_size_saves_choices_while_they_fit),
        cmocka_unit_test(the_loudest_listener_and_position_are_those_with_the_best_route),
        cmocka_unit_test(a_cone_and_doppler_go_by_the_first_leg),
        cmocka_unit_test(a_level_can_be_defined_and_removed_while_a_play_sounds),
        cmocka_unit_test(a_new_map_does_not_blend_from_one_that_was_removed_earlier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
