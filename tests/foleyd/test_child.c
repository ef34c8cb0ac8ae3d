/* Tests a daemon that a game starts and owns, and free ports. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "foleyd/options/configuration.h"
#include "foleyd/programs.h"
#include "foleyd/tcp_peer.h"
#include "support/clips.h"
#include "support/process.h"
#include "support/run_result.h"
#include "support/scratch.h"
#include "support/test.h"
#include "support/text_buffer.h"

struct child {
    pid_t process;
    int input;
};

static const char *project(void)
{
    static float level[4800];
    for (size_t i = 0; i < COUNT_OF(level); i++)
        level[i] = (float)CLIP_PEAK;
    scratch_audio("game/dc.wav", level, COUNT_OF(level), 1, 48000, 0);
    return scratch_text("game/foley.yaml", "events:\n"
                                           "  drone: {clip: dc.wav, loop: true}\n"
                                           "  line: gone.wav\n");
}

static struct child start_child(const char *option)
{
    const char *input = textf("%s", scratch_path("input"));
    unlink(input);
    assert_int_equal(mkfifo(input, 0600), 0);
    struct child child = {.input = open(input, O_RDWR | O_CLOEXEC)};
    child.process = process_spawn(WORDS("sh", "-c", "exec \"$@\" <\"$0\"", input, built("foleyd"),
                                        project(), "--child", "--device=null", option),
                                  scratch_path("child.out"), scratch_path("child.log"));
    return child;
}

static const char *announced(void)
{
    assert_eventually(strchr(process_output(scratch_path("child.out")), '\n'));
    return textf("%s", process_output(scratch_path("child.out")));
}

static const char *port_after(const char *word)
{
    return textf("%ld", strtol(strstr(announced(), word) + strlen(word), NULL, 10));
}

static void let_go(struct child child)
{
    close(child.input);
    assert_int_equal(process_wait(child.process, PATIENCE), 0);
}

static double ask(const char *port, const char *address)
{
    assert_int_equal(run(WORDS(built("foleyctl"), "--port", port, address)), 0);
    return *printed() ? strtod(printed() + strlen(address), NULL) : 0;
}

TEST(it_prints_its_ports_and_nothing_else_and_outlives_all_but_the_end_of_its_input)
{
    struct child child = start_child("--tcp=0");
    const char *udp = port_after("port "), *tcp = port_after("tcp ");
    assert_int_equal(write(child.input, "quit\n\4", 7), 7);
    ask(udp, "/post/line");
    assert_int_equal(run(WORDS(built("foleyctl"), "--tcp", "--port", tcp, "/stat/events")), 0);
    assert_string_equal(printed(), "/stat/events 2\n");
    let_go(child);
    assert_string_equal(announced(), textf("port %s\ntcp %s\n", udp, tcp));
    assert_contains(process_output(scratch_path("child.log")), "gone.wav");
    assert_int_equal(scratch_count("game/*"), 2);
}

/* A busy machine may not let the fade finish before the deadline. */
static bool fades_to_silence(void)
{
    struct child child = start_child(textf("--record=%s", scratch_path("take.wav")));
    const char *port = port_after("port ");
    ask(port, "/post/drone");
    double steady = ask(port, "/stat/time") + 0.05;
    assert_eventually(ask(port, "/stat/time") > steady + 0.05);
    close(child.input);
    if (process_wait(child.process, PATIENCE) != 0)
        return false;
    const struct run_result *take = result_from_file(scratch_path("take.wav"));
    assert_near(gain_at(take, steady), 1, 0.01);
    assert_below(steepest_step(take, steady, duration(take)), 0.001);
    return end_of_sound(take) < take->frames;
}

TEST(it_fades_out)
{
    assert_eventually(fades_to_silence());
}

enum ending { BY_INPUT, BY_SIGNAL, BY_QUIT };

/* The daemon is stopped, so it meets the connection, the packets and its end all at once. A busy
 * machine may not let the save finish before the deadline. */
static bool saves_as_it_ends(enum ending ending)
{
    struct child child = start_child("--tcp=0");
    const char *port = port_after("tcp ");
    process_signal(child.process, SIGSTOP);
    struct tcp_peer game = peer_connect(port, OSC_FRAMING_LENGTH);
    peer_add(&game, "/event/volume/drone -9");
    if (ending == BY_QUIT)
        peer_add(&game, "/quit");
    peer_add(&game, "/leave");
    peer_add(&game, "/save");
    peer_flush(&game);
    peer_close(&game);
    if (ending == BY_INPUT)
        close(child.input);
    else if (ending == BY_SIGNAL)
        process_signal(child.process, SIGTERM);
    process_signal(child.process, SIGCONT);
    assert_int_equal(process_wait(child.process, PATIENCE), 0);
    if (ending != BY_INPUT)
        close(child.input);
    return strstr(process_output(scratch_path("game/foley.yaml")), "volume: -9") != NULL;
}

TEST(a_save_that_has_arrived_acts_however_the_daemon_is_ended)
{
    for (enum ending ending = BY_INPUT; ending <= BY_QUIT; ending++)
        assert_eventually(saves_as_it_ends(ending));
}

TEST(it_ends_while_a_load_hangs_and_what_a_plug_in_prints_goes_to_the_log)
{
    const char *source =
        scratch_text("hang.c", "#include <unistd.h>\n"
                               "__attribute__((constructor)) static void hang(void)\n"
                               "{ if (write(1, \"hanging\\n\", 8) > 0) for (;;) pause(); }\n");
    assert_int_equal(run(WORDS("cc", "-shared", "-fPIC", source, "-o", scratch_path("hang.so"))),
                     0);
    struct child child = start_child(textf("--plugin=%s", scratch_path("hang.so")));
    assert_eventually(strstr(process_output(scratch_path("child.log")), "hanging"));
    let_go(child);
    assert_string_equal(process_output(scratch_path("child.out")), "");
}

TEST(an_input_that_is_empty_or_closed_ends_it_and_a_mistake_gives_no_port)
{
    assert_int_equal(run_foleyd(WORDS(project(), "--child", "--device=null")), 0);
    assert_int_equal(run(WORDS("sh", "-c", "exec \"$@\" <&-", "sh", built("foleyd"), project(),
                               "--child", "--device=null")),
                     0);
    struct child child = start_child("--missing=error");
    assert_int_equal(process_wait(child.process, PATIENCE), 1);
    assert_string_equal(process_output(scratch_path("child.out")), "");
    close(child.input);
}

static struct options settled(const char *const *words)
{
    int count = 0;
    while (words[count])
        count++;
    struct options options;
    struct arena texts = {0};
    assert_true(options_parse(&options, count, (char **)words) &&
                configuration_read(&options, &texts) && options_settle(&options));
    arena_free(&texts);
    return options;
}

TEST(its_defaults_give_way_to_options_and_to_a_configuration_that_is_named)
{
    const char *file = scratch_text("xdg/foleyd/foleyd.yaml",
                                    "rest: 5\nlisten: \"::1\"\nno-watch: false\nmissing: error\n");
    setenv("XDG_CONFIG_HOME", scratch_path("xdg"), true);
    struct options options = settled(WORDS("foleyd", "--child"));
    assert_true(options.port == 0 && options_http_port(&options) == 0 && !options.has_tcp);
    assert_true(options.rest == 0 && options.no_watch && options.skips_missing);
    assert_true(options.hosts.address_count == 1 && ip_is_v4(&options.hosts.addresses[0]));

    options = settled(WORDS("foleyd", "--port=9000", "--child", "--config", file));
    assert_true(options.port == 9000 && options_http_port(&options) == 0);
    assert_true(options.rest == 5 && !options.no_watch && !options.skips_missing);
    assert_true(options.hosts.address_count == 1 && !ip_is_v4(&options.hosts.addresses[0]));

    options = settled(WORDS("foleyd", "--http=9001", "--child"));
    assert_int_equal(options_http_port(&options), 9001);
    unlink(file);
}

TEST(a_free_port_has_one_number_on_every_address_and_no_http)
{
    process_spawn(WORDS(built("foleyd"), project(), "--missing=warn", "--device=null", "--port=0",
                        "--listen=127.0.0.1", "--listen=127.0.0.2"),
                  NULL, scratch_path("daemon.log"));
    assert_eventually(strstr(daemon_log(), "listening"));
    assert_null(strstr(daemon_log(), "console"));
    const char *port = textf("%ld", strtol(strstr(daemon_log(), "UDP port ") + 9, NULL, 10));
    assert_near(ask(port, "/stat/events"), 2, 0);
    assert_int_equal(run(WORDS(built("foleyctl"), "--host=127.0.0.2", "--port", port, "/sync")), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DAEMON_TEST(it_prints_its_ports_and_nothing_else_and_outlives_all_but_the_end_of_its_input),
        DAEMON_TEST(it_fades_out),
        DAEMON_TEST(a_save_that_has_arrived_acts_however_the_daemon_is_ended),
        DAEMON_TEST(it_ends_while_a_load_hangs_and_what_a_plug_in_prints_goes_to_the_log),
        DAEMON_TEST(an_input_that_is_empty_or_closed_ends_it_and_a_mistake_gives_no_port),
        DAEMON_TEST(its_defaults_give_way_to_options_and_to_a_configuration_that_is_named),
        DAEMON_TEST(a_free_port_has_one_number_on_every_address_and_no_http),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
