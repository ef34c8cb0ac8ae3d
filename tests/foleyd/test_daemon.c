/* Tests the daemon from outside. */
#include <arpa/inet.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "foleyd/programs.h"
#include "support/process.h"
#include "support/run_script.h"
#include "support/scratch.h"
#include "support/sound_server.h"

#define GAME_SOUNDS "/usr/share/games/minetest/games/minetest_game/mods/default/sounds"

static const char *project(void)
{
    static const char text[] = "events:\n"
                               "  hum: {clip: tone1000.wav, loop: true}\n"
                               "  it's $HOME: noise_100ms_2ch.wav\n";
    clips_make(text);
    return scratch_text("foley.yaml", text);
}

static pid_t start_recording(void)
{
    return daemon_start(WORDS(project(), "--device", "null", "--record", scratch_path("take.wav")));
}

static const struct run_result *recording(void)
{
    return result_from_file(scratch_path("take.wav"));
}

static void run_suggested_command(void)
{
    const char *line = strstr(daemon_log(), "To make a sound:\n");
    assert_non_null(line);
    line = strchr(line, '\n') + 1;
    line = textf("%.*s", (int)strcspn(line, "\n"), line);
    assert_contains(line, textf("--port %s ", daemon_port()));
    assert_int_equal(run(WORDS("sh", "-c", line)), 0);
}

TEST(a_quit_right_behind_a_save_leaves_the_profile_written)
{
    const char *mixes =
        scratch_text("mixes.yaml", "modulation: {controls: {c: {kind: volume}}, mixes: {m: {}}}");
    pid_t daemon = daemon_start(WORDS(mixes, "--device", "null"));
    const char *script = scratch_text("save.txt", "0 /mix/m/stage/c -7\n0 /mix/m/save/1\n0 /quit");
    run_foleyctl(WORDS("play", script));
    assert_int_equal(process_wait(daemon, PATIENCE), 0);
    assert_contains(process_output(scratch_path("profiles/m.1.ini")), "[c]\nvalue = -7\n");
}

TEST(the_suggested_command_makes_a_sound_that_is_recorded_exactly)
{
    pid_t daemon = start_recording();
    run_suggested_command();
    daemon_play_for(0.15);
    daemon_quit(daemon);

    const struct run_result *result = recording();
    const struct run_result *clip = result_from_file(scratch_path("noise_100ms_2ch.wav"));
    size_t start = end_of_sound(result) - clip->frames;
    assert_string_equal(onsets(result), textf("%zu", start));
    assert_int_equal(start % 256, 0);
    assert_memory_equal(result->samples + 2 * start, clip->samples,
                        2 * clip->frames * sizeof(float));
}

TEST(saving_the_project_or_a_file_that_a_definition_includes_reloads)
{
    pid_t daemon = start_recording();
    scratch_text("foley.yaml", "buses: {sfx: {volume: -4}}");
    assert_eventually(daemon_query("/stat/events") == 0);
    scratch_text("level.yaml", "buses: {sfx: {volume: -5}}");
    assert_int_equal(run_foleyctl(WORDS("/define", "include: level.yaml")), 0);
    assert_eventually(daemon_query("/bus/sfx/volume") == -5);
    scratch_text("level.yaml", "buses: {sfx: {volume: -6}}");
    assert_eventually(daemon_query("/bus/sfx/volume") == -6);
    daemon_quit(daemon);
}

TEST(without_watching_a_save_waits_for_sighup)
{
    pid_t daemon = daemon_start(WORDS("--no-watch", project(), "--device", "null"));
    scratch_text("foley.yaml", "{}");
    daemon_play_for(0.4);
    assert_true(daemon_query("/stat/events") == 2);
    process_signal(daemon, SIGHUP);
    assert_eventually(daemon_query("/stat/events") == 0);
    daemon_quit(daemon);
}

TEST(with_no_project_it_plays_the_demo)
{
    pid_t daemon = daemon_start(WORDS("--device", "null", "--record", scratch_path("take.wav")));
    assert_contains(daemon_log(), "demo");
    run_suggested_command();
    daemon_play_for(0.1);
    daemon_quit(daemon);
    assert_true(peak(recording(), 0, duration(recording())) > 0.1);
}

TEST(foleyctl_sets_queries_and_reports_errors)
{
    pid_t daemon = start_recording();
    assert_int_equal(run_foleyctl(WORDS("/post", "hum", "as", "p", "volume", "-6")), 0);
    assert_near(daemon_query("/play/p/volume"), -6, 0);
    assert_int_equal(run_foleyctl(WORDS("/post/hun")), 1);
    assert_near(daemon_query("/stat/errors"), 1, 0);
    assert_contains(daemon_log(), "/post/hun");
    daemon_quit(daemon);
}

TEST(a_signal_finishes_the_recording_and_exits_0)
{
    static const int signals[] = {SIGTERM, SIGINT};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        pid_t daemon = start_recording();
        assert_int_equal(run_foleyctl(WORDS("/post/hum")), 0);
        daemon_play_for(0.2);
        double played = daemon_query("/stat/time");
        process_signal(daemon, signals[i]);
        assert_int_equal(process_wait(daemon, PATIENCE), 0);
        const struct run_result *result = recording();
        assert_below(played - 0.003, duration(result));
        assert_near(tone_level(result, 1000, played - 0.2, played - 0.01), 0, 0.01);
        assert_below(residue(result, played - 0.2, played - 0.01), -80);
    }
}

TEST(a_port_in_use_is_a_clear_error_and_harms_nothing)
{
    pid_t first = start_recording();
    const char *precious = textf("%s", scratch_text("precious.wav", "untouched"));
    assert_int_equal(run_foleyd(WORDS(project(), "--port", daemon_port(), "--device", "null",
                                      "--record", precious)),
                     1);
    assert_contains(complained(), textf("port %s is in use", daemon_port()));
    assert_string_equal(process_output(precious), "untouched");
    daemon_quit(first);

    assert_int_equal(run_foleyd(WORDS(scratch_text("bad.yaml", "evnts: {}"), "--port",
                                      daemon_port(), "--http", "off", "--device", "null")),
                     1);
    assert_contains(complained(), "bad.yaml:1:1: ");
}

TEST(with_no_sound_card_it_warns_once_and_keeps_time)
{
    pid_t daemon = daemon_start(WORDS(project()));
    daemon_play_for(1.2);
    assert_int_equal(run_foleyctl(WORDS("/stat/device")), 0);
    assert_string_equal(printed(), "/stat/device \"null\"\n");
    daemon_quit(daemon);
    const char *log = daemon_log(), *warning = strstr(log, "warning");
    assert_true(warning && !strstr(warning + 1, "warning"));
    assert_null(strstr(log, "ALSA"));
}

TEST(it_answers_on_the_ipv6_loopback_too)
{
    pid_t daemon = start_recording();
    assert_int_equal(run_foleyctl(WORDS("--host", "::1", "/stat/events")), 0);
    assert_string_equal(printed(), "/stat/events 2\n");
    daemon_quit(daemon);
}

/* Returns how alike a sound is to the best-matching stretch of what was heard on the left, or 1 if
 * they are the same. */
static double best_likeness(const struct run_result *sound, size_t frames, const float *heard,
                            size_t heard_frames)
{
    size_t loudest = 0;
    for (size_t i = 0; i < sound->frames; i++)
        loudest = fabsf(sound->samples[2 * i]) > fabsf(sound->samples[2 * loudest]) ? i : loudest;
    const float *model = sound->samples + 2 * loudest;
    double best = 0;
    for (size_t at = 0; at + frames < heard_frames; at++) {
        if (fabsf(heard[2 * at] - model[0]) > 0.001f)
            continue;
        double error = 0, power = 0;
        for (size_t i = 0; i < 2 * frames; i++) {
            error += pow(heard[2 * at + i] - model[i], 2);
            power += pow(model[i], 2);
        }
        best = fmax(best, 1 - error / power);
    }
    return best;
}

TEST(a_game_s_sounds_posted_with_oscsend_are_heard_on_the_sound_server)
{
    static const char address[] = "/post/default_chest_open";
    assert_int_equal(
        run_foleyd(WORDS("render", GAME_SOUNDS, scratch_text("script.txt", textf("0 %s", address)),
                         "-o", scratch_path("wanted.wav"), "--seconds", "2")),
        0);
    const struct run_result *wanted = result_from_file(scratch_path("wanted.wav"));

    sound_server_start();
    pid_t daemon = daemon_start(WORDS(GAME_SOUNDS));
    assert_null(strstr(daemon_log(), "warning"));
    assert_int_equal(run(WORDS("oscsend", "127.0.0.1", daemon_port(), "/post", "ssf",
                               "default_gravel_footstep", "delay", "1000")),
                     0);
    assert_eventually(daemon_query("/stat/plays") == 1);

    /* A busy machine may leave a gap, or listen late, so there are several tries. */
    double likeness = 0;
    for (int round = 0; round < 8 && likeness < 0.999; round++) {
        assert_eventually(daemon_query("/stat/plays") == 1);
        assert_int_equal(run(WORDS("oscsend", "127.0.0.1", daemon_port(), "/post", "ssf",
                                   address + strlen("/post/"), "delay", "0.4")),
                         0);
        size_t frames = 0;
        float *heard =
            sound_server_record(0.6 + (double)end_of_sound(wanted) / wanted->rate, &frames);
        likeness = best_likeness(wanted, 2400, heard, frames);
        free(heard);
    }
    assert_near(likeness, 1, 0.001);
    assert_near(daemon_query("/stat/errors"), 0, 0);
    daemon_quit(daemon);
    sound_server_stop();
}

static bool has_ipv6(void)
{
    struct sockaddr_in6 address = {.sin6_family = AF_INET6, .sin6_addr = IN6ADDR_LOOPBACK_INIT};
    int probe = socket(AF_INET6, SOCK_DGRAM, 0);
    if (probe < 0)
        return false;
    bool bound = bind(probe, (struct sockaddr *)&address, sizeof address) == 0;
    close(probe);
    return bound;
}

int main(void)
{
    struct CMUnitTest tests[] = {
        DAEMON_TEST(a_quit_right_behind_a_save_leaves_the_profile_written),
        DAEMON_TEST(the_suggested_command_makes_a_sound_that_is_recorded_exactly),
        DAEMON_TEST(saving_the_project_or_a_file_that_a_definition_includes_reloads),
        DAEMON_TEST(without_watching_a_save_waits_for_sighup),
        DAEMON_TEST(with_no_project_it_plays_the_demo),
        DAEMON_TEST(foleyctl_sets_queries_and_reports_errors),
        DAEMON_TEST(a_signal_finishes_the_recording_and_exits_0),
        DAEMON_TEST(a_port_in_use_is_a_clear_error_and_harms_nothing),
        DAEMON_TEST(with_no_sound_card_it_warns_once_and_keeps_time),
        DAEMON_TEST(it_answers_on_the_ipv6_loopback_too),
        DAEMON_TEST(a_game_s_sounds_posted_with_oscsend_are_heard_on_the_sound_server),
    };
    sound_server_isolate();
    size_t ipv6 = COUNT_OF(tests) - 2, game = ipv6 + 1, count = ipv6 + has_ipv6();
    if (sound_server_is_installed() && process_is_installed("oscsend") &&
        access(GAME_SOUNDS, R_OK) == 0)
        tests[count++] = tests[game];
    return _cmocka_run_group_tests("tests", tests, count, NULL, NULL);
}
