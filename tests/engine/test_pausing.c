/* Tests pausing plays, emitters and buses, holding a play virtual, and the reasons given for it. */
#include "support/run_script.h"

static const char project[] =
    "parameters: {mix: {}}\n"
    "buses: {world: {}, sfx: {parent: world}}\n"
    "events:\n"
    "  ramp: {clip: ramp.wav, bus: sfx}\n"
    "  loop: {clip: ramp.wav, loop: true, bus: sfx}\n"
    "  lasting: {clip: ramp.wav, persistent: true, bus: sfx}\n"
    "  flat: {clip: dc.wav, loop: true, bus: sfx}\n"
    "  swell: {clip: dc.wav, bus: sfx, envelope: {attack: 0.4, release: 5}}\n"
    "  click: click_10ms.wav\n"
    "  fuse: {bus: sfx, actions: [{post: click, delay: 0.2}]}\n"
    "  alarm: {bus: sfx, persistent: true, actions: [{post: click}]}\n"
    "  hush: {actions: [{pause: flat}, {stop: flat}]}\n";

static const char *const pausables[] = {"/play/p", "/emitter/e", "/bus/sfx", "/bus/world"};

/* Runs a script in which the play is paused from 0.1 s to 0.3 s, through the address `target`. */
static const struct run_result *run_with_pause(const char *post, const char *target,
                                               const char *more)
{
    return run_script(project,
                      textf("0 /subscribe /on/ended\n0 /post %s as p emitter e\n0.1 %s/paused 1\n"
                            "0.3 %s/paused 0\n%s",
                            post, target, target, more),
                      .seconds = 0.6);
}

TEST(a_paused_play_stands_still_and_goes_on_without_a_click)
{
    for (size_t i = 0; i < COUNT_OF(pausables); i++) {
        const struct run_result *result = run_with_pause(
            "ramp time 0.7", pausables[i], "0.2 /play/p/time\n0.2 /stat/{real,virtual}");
        assert_silent(result, 0.13, 0.3);
        assert_near(first_argument(result, "/play/p/time", 0), 0.8, 1e-4);
        assert_sent(result, "/stat/*", "/stat/real 0 | /stat/virtual 1");
        assert_near(gain_at(result, 0.4), 0.9, 1e-4);
        assert_below(steepest_step(result, 0.05, 0.45), 1.0 / 240);
        assert_near(time_of(result, "/on/ended", 0), 0.5, 0.006);
    }
}

TEST(a_pause_freezes_delays_and_actions)
{
    for (size_t i = 0; i < COUNT_OF(pausables); i++) {
        assert_string_equal(onsets(run_with_pause("ramp delay 0.2", pausables[i], "")), "19200");
        assert_string_equal(onsets(run_with_pause("fuse", pausables[i], "")), "19200");
    }
}

TEST(a_pause_freezes_envelopes_fades_and_glides)
{
    for (size_t i = 0; i < COUNT_OF(pausables); i++) {
        const char *target = pausables[i];
        assert_near(gain_at(run_with_pause("swell", target, ""), 0.4), 0.5, 1e-3);
        assert_near(gain_at(run_with_pause("flat", target, "0.05 /play/p/fade_out 0.3"), 0.4), 0.5,
                    1e-3);
        assert_near(level_at(run_with_pause("flat", target, "0.05 /play/p/volume -12 0.3"), 0.4),
                    -6, 0.3);
    }
}

TEST(a_play_goes_on_only_when_all_its_pauses_are_over)
{
    const struct run_result *result = run_with_pause(
        "ramp", "/bus/world", "0.2 /play/p/paused 1\n0.35 /play/p/paused\n0.4 /play/p/paused 0");
    assert_sent(result, "/play/p/paused", "1");
    assert_silent(result, 0.13, 0.4);
    assert_near(gain_at(result, 0.5), 0.2, 1e-4);
}

TEST(a_paused_play_is_stopped_at_once)
{
    for (size_t i = 0; i < COUNT_OF(pausables); i++) {
        const struct run_result *result =
            run_with_pause("swell", pausables[i], "0.2 /stop\n0.25 /post click as p delay 1");
        assert_near(time_of(result, "/on/ended", 0), 0.2, 0.006);
        assert_silent(result, 0.13, 0.6);
    }
}

TEST(a_play_that_one_event_pauses_and_stops_ends)
{
    const struct run_result *result =
        run_script(project, "0 /post/flat\n0.1 /post/hush\n0.2 /stat/plays", .seconds = 0.25);
    assert_sent(result, "/stat/plays", "0");
    assert_below(steepest_step(result, 0.05, 0.2), 1.0 / 240);
}

TEST(a_paused_bus_drops_a_one_shot_and_keeps_what_would_last)
{
    static const char *const events[] = {"ramp", "loop", "lasting"};
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        const struct run_result *result =
            run_script(project,
                       textf("0 /subscribe /on/dropped\n0 /bus/world/paused 1\n0.1 /post %s as p\n"
                             "0.2 /bus/world/paused 0",
                             events[i]),
                       .seconds = 0.4);
        assert_sent(result, "/on/dropped", i == 0 ? "p ramp paused" : "");
        assert_silent(result, 0, 0.2);
        assert_near(gain_at(result, 0.3), i == 0 ? 0 : 0.1, 1e-4);
    }
}

TEST(a_post_that_waits_for_a_pause_to_end_runs_its_actions_then)
{
    for (size_t i = 0; i < COUNT_OF(pausables); i++) {
        const char *pause = textf("0 %s/paused 1\n", pausables[i]);
        const struct run_result *result =
            run_script(project,
                       textf("%s0 /post alarm as p emitter e\n%s0.1 %s/paused 0",
                             i > 0 ? pause : "", pause, pausables[i]),
                       .seconds = 0.2);
        assert_string_equal(onsets(result), "4800");
    }
}

TEST(a_play_that_was_paused_from_its_start_keeps_its_attack)
{
    const struct run_result *result = run_script(
        project, "0 /post click as p\n0 /play/p/paused 1\n0.1 /play/p/paused 0", .seconds = 0.2);
    assert_string_equal(onsets(result), "4800");
    assert_near(gain_at(result, 0.1), 1, 1e-6);
}

TEST(a_held_play_keeps_time_and_leaves_its_voice_to_another)
{
    const struct run_result *result =
        run_script(textf("settings: {voices: {real: 1}}\n%s", project),
                   "0 /post ramp as p\n0 /post flat volume -20\n0.1 /play/p/virtual 1\n"
                   "0.3 /play/p/virtual 0",
                   .seconds = 0.5);
    assert_near(gain_at(result, 0.25), 0.1, 1e-4);
    assert_near(gain_at(result, 0.45), 0.45, 1e-4);
    assert_below(steepest_step(result, 0.05, 0.5), 1.0 / 1200);
}

/* Each step adds a reason for being virtual that outranks all the earlier ones. */
TEST(every_reason_for_being_virtual_has_its_place_in_the_order)
{
    static const char *const steps[] = {"/post/loud",          "/play/p/volume -96",
                                        "/param/mix 1",        "/play/p/position 0 0 500",
                                        "/play/p/virtual 1",   "/play/p/paused 1",
                                        "/emitter/e/paused 1", "/bus/sfx/paused 1",
                                        "/play/p/fade_out 1",  "/play/p/stop"};
    struct text_buffer script = {0};
    buffer_printf(&script,
                  "0 /post layer as p emitter e delay 0.01\n0 /play/p/state\n0.05 /play/p/state\n");
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        buffer_printf(&script, "%g %s\n%g /play/p/state\n", 0.1 + i * 0.1, steps[i],
                      0.19 + i * 0.1);
    const struct run_result *result = run_script(
        textf("settings: {voices: {real: 1}}\n%s  loud: {clip: dc.wav, loop: true, volume: 6}\n"
              "  layer: {bus: sfx, parameter: mix, loop: true,\n"
              "          blend: [{clip: dc.wav, level: [[0, 1], [1, 0]]}]}",
              project),
        script.text, .seconds = 1.15);
    assert_sent(result, "/play/p/state",
                "waiting | real | over_cap | silent | silent_layer | past_max_distance | held | "
                "paused | emitter_paused | bus_paused | stopping | ended");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_paused_play_stands_still_and_goes_on_without_a_click),
        cmocka_unit_test(a_pause_freezes_delays_and_actions),
        cmocka_unit_test(a_pause_freezes_envelopes_fades_and_glides),
        cmocka_unit_test(a_play_goes_on_only_when_all_its_pauses_are_over),
        cmocka_unit_test(a_paused_play_is_stopped_at_once),
        cmocka_unit_test(a_play_that_one_event_pauses_and_stops_ends),
        cmocka_unit_test(a_paused_bus_drops_a_one_shot_and_keeps_what_would_last),
        cmocka_unit_test(a_post_that_waits_for_a_pause_to_end_runs_its_actions_then),
        cmocka_unit_test(a_play_that_was_paused_from_its_start_keeps_its_attack),
        cmocka_unit_test(a_held_play_keeps_time_and_leaves_its_voice_to_another),
        cmocka_unit_test(every_reason_for_being_virtual_has_its_place_in_the_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
