/* However the daemon ends, and whatever is stuck, its files can be used. */
#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "foleyd/programs.h"
#include "support/process.h"
#include "support/run_script.h"
#include "support/scratch.h"

/* A shutdown takes under two seconds, and what is stuck in these tests stays so for 45. */
#define SOON 15.0

static const char *write_project(const char *text)
{
    clips_make(text);
    return scratch_text("foley.yaml", text);
}

static pid_t start_humming(const char *capture)
{
    pid_t daemon = daemon_start(
        WORDS(write_project("events: {hum: {clip: tone1000.wav, loop: true}}"), "--device=null",
              "--record", scratch_path("take.wav"), "--capture", scratch_path(capture)));
    assert_int_equal(run_foleyctl(WORDS("/post/hum")), 0);
    return daemon;
}

static void assert_hum(const char *name, double from, double to)
{
    assert_near(tone_level(result_from_file(scratch_path(name)), 1000, from, to), 0, 0.01);
}

/* Checks both the recording and a render of the capture. */
static void assert_hum_is_kept(double until)
{
    assert_hum("take.wav", until - 0.1, until - 0.01);
    write_project("events: {hum: {clip: tone1000.wav, loop: true}}");
    assert_int_equal(
        run_foleyd(WORDS("render", scratch_path("foley.yaml"), scratch_path("take.txt"), "-o",
                         scratch_path("again.wav"), textf("--seconds=%g", until))),
        0);
    assert_hum("again.wav", until - 0.1, until - 0.01);
}

/* Sends a message that loads the project, and returns once that load is stuck on the clip. Whoever
 * opens a leased file waits until the lease is given up. */
static int get_load_stuck(const char *project, const char *clip, const char *address)
{
    clips_make(clip);
    int leased = open(scratch_path(clip), O_RDONLY | O_CLOEXEC);
    signal(SIGIO, SIG_IGN);
    assert_int_equal(fcntl(leased, F_SETLEASE, F_WRLCK), 0);
    scratch_text("foley.yaml", project);
    process_spawn(WORDS(built("foleyctl"), "--port", daemon_port(), address), NULL, NULL);
    assert_eventually(fcntl(leased, F_GETLEASE) != F_WRLCK);
    return leased;
}

TEST(sigterm_does_not_wait_for_a_reload)
{
    pid_t daemon = start_humming("take.txt");
    int leased = get_load_stuck("events: {hum: {clip: tone1000.wav, loop: true}, late: dc.wav}",
                                "dc.wav", "/reload");

    double played = daemon_play_for(0.15);
    process_signal(daemon, SIGTERM);
    assert_int_equal(process_wait(daemon, SOON), 0);
    close(leased);
    assert_null(strstr(daemon_log(), "dc.wav"));
    assert_hum_is_kept(played);
}

static void flood(int packets)
{
    struct sockaddr_in to = {.sin_family = AF_INET,
                             .sin_port = htons((uint16_t)strtol(daemon_port(), NULL, 10)),
                             .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int sender = socket(AF_INET, SOCK_DGRAM, 0);
    for (int i = 0; i < packets; i++) {
        char bytes[128];
        struct osc_argument decibels = osc_float(-1);
        size_t size =
            osc_encode(&(struct osc_message){textf("/emitter/e%d/volume", i), &decibels, 1}, bytes,
                       sizeof bytes);
        sendto(sender, bytes, size, 0, (struct sockaddr *)&to, sizeof to);
    }
    close(sender);
}

TEST(sigterm_does_not_wait_for_a_flood)
{
    pid_t daemon = start_humming("take.txt");
    double played = daemon_play_for(0.15);
    flood(5000);
    process_signal(daemon, SIGTERM);
    flood(50000);
    assert_int_equal(process_wait(daemon, SOON), 0);
    assert_hum_is_kept(played);
}

TEST(sigterm_does_not_wait_for_a_stuck_disk)
{
    assert_int_equal(mkfifo(scratch_path("pipe"), 0600), 0);
    int unread = open(scratch_path("pipe"), O_RDWR | O_NONBLOCK | O_CLOEXEC);
    pid_t daemon = start_humming("pipe");
    while (write(unread, "#", 1) == 1)
        continue;
    assert_int_equal(run_foleyctl(WORDS("/emitter/e/volume", "-1")), 0);
    double played = daemon_play_for(0.15);
    process_signal(daemon, SIGTERM);
    assert_int_equal(process_wait(daemon, SOON), 1);
    close(unread);
    assert_contains(daemon_log(), "no time to finish");
    assert_hum("take.wav", played - 0.1, played - 0.01);
}

TEST(after_sigkill_at_most_two_seconds_are_missing)
{
    pid_t daemon = start_humming("take.txt");
    double played = daemon_play_for(0.15);
    daemon_play_for(2);
    process_kill(daemon);
    assert_hum_is_kept(played);
}

TEST(a_full_disk_stops_the_files_but_not_the_sound)
{
    pid_t daemon = start_humming("take.txt");
    double played = daemon_play_for(0.15);
    assert_eventually(strstr(process_output(scratch_path("take.txt")), "hum"));
    assert_eventually(duration(result_from_file(scratch_path("take.wav"))) > played);
    /* The limit leaves room for the log alone. */
    assert_int_equal(prlimit(daemon, RLIMIT_FSIZE, &(struct rlimit){2000, 2000}, NULL), 0);
    flood(150);
    assert_eventually(strstr(daemon_log(), "take.wav") && strstr(daemon_log(), "take.txt"));

    daemon_play_for(0.1);
    assert_int_equal(run_foleyctl(WORDS("/stat/plays")), 0);
    assert_string_equal(printed(), "/stat/plays 1\n");
    process_signal(daemon, SIGTERM);
    assert_int_equal(process_wait(daemon, SOON), 1);
    assert_hum_is_kept(played);
}

TEST(a_save_that_cannot_be_finished_is_reported)
{
    pid_t daemon = daemon_start(WORDS(write_project("events: {}"), "--device=null", "--no-watch"));
    assert_int_equal(run_foleyctl(WORDS("/bus/master/volume", "-3")), 0);
    int leased = get_load_stuck("events: {late: dc_1s.wav}", "dc_1s.wav", "/save");

    process_signal(daemon, SIGTERM);
    assert_int_equal(process_wait(daemon, SOON), 1);
    close(leased);
    assert_contains(daemon_log(), "no time to finish");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sigterm_does_not_wait_for_a_reload),
        cmocka_unit_test(sigterm_does_not_wait_for_a_flood),
        cmocka_unit_test(sigterm_does_not_wait_for_a_stuck_disk),
        cmocka_unit_test(after_sigkill_at_most_two_seconds_are_missing),
        cmocka_unit_test(a_full_disk_stops_the_files_but_not_the_sound),
        cmocka_unit_test(a_save_that_cannot_be_finished_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
