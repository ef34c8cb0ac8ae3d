/* Tests the daemon as systemd sees it. */
#include <netdb.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "foleyd/programs.h"
#include "server/runtime/systemd.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/test.h"
#include "support/text_buffer.h"

static int notices = -1;

static int pose_as_systemd(void **state)
{
    (void)state;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", scratch_path("notify"));
    unlink(address.sun_path);
    setenv("NOTIFY_SOCKET", address.sun_path, 1);
    setenv("WATCHDOG_USEC", "400000", 1);
    notices = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    return bind(notices, (struct sockaddr *)&address, sizeof address);
}

static int stop_posing(void **state)
{
    close(notices);
    unsetenv("NOTIFY_SOCKET");
    return programs_end(state);
}

static const char *next_notice(void)
{
    static char text[512];
    ssize_t size = recv(notices, text, sizeof text - 1, 0);
    text[MAX(size, 0)] = '\0';
    return text;
}

static void await_notice(const char *text)
{
    assert_eventually(strcmp(next_notice(), text) == 0);
}

TEST(it_says_when_it_is_ready_alive_and_stopping)
{
    choose_port();
    pid_t daemon = process_spawn(
        WORDS(built("foleyd"), "--device=null", "--http=off", "--port", daemon_port()), NULL, NULL);
    await_notice("STATUS=Playing on \"null\"");
    await_notice("READY=1");
    assert_true(daemon_query("/stat/events") > 0);
    await_notice("WATCHDOG=1");
    await_notice("WATCHDOG=1");
    process_signal(daemon, SIGTERM);
    await_notice("STOPPING=1");
    assert_int_equal(process_wait(daemon, PATIENCE), 0);
}

TEST(the_watchdog_hears_nothing_while_the_engine_stands_still)
{
    struct systemd_watchdog watchdog = {0};
    systemd_notify_ready(&watchdog);
    assert_string_equal(next_notice(), "READY=1");
    static const struct {
        uint64_t now;
        int64_t frame;
        const char *notice;
    } steps[] = {{1000, 256, "WATCHDOG=1"},
                 {1099, 512, ""},
                 {1100, 512, "WATCHDOG=1"},
                 {9000, 512, ""},
                 {9001, 768, "WATCHDOG=1"}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        systemd_watchdog_tick(&watchdog, steps[i].now, steps[i].frame);
        assert_string_equal(next_notice(), steps[i].notice);
    }
}

/* Runs with `stream` as JOURNAL_STREAM. NULL stands for the file that the log goes to. */
static const char *log_of_mistake(const char *stream, const char *word)
{
    struct stat log;
    assert_int_equal(stat(scratch_text("complained", ""), &log), 0);
    stream = stream ? stream : textf("%ju:%ju", (uintmax_t)log.st_dev, (uintmax_t)log.st_ino);
    assert_true(
        run(WORDS("env", textf("JOURNAL_STREAM=%s", stream), built("foleyd"), "check", word)) > 0);
    return complained();
}

TEST(lines_for_the_journal_begin_with_their_priority)
{
    const char *project = textf("%s", scratch_text("bad.yaml", "evnts: {}"));
    assert_contains(log_of_mistake(NULL, project), textf("<3>%s:1:1: ", project));
    assert_contains(log_of_mistake(NULL, "--prot"), "<3>there is no option");
    assert_contains(log_of_mistake("1:1", "--prot"), "foleyd: error: there is no option");
}

static const char *socket_unit(void)
{
    const char *source = getenv("FOLEYD_SOURCE");
    return textf("%s/conf/systemd/foleyd.socket", source ? source : "..");
}

TEST(the_units_are_sound)
{
    assert_int_equal(run(WORDS("sed", textf("s|^ExecStart=.*|ExecStart=\"%s\"|", built("foleyd")),
                               built("foleyd.service"))),
                     0);
    const char *service = textf("%s", scratch_text("units/foleyd.service", printed()));
    const char *socket = socket_unit();
    assert_int_equal(run(WORDS("env", textf("XDG_RUNTIME_DIR=%s", scratch_path("")),
                               "systemd-analyze", "--user", "--man=no", "verify", service, socket)),
                     0);
    assert_null(strstr(complained(), "foleyd.s"));
}

static pid_t activate(void)
{
    choose_port();
    const char *log = scratch_path("daemon.log");
    pid_t daemon =
        process_spawn(WORDS("systemd-socket-activate", "--datagram", "--setenv=XDG_CONFIG_HOME",
                            textf("--listen=127.0.0.1:%s", daemon_port()), built("foleyd"),
                            "--device=null", "--http=off"),
                      NULL, log);
    assert_eventually(strstr(process_output(log), "Listening on"));
    return daemon;
}

static void post_without_waiting(void)
{
    assert_int_equal(run(WORDS("oscsend", "127.0.0.1", daemon_port(), "/post/engine")), 0);
}

TEST(the_packet_that_starts_it_is_not_lost)
{
    pid_t daemon = activate();
    post_without_waiting();
    assert_eventually(strstr(process_output(scratch_path("daemon.log")), "To make a sound"));
    assert_contains(daemon_log(), textf("port %s of 127.0.0.1.", daemon_port()));
    assert_eventually(daemon_query("/stat/plays") == 1);
    daemon_quit(daemon);
}

/* Binds as systemd does for a ListenDatagram of "HOST:PORT" or "[HOST]:PORT". */
static int bind_datagram(const char *setting, int binds_freely)
{
    char host[64], port[8];
    assert_true(sscanf(setting, "[%63[^]]]:%7[0-9]", host, port) == 2 ||
                sscanf(setting, "%63[^:]:%7[0-9]", host, port) == 2);
    struct addrinfo *address = NULL;
    assert_int_equal(
        getaddrinfo(host, port, &(struct addrinfo){.ai_flags = AI_NUMERICHOST}, &address), 0);
    int made = socket(address->ai_family, SOCK_DGRAM, 0);
    setsockopt(made, IPPROTO_IP, IP_FREEBIND, &binds_freely, sizeof binds_freely);
    assert_int_equal(bind(made, address->ai_addr, address->ai_addrlen), 0);
    freeaddrinfo(address);
    return made;
}

/* Opens the unit's sockets in a network namespace, sends /quit to them and becomes the daemon. */
static int activate_by_the_unit(void)
{
    static const char key[] = "\nListenDatagram=";
    const char *unit = textf("%s", process_output(socket_unit()));
    int count = 0;
    for (const char *at = unit; (at = strstr(at, key)); count++) {
        at += strlen(key);
        int made = bind_datagram(at, strstr(unit, "\nFreeBind=yes") != NULL);
        assert_true(dup2(made, 3 + count) >= 0);
    }
    assert_int_equal(process_run(WORDS("oscsend", "127.0.0.1", "17770", "/quit"), NULL, NULL), 0);
    setenv("LISTEN_FDS", textf("%d", count), 1);
    setenv("LISTEN_PID", textf("%d", (int)getpid()), 1);
    execv(built("foleyd"), (char *const *)WORDS(built("foleyd"), "--device=null"));
    return 1;
}

static const char *own_path;

static int run_without_ipv6(const char *program, const char *argument)
{
    static const char script[] = "echo 1 >/proc/sys/net/ipv6/conf/all/disable_ipv6 &&"
                                 "PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec \"$@\"";
    return run(WORDS("unshare", "--user", "--map-root-user", "--net", "sh", "-c", script, "sh",
                     program, argument));
}

TEST(the_socket_unit_starts_it_where_ipv6_is_off)
{
    assert_int_equal(run_without_ipv6(own_path, "--activate"), 0);
    assert_contains(complained(), "port 17770 of 127.0.0.1");
}

#define SYSTEMD_TEST(name) cmocka_unit_test_setup_teardown(name, pose_as_systemd, stop_posing)

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--activate") == 0)
        return activate_by_the_unit();
    own_path = argv[0];
    const struct CMUnitTest tests[] = {
        SYSTEMD_TEST(it_says_when_it_is_ready_alive_and_stopping),
        SYSTEMD_TEST(the_watchdog_hears_nothing_while_the_engine_stands_still),
        DAEMON_TEST(lines_for_the_journal_begin_with_their_priority),
        DAEMON_TEST(the_units_are_sound),
        DAEMON_TEST(the_packet_that_starts_it_is_not_lost),
        DAEMON_TEST(the_socket_unit_starts_it_where_ipv6_is_off),
    };
    enum { NEEDING_TOOLS = 3, NEEDING_NAMESPACE = 1 }; /* These tests come last. */
    bool has_tools = process_is_installed("systemd-analyze") && process_is_installed("oscsend");
    size_t left_out = !has_tools                            ? NEEDING_TOOLS
                      : run_without_ipv6("true", NULL) != 0 ? NEEDING_NAMESPACE
                                                            : 0;
    return _cmocka_run_group_tests("tests", tests, COUNT_OF(tests) - left_out, NULL, NULL);
}
