/* Tests the stated limits on the real programs, which the kernel holds to little memory and CPU
 * time. */
#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "foleyd/programs.h"
#include "osc/packet.h"
#include "support/harness.h"
#include "support/process.h"
#include "support/scratch.h"

/* A sanitizer maps terabytes, and is slow. */
#if defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__
#define CAPS "--cpu=300"
#else
#define CAPS "--cpu=10", "--data=536870912"
#endif

static void assert_refused(const char *path, const char *cause)
{
    clips_make("dc.wav");
    assert_int_equal(run(WORDS("prlimit", CAPS, built("foleyd"), "check", path)), 1);
    assert_contains(complained(), cause);
}

/* `middle` is written so many times, with its %d counting them. */
static const char *repeating(const char *head, const char *middle, int count, const char *tail)
{
    FILE *file = fopen(scratch_path("foley.yaml"), "w");
    assert_non_null(file);
    fputs(head, file);
    for (int i = 0; i < count; i++)
        fprintf(file, middle, i, i + 1, i, i, i);
    fputs(tail, file);
    assert_int_equal(fclose(file), 0);
    return scratch_path("foley.yaml");
}

TEST(a_project_past_any_limit_is_refused_with_its_cause)
{
    assert_int_equal(truncate(scratch_text("huge.yaml", ""), INT64_C(8) << 30), 0);
    assert_refused(scratch_path("huge.yaml"), "larger than 16 MiB");
    assert_refused(repeating("events: ", "[", 8000000, ""), "64");
    assert_refused(repeating("events: [", "0,", 8000000, "]"), "2,000,000 nodes");
    assert_refused(
        repeating("sounds:\n  s: &a0 dc.wav\n", "  s%d: &a%d [*a%d, *a%d, *a%d]\n", 40, ""),
        "2,000,000 nodes");
    assert_refused(repeating("events: {e: {layers: [", "dc.wav, ", 1025, "]}}"),
                   "the most is 1024");
    assert_refused(repeating("sounds:\n",
                             "  s%d: {layers: [&b {sound: s%d}, *b, *b, *b, *b, *b]}\n", 20,
                             "  s20: dc.wav\nevents: {e: {sound: s0}}"),
                   "the most is 1024");
    assert_refused(repeating("events: {e: {avoid_repeat: 17, random: [", "dc.wav, ", 20, "]}}"),
                   "16");
    assert_refused(
        repeating("acoustics:\n  zones: {z: {box: [[0, 0, 0], [1, 1, 1]]}}\n  portals:\n",
                  "    p%d: {between: [z, outside], position: [0, 0, 0]}\n", 4097, ""),
        "4,096 portals");
}

static int game = -1;
static struct packet packet;

static int connect_to_daemon(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)strtol(daemon_port(), NULL, 10)),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct timeval timeout = {.tv_sec = 10 * (time_t)PATIENCE};
    int made = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    setsockopt(made, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    assert_int_equal(connect(made, (struct sockaddr *)&address, sizeof address), 0);
    return made;
}

static pid_t start_capped(void)
{
    static const char project[] = "parameters: {a: {}, b: {}, c: {}, d: {}, e: {}}\n"
                                  "events: {hum: {clip: dc.wav, loop: true}}";
    clips_make(project);
    pid_t daemon = daemon_start(WORDS(scratch_text("foley.yaml", project), "--device", "null"));
    assert_int_equal(run(WORDS("prlimit", CAPS, "--pid", textf("%d", daemon))), 0);
    close(game);
    game = connect_to_daemon();
    return daemon;
}

static void send_packet(void)
{
    while (packet.depth > 0)
        packet_end_bundle(&packet);
    assert_int_equal(send(game, packet.bytes, packet.size, 0), packet.size);
    packet.size = 0;
}

static void say(const char *line)
{
    packet_add(&packet, line);
    send_packet();
}

static void keep(void *draft, const struct osc_message *message, uint64_t time, const void *bytes,
                 size_t size)
{
    (void)time, (void)bytes, (void)size;
    buffer_printf(draft, "%s", message->address);
    for (const struct osc_argument *at = message->arguments;
         at < message->arguments + message->count; at++)
        buffer_printf(draft, " %s", at->type == OSC_TEXT ? at->text : textf("%.0f", at->number));
}

/* Returns the answers to all that has been sent since the last call. */
static const char *answers(void)
{
    static struct text_buffer draft;
    say("/sync");
    for (draft.length = 0;;) {
        char bytes[REPLY_MAX_BYTES];
        ssize_t size = recv(game, bytes, sizeof bytes, 0);
        assert_true(size > 0);
        draft.text[draft.length] = '\0';
        if (strcmp(bytes, "/synced") == 0)
            return draft.text;
        osc_read(bytes, (size_t)size, keep, &draft);
    }
}

static void assert_limit(const char *cause)
{
    const char *said = answers();
    assert_contains(said, "/error limit");
    assert_contains(said, cause);
}

static void make_emitters(int count, int digits)
{
    for (int first = 0; first < count; first += 256) {
        packet_begin_bundle(&packet, OSC_NOW);
        for (int i = first; i < first + 256; i++)
            packet_add(&packet, textf("/emitter/%0*d/volume -1", digits, i));
        send_packet();
        assert_string_equal(answers(), "");
    }
}

static void send_ahead(const char *line, int packets, int copies)
{
    for (int sent = 0; sent < packets; sent++) {
        packet_begin_bundle(&packet, (OSC_UNIX_EPOCH + (uint64_t)time(NULL) + 50) << 32);
        for (int i = 0; i < copies; i++)
            packet_add(&packet, line);
        send_packet();
        assert_string_equal(answers(), "");
    }
}

TEST(a_packet_past_any_limit_is_refused_with_its_cause)
{
    pid_t daemon = start_capped();
    for (int depth = 0; depth < 17; depth++)
        packet_begin_bundle(&packet, OSC_NOW);
    say("/post/hum");
    assert_limit("16");
    say(textf("/post/%01024d", 0));
    assert_limit("1024 bytes");

    make_emitters(65536, 1);
    say("/emitter/more/post/hum");
    assert_limit("65,536 emitters");
    say("/emitter/*/param/{a,b} 1");
    assert_limit("65,536 commands");
    for (const char *name = "abcd"; *name; name++) {
        say(textf("/emitter/*/param/%c 1", *name));
        assert_string_equal(answers(), "");
    }
    say("/emitter/0/param/e 1");
    assert_limit("262,144 values");

    send_ahead("/stop", 64, 1024);
    packet_begin_bundle(&packet, (OSC_UNIX_EPOCH + (uint64_t)time(NULL) + 50) << 32);
    say("/stop");
    assert_limit("65,536 messages");
    assert_true(daemon_query("/stat/plays") == 0);
    daemon_quit(daemon);
}

TEST(the_257th_client_is_refused)
{
    pid_t daemon = start_capped();
    int earlier[256];
    for (size_t i = 0; i < COUNT_OF(earlier); i++) {
        say("/lease 600");
        assert_string_equal(answers(), "");
        earlier[i] = game;
        game = connect_to_daemon();
    }
    say("/subscribe /on/*");
    assert_limit("256");
    for (size_t i = 0; i < COUNT_OF(earlier); i++)
        close(earlier[i]);
    daemon_quit(daemon);
}

TEST(a_long_pattern_against_long_names_is_refused_before_it_takes_long)
{
    pid_t daemon = start_capped();
    make_emitters(4096, 127);
    struct text_buffer stars = {0};
    for (int i = 0; i < 200; i++)
        buffer_printf(&stars, "*{,0}");
    packet_begin_bundle(&packet, OSC_NOW);
    for (int i = 0; i < 60; i++)
        packet_add(&packet, textf("/emitter/%sx/volume 0", stars.text));
    send_packet();
    assert_limit("too many addresses");
    daemon_quit(daemon);
}

/* The packets all wait when the daemon next reads, and together they would expand past its cap. */
TEST(a_burst_of_patterns_is_read_only_as_fast_as_the_engine_takes_it)
{
    pid_t daemon = start_capped();
    make_emitters(16384, 60);
    process_signal(daemon, SIGSTOP);
    for (int i = 0; i < 60; i++)
        say("/emitter/*/param/[a-c] 1");
    process_signal(daemon, SIGCONT);
    assert_string_equal(answers(), "");
    daemon_quit(daemon);
}

static double count_of_stat(const char *address)
{
    say(address);
    return strtod(answers() + strlen(address), NULL);
}

/* The daemon is stopped for the first half, so that the kernel is sure to drop some. */
TEST(under_a_flood_every_packet_is_read_or_counted_and_stop_still_works)
{
    enum { FLOOD = 100000 };
    pid_t daemon = start_capped();
    double before = count_of_stat("/stat/packets");
    process_signal(daemon, SIGSTOP);
    for (int i = 0; i < FLOOD; i++) {
        say("/post/hum");
        if (i == FLOOD / 2)
            process_signal(daemon, SIGCONT);
    }
    int asked = 0;
    for (char byte = 0; recv(game, &byte, 1, MSG_DONTWAIT) <= 0; asked++) {
        assert_below(asked, PATIENCE / 0.01);
        packet_begin_bundle(&packet, OSC_NOW);
        packet_add(&packet, "/stop");
        say("/stat/budget");
        pause_seconds(0.01);
    }
    answers();

    say("/stat/{packets,lost}");
    const char *counts = answers();
    double read = strtod(strstr(counts, "packets") + strlen("packets"), NULL) - before;
    double lost = strtod(strstr(counts, "lost") + strlen("lost"), NULL);
    assert_true(lost > 0 && read > 100);
    /* The count includes the queries, and perhaps their sync. */
    assert_near(read + lost, FLOOD + asked + 3, 1);
    assert_eventually(count_of_stat("/stat/plays") == 0);
    daemon_quit(daemon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_project_past_any_limit_is_refused_with_its_cause),
        DAEMON_TEST(a_packet_past_any_limit_is_refused_with_its_cause),
        DAEMON_TEST(the_257th_client_is_refused),
        DAEMON_TEST(a_long_pattern_against_long_names_is_refused_before_it_takes_long),
        DAEMON_TEST(a_burst_of_patterns_is_read_only_as_fast_as_the_engine_takes_it),
        DAEMON_TEST(under_a_flood_every_packet_is_read_or_counted_and_stop_still_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
