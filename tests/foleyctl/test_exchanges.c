/* Runs the program against a stand-in for the daemon, on a loopback port of the test's own. */
#include <arpa/inet.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/macros.h"
#include "osc/packet.h"
#include "osc/script.h"
#include "support/scratch.h"
#include "support/test.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static struct {
    int socket;
    char port[8];
    struct sockaddr_in client;
    char heard[256]; /* This is the message, in script form. */
    char sync[64];   /* This is the packet that followed the message. */
    size_t sync_size;
} server = {.socket = -1};

static pid_t child;
static char out[65536], err[1024];

/* A socket that is connected to itself refuses all others, yet keeps its port from being reused. */
static void stop_listening(void)
{
    struct sockaddr_in address;
    socklen_t size = sizeof address;
    assert_int_equal(getsockname(server.socket, (struct sockaddr *)&address, &size), 0);
    assert_int_equal(connect(server.socket, (struct sockaddr *)&address, size), 0);
}

static void listen_afresh(void)
{
    if (server.socket >= 0)
        close(server.socket);
    server.socket = socket(AF_INET, SOCK_DGRAM, 0);
    fcntl(server.socket, F_SETFD, FD_CLOEXEC);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    assert_int_equal(bind(server.socket, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(server.socket, (struct sockaddr *)&address, &size), 0);
    snprintf(server.port, sizeof server.port, "%d", ntohs(address.sin_port));
}

static void launch(const char *const *words)
{
    const char *folder = getenv("FOLEYD_BUILD");
    char program[PATH_MAX];
    snprintf(program, sizeof program, "%s/foleyctl", folder ? folder : ".");
    const char *line[32] = {program, "--port", server.port};
    for (size_t i = 0; words[i]; i++)
        line[3 + i] = words[i];
    const char *out_path = scratch_path("out"), *err_path = scratch_path("err");
    child = fork();
    if (child == 0) {
        dup2(creat(out_path, 0600), STDOUT_FILENO);
        dup2(creat(err_path, 0600), STDERR_FILENO);
        execv(program, (char *const *)line);
        _exit(127);
    }
    assert_true(child > 0);
}

static void read_back(const char *name, char *text, size_t size)
{
    FILE *file = fopen(scratch_path(name), "r");
    text[fread(text, 1, size - 1, file)] = '\0';
    fclose(file);
}

static int exit_status(void)
{
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    read_back("out", out, sizeof out);
    read_back("err", err, sizeof err);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static size_t receive(char *bytes, size_t capacity)
{
    assert_int_equal(poll(&(struct pollfd){.fd = server.socket, .events = POLLIN}, 1, 20000), 1);
    ssize_t size = recvfrom(server.socket, bytes, capacity, 0, (struct sockaddr *)&server.client,
                            &(socklen_t){sizeof server.client});
    assert_true(size > 0);
    return (size_t)size;
}

static void note(void *file, const struct osc_message *message, uint64_t time, const void *bytes,
                 size_t size)
{
    (void)time, (void)bytes, (void)size;
    script_print(file, message);
}

/* Starts the program, and takes its message and its /sync. */
static void serve(const char *const *words)
{
    listen_afresh();
    launch(words);
    char bytes[256];
    FILE *file = fmemopen(server.heard, sizeof server.heard, "w");
    assert_int_equal(osc_read(bytes, receive(bytes, sizeof bytes), note, file).verdict, OSC_SOUND);
    fclose(file);
    server.sync_size = receive(server.sync, sizeof server.sync);
    assert_string_equal(server.sync, "/sync");
}

static void send_bytes(const void *bytes, size_t size)
{
    assert_int_equal(sendto(server.socket, bytes, size, 0, (struct sockaddr *)&server.client,
                            sizeof server.client),
                     size);
}

static void reply(const char *address, struct osc_argument argument)
{
    char bytes[1400];
    send_bytes(bytes,
               osc_encode(&(struct osc_message){address, &argument, 1}, bytes, sizeof bytes));
}

/* Both addresses take eight bytes. */
static void answer_sync(void)
{
    memcpy(server.sync, "/synced", 8);
    send_bytes(server.sync, server.sync_size);
}

TEST(words_after_the_address_are_typed_arguments)
{
    serve(WORDS("/post", "-6", "-7.5", "--help", "door slam", "\"12\"", "\"a\\nb\"", "\"", "#",
                "4294967296"));
    answer_sync();
    assert_int_equal(exit_status(), 0);
    assert_string_equal(server.heard, "/post -6 -7.5 \"--help\" \"door slam\" \"12\" \"a\\nb\" "
                                      "\"\\\"\" \"#\" 4294967296\n");
    assert_string_equal(out, "");
    assert_string_equal(err, "");
}

TEST(replies_are_printed_until_its_own_sync_is_answered)
{
    serve(WORDS("--host", "127.0.0.1", "/sync", "5"));
    reply("/synced", osc_int(5));
    reply("/bus/a b/volume", osc_float(-3));
    answer_sync();
    reply("/late", osc_int(1));
    assert_int_equal(exit_status(), 0);
    assert_string_equal(out, "/synced 5\n\"/bus/a b/volume\" -3.0\n");
}

TEST(an_error_or_a_garbled_reply_is_a_failure)
{
    serve(WORDS("/post/hun"));
    reply("/error", osc_text("unknown_name"));
    reply("/done", osc_int(0));
    answer_sync();
    assert_int_equal(exit_status(), 1);
    assert_string_equal(out, "/error \"unknown_name\"\n/done 0\n");

    serve(WORDS("/plays"));
    send_bytes("hello", 5);
    answer_sync();
    assert_int_equal(exit_status(), 1);
    assert_contains(err, "cannot be read");
}

/* Sends while the program is held, as it is when it shares a core with the daemon. */
static void send_burst(int count, struct osc_argument argument)
{
    kill(child, SIGSTOP);
    assert_int_equal(waitpid(child, NULL, WUNTRACED), child);
    for (int i = 0; i < count; i++)
        reply("/a", argument);
    kill(child, SIGCONT);
}

TEST(a_burst_of_replies_arrives_whole)
{
    serve(WORDS("/list", "//*"));
    send_burst(300, osc_int(1));
    answer_sync();
    assert_int_equal(exit_status(), 0);
    assert_int_equal(strlen(out), 300 * strlen("/a 1\n"));
}

#ifdef SO_RXQ_OVFL
TEST(a_burst_that_overflows_the_socket_is_a_failure)
{
    char text[1300] = "";
    memset(text, 'x', sizeof text - 1);
    serve(WORDS("/list", "//*"));
    send_burst(30000, osc_text(text));
    /* The answer is lost as well until the program has made room. */
    siginfo_t ended = {0};
    for (int tries = 0; tries < 1000 && !ended.si_pid; tries++) {
        answer_sync();
        usleep(10000);
        waitid(P_PID, child, &ended, WEXITED | WNOHANG | WNOWAIT);
    }
    assert_int_equal(exit_status(), 1);
    assert_contains(err, "replies were lost");
}
#endif

TEST(a_closed_port_and_silence_are_named)
{
    char place[64];
    listen_afresh();
    stop_listening();
    launch(WORDS("/plays"));
    assert_int_equal(exit_status(), 1);
    snprintf(place, sizeof place, "nothing listens on 127.0.0.1 port %s", server.port);
    assert_contains(err, place);

    serve(WORDS("/plays"));
    assert_int_equal(exit_status(), 1);
    snprintf(place, sizeof place, "no answer from 127.0.0.1 port %s", server.port);
    assert_contains(err, place);
}

TEST(quitting_needs_no_answer_but_may_be_refused)
{
    serve(WORDS("/quit"));
    stop_listening();
    assert_int_equal(exit_status(), 0);
    launch(WORDS("/quit"));
    assert_int_equal(exit_status(), 0);
    assert_string_equal(err, "");

    serve(WORDS("/quit"));
    reply("/error", osc_text("forbidden"));
    answer_sync();
    assert_int_equal(exit_status(), 1);
}

TEST(a_message_too_long_for_a_packet_is_a_failure)
{
    static char text[70000];
    memset(text, 'x', sizeof text - 1);
    listen_afresh();
    launch(WORDS("/define", text));
    assert_int_equal(exit_status(), 1);
    assert_contains(err, "too long");
}

/* Takes packets up to one with this address, and returns its size. */
static size_t skip_to(const char *address, char *bytes, size_t capacity)
{
    for (int i = 0; i < 10; i++) {
        size_t size = receive(bytes, capacity);
        if (strcmp(bytes, address) == 0)
            return size;
    }
    fail_msg("%s did not come", address);
    return 0;
}

static void await_sync(void)
{
    server.sync_size = skip_to("/sync", server.sync, sizeof server.sync);
}

TEST(top_outlasts_a_listing_whose_end_is_lost)
{
    for (int sync_is_lost = 0; sync_is_lost <= 1; sync_is_lost++) {
        listen_afresh();
        launch(WORDS("top"));
        await_sync();
        answer_sync();
        await_sync();
        reply("/stat/virtual", osc_int(3));
        char bytes[64];
        struct osc_argument pair[] = {osc_text("clip"), osc_text("a\033[2J\nb")};
        send_bytes(bytes,
                   osc_encode(&(struct osc_message){"/voice", pair, 2}, bytes, sizeof bytes));
        if (!sync_is_lost)
            answer_sync();
        assert_int_equal(exit_status(), 1);
        assert_contains(out, " a?[2J?b ");
        assert_contains(err, "2 voices were lost");
    }
}

TEST(top_lists_a_play_that_is_loading_and_misses_no_voice)
{
    char bytes[128];
    listen_afresh();
    launch(WORDS("top"));
    await_sync();
    reply("/stat/waits", osc_int(1));
    answer_sync();
    skip_to("/plays", bytes, sizeof bytes);
    await_sync();
    struct osc_argument play[] = {osc_text("event"), osc_text("greet"), osc_text("state"),
                                  osc_text("loading")};
    struct osc_argument plays[] = {osc_text("/plays"), osc_int(1)};
    struct osc_argument voices[] = {osc_text("/voices"), osc_int(0)};
    const struct osc_message replies[] = {
        {"/playing", play, 4}, {"/done", plays, 2}, {"/done", voices, 2}};
    for (size_t i = 0; i < COUNT_OF(replies); i++)
        send_bytes(bytes, osc_encode(&replies[i], bytes, sizeof bytes));
    answer_sync();
    assert_int_equal(exit_status(), 0);
    assert_contains(out, " Reasons  1 loading\n");
    assert_contains(out, " greet ");
}

TEST(watch_keeps_its_subscription_alive_and_ends_it)
{
    char bytes[64];
    serve(WORDS("watch", "/bus//*"));
    assert_string_equal(server.heard, "/subscribe \"/bus//*\"\n");
    answer_sync();
    skip_to("/stat/time", bytes, sizeof bytes);
    kill(child, SIGTERM);
    skip_to("/unsubscribe", bytes, sizeof bytes);
    assert_int_equal(exit_status(), 0);
    assert_string_equal(out, "");
}

TEST(wrong_usage_is_explained)
{
    const struct {
        const char *words[4], *cause;
    } cases[] = {
        {{NULL}, "address is missing"},
        {{"plays"}, "begin with /: \"plays\""},
        {{"play"}, "script is missing"},
        {{"top", "10"}, "one too many: \"10\""},
        {{"watch", "--port", "1"}, "options go before the command"},
        {{"--loud", "/plays"}, "no such option: \"--loud\""},
        {{"--h", "/plays"}, "no such option: \"--h\""},
        {{"--help=x"}, "no such option"},
        {{"--po", "x", "/plays"}, "1 to 65535"},
        {{"--", "--help"}, "this is no command"},
        {{"--host"}, "needs a value: \"--host\""},
        {{"--port", "65536", "/plays"}, "1 to 65535"},
        {{"--port=x", "/plays"}, "1 to 65535"},
    };
    listen_afresh();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        launch(cases[i].words);
        assert_int_equal(exit_status(), 2);
        assert_contains(err, cases[i].cause);
        assert_string_equal(out, "");
    }
}

TEST(help_and_the_version_go_to_standard_output)
{
    listen_afresh();
    launch(WORDS("--help"));
    assert_int_equal(exit_status(), 0);
    assert_contains(out, "--port PORT");
    launch(WORDS("--version"));
    assert_int_equal(exit_status(), 0);
    assert_string_equal(out, "foleyctl " PACKAGE_VERSION "\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_after_the_address_are_typed_arguments),
        cmocka_unit_test(replies_are_printed_until_its_own_sync_is_answered),
        cmocka_unit_test(an_error_or_a_garbled_reply_is_a_failure),
        cmocka_unit_test(a_burst_of_replies_arrives_whole),
#ifdef SO_RXQ_OVFL
        cmocka_unit_test(a_burst_that_overflows_the_socket_is_a_failure),
#endif
        cmocka_unit_test(a_closed_port_and_silence_are_named),
        cmocka_unit_test(quitting_needs_no_answer_but_may_be_refused),
        cmocka_unit_test(a_message_too_long_for_a_packet_is_a_failure),
        cmocka_unit_test(top_outlasts_a_listing_whose_end_is_lost),
        cmocka_unit_test(top_lists_a_play_that_is_loading_and_misses_no_voice),
        cmocka_unit_test(watch_keeps_its_subscription_alive_and_ends_it),
        cmocka_unit_test(wrong_usage_is_explained),
        cmocka_unit_test(help_and_the_version_go_to_standard_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
