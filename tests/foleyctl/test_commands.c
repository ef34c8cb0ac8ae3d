/* Tests watch, top and play against the daemon itself. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "foleyd/programs.h"
#include "support/process.h"
#include "support/run_script.h"
#include "support/scratch.h"
#include "support/text_buffer.h"

static const char *project(void)
{
    static const char text[] = "settings: {voices: {real: 4, virtual: 10000}}\n"
                               "events:\n"
                               "  hum: {clip: tone1000.wav, loop: true}\n"
                               "  tick: click_10f_44100hz.wav\n";
    clips_make(text);
    return scratch_text("foley.yaml", text);
}

static pid_t start(void)
{
    return daemon_start(WORDS(project(), "--device", "null"));
}

static pid_t start_again(void)
{
    return process_spawn(WORDS(built("foleyd"), project(), "--port", daemon_port(), "--http", "off",
                               "--device", "null"),
                         NULL, NULL);
}

static int play(const char *script)
{
    return run_foleyctl(WORDS("play", scratch_text("script.txt", script)));
}

static bool holds(const char *name, const char *text)
{
    return strstr(process_output(scratch_path(name)), text) != NULL;
}

/* Returns the frames from the first tick of a script to the others, in the daemon's recording. */
static const char *spacing_of_ticks(void)
{
    pid_t daemon = daemon_start(WORDS(project(), "--device", "null", "--rate", "44100", "--record",
                                      scratch_path("take.wav")));
    assert_eventually(daemon_query("/stat/time") > 1); /* The daemon's clock has then settled. */
    assert_int_equal(
        play("0.31 /post/tick\n0 /post/tick\n0.001 /post/tick\n0.0123 /post/tick\n0.4 /quit"), 0);
    assert_int_equal(process_wait(daemon, PATIENCE), 0);
    char *rest = NULL;
    long first = strtol(onsets(result_from_file(scratch_path("take.wav"))), &rest, 10);
    const char *spacing = "0";
    while (*rest)
        spacing = textf("%s %ld", spacing, strtol(rest, &rest, 10) - first);
    return spacing;
}

TEST(play_spaces_its_lines_to_the_frame)
{
    /* On a busy machine the daemon may fall behind and set its clock anew, which spoils a try. */
    const char *wanted = "0 44 542 13671", *spacing = spacing_of_ticks();
    for (int tries = 1; tries < 3 && strcmp(spacing, wanted) != 0; tries++)
        spacing = spacing_of_ticks();
    assert_string_equal(spacing, wanted);
}

TEST(play_prints_replies_up_to_the_last_and_fails_on_an_error)
{
    start();
    assert_int_equal(play("0 /post/hun\n0 /post/hum\n0.2 /sync 1\n0.2 /stat/plays"), 1);
    assert_contains(printed(), " /error \"unknown_name\" \"/post/hun\"");
    assert_contains(printed(), " /synced 1\n");
    assert_contains(printed(), " /stat/plays 1\n");
    assert_null(strstr(printed(), "foleyctl"));
    assert_int_equal(play(""), 0);
    assert_string_equal(printed(), "");
}

TEST(play_names_what_it_cannot_send)
{
    static struct text_buffer script;
    pid_t daemon = start();
    assert_int_equal(play("0 /post/hum\nsoon /stop"), 1);
    assert_contains(complained(), "script.txt:2:1: ");
    assert_int_equal(daemon_query("/stat/plays"), 0);

    buffer_printf(&script, "0 /post/hum\n0 /define \"%70000s\"\n0 /post/hum\n", "");
    assert_int_equal(play(script.text), 1);
    assert_contains(complained(), "/define at 0 s is too long");
    assert_int_equal(daemon_query("/stat/plays"), 2);

    process_kill(daemon);
    assert_int_equal(play("0 /stop"), 1);
    assert_contains(complained(), "nothing listens");
}

TEST(a_bundle_of_many_datagrams_arrives_whole_and_top_counts_it)
{
    static struct text_buffer script;
    start();
    for (int i = 0; i < 3000; i++)
        buffer_printf(&script, "0 /post hum volume -40 pitch 0 pan 0 lowpass 20000 highpass 20\n");
    buffer_printf(&script, "0 /post hum as star\n0 /play/~7/paused 1\n0.3 /stat/plays\n");
    assert_int_equal(play(script.text), 0);
    assert_contains(printed(), "/stat/plays 3001\n");

    assert_eventually(daemon_query("/stat/real") == 4);
    assert_int_equal(run_foleyctl(WORDS("top")), 0);
    const char *snapshot = process_output(scratch_path("printed"));
    assert_contains(snapshot, " 2,997 of 10,000 ");
    assert_contains(snapshot, " 2,996 over_cap   1 paused\n");
    assert_contains(snapshot, "AGE\n star    hum       tone1000.wav  master  real        0.0  ");
    assert_null(strchr(snapshot, '\033'));
}

TEST(top_shows_memory_waits_and_banks)
{
    project();
    scratch_text("level.yaml", "events: {drone: {clip: tone1000.wav, loop: true, preload: false}}");
    const char *banks = "banks: {caves: level.yaml, forest: {include: level.yaml, loaded: true}}";
    daemon_start(WORDS(scratch_text("foley.yaml", banks), "--device", "null"));
    assert_int_equal(run_foleyctl(WORDS("top")), 0);
    assert_contains(printed(), " Memory   0.0 MiB of audio   Waits 0\n"
                               " Banks    forest loaded   caves unloaded\n");

    run_foleyctl(WORDS("/post/drone"));
    assert_eventually(daemon_query("/stat/real") == 1);
    double memory = daemon_query("/stat/memory");
    assert_int_equal(run_foleyctl(WORDS("top")), 0);
    assert_contains(printed(), textf(" %.1f MiB of audio   Waits 1\n", memory));
    assert_contains(printed(), "tone1000.wav");
}

static const char *project_with_a_queue(void)
{
    project();
    scratch_text("text.yaml", "line: \"a\\e[2J\\x9bb\\nc\"");
    return scratch_text("foley.yaml", "subtitles: text.yaml\n"
                                      "groups: {slow: {when_full: queue},\n"
                                      "         quick: {when_full: queue, expire: 0.05}}\n"
                                      "events:\n"
                                      "  hum: {clip: tone1000.wav, loop: true, group: slow}\n"
                                      "  line: {clip: tone1000.wav, loop: true, group: quick}\n");
}

TEST(top_lists_the_plays_that_are_queued)
{
    daemon_start(WORDS(project_with_a_queue(), "--device", "null"));
    assert_int_equal(play("0 /post/hum\n0 /post hum as second\n0 /post hum as third"), 0);
    assert_int_equal(run_foleyctl(WORDS("top")), 0);
    assert_contains(printed(), " Reasons  2 queued\n");
    assert_contains(printed(), " third ");
}

TEST(a_subtitle_sends_no_control_character_to_the_terminal)
{
    daemon_start(WORDS(project_with_a_queue(), "--device", "null"));
    assert_int_equal(play("0 /subscribe /on/*\n0 /post/line\n0 /post/line\n0.3 /stop"), 0);
    assert_contains(printed(), " /on/subtitle \"~1\" \"line\" \"a?[2J?b\\nc\" -1.0\n");
    assert_contains(printed(), " /on/dropped \"~2\" \"line\" \"expired\"\n");
}

static pid_t start_watching(const char *host)
{
    pid_t watch =
        process_spawn(WORDS(built("foleyctl"), "--host", host, "--port", daemon_port(), "watch"),
                      scratch_path("watched"), scratch_path("told"));
    assert_eventually(holds("told", "watching /on/*"));
    return watch;
}

static bool is_watched(const char *name)
{
    run_foleyctl(WORDS("/post", "tick", "as", name));
    return holds("watched", textf(" /on/ended \"%s\" \"tick\" \"finished\"\n", name));
}

TEST(watch_prints_lines_at_once_and_outlives_restarts)
{
    pid_t daemon = start(), watch = start_watching("localhost");
    assert_eventually(is_watched("first"));

    /* The watcher never finds the port closed. */
    process_signal(watch, SIGSTOP);
    process_kill(daemon);
    daemon = start_again();
    assert_eventually(run_foleyctl(WORDS("/sync")) == 0);
    process_signal(watch, SIGCONT);
    assert_eventually(is_watched("second"));

    process_kill(daemon);
    assert_eventually(holds("told", "waiting for foleyd"));
    start_again();
    assert_eventually(is_watched("third"));
    assert_false(holds("watched", "/stat/") || holds("watched", "/synced"));
    process_signal(watch, SIGINT);
    assert_int_equal(process_wait(watch, PATIENCE), 0);
}

TEST(watch_ends_on_a_pattern_that_is_refused)
{
    start();
    assert_int_equal(run_foleyctl(WORDS("watch", "/on/[")), 1);
    assert_contains(complained(), "cannot watch /on/[: ");
    assert_contains(complained(), "never closed");
}

static struct {
    int screen, terminal;
    char text[1 << 16];
    size_t length;
} pty;

static void forget_screen(void)
{
    pty.text[pty.length = 0] = '\0';
}

static bool shows(const char *text)
{
    if (pty.length > sizeof pty.text / 2)
        forget_screen();
    ssize_t size = read(pty.screen, pty.text + pty.length, sizeof pty.text - pty.length - 1);
    pty.length += (size_t)MAX(size, 0);
    pty.text[pty.length] = '\0';
    return strstr(pty.text, text) != NULL;
}

static bool echoes(void)
{
    struct termios settings;
    assert_int_equal(tcgetattr(pty.terminal, &settings), 0);
    return settings.c_lflag & ECHO;
}

static pid_t start_top(void)
{
    pty.screen = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    assert_true(pty.screen >= 0 && grantpt(pty.screen) == 0 && unlockpt(pty.screen) == 0);
    pty.terminal = open(ptsname(pty.screen), O_RDWR | O_NOCTTY);
    forget_screen();
    pid_t top =
        process_spawn(WORDS("sh", "-c", "TERM=xterm exec \"$@\" <\"$0\" >\"$0\"",
                            ptsname(pty.screen), built("foleyctl"), "--port", daemon_port(), "top"),
                      NULL, NULL);
    assert_eventually(shows("Nothing is playing"));
    assert_false(echoes());
    return top;
}

static void assert_restores(pid_t top, int status)
{
    assert_eventually(shows("\033[?25h\033[?1049l"));
    assert_int_equal(process_wait(top, PATIENCE), status);
    assert_true(echoes());
    close(pty.terminal);
    close(pty.screen);
}

TEST(top_follows_the_daemon_and_the_terminal)
{
    pid_t daemon = start(), top = start_top();
    run_foleyctl(WORDS("/post/hum"));
    assert_eventually(shows("tone1000.wav"));
    ioctl(pty.screen, TIOCSWINSZ, &(struct winsize){.ws_row = 50, .ws_col = 120});
    process_signal(top, SIGWINCH);
    assert_eventually(shows("\033[50H"));

    process_kill(daemon);
    assert_eventually(shows("The daemon is away"));
    forget_screen();
    start_again();
    assert_eventually(shows("Nothing is playing"));
    assert_int_equal(write(pty.screen, "q", 1), 1);
    assert_restores(top, 0);
}

TEST(top_restores_the_terminal_however_it_ends)
{
    const int signals[] = {SIGINT, SIGTERM, SIGUSR1};
    start();
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        pid_t top = start_top();
        process_signal(top, signals[i]);
        assert_restores(top, signals[i] == SIGUSR1 ? 128 + SIGUSR1 : 0);
    }
}

TEST(a_snapshot_needs_a_daemon)
{
    process_kill(start());
    assert_int_equal(run_foleyctl(WORDS("--host", "localhost", "top")), 1);
    assert_contains(complained(), "nothing listens on localhost");
    assert_string_equal(printed(), "");
}

TEST(all_three_work_over_ipv6_where_the_daemon_has_it)
{
    start();
    const char *host = strstr(daemon_log(), "::1") ? "::1" : "127.0.0.1";
    start_watching(host);
    assert_int_equal(
        run_foleyctl(WORDS("--host", host, "play", scratch_text("script.txt", "0 /post/hum"))), 0);
    assert_eventually(holds("watched", "/on/started \"~1\" \"hum\"\n"));
    assert_int_equal(run_foleyctl(WORDS("--host", host, "top")), 0);
    assert_contains(printed(), "tone1000.wav");
    /* This is the master's peak, which is the clip's in each of two speakers. */
    assert_contains(printed(), " -21.1 ");
}

#define CASE(name) cmocka_unit_test_teardown(name, programs_end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(play_spaces_its_lines_to_the_frame),
        CASE(play_prints_replies_up_to_the_last_and_fails_on_an_error),
        CASE(play_names_what_it_cannot_send),
        CASE(a_bundle_of_many_datagrams_arrives_whole_and_top_counts_it),
        CASE(top_shows_memory_waits_and_banks),
        CASE(top_lists_the_plays_that_are_queued),
        CASE(a_subtitle_sends_no_control_character_to_the_terminal),
        CASE(watch_prints_lines_at_once_and_outlives_restarts),
        CASE(watch_ends_on_a_pattern_that_is_refused),
        CASE(top_follows_the_daemon_and_the_terminal),
        CASE(top_restores_the_terminal_however_it_ends),
        CASE(a_snapshot_needs_a_daemon),
        CASE(all_three_work_over_ipv6_where_the_daemon_has_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
