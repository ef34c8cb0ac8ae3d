/* Tests cooldowns, and which play is stolen when the pool, a bus or an event is full. */
#include <stdlib.h>

#include "support/run_script.h"

static const char events[] =
    "buses: {few: {voices: 2}, below: {parent: few}}\n"
    "sounds: {hum: {clip: dc.wav, loop: true}}\n"
    "events:\n"
    "  hum: {sound: hum}\n"
    "  low: {sound: hum, priority: low}\n"
    "  high: {sound: hum, priority: high}\n"
    "  kept: {sound: hum, stealable: false}\n"
    "  trio: {layers: [{sound: hum}, {sound: hum}, {sound: hum}]}\n"
    "  kept_trio: {event: trio, stealable: false}\n"
    "  on_few: {sound: hum, bus: few}\n"
    "  on_below: {sound: hum, bus: below}\n"
    "  ouch: {clip: click_10ms.wav, cooldown: 0.1, actions: [{post: echo}]}\n"
    "  echo: {clip: click_10ms.wav, volume: -96}\n";

#define WATCH "0 /subscribe /on/{ended,dropped}\n"

/* Runs a script with a pool of three voices that steals by this rule. */
static const struct run_result *with_small_pool(const char *rule, const char *script)
{
    return run_script(
        textf("settings: {voices: {real: 2, virtual: 1, steal: %s}}\n%s  few: {sound: hum}", rule,
              events),
        textf(WATCH "%s", script), .seconds = 0.4);
}

static const char *notices(const char *rule, const char *script)
{
    return sent_text(with_small_pool(rule, script), "/on/*");
}

/* Returns the notices of a script whose event `few` has these further keys. */
static const char *notices_with_keys(const char *keys, const char *script)
{
    return sent_text(run_script(textf("%s  few: {sound: hum, %s}", events, keys),
                                textf(WATCH "%s", script), .seconds = 0.4),
                     "/on/*");
}

TEST(each_way_to_steal_takes_its_own_victim)
{
    const char *script = WATCH "0 /post hum as oldest\n0.01 /post low as lowest_priority\n"
                               "0.02 /post hum as quietest volume -40\n"
                               "0.03 /post hum as furthest position 0 0 5\n"
                               "0.1 /post/hum\n0.1 /stat/{stolen,dropped}";
    static const char *const rules[] = {"oldest", "quietest", "furthest", "lowest_priority"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        const struct run_result *result = run_script(
            textf("settings: {voices: {real: 2, virtual: 2, steal: %s}}\n%s", rules[i], events),
            script, .seconds = 0.2);
        assert_sent(result, "/on/ended", textf("%s %s stolen", rules[i], i == 3 ? "low" : "hum"));
        assert_sent(result, "/stat/*", "/stat/stolen 1 | /stat/dropped 0");
    }
}

#define THREE "0 /post hum as a\n0.01 /post hum as b\n0.02 /post hum as c\n"

TEST(the_new_play_is_a_candidate_too)
{
    assert_string_equal(notices("quietest", THREE "0.1 /post hum as d volume -1"),
                        "/on/dropped d hum pool");
    assert_string_equal(notices("furthest", THREE "0.1 /post hum as d position 0 0 1"),
                        "/on/dropped d hum pool");
    assert_string_equal(notices("lowest_priority", THREE "0.1 /post low as d volume 12"),
                        "/on/dropped d low pool");
}

TEST(ties_take_the_oldest)
{
    static const char *const rules[] = {"oldest", "quietest", "furthest", "lowest_priority"};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        assert_string_equal(notices(rules[i], THREE "0.1 /post/hum\n0.2 /post/hum"),
                            "/on/ended a hum stolen | /on/ended b hum stolen");
}

TEST(priority_weighs_on_loudness_down_to_an_eighth)
{
    assert_string_equal(notices("quietest", THREE "0.1 /post high as d volume -5.5"),
                        "/on/ended a hum stolen");
    assert_string_equal(notices("quietest", THREE "0.1 /post high as d volume -6.5"),
                        "/on/dropped d high pool");
    assert_string_equal(notices("quietest", THREE "0.1 /post low as d volume 6.5"),
                        "/on/ended a hum stolen");
}

TEST(a_change_just_before_the_post_decides_the_victim)
{
    assert_string_equal(notices("quietest", THREE "0.1 /play/b/volume -20\n0.1 /post/hum"),
                        "/on/ended b hum stolen");
    assert_string_equal(notices("furthest", THREE "0.1 /play/c/position 0 0 9\n0.1 /post/hum"),
                        "/on/ended c hum stolen");
    assert_string_equal(
        notices("quietest",
                "0 /post/hum\n0 /post hum as b emitter e\n0 /emitter/e/position 0 0 50\n"
                "0 /post/hum\n0 /post/hum"),
        "/on/ended b hum stolen");
    assert_string_equal(notices_with_keys("limit: {plays: 2, steal: quietest}",
                                          "0 /post few as a\n0 /post few as b\n"
                                          "0.1 /play/b/volume -20\n0.1 /post/few"),
                        "/on/ended b few stolen");
}

TEST(an_emitter_that_moves_again_between_two_posts_is_judged_where_it_is)
{
    assert_string_equal(
        notices_with_keys("limit: {plays: 3, steal: furthest}",
                          "0 /emitter/e/position 0 0 2\n0 /post few as a emitter e\n"
                          "0 /post few as b position 0 0 5\n0.1 /emitter/e/position 0 0 2.5\n"
                          "0.1 /post/few\n0.1 /emitter/e/position 0 0 15\n0.1 /post/few"),
        "/on/ended a few stolen");
}

TEST(a_play_that_has_not_started_is_judged_as_it_is_now)
{
    assert_string_equal(notices("quietest", "0 /post/hum\n0 /post hum as b delay 1\n0 /post/hum\n"
                                            "0.1 /play/b/volume -20\n0.2 /post/hum"),
                        "/on/ended b hum stolen");
}

TEST(the_furthest_is_measured_from_where_the_listener_is_now)
{
    const char *script = "0 /listener/0/position 0 0 0\n0 /post few as a position 0 0 500\n"
                         "0 /post few as b position 0 0 -400\n0 /post/few\n"
                         "0.1 /listener/0/position 0 0 200\n0.3 /post/few";
    assert_string_equal(notices_with_keys("limit: {plays: 3, steal: furthest}", script),
                        "/on/ended b few stolen");
    assert_string_equal(notices("furthest", script), "/on/ended b few stolen");
}

TEST(a_long_fade_that_is_heard_is_not_cut_before_its_turn)
{
    assert_string_equal(notices("quietest", THREE "0.1 /play/b/volume -50\n0.1 /play/c/fade_out 5\n"
                                                  "0.2 /post/hum"),
                        "/on/ended b hum stolen");
}

TEST(a_play_that_is_all_but_gone_makes_room_first)
{
    const struct run_result *result =
        with_small_pool("oldest", THREE "0.1 /play/b/stop\n0.1 /post/hum\n0.2 /stat/stolen");
    assert_sent(result, "/on/ended", "b hum stopped");
    assert_sent(result, "/stat/stolen", "0");
}

TEST(an_unstealable_play_goes_virtual_but_is_never_stolen)
{
    const struct run_result *result = with_small_pool(
        "quietest", "0 /post kept as a volume -40\n0 /post hum as b\n0 /post hum as c\n"
                    "0.1 /post/hum\n0.2 /play/a/state");
    assert_sent(result, "/on/*", "/on/ended b hum stolen");
    assert_sent(result, "/play/a/state", "over_cap");
    assert_string_equal(notices("oldest", "0 /post/kept_trio\n0.1 /post high as d"),
                        "/on/dropped d high pool");
}

TEST(a_play_of_several_voices_steals_room_for_all_of_them)
{
    assert_string_equal(notices("oldest", THREE "0.1 /post/trio"),
                        "/on/ended a hum stolen | /on/ended b hum stolen | /on/ended c hum stolen");
}

TEST(unstealable_plays_cannot_overdraw_the_pool)
{
    const struct run_result *result =
        with_small_pool("oldest", "0 /post/kept\n0 /post/hum\n0.1 /post/kept_trio\n"
                                  "0.2 /stat/{real,virtual}");
    assert_near(
        first_argument(result, "/stat/real", 0) + first_argument(result, "/stat/virtual", 0), 3, 0);
}

TEST(a_stolen_play_fades)
{
    const struct run_result *result =
        run_script("events: {a: {clip: dc.wav, limit: {plays: 1}}}",
                   "0 /post/a\n0.1 /post a volume -96", .seconds = 0.2);
    assert_near(gain_at(result, 0.099), 1, 1e-6);
    assert_below(steepest_step(result, 0.05, 0.2), 1.0 / 240);
    assert_silent(result, 0.13, 0.2);
}

TEST(an_event_s_limit_steals_in_its_own_way_and_never_the_new_play)
{
    const char *script = "0 /post few as a\n0.01 /post few as b volume -30\n"
                         "0.02 /post few as c position 0 0 5\n0.03 /post/hum\n"
                         "0.1 /post few as d volume -60 position 0 0 50";
    static const char *const cases[][2] = {
        {"limit: {plays: 3}", "/on/ended a few stolen"},
        {"limit: {plays: 3, steal: quietest}", "/on/ended b few stolen"},
        {"limit: {plays: 3, steal: furthest}", "/on/ended c few stolen"},
        {"limit: {plays: 3, steal: lowest_priority}", "/on/ended a few stolen"},
        {"limit: {plays: 3, steal: none}", "/on/dropped d few limit"},
        {"limit: {plays: 3}, stealable: false", "/on/dropped d few limit"},
        {"limit: {plays: 4}", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(notices_with_keys(cases[i][0], script), cases[i][1]);
}

TEST(a_limit_per_emitter_steals_on_that_emitter)
{
    assert_string_equal(
        notices_with_keys("limit: {plays: 2, per_emitter: 1}",
                          "0 /post few as a emitter x\n0 /post few as b emitter y\n"
                          "0.1 /post few as c emitter y\n0.2 /post few as d emitter z"),
        "/on/ended b few stolen | /on/ended a few stolen");
}

TEST(stopping_plays_do_not_count_against_a_limit_and_waiting_ones_do)
{
    const char *one = "limit: {plays: 1, steal: none}";
    assert_string_equal(
        notices_with_keys(one, "0 /post few as a\n0.1 /play/a/fade_out 5\n0.1 /post/few"), "");
    assert_string_equal(notices_with_keys(one, "0 /post few delay 1\n0.1 /post few as b"),
                        "/on/dropped b few limit");
}

TEST(a_cooldown_runs_from_the_last_accepted_post_to_the_frame)
{
    const struct run_result *result =
        run_script(events,
                   "0 /subscribe /on/{started,dropped}\n0 /post ouch as a\n"
                   "0.09998 /post ouch as b\n0.1 /post ouch as c",
                   .seconds = 0.2);
    assert_string_equal(onsets(result), "0 4800");
    assert_sent(result, "/on/dropped", "b ouch cooldown");
    assert_sent(result, "/on/started", "a ouch | ~1 echo | c ouch | ~2 echo");
}

TEST(each_emitter_has_its_own_cooldown)
{
    assert_string_equal(notices_with_keys("cooldown: 1", "0 /post/few\n0 /emitter/x/post/few\n"
                                                         "0 /emitter/y/post/few\n"
                                                         "0.1 /post few as d emitter x"),
                        "/on/dropped d few cooldown");
}

TEST(a_dropped_post_starts_no_cooldown_and_replaces_nothing)
{
    assert_string_equal(
        notices_with_keys("cooldown: 0.1, limit: {plays: 1, steal: none}",
                          "0 /post few as a\n0 /post hum as b\n0.15 /post few as b\n"
                          "0.16 /play/a/stop\n0.2 /post/few"),
        "/on/dropped b few limit | /on/ended a few stopped");
}

TEST(a_bus_s_voices_include_those_below_it_and_no_others)
{
    const struct run_result *result =
        run_script(events,
                   "0 /post on_few as a volume -6\n0 /post on_below as b volume -3\n"
                   "0 /post hum as c volume -40\n0.1 /post on_below as d\n0.2 /play/[a-d]/state\n"
                   "0.2 /play/b/stop\n0.3 /play/[a]/state",
                   .seconds = 0.31);
    assert_sent(result, "/play/a/state", "over_cap | real");
    assert_near(gain_at(result, 0.19), pow(10, -3 / 20.0) + 0.01 + 1, 1e-4);
    assert_near(gain_at(result, 0.29), pow(10, -6 / 20.0) + 0.01 + 1, 1e-4);
}

/* The posts come in a scattered order, and their volumes lie in 40 ranks of 250, 1 dB apart. */
TEST(a_burst_of_ten_thousand_keeps_the_right_ones_and_leaves_nothing_stuck)
{
    enum { POSTS = 10000, RANKS = 40 };
    static struct text_buffer script;
    for (int i = 0; i < POSTS; i++)
        buffer_printf(&script, "0 /post a volume %d\n", -40 - i * 17 % RANKS);
    buffer_printf(&script, "0 /subscribe /on/started\n0.1 /voices\n0.1 /stat/{stolen,dropped}\n"
                           "0.1 /stop\n0.15 /stat/{plays,free}\n0.15 /post/a");
    const struct run_result *result = run_script("settings: {voices: {real: 250, virtual: 750}}\n"
                                                 "events: {a: {clip: dc.wav, loop: true}}",
                                                 script.text, .seconds = 0.2);
    assert_near(gain_at(result, 0), 2.5, 1e-3);
    assert_near(gain_at(result, 0.09), 2.5, 1e-3);
    assert_int_equal(count_of(result, "/voice"), 1000);
    for (size_t i = 0; i < 1000; i++) {
        const char *words = nth_message(result, "/voice", i)->words;
        assert_below(-43.5, strtod(strstr(words, " level ") + strlen(" level "), NULL));
    }
    assert_near(first_argument(result, "/stat/stolen", 0) +
                    first_argument(result, "/stat/dropped", 0),
                9000, 0);
    assert_sent(result, "/stat/plays", "0");
    assert_sent(result, "/stat/free", "1000");
    assert_near(gain_at(result, 0.16), 1, 1e-6);
}

/* The script starts more fades than there are spare voices. */
TEST(a_play_that_found_no_voice_free_gets_one_when_there_is)
{
    struct text_buffer script = {0};
    for (int i = 0; i < 200; i++)
        buffer_printf(&script, "%g /stop\n%g /post/a\n", i * 0.0001, i * 0.0001);
    const struct run_result *result = run_script(
        "settings: {voices: {real: 2}}\n"
        "events: {a: {clip: dc.wav, loop: true, volume: -40, envelope: {release: 0.045}}}",
        script.text, .seconds = 0.3);
    assert_near(level_at(result, 0.25), -40, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_to_steal_takes_its_own_victim),
        cmocka_unit_test(the_new_play_is_a_candidate_too),
        cmocka_unit_test(ties_take_the_oldest),
        cmocka_unit_test(priority_weighs_on_loudness_down_to_an_eighth),
        cmocka_unit_test(a_change_just_before_the_post_decides_the_victim),
        cmocka_unit_test(an_emitter_that_moves_again_between_two_posts_is_judged_where_it_is),
        cmocka_unit_test(a_play_that_has_not_started_is_judged_as_it_is_now),
        cmocka_unit_test(the_furthest_is_measured_from_where_the_listener_is_now),
        cmocka_unit_test(a_long_fade_that_is_heard_is_not_cut_before_its_turn),
        cmocka_unit_test(a_play_that_is_all_but_gone_makes_room_first),
        cmocka_unit_test(an_unstealable_play_goes_virtual_but_is_never_stolen),
        cmocka_unit_test(a_play_of_several_voices_steals_room_for_all_of_them),
        cmocka_unit_test(unstealable_plays_cannot_overdraw_the_pool),
        cmocka_unit_test(a_stolen_play_fades),
        cmocka_unit_test(an_event_s_limit_steals_in_its_own_way_and_never_the_new_play),
        cmocka_unit_test(a_limit_per_emitter_steals_on_that_emitter),
        cmocka_unit_test(stopping_plays_do_not_count_against_a_limit_and_waiting_ones_do),
        cmocka_unit_test(a_cooldown_runs_from_the_last_accepted_post_to_the_frame),
        cmocka_unit_test(each_emitter_has_its_own_cooldown),
        cmocka_unit_test(a_dropped_post_starts_no_cooldown_and_replaces_nothing),
        cmocka_unit_test(a_bus_s_voices_include_those_below_it_and_no_others),
        cmocka_unit_test(a_burst_of_ten_thousand_keeps_the_right_ones_and_leaves_nothing_stuck),
        cmocka_unit_test(a_play_that_found_no_voice_free_gets_one_when_there_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
