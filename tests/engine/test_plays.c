/* Tests each form of posting and stopping. */
#include "support/run_script.h"

static const char project[] = "parameters: {size: {max: 10}, stray: {}}\n"
                              "buses: {sfx: {}, guns: {parent: sfx}}\n"
                              "events:\n"
                              "  hold: {clip: dc.wav, loop: true, parameters: [size]}\n"
                              "  other: {clip: dc.wav, loop: true, volume: -6, bus: guns}\n"
                              "  shot: ramp.wav\n"
                              "  hum: {clip: tone1000.wav, loop: true}\n"
                              "  ui/menu/tick: click_10f.wav\n"
                              "  kept: {clip: dc_10ms.wav, persistent: true}\n"
                              "  12: click_10f.wav\n";

#define WATCH "0 /subscribe /on/{started,ended}\n"

TEST(every_form_of_post_sounds_the_same)
{
    static const char *const forms[] = {"/post ui/menu/tick",
                                        "/post/ui/menu/tick 1",
                                        "/emitter/e/post/ui/menu/tick",
                                        "/play/p/post/ui/menu/tick bang",
                                        "/post ui/menu/tick as 7 emitter 8",
                                        "/post 12"};
    const struct run_result *plain =
        run_script(project, "0.01 /post/ui/menu/tick", .seconds = 0.02);
    assert_string_equal(onsets(plain), "480");
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_same_sound(plain, run_script(project, textf("0.01 %s", forms[i]), .seconds = 0.02));
}

TEST(a_post_s_keys_hold_from_its_first_sample)
{
    const struct run_result *result = run_script(
        project, "0 /post shot as p volume -6 pan -0.5 time 0.5 delay 0.1", .seconds = 0.7);
    assert_string_equal(onsets(result), "4800");
    assert_near(level_at(result, 0.1), -6 + decibels(0.5), 0.01);
    assert_near(pan_at(result, 0.1), -0.5, 1e-5);
    assert_int_equal(end_of_sound(result), 4800 + 24000);
}

TEST(keys_are_the_same_as_the_project_s_and_as_sets_that_follow)
{
    const struct run_result *authored = run_script(
        "events: {hum: {clip: tone1000.wav, loop: true, pitch: 3, lowpass: 900, highpass: 300}}",
        "0.01 /post/hum", .seconds = 0.1);
    assert_same_sound(
        authored,
        run_script(project, "0.01 /post hum pitch 3 lowpass 900 highpass 300", .seconds = 0.1));
    assert_same_sound(authored,
                      run_script(project,
                                 "0.01 /play/p/post/hum\n0.01 /sync\n0.01 /play/p/pitch 3\n"
                                 "0.01 /play/p/lowpass 900\n0.01 /play/p/highpass 300",
                                 .seconds = 0.1));
}

TEST(one_bad_key_refuses_the_whole_post)
{
    const struct run_result *result = run_script(
        project,
        "0 /post hold volume -3 loudness 1\n0 /post hold volume\n0 /post hold pan left\n"
        "0 /post hold position 1 2\n0 /post hold emitter e pitch nan\n0 /post hold as ~1\n"
        "0 /post hold param/stray 1\n0 /post hold param/sise 1\n0 /post\n"
        "0.05 /stat/plays\n0.05 /stat/emitters",
        .seconds = 0.1,
        .errors = "bad_argument bad_argument bad_argument bad_argument bad_argument "
                  "bad_argument unknown_name unknown_name bad_argument");
    assert_silent(result, 0, 0.1);
    assert_sent(result, "/stat/*", "/stat/plays 0 | /stat/emitters 0");
}

TEST(unnamed_plays_are_numbered_and_can_be_addressed)
{
    const struct run_result *result = run_script(
        project, WATCH "0 /post/hold\n0 /play/p/post/hold\n0 /post/other\n0.1 /play/~2/stop",
        .seconds = 0.2);
    assert_sent(result, "/on/started", "~1 hold | p hold | ~2 other");
    assert_sent(result, "/on/ended", "~2 other stopped");
}

TEST(a_retry_only_applies_the_values)
{
    const struct run_result *result = run_script(
        project, WATCH "0 /post shot as p\n0.2 /post shot as p volume -6", .seconds = 0.6);
    assert_sent(result, "/on/*", "/on/started p shot");
    assert_near(level_at(result, 0.5), decibels(0.5) - 6, 0.01);
    assert_below(steepest_step(result, 0, 0.6), 0.001);
}

TEST(another_event_under_the_name_replaces_the_play)
{
    const struct run_result *result = run_script(
        project,
        WATCH "0 /post hold as p pan -1\n0.1 /post other as p pan 1\n0.2 /play/p/volume -6",
        .seconds = 0.3);
    assert_near(sample_at(result, RIGHT, 4799), 0, 1e-7);
    assert_near(sample_at(result, RIGHT, 4800), CLIP_PEAK * 0.5012, 1e-4);
    assert_near(sample_at(result, LEFT, 5040), CLIP_PEAK / 2, 0.001);
    assert_near(level_at(result, 0.25), -12, 0.001);
    assert_sent(result, "/on/ended", "p hold stopped");
}

TEST(the_old_play_stops_only_when_a_delayed_successor_starts)
{
    const struct run_result *result = run_script(
        project, "0 /post hold as p pan -1\n0.1 /post other as p pan 1 delay 0.1", .seconds = 0.3);
    assert_near(pan_at(result, 0.199), -1, 1e-5);
    assert_near(pan_at(result, 0.211), 1, 1e-5);
}

TEST(a_name_whose_play_is_stopping_can_be_used_again)
{
    const struct run_result *result =
        run_script(project,
                   WATCH "0 /play/p/post/hold\n0.1 /play/p/fade_out 0.2\n0.2 /play/p/post/hold\n"
                         "0.4 /play/p/state",
                   .seconds = 0.5);
    assert_int_equal(count_of(result, "/on/started"), 2);
    assert_near(gain_at(result, 0.45), 1, 1e-6);
    assert_sent(result, "/play/p/state", "real");
}

TEST(a_stop_fades_over_10_ms)
{
    const struct run_result *result =
        run_script(project, WATCH "0 /play/p/post/hold\n0.1 /play/p/stop", .seconds = 0.2);
    assert_near(gain_at(result, 0.1), 1, 0.003);
    assert_near(gain_at(result, 0.105), 0.5, 0.003);
    assert_near(end_of_sound(result), 5280, 1);
    assert_sent(result, "/on/ended", "p hold stopped");
}

TEST(a_fade_is_straight_in_amplitude_and_a_stop_cuts_it_short)
{
    const struct run_result *result = run_script(
        project, "0 /play/p/post/hold\n0.1 /play/p/fade_out 1\n0.6 /play/p/stop", .seconds = 0.7);
    assert_near(gain_at(result, 0.35), 0.75, 0.001);
    assert_near(gain_at(result, 0.605), 0.25, 0.003);
    assert_silent(result, 0.611, 0.7);
    assert_below(steepest_step(result, 0.01, 0.7), 0.001);
}

TEST(a_longer_fade_does_not_put_off_a_stop)
{
    const struct run_result *result = run_script(
        project, "0 /play/p/post/hold\n0.1 /play/p/fade_out 0.1\n0.15 /play/p/fade_out 5",
        .seconds = 0.3);
    assert_silent(result, 0.201, 0.3);
}

TEST(a_play_that_is_stopped_before_it_starts_is_never_heard)
{
    const struct run_result *result = run_script(
        project,
        "0 /post hold as p delay 0.1\n0.02 /play/p/state\n0.05 /play/p/stop\n0.2 /stat/plays",
        .seconds = 0.3);
    assert_silent(result, 0, 0.3);
    assert_sent(result, "/play/p/state", "waiting");
    assert_sent(result, "/stat/plays", "0");
}

static const char *stopped_by(const char *line)
{
    const struct run_result *result = run_script(
        project,
        textf("0 /post hold as a\n0 /post other as b\n0 /post hold as c emitter e\n"
              "0 /post other as d emitter e\n0.05 %s\n0.1 /play/a/state\n0.1 /play/b/state\n"
              "0.1 /play/c/state\n0.1 /play/d/state",
              line),
        .seconds = 0.11);
    struct text_buffer names = {0};
    for (const char *name = "abcd"; *name; name++) {
        if (strcmp(sent_text(result, textf("/play/%c/state", *name)), "ended") == 0)
            buffer_printf(&names, "%c", *name);
    }
    return textf("%s", names.text);
}

TEST(each_form_of_stop_reaches_its_own_plays)
{
    assert_string_equal(stopped_by("/stop"), "abcd");
    assert_string_equal(stopped_by("/stop 0"), "");
    assert_string_equal(stopped_by("/stop/hold"), "ac");
    assert_string_equal(stopped_by("/emitter/e/stop"), "cd");
    assert_string_equal(stopped_by("/emitter/e/stop/other"), "d");
    assert_string_equal(stopped_by("/bus/sfx/stop"), "bd");
    assert_string_equal(stopped_by("/bus/master/stop"), "abcd");
    assert_string_equal(stopped_by("/play/[bc]/stop"), "bc");
}

TEST(a_gone_play_is_stopped_quietly_and_refuses_all_else)
{
    const struct run_result *result =
        run_script(project,
                   "0 /play/p/post/12\n0.1 /play/p/stop\n0.1 /play/p/fade_out 1\n"
                   "0.1 /play/p/state\n0.1 /play/p/volume -3\n0.1 /play/p/pan",
                   .seconds = 0.2, .errors = "ended ended");
    assert_sent(result, "/play/*", "/play/p/state ended");
}

TEST(a_persistent_play_outlives_its_sound)
{
    const struct run_result *result = run_script(
        project, WATCH "0 /play/p/post/kept\n0.1 /play/p/state\n0.2 /play/p/stop", .seconds = 0.3);
    assert_sent(result, "/play/p/state", "waiting");
    assert_sent(result, "/on/ended", "p kept stopped");
    assert_near(time_of(result, "/on/ended", 0), 0.205, 0.011);
}

TEST(time_tells_and_moves_the_place_without_a_click)
{
    const struct run_result *result = run_script(
        project, "0 /play/p/post/shot\n0.1 /play/p/time\n0.2 /play/p/time 0.7\n0.3 /play/p/time",
        .seconds = 0.6);
    assert_near(first_argument(result, "/play/p/time", 0), 0.1, 0.001);
    assert_near(first_argument(result, "/play/p/time", 1), 0.8, 0.001);
    assert_near(gain_at(result, 0.3), 0.8, 0.001);
    assert_below(steepest_step(result, 0, 0.49), 0.003);
    assert_near(end_of_sound(result), 24000, 1);
}

TEST(an_emitter_s_volume_and_lowpass_reach_only_its_plays)
{
    const struct run_result *result =
        run_script(project,
                   "0 /emitter/e/volume -6\n0 /emitter/e/lowpass 1000\n"
                   "0 /post hum emitter e pan -1\n0 /post hum pan 1",
                   .seconds = 0.2);
    assert_near(tone_level_in(result, LEFT, 1000, 0.1, 0.2), -9.01, 0.05);
    assert_near(tone_level_in(result, RIGHT, 1000, 0.1, 0.2), 0, 0.01);
}

TEST(a_paused_emitter_s_plays_stand_still_with_their_delays)
{
    const struct run_result *result =
        run_script(project,
                   "0 /post shot as p emitter e pan -1\n0 /post 12 emitter e delay 0.3 pan 1\n"
                   "0.2 /emitter/e/paused 1\n0.3 /play/p/state\n0.5 /emitter/e/paused 0",
                   .seconds = 0.8);
    assert_silent(result, 0.23, 0.5);
    assert_sent(result, "/play/p/state", "emitter_paused");
    assert_near(gain_at(result, 0.7), 0.4, 0.001);
    assert_near(sample_at(result, RIGHT, 28800), CLIP_PEAK, 1e-6);
}

TEST(removing_an_emitter_stops_its_loops_and_lets_the_rest_finish_where_they_are)
{
    const struct run_result *result =
        run_script(project,
                   WATCH "0 /emitter/e/position 2 0 0\n0 /post hold as loop emitter e\n"
                         "0 /post shot as once emitter e\n0.1 /emitter/e/remove\n"
                         "0.2 /stat/emitters\n0.3 /emitter/e/position -9 0 0",
                   .seconds = 1.1);
    assert_sent(result, "/on/ended", "loop hold stopped | once shot finished");
    assert_sent(result, "/stat/emitters", "0");
    assert_near(gain_at(result, 0.8), 0.4, 0.001);
    assert_near(pan_at(result, 0.8), 1, 1e-5);
}

TEST(a_post_lets_the_fade_of_the_name_s_last_play_run_unless_it_is_paused)
{
    const char *script =
        WATCH "0 /play/p/post/hold\n0.1 /play/p/fade_out 0.3\n%s\n0.2 /play/p/post/hold";
    const struct run_result *result = run_script(project, textf(script, ""), .seconds = 0.5);
    assert_near(gain_at(result, 0.25), 1.5, 1e-3);
    result = run_script(project, textf(script, "0.15 /play/p/paused 1"), .seconds = 0.5);
    assert_near(time_of(result, "/on/ended", 0), 0.2, 0.006);
}

TEST(removing_an_emitter_spares_what_will_end_by_itself)
{
    static const struct {
        const char *keys, *line, *reason;
        double ends;
    } cases[] = {
        {"timeline: {clip: dc_10ms.wav, loop: true, length: 0.4}", "", "finished", 0.4},
        {"timeline: {clip: dc_10ms.wav, loop: true, at: 0.3, length: 0.1}", "", "finished", 0.4},
        {"timeline: dc_400ms.wav, sustain: 0.1", "0.1 /play/p/keyoff", "finished", 0.4},
        {"timeline: dc_400ms.wav, sustain: 0.3", "0.1 /play/p/keyoff", "finished", 0.4},
        {"timeline: dc_400ms.wav, sustain: 0.3", "", "stopped", 0.21},
        {"timeline: dc_400ms.wav, loops: {from: 0, to: 0.3, when: {x: 0}}", "0.1 /param/x 1",
         "finished", 0.4},
        {"timeline: dc_400ms.wav, loops: {from: 0, to: 0.3, when: {x: 0}}", "", "stopped", 0.21},
        {"timeline: dc_400ms.wav, loops: {from: 0, to: 0.3, when: {x: 1}}", "0.25 /param/x 1",
         "stopped", 0.31},
        {"clip: dc.wav, loop: true", "0.1 /play/p/fade_out 0.3", "stopped", 0.4},
        {"loop: true, layers: {clip: dc_70ms.wav}, persistent: true", "0.1 /play/p/fade_out 0.3",
         "stopped", 0.4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct run_result *result = run_script(
            textf("parameters: {x: {}}\nevents: {a: {%s}}", cases[i].keys),
            textf(WATCH "0 /post a as p emitter e\n%s\n0.2 /emitter/e/remove", cases[i].line),
            .seconds = 0.5);
        assert_sent(result, "/on/ended", textf("p a %s", cases[i].reason));
        assert_near(time_of(result, "/on/ended", 0), cases[i].ends, 0.006);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_post_sounds_the_same),
        cmocka_unit_test(a_post_s_keys_hold_from_its_first_sample),
        cmocka_unit_test(keys_are_the_same_as_the_project_s_and_as_sets_that_follow),
        cmocka_unit_test(one_bad_key_refuses_the_whole_post),
        cmocka_unit_test(unnamed_plays_are_numbered_and_can_be_addressed),
        cmocka_unit_test(a_retry_only_applies_the_values),
        cmocka_unit_test(another_event_under_the_name_replaces_the_play),
        cmocka_unit_test(the_old_play_stops_only_when_a_delayed_successor_starts),
        cmocka_unit_test(a_name_whose_play_is_stopping_can_be_used_again),
        cmocka_unit_test(a_stop_fades_over_10_ms),
        cmocka_unit_test(a_fade_is_straight_in_amplitude_and_a_stop_cuts_it_short),
        cmocka_unit_test(a_longer_fade_does_not_put_off_a_stop),
        cmocka_unit_test(a_play_that_is_stopped_before_it_starts_is_never_heard),
        cmocka_unit_test(each_form_of_stop_reaches_its_own_plays),
        cmocka_unit_test(a_gone_play_is_stopped_quietly_and_refuses_all_else),
        cmocka_unit_test(a_persistent_play_outlives_its_sound),
        cmocka_unit_test(time_tells_and_moves_the_place_without_a_click),
        cmocka_unit_test(an_emitter_s_volume_and_lowpass_reach_only_its_plays),
        cmocka_unit_test(a_paused_emitter_s_plays_stand_still_with_their_delays),
        cmocka_unit_test(
            removing_an_emitter_stops_its_loops_and_lets_the_rest_finish_where_they_are),
        cmocka_unit_test(a_post_lets_the_fade_of_the_name_s_last_play_run_unless_it_is_paused),
        cmocka_unit_test(removing_an_emitter_spares_what_will_end_by_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
