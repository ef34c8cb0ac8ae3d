/* What sends to a room's reverb, and how the reverb of another room is heard. The rooms' response
 * is one impulse, so a room repeats what it is sent, and its level can be read exactly. */
#include "acoustics/maps.h"
#include "support/scratch.h"

#define ECHO_AT 0.5

/* The west room echoes, and the east one is dry. A blip lasts for 0.2 s. */
static const char *cave(const char *acoustics, const char *keys)
{
    static float response[24001] = {[24000] = 1};
    scratch_audio("echo.wav", response, COUNT_OF(response), 1, 48000, 0);
    return textf(
        "buses: {game: {}, sfx: {parent: game}, verb: {parent: game}}\n"
        "acoustics:\n"
        "  %s\n"
        "  presets: {stone: {reverb_wet: 1, impulse: echo.wav}}\n"
        "  zones: {west: {box: [[-40, -2, -10], [0, 2, 10]], preset: stone},\n"
        "          east: {box: [[0, -2, -10], [40, 2, 10]]}}\n"
        "  portals: {" DOOR(
            "closed_loss: 12") "}\n"
                               "events: {blip: {clip: tone2000_200ms.wav, bus: sfx, %s}}\n",
        acoustics, keys);
}

static const struct run_result *blip(const char *project, double listener, double source,
                                     const char *script)
{
    return run_script(project,
                      textf("0 /listener/0/position %g 0 0\n0 /post blip position %g 0 0\n%s",
                            listener, source, script),
                      .seconds = 0.8);
}

static double echo(const struct run_result *result)
{
    return tone_level(result, 2000, ECHO_AT + 0.05, ECHO_AT + 0.15);
}

TEST(the_send_loses_its_share_of_the_distance_and_nothing_to_a_cone)
{
    assert_near(echo(blip(cave("", ""), -20, -4, "")), -12.04, 0.05);
    assert_near(echo(blip(cave("settings: {reverb_rolloff: 1}", ""), -20, -4, "")), -24.08, 0.05);
    const char *mute_cone = "attenuation: {cone: {inner: 10, outer: 20, volume: -inf}}";
    const struct run_result *turned = blip(cave("", mute_cone), -20, -4, "");
    assert_silent(turned, 0, 0.4);
    assert_near(echo(turned), -12.04, 0.05);
}

TEST(a_play_with_effects_sends_as_much_wherever_it_is_panned)
{
    const char *project = cave("", "effects: {type: bitcrusher, bits: 16}");
    assert_near(echo(blip(project, -20, -4, "")), -12.04, 0.05);
    assert_near(echo(blip(project, -20, -4, "0 /listener/0/forward 1 0 0")), -12.04, 0.05);
}

TEST(the_send_follows_its_buses_and_a_shared_one_counts_once)
{
    static const struct {
        const char *acoustics, *script;
        double level;
    } cases[] = {
        {"", "0 /bus/sfx/lowpass 2000", -3.01},
        {"", "0 /bus/{game,sfx}/highpass 2000", -6.02},
        {"", "0 /bus/verb/volume -5", 0},
        {"bus: verb", "0 /bus/verb/volume -5", -5},
        {"bus: verb", "0 /bus/{game,sfx}/volume -5", -10},
        {"bus: verb", "0 /bus/game/lowpass 2000", -3.01},
        {"bus: sfx", "0 /bus/sfx/volume -5", -5},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_near(echo(blip(cave(cases[i].acoustics, ""), -5, -4, cases[i].script)),
                    cases[i].level, 0.05);
}

TEST(a_bus_above_both_ends_of_an_event_s_send_counts_once)
{
    const struct run_result *result = run_script(
        "buses: {game: {volume: -6}, sfx: {parent: game, volume: -6}, wet: {parent: game}}\n"
        "events: {hum: {clip: dc.wav, bus: sfx, sends: {wet: 0}}}",
        "0 /post/hum");
    assert_near(level_at(result, 0.5), -12 + 6.02, 0.01);
}

TEST(in_room_sends_a_play_with_no_position_to_the_listener_s_room_alone)
{
    const char *project = cave("", "spatial: false, in_room: true");
    assert_near(echo(blip(project, -20, 0, "")), 0, 0.05);
    assert_silent(blip(project, 20, -4, ""), 0.3, 0.8);
    assert_silent(blip(cave("", "spatial: false"), -20, 0, ""), 0.3, 0.8);
}

TEST(another_room_is_heard_from_its_door_and_loses_the_route_once)
{
    const struct run_result *open = blip(cave("", ""), 12, -4, "");
    assert_near(echo(open), -12.04, 0.05);
    assert_near(tone_pan(open, 2000, ECHO_AT + 0.05, ECHO_AT + 0.15), -1, 0.01);
    /* At twice its cutoff, the door's filter takes 12.3 dB. */
    assert_near(echo(blip(cave("", ""), 12, -4, "0 /portal/door/open 0")), -12.04 - 12 - 12.3, 0.2);
    assert_near(echo(blip(cave("", "lowpass: 2000"), 12, -4, "")), -12.04 - 3.01, 0.05);
}

TEST(a_play_with_effects_and_its_room_each_lose_the_route_once)
{
    const char *shut = "0 /portal/door/open 0", *effects = "effects: {type: bitcrusher, bits: 24}";
    const struct run_result *plain = blip(cave("", ""), 12, -4, shut);
    const struct run_result *treated = blip(cave("", effects), 12, -4, shut);
    assert_near(echo(treated), echo(plain), 0.05);
    assert_near(tone_level(treated, 2000, 0.05, 0.15), tone_level(plain, 2000, 0.05, 0.15), 0.05);
}

/* The listener is in the east room, behind a shut door. */
static void assert_effects_change_nothing(const char *event, const char *positions)
{
    const struct run_result *results[2];
    for (int has_effects = 0; has_effects < 2; has_effects++)
        results[has_effects] = run_script(
            cave("", ""),
            textf("0 /define \"events: {e: {%s, %s}}\"\n0 /portal/door/open 0\n"
                  "0 /listener/0/position 12 0 0\n0 /emitter/a/positions %s\n0 /emitter/a/post/e",
                  event, has_effects ? "effects: {type: bitcrusher, bits: 24}" : "", positions),
            .seconds = 1.2);
    for (int tenth = 1; tenth < 11; tenth++) {
        double from = tenth / 10.0;
        assert_near(fmax(tone_level(results[1], 2000, from, from + 0.1), -90),
                    fmax(tone_level(results[0], 2000, from, from + 0.1), -90), 0.1);
    }
}

TEST(each_part_of_a_play_with_effects_rings_in_its_own_room_and_loses_its_route_once)
{
    const char *copies = "clip: tone2000_200ms.wav, multi_position: decorrelated";
    assert_effects_change_nothing(copies, "-4 0 0");
    assert_effects_change_nothing(copies, "-4 0 0  14 0 0");
    assert_effects_change_nothing("scatter: [tone2000_200ms.wav], every: 0.3, radius: 2", "-4 0 0");
    assert_effects_change_nothing("scatter: [tone2000_200ms.wav], every: 0.3, radius: 6", "-1 0 0");
}

TEST(a_tail_follows_the_door_and_the_listener_after_its_play_has_ended)
{
    assert_near(echo(blip(cave("", ""), 12, -4, "0.25 /portal/door/open 0")), -12.04 - 12 - 12.3,
                0.3);
    assert_near(echo(blip(cave("", ""), -3, -4, "0.25 /listener/0/position 12 0 0")), -6.02, 0.1);
}

TEST(a_room_keeps_its_power_in_surround_and_on_headphones)
{
    const char *script = "0 /listener/0/position 12 0 0\n0 /post blip position -4 0 0\n";
    for (int is_on = 0; is_on < 2; is_on++) {
        const struct run_result *result =
            run_script(cave("", ""), textf("0 /headphones %d\n%s", is_on, script), .seconds = 0.8,
                       .channels = 6);
        assert_near(echo(result), -12.04, 0.05);
        assert_below(tone_level_in(result, RIGHT, 2000, 0.55, 0.65) + 9,
                     tone_level_in(result, LEFT, 2000, 0.55, 0.65));
    }
}

TEST(walking_through_the_door_never_steps)
{
    const char *project = cave("", "loop: true, attenuation: {rolloff: none}");
    struct text_buffer script = {0};
    buffer_printf(&script, "0 /post blip position -4 0 0\n");
    for (int step = 0; step < 120; step++)
        buffer_printf(&script, "%g /listener/0/position %g 0 0\n", step / 60.0, -2 + step / 30.0);
    const struct run_result *result = run_script(project, script.text, .seconds = 2.5);
    double smooth = peak(result, 0.6, 2.5) * pow(2 * 3.1416 * 2000 / 48000, 2);
    assert_below(sharpest_bend(result, 0.6, 2.5), 1.05 * smooth);
    assert_near(tone_level(result, 2000, 2.3, 2.5), 6, 1);
}

TEST(a_game_may_name_the_zone_of_an_emitter_or_a_listener)
{
    const struct run_result *result = run_script(
        map(TWO_ROOMS, DOOR("open: 0, closed_loss: 12, closed_lowpass: 20000")),
        "0 /listener/0/position -3 0 0\n0 /emitter/e/position -1 0 0\n0 /emitter/e/post/flat\n"
        "0.3 /emitter/e/zone east\n0.5 /hear -3 0 0\n0.6 /listener/0/zone east\n"
        "0.7 /now/listener/0/zone\n0.9 /emitter/e/zone \"\"\n0.9 /listener/0/zone \"\"\n"
        "0.9 /emitter/e/zone\n0.9 /now/emitter/e/zone\n0.9 /emitter/e/zone eest",
        .seconds = 1.5, .errors = "unknown_name");
    assert_near(level_at(result, 0.25), -6.02, 0.05);
    assert_near(nth_message(result, "/heard", 0)->numbers[4], FOUR_METRES - 12, 0.05);
    assert_near(level_at(result, 1.45), -6.02, 0.05);
    assert_sent(result, "/now/listener/0/zone", "east");
    assert_sent(result, "/emitter/e/zone", "");
    assert_sent(result, "/now/emitter/e/zone", "west");
    assert_contains(sent_text(result, "/error"), "the nearest is \"east\"");
}

/* The audio thread flushes denormals, so this cannot be left to the tests of geometry. */
TEST(the_engine_puts_a_point_on_a_floor_at_zero_in_the_upper_zone)
{
    const struct run_result *result = run_script(
        map("cellar: {box: [[0, -2, 0], [2, 0, 2]]}, hall: {box: [[0, 0, 0], [9, 9, 9]]}",
            PORTAL("stairs", "cellar, hall", "1, 0, 1", "")),
        "0 /emitter/e/position 1 0 1\n0 /now/emitter/e/zone");
    assert_sent(result, "/now/emitter/e/zone", "hall");
}

TEST(a_far_sound_is_not_unheard_within_its_own_reach)
{
    const char *far = "far: {clip: dc.wav, attenuation: {max: 500}}";
    const char *script = "0 /post far as p position 0 0 120\n0.1 /play/p/state";
    assert_sent(run_script(map(HALL, .events = far), script), "/play/p/state", "real");
    assert_sent(run_script(map(HALL, .events = far, .settings = "unheard_loss_db: 40"), script),
                "/play/p/state", "unheard");
}

TEST(a_tail_never_swells_past_its_play_as_the_listener_nears)
{
    const char *script = "0.25 /listener/0/position -3 0 0";
    assert_near(echo(blip(cave("", "attenuation: {min: 60}"), 36, -4, script)), 0, 0.1);
    assert_near(echo(blip(cave("", ""), 12, -4, script)), -6.02, 0.1);
}

TEST(a_change_of_preset_acts_on_the_tail_that_is_ringing)
{
    const char *script =
        "0.3 /define \"acoustics: {presets: {stone: {reverb_wet: 0.5, impulse: echo.wav}}}\"";
    assert_near(echo(blip(cave("", ""), -5, -4, script)), -6.02, 0.05);
}

TEST(new_slots_take_over_a_sounding_room_without_a_click)
{
    const char *project =
        map(TWO_ROOMS ", hall: {box: [[-9, -2, -9], [0, 2, 9]], preset: stone}",
            PORTAL("door", "hall, east", "0, 0, 0", ""), .presets = "stone: {reverb_wet: 1}",
            .events = "hum: {clip: tone200.wav, loop: true, envelope: {attack: 0.3}}");
    const struct run_result *result =
        run_script(project,
                   "0 /listener/0/position 2 0 0\n0 /post hum position -2 0 0\n"
                   "1.0012 /define \"acoustics: {settings: {max_reverbs: 2}}\"",
                   .seconds = 2);
    assert_below(sharpest_bend(result, 1, 2),
                 1.2 * peak(result, 1, 2) * pow(2 * 3.1416 * 200 / 48000, 2));
}

TEST(only_the_loudest_rooms_ring)
{
    for (int most = 1; most <= 2; most++) {
        const char *project =
            map("west: {box: [[-9, -2, -9], [-1, 2, 9]], preset: stone},"
                "east: {box: [[1, -2, -9], [9, 2, 9]], preset: stone}",
                PORTAL("a", "west, outside", "-1, 0, 0", "")
                    PORTAL("b", "east, outside", "1, 0, 0", ""),
                .settings = textf("max_reverbs: %d", most),
                .presets = "stone: {reverb_wet: 1, decay: 2}", .events = "blip: noise_200ms.wav");
        const struct run_result *result = run_script(
            project, "0 /post blip position 3 0 0 volume -40\n0 /post blip position -3 0 0",
            .seconds = 0.6);
        const struct run_result *alone =
            run_script(project, "0 /post blip position -3 0 0", .seconds = 0.6);
        assert_below(0.01, peak(result, 0.4, 0.6));
        assert_int_equal(sample_at(result, RIGHT, 24000) == sample_at(alone, RIGHT, 24000),
                         most == 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_send_loses_its_share_of_the_distance_and_nothing_to_a_cone),
        cmocka_unit_test(a_play_with_effects_sends_as_much_wherever_it_is_panned),
        cmocka_unit_test(the_send_follows_its_buses_and_a_shared_one_counts_once),
        cmocka_unit_test(a_bus_above_both_ends_of_an_event_s_send_counts_once),
        cmocka_unit_test(in_room_sends_a_play_with_no_position_to_the_listener_s_room_alone),
        cmocka_unit_test(another_room_is_heard_from_its_door_and_loses_the_route_once),
        cmocka_unit_test(a_play_with_effects_and_its_room_each_lose_the_route_once),
        cmocka_unit_test(
            each_part_of_a_play_with_effects_rings_in_its_own_room_and_loses_its_route_once),
        cmocka_unit_test(a_tail_follows_the_door_and_the_listener_after_its_play_has_ended),
        cmocka_unit_test(a_room_keeps_its_power_in_surround_and_on_headphones),
        cmocka_unit_test(walking_through_the_door_never_steps),
        cmocka_unit_test(a_game_may_name_the_zone_of_an_emitter_or_a_listener),
        cmocka_unit_test(the_engine_puts_a_point_on_a_floor_at_zero_in_the_upper_zone),
        cmocka_unit_test(a_far_sound_is_not_unheard_within_its_own_reach),
        cmocka_unit_test(a_tail_never_swells_past_its_play_as_the_listener_nears),
        cmocka_unit_test(a_change_of_preset_acts_on_the_tail_that_is_ringing),
        cmocka_unit_test(new_slots_take_over_a_sounding_room_without_a_click),
        cmocka_unit_test(only_the_loudest_rooms_ring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
