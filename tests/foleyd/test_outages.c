/* Tests the whole daemon on real sound servers that come late, freeze and die. */
#include <signal.h>
#include <stdlib.h>

#include "foleyd/programs.h"
#include "support/pipewire.h"
#include "support/process.h"
#include "support/run_script.h"
#include "support/scratch.h"
#include "support/sound_server.h"

static pid_t start_humming(void)
{
    static const char text[] = "events: {hum: {clip: tone1000.wav, loop: true}}";
    clips_make(text);
    pid_t daemon =
        daemon_start(WORDS(scratch_text("foley.yaml", text), "--record", scratch_path("take.wav")));
    assert_int_equal(run_foleyctl(WORDS("/post/hum")), 0);
    process_spawn(WORDS(built("foleyctl"), "--port", daemon_port(), "watch", "/on/device"),
                  scratch_path("watched"), scratch_path("watcher.log"));
    assert_eventually(strstr(process_output(scratch_path("watcher.log")), "watching"));
    return daemon;
}

/* Whether this device is the latest that a subscriber has been told of. */
static bool was_told_of(const char *device)
{
    const char *latest = "", *wanted = textf("/on/device \"%s\"", device);
    for (const char *at = process_output(scratch_path("watched")); (at = strstr(at, "/on/device"));)
        latest = at++;
    return strncmp(latest, wanted, strlen(wanted)) == 0;
}

static void assert_move_to(const char *device)
{
    assert_eventually(was_told_of(device));
    daemon_play_for(0.1);
}

static void assert_unbroken_recording(double played)
{
    const struct run_result *result = result_from_file(scratch_path("take.wav"));
    double began = strtod(onsets(result), NULL) / result->rate;
    assert_below(residue(result, began + 0.02, played - 0.01), -80);
}

static void terminate(pid_t daemon)
{
    double played = daemon_play_for(0.1);
    process_signal(daemon, SIGTERM);
    assert_int_equal(process_wait(daemon, PATIENCE), 0);
    assert_unbroken_recording(played);
}

static bool hum_is_heard(void)
{
    size_t frames = 0;
    float *samples = sound_server_record(0.2, &frames);
    struct run_result *heard = result_create(SOUND_SERVER_RATE, 2);
    result_add_audio(heard, samples, frames);
    free(samples);
    return fabs(tone_level(heard, 1000, 0.1, 0.2)) < 0.1;
}

TEST(pulseaudio_is_found_when_it_comes_late_and_does_not_delay_the_end_when_frozen)
{
    pid_t daemon = start_humming(), server = sound_server_start();
    assert_move_to("default");
    assert_eventually(hum_is_heard());
    process_signal(server, SIGSTOP);
    assert_move_to("null");
    terminate(daemon);
    sound_server_stop();
}

static bool is_resting(void)
{
    assert_int_equal(run(WORDS("pactl", "list", "short", "sink-inputs")), 0);
    return !printed()[0];
}

/* Posts a sound of 20 ms, of which little or nothing would be left if it did not wait. */
static bool wakes_for_a_whole_sound(void)
{
    assert_eventually(is_resting());
    process_spawn(WORDS("sh", "-c", "sleep 0.2 && exec \"$@\"", "sh", built("foleyctl"), "--port",
                        daemon_port(), "/post/blip"),
                  NULL, NULL);
    size_t frames = 0, sounding = 0;
    float *heard = sound_server_record(1, &frames);
    for (size_t i = 0; i < frames; i++)
        sounding += heard[2 * i] > CLIP_PEAK / 2;
    free(heard);
    return sounding == SOUND_SERVER_RATE / 50;
}

/* With no client at all, this server would play on in steps of two seconds. */
static pid_t start_prompt_server(void)
{
    pid_t server = sound_server_start();
    process_spawn(WORDS("parec", "--device=out.monitor", "--latency-msec=20"), NULL, NULL);
    return server;
}

TEST(an_unused_output_rests_and_wakes_even_on_a_new_server)
{
    static const char text[] = "events: {blip: dc_20ms.wav}";
    clips_make(text);
    start_prompt_server();
    pid_t daemon = daemon_start(WORDS(scratch_text("foley.yaml", text), "--rest=1"));
    assert_eventually(wakes_for_a_whole_sound());
    assert_eventually(is_resting());
    sound_server_stop();
    pid_t server = start_prompt_server();
    assert_eventually(wakes_for_a_whole_sound());
    assert_null(strstr(daemon_log(), "running silently"));

    assert_eventually(is_resting());
    process_signal(server, SIGSTOP);
    assert_eventually(run_foleyctl(WORDS("/stat/device")) == 0 && strstr(printed(), "null"));
    daemon_quit(daemon);
    sound_server_stop();
}

static int logged_lines(void)
{
    int lines = 0;
    for (const char *at = process_output(scratch_path("daemon.log")); *at; at++)
        lines += *at == '\n';
    return lines;
}

/* PortAudio fails in different ways, by where its thread is as the server goes. */
TEST(the_sound_returns_after_each_restart_of_pipewire_and_the_log_stays_short)
{
    enum { RESTARTS = 4 };
    setenv("ALSA_CONFIG_PATH", scratch_text("pipewire-alsa.conf", pipewire_alsa_configuration()),
           1);
    pipewire_start();
    pid_t daemon = start_humming();
    for (int i = 0; i < RESTARTS; i++) {
        assert_eventually(hum_is_heard());
        int lines = logged_lines();
        pipewire_stop(i % 2 ? SIGKILL : SIGTERM);
        assert_move_to("null");
        pipewire_start();
        assert_move_to("default");
        assert_in_range(logged_lines() - lines, 2, 20);
    }
    assert_eventually(hum_is_heard());
    terminate(daemon);
    pipewire_stop(SIGKILL);
}

TEST(jack_is_found_when_it_comes_late_and_when_it_thaws)
{
    pid_t daemon = start_humming(), server = jack_server_start();
    assert_move_to("system");
    process_signal(server, SIGSTOP);
    assert_move_to("null");
    process_signal(server, SIGCONT);
    assert_move_to("system");
    process_signal(server, SIGSTOP);
    terminate(daemon);
    process_kill(server);
}

TEST(when_jack_dies_the_daemon_fails_and_a_new_one_plays)
{
    pid_t server = jack_server_start(), daemon = start_humming();
    double played = daemon_play_for(0.2);
    process_kill(server);
    assert_int_equal(process_wait(daemon, PATIENCE), 1);
    assert_contains(daemon_log(), "the JACK server has gone");
    assert_unbroken_recording(played);

    server = jack_server_start();
    daemon = start_humming();
    assert_contains(daemon_log(), "on output \"system\"");
    terminate(daemon);
    /* A clean exit frees the server's slot among JACK's servers. */
    process_signal(server, SIGTERM);
    process_wait(server, PATIENCE);
}

static int isolate(void **state)
{
    (void)state;
    sound_server_isolate();
    return 0;
}

#define OUTAGE_TEST(name) cmocka_unit_test_setup_teardown(name, isolate, programs_end)

int main(void)
{
    sound_server_isolate();
    bool has_pulseaudio = sound_server_is_installed(), has_jack = process_is_installed("jackd");
    const struct {
        bool can_run;
        struct CMUnitTest test;
    } all[] = {
        {has_pulseaudio,
         OUTAGE_TEST(
             pulseaudio_is_found_when_it_comes_late_and_does_not_delay_the_end_when_frozen)},
        {has_pulseaudio, OUTAGE_TEST(an_unused_output_rests_and_wakes_even_on_a_new_server)},
        {pipewire_is_installed(),
         OUTAGE_TEST(the_sound_returns_after_each_restart_of_pipewire_and_the_log_stays_short)},
        {has_jack, OUTAGE_TEST(jack_is_found_when_it_comes_late_and_when_it_thaws)},
        {has_jack, OUTAGE_TEST(when_jack_dies_the_daemon_fails_and_a_new_one_plays)},
    };
    struct CMUnitTest tests[COUNT_OF(all)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        if (all[i].can_run)
            tests[count++] = all[i].test;
    }
    return _cmocka_run_group_tests("tests", tests, count, NULL, NULL);
}
