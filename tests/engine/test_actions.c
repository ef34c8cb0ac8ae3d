/* Tests what an event's actions do, which plays they reach, and when they run. */
#include "support/playback.h"
#include "support/run_script.h"

/* Runs a script in which the event `act` has these keys. Two plays of `bed` sound from the start:
 * one on the left on the emitter x, and one on the right on the emitter y. */
static const struct run_result *run_actions(const char *keys, const char *script)
{
    return run_script(
        textf("parameters: {n: {max: 10, read_only: true}, g: {max: 10, scope: global},"
              " slow: {max: 10, seek: 1}}\n"
              "selectors: {s: {labels: [a, b], label: a}}\n"
              "modulation: {controls: {duck: {kind: volume}},\n"
              "             mixes: {quiet: {stages: {duck: -12}, attack: 0, release: 0}}}\n"
              "events:\n"
              "  bed: {clip: ramp.wav, modulate: {volume: duck}}\n"
              "  tick: click_1f.wav\n"
              "  cue: {selector: s, on_change: restart, fade: 0, switch: {b: dc.wav}}\n"
              "  act: {%s}",
              keys),
        textf("0 /subscribe /on/*\n%s", script), .seconds = 0.5);
}

#define BEDS "0 /post bed emitter x pan -1\n0 /post bed emitter y pan 1\n"

TEST(a_post_waits_for_its_delay_and_keeps_the_play_alive_meanwhile)
{
    const struct run_result *result =
        run_actions("actions: [{post: tick}, {post: tick, delay: 0.1}]",
                    "0 /emitter/x/volume -6\n0.01 /post act as p emitter x");
    assert_string_equal(onsets(result), "480 5280");
    assert_near(level_at(result, 0.11), -6, 1e-3);
    assert_sent(result, "/on/ended", "~1 tick finished | p act finished | ~2 tick finished");
}

TEST(an_event_that_posts_itself_keeps_exact_time)
{
    const struct run_result *result =
        run_actions("clip: click_1f.wav, actions: {post: act, delay: 0.11}", "0 /post/act");
    assert_string_equal(onsets(result), "0 5280 10560 15840 21120");
}

TEST(a_cycle_of_posts_ends_with_its_emitter_but_other_posts_still_come)
{
    const struct run_result *result = run_script(
        "events:\n"
        "  ping: {actions: [{post: pong, delay: 0.1}, {post: tick, delay: 0.08}]}\n"
        "  pong: {actions: {post: ping}}\n"
        "  tick: click_1f.wav",
        "0 /emitter/x/post/ping\n0.15 /emitter/x/remove\n0.4 /stat/plays", .seconds = 0.5);
    assert_string_equal(onsets(result), "3840 8640");
    assert_sent(result, "/stat/plays", "0");
}

TEST(a_stop_reaches_the_plays_on_its_emitter_or_all_of_them)
{
    const struct run_result *result =
        run_actions("actions: {stop: bed}", BEDS "0.1 /emitter/x/post/act");
    assert_near(side_at(result, LEFT, 5280), 0, 0);
    assert_near(side_at(result, RIGHT, 11999), 0.25, 1e-6);
    assert_int_equal(end_of_sound(run_actions("actions: {stop: bed}", BEDS "0.1 /post/act")), 5280);
    result = run_actions("actions: {stop: bed, everywhere: true, fade: 0.3}",
                         BEDS "0.1 /emitter/x/post/act");
    assert_near(side_at(result, RIGHT, 12000), 0.125, 1e-4);
    assert_int_equal(end_of_sound(result), 19200);
}

TEST(a_stop_spares_the_play_that_runs_it)
{
    const struct run_result *result =
        run_actions("clip: dc.wav, actions: {stop: act}", "0 /post/act\n0.1 /post/act");
    assert_sent(result, "/on/ended", "~1 act stopped");
    assert_near(gain_at(result, 0.2), 1, 1e-6);
}

TEST(pause_and_resume_hold_the_place_to_the_frame)
{
    const struct run_result *result = run_actions(
        "actions: [{pause: bed}, {resume: bed, delay: 0.1}]", BEDS "0.1 /emitter/x/post/act");
    assert_near(side_at(result, LEFT, 9000), 0, 0);
    assert_near(side_at(result, LEFT, 16799), 0.25, 1e-6);
    assert_near(side_at(result, RIGHT, 11999), 0.25, 1e-6);
}

TEST(a_set_writes_to_its_emitter_unless_there_is_none_or_the_parameter_is_global)
{
    const struct run_result *result =
        run_actions("actions: [{set: n, value: 3}, {set: g, value: 4}]",
                    "0 /emitter/x/post/act\n0.1 /emitter/x/param/n\n0.1 /param/n\n0.1 /param/g\n"
                    "0.2 /post/act\n0.3 /param/n");
    assert_sent(result, "/emitter/x/param/n", "3");
    assert_sent(result, "/param/*", "/param/n 0 | /param/g 4 | /param/n 3");
}

TEST(a_play_s_first_choices_see_its_own_actions_in_order)
{
    const struct run_result *result = run_actions(
        "actions: [{select: s, label: a}, {select: s, label: b}, {set: slow, value: 5}],"
        " clip: dc.wav, when: {s: b, slow: 5}",
        "0.01 /post/act");
    assert_string_equal(onsets(result), "480");
}

TEST(a_delayed_select_splices_another_play_on_its_frame)
{
    static const char *const targets[] = {"", ", event: cue"};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const struct run_result *result =
            run_actions(textf("actions: {select: s, label: b, delay: 0.1%s}", targets[i]),
                        "0 /post/cue\n0 /post/act");
        assert_string_equal(onsets(result), "4800");
    }
}

TEST(actions_activate_and_deactivate_a_mix)
{
    const struct run_result *result =
        run_actions("actions: [{activate: quiet}, {deactivate: quiet, delay: 0.2}]",
                    "0 /post/bed\n0.1 /post/act");
    assert_near(level_at(result, 0.25), decibels(0.25) - 12, 0.01);
    assert_near(level_at(result, 0.4), decibels(0.4), 0.01);
}

TEST(stopping_a_play_cancels_its_actions_and_pausing_it_puts_them_off)
{
    const char *keys =
        "clip: dc.wav, volume: -inf, envelope: {release: 0.3}, actions: {post: tick, delay: 0.2}";
    assert_silent(run_actions(keys, "0 /play/p/post/act\n0.1 /play/p/stop"), 0, 0.5);
    assert_silent(run_actions(keys, "0 /play/p/post/act\n0.1 /play/p/fade_out 0.3"), 0, 0.5);
    assert_string_equal(
        onsets(
            run_actions(keys, "0 /play/p/post/act\n0.1 /play/p/paused 1\n0.25 /play/p/paused 0")),
        "16800");
}

TEST(a_dropped_post_runs_no_actions)
{
    const struct run_result *result = run_actions("cooldown: 0.2, actions: {post: tick}",
                                                  "0 /post/act\n0.1 /post/act\n0.2 /post/act");
    assert_string_equal(onsets(result), "0 9600");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_post_waits_for_its_delay_and_keeps_the_play_alive_meanwhile),
        cmocka_unit_test(an_event_that_posts_itself_keeps_exact_time),
        cmocka_unit_test(a_cycle_of_posts_ends_with_its_emitter_but_other_posts_still_come),
        cmocka_unit_test(a_stop_reaches_the_plays_on_its_emitter_or_all_of_them),
        cmocka_unit_test(a_stop_spares_the_play_that_runs_it),
        cmocka_unit_test(pause_and_resume_hold_the_place_to_the_frame),
        cmocka_unit_test(
            a_set_writes_to_its_emitter_unless_there_is_none_or_the_parameter_is_global),
        cmocka_unit_test(a_play_s_first_choices_see_its_own_actions_in_order),
        cmocka_unit_test(a_delayed_select_splices_another_play_on_its_frame),
        cmocka_unit_test(actions_activate_and_deactivate_a_mix),
        cmocka_unit_test(stopping_a_play_cancels_its_actions_and_pausing_it_puts_them_off),
        cmocka_unit_test(a_dropped_post_runs_no_actions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
