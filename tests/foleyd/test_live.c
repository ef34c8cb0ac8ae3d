/* Tests reloading and capturing in the running daemon, with its real threads. */
#include <stdio.h>

#include "foleyd/programs.h"
#include "support/process.h"
#include "support/run_script.h"
#include "support/scratch.h"

static void play(const char *script)
{
    assert_int_equal(run_foleyctl(WORDS("play", scratch_text("script.txt", script))), 0);
}

TEST(a_captured_session_on_the_demo_renders_to_its_recording)
{
    pid_t daemon = daemon_start(WORDS("--device", "null", "--record", scratch_path("live.wav"),
                                      "--capture", scratch_path("capture.txt")));
    play(
        "0 /subscribe /stat/*\n"
        "0 /define \"{modulation: {generators: {dice: {type: lfo, shape: random, frequency: 20}}}, "
        "events: {shaky: {event: wind, modulate: {volume: dice}}, "
        "twice: {actions: [{post: step}, {post: coin, delay: [0.02, 0.1]}]}}}\"\n"
        "0.1 /post/{shaky,twice,step}\n0.2 /post engine as car position 4 0 10\n"
        "0.3 /play/~*/pitch -3 0.2\n0.35 /bus/*/lowpass 3000\n0.4 /param/rpm 5000\n"
        "0.4 /reload\n0.5 /emitter/hero/post/twice\n0.6 /stop\n");
    assert_eventually(daemon_query("/stat/plays") == 0);
    play("0 /lease 0.3\n0 /emitter/crashed/post/engine\n");
    assert_eventually(strstr(daemon_log(), "lease") && daemon_query("/stat/plays") == 0);
    daemon_quit(daemon);

    const struct run_result *live = result_from_file(scratch_path("live.wav"));
    assert_int_equal(
        run_foleyd(WORDS("render", built("demo"), scratch_path("capture.txt"), "-o",
                         scratch_path("replay.wav"), "--seconds", textf("%.6f", duration(live)))),
        0);
    assert_contains(process_output(scratch_path("capture.txt")), "/emitter/crashed/remove");
    assert_true(peak(live, 0, duration(live)) > 0.1);
    assert_same_sound(live, result_from_file(scratch_path("replay.wav")));
}

/* Under a sanitizer, the daemon's exit status tells of leaks and races. */
TEST(a_tone_is_unbroken_by_a_run_of_reloads)
{
    static const char project[] = "{buses: {a: {effects: {type: eq}}}, "
                                  "events: {hum: {clip: tone1000.wav, loop: true, bus: a}}}";
    static struct text_buffer script;
    clips_make(project);
    pid_t daemon = daemon_start(WORDS(scratch_text("foley.yaml", project), "--device", "null",
                                      "--record", scratch_path("live.wav")));
    buffer_printf(&script, "0 /post/hum\n");
    for (int i = 0; i < 50; i++)
        buffer_printf(
            &script, "%g /reload\n%g /define \"buses: {b: {effects: {type: delay, name: d%d}}}\"\n",
            0.01 * i, 0.01 * i, i);
    play(script.text);
    assert_int_equal(run_foleyctl(WORDS("/reload")), 0);
    daemon_quit(daemon);

    const struct run_result *result = result_from_file(scratch_path("live.wav"));
    double end = duration(result) - 0.01;
    assert_near(tone_level(result, 1000, end - 0.4, end), 0, 0.01);
    assert_below(residue(result, end - 0.4, end), -90);
}

TEST(a_capture_keeps_the_stages_of_a_profile_that_is_saved_over)
{
    const char *project =
        "modulation: {controls: {duck: {}}, mixes: {m: {active: true}}}\n"
        "events: {hum: {clip: tone1000.wav, loop: true, modulate: {volume: duck}}}";
    clips_make(project);
    project = textf("%s", scratch_text("foley.yaml", project));
    scratch_text("profiles/m.0.ini", "[duck]\nvalue = -3.3\nattack = 0.07\n");
    pid_t daemon =
        daemon_start(WORDS(project, "--device", "null", "--record", scratch_path("live.wav"),
                           "--capture", scratch_path("capture.txt")));
    play("0 /post/hum\n0 /mix/m/load/0\n0.2 /mix/m/stage/duck -20\n0.3 /mix/m/save/0\n");
    daemon_quit(daemon);

    const struct run_result *live = result_from_file(scratch_path("live.wav"));
    assert_contains(process_output(scratch_path("profiles/m.0.ini")), "value = -20");
    scratch_text("profiles/m.0.ini", "spoilt");
    assert_int_equal(
        run_foleyd(WORDS("render", project, scratch_path("capture.txt"), "-o",
                         scratch_path("replay.wav"), "--seconds", textf("%.6f", duration(live)))),
        0);
    assert_same_sound(live, result_from_file(scratch_path("replay.wav")));
    assert_string_equal(process_output(scratch_path("profiles/m.0.ini")), "spoilt");
}

TEST(a_stream_plays_on_while_the_loop_is_kept_busy)
{
    static struct text_buffer project, script;
    buffer_printf(&project,
                  "events:\n  music: {clip: tone500_60s.wav, stream: true, loop: true}\n");
    for (int i = 0; i < 2000; i++)
        buffer_printf(&project, "  line_%d: dc.wav\n", i);
    clips_make(project.text);
    pid_t daemon = daemon_start(WORDS(scratch_text("foley.yaml", project.text), "--device", "null",
                                      "--record", scratch_path("live.wav")));
    play("0 /post/music\n");
    double from = daemon_play_for(0.1);
    for (int i = 0; i < 1000; i++)
        buffer_printf(&script, "0 /post/*z\n");
    play(script.text);
    double to = daemon_play_for(1.5);
    daemon_play_for(0.1);
    daemon_quit(daemon);
    assert_below(residue(result_from_file(scratch_path("live.wav")), from, to), -100);
}

TEST(watching_survives_a_reset_and_a_file_that_goes_for_a_while)
{
    scratch_text("watched/foley.yaml", "buses: {sfx: {}}");
    pid_t daemon = daemon_start(WORDS(scratch_path("watched"), "--device", "null"));
    play("0 /reset\n0 /bus/sfx/mute 1\n");
    daemon_play_for(0.3);
    assert_int_equal(remove(scratch_path("watched/foley.yaml")), 0);
    assert_eventually(strstr(daemon_log(), "the last good one plays on"));
    assert_near(daemon_query("/bus/sfx/mute"), 1, 0);
    play("0 /reset\n");
    scratch_text("watched/foley.yaml", "buses: {sfx: {volume: -6}}");
    assert_eventually(daemon_query("/bus/sfx/volume") == -6);
    daemon_quit(daemon);
}

TEST(a_capture_holds_the_headphones_that_a_session_began_with_and_switched)
{
    pid_t daemon =
        daemon_start(WORDS("--device", "null", "--headphones", "--record", scratch_path("live.wav"),
                           "--capture", scratch_path("capture.txt")));
    play("0 /post engine position 3 1 -2\n0.2 /headphones 0\n0.3 /headphones 1\n0.4 /stop\n");
    daemon_quit(daemon);

    const struct run_result *live = result_from_file(scratch_path("live.wav"));
    assert_int_equal(
        run_foleyd(WORDS("render", built("demo"), scratch_path("capture.txt"), "-o",
                         scratch_path("replay.wav"), "--seconds", textf("%.6f", duration(live)))),
        0);
    assert_true(peak(live, 0, duration(live)) > 0.1);
    assert_same_sound(live, result_from_file(scratch_path("replay.wav")));
}

TEST(a_bad_head_stops_the_start_only_with_headphones)
{
    choose_port();
    const char *head = textf("%s", scratch_text("my head.sofa", "ears"));
    assert_int_equal(run_foleyd(WORDS("--device", "null", "--port", daemon_port(), "--http", "off",
                                      "--headphones", "--hrtf", head)),
                     1);
    assert_contains(complained(), "my head.sofa: it is not a SOFA file");
    daemon_quit(daemon_start(
        WORDS("--device", "null", "--hrtf", head, "--capture", scratch_path("capture.txt"))));
    assert_contains(process_output(scratch_path("capture.txt")), "my head.sofa'\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_captured_session_on_the_demo_renders_to_its_recording,
                                  programs_end),
        cmocka_unit_test_teardown(a_tone_is_unbroken_by_a_run_of_reloads, programs_end),
        DAEMON_TEST(a_capture_keeps_the_stages_of_a_profile_that_is_saved_over),
        DAEMON_TEST(a_stream_plays_on_while_the_loop_is_kept_busy),
        DAEMON_TEST(watching_survives_a_reset_and_a_file_that_goes_for_a_while),
        DAEMON_TEST(a_capture_holds_the_headphones_that_a_session_began_with_and_switched),
        DAEMON_TEST(a_bad_head_stops_the_start_only_with_headphones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
