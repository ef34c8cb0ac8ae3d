/* Tests who may do what from other machines. */
#include <errno.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "foleyd/lan.h"
#include "foleyd/programs.h"
#include "foleyd/tcp_peer.h"
#include "osc/message.h"
#include "support/process.h"
#include "support/test.h"
#include "support/text_buffer.h"

#define DAEMON "192.0.2.1"
#define UNTRUSTED_CLIENT "192.0.2.10"
#define TRUSTED "192.0.2.20"
#define SURFACE "192.0.2.30"
#define STRANGER "192.0.2.200"
#define HTTP_PORT "8080"
#define OPEN_TO_LAN                                                                        \
    "--device=null", "--listen=0.0.0.0", "--listen=::", "--allow=192.0.2.0/25", "--trust", \
        TRUSTED, "--allow=2001:db8::10"

/* Over a stream, the message goes as a WebSocket's binary frame with a mask of zeroes. */
static void say(int peer, const char *address, const struct osc_argument *argument)
{
    uint8_t frame[128] = {0x82};
    size_t size = osc_encode(&(struct osc_message){address, argument, argument != NULL}, frame + 6,
                             sizeof frame - 6);
    frame[1] = (uint8_t)(0x80 | size);
    int type = 0;
    getsockopt(peer, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type});
    size_t head = type == SOCK_STREAM ? 6 : 0;
    assert_int_equal(send(peer, frame + 6 - head, head + size, MSG_NOSIGNAL), head + size);
}

/* Returns what comes next, with spaces for zeroes. The text is empty if the other end has hung up.
 */
static const char *hear(int peer)
{
    char bytes[1024];
    ssize_t size = recv(peer, bytes, sizeof bytes, 0);
    assert_true(size >= 0 || errno == ECONNRESET);
    for (ssize_t i = 0; i < size; i++)
        bytes[i] = (char)(bytes[i] ? bytes[i] : ' ');
    return textf("%.*s", size > 0 ? (int)size : 0, bytes);
}

static const char *ask(int peer, const char *address)
{
    say(peer, address, NULL);
    return hear(peer);
}

static bool has_heard_nothing(int peer)
{
    return recv(peer, &(char){0}, 1, MSG_DONTWAIT) < 0 && errno == EAGAIN;
}

static int udp_from(const char *host, const char *to)
{
    return lan_socket(SOCK_DGRAM, host, to, daemon_port());
}

static void set_volume(int peer, const char *address)
{
    struct osc_argument decibels = osc_float(-6);
    say(peer, address, &decibels);
    assert_contains(ask(peer, "/sync"), "/synced");
}

static void assert_guest(int peer)
{
    set_volume(peer, "/bus/master/volume");
    assert_near(daemon_query("/bus/master/volume"), -6, 0);
    assert_contains(ask(peer, "/reload"), "forbidden");
    assert_contains(ask(peer, "/quit"), "forbidden");
    struct osc_argument definition = osc_text("events: {}");
    say(peer, "/define", &definition);
    assert_contains(hear(peer), "forbidden");
}

static void assert_trusted(int peer, pid_t daemon)
{
    assert_contains(ask(peer, "/reload"), "/done");
    say(peer, "/quit", NULL);
    assert_int_equal(process_wait(daemon, PATIENCE), 0);
}

TEST(by_default_the_lan_finds_no_port)
{
    daemon_start(WORDS("--device=null", "--allow=192.0.2.0/24"));
    int guest = udp_from(UNTRUSTED_CLIENT, DAEMON);
    say(guest, "/sync", NULL);
    assert_true(recv(guest, &(char){0}, 1, 0) < 0);
    assert_int_equal(errno, ECONNREFUSED);
}

TEST(listening_beyond_loopback_needs_an_allowed_network_and_an_own_address)
{
    assert_int_equal(run_foleyd(WORDS("--device=null", "--listen", DAEMON)), 2);
    assert_contains(complained(), DAEMON " needs --allow");
    assert_int_equal(run_foleyd(WORDS("--device=null", "--listen", UNTRUSTED_CLIENT, "--allow",
                                      UNTRUSTED_CLIENT)),
                     1);
    assert_contains(complained(), "port 17770 of " UNTRUSTED_CLIENT);
}

/* Each row has a stranger, an allowed host, and the daemon's address. */
static const char *const pairs[][3] = {{STRANGER, UNTRUSTED_CLIENT, DAEMON},
                                       {"2001:db8::200", "2001:db8::10", "2001:db8::1"}};

TEST(over_udp_a_stranger_is_ignored_an_allowed_host_mixes_and_a_trusted_one_does_all)
{
    pid_t daemon = daemon_start(WORDS(OPEN_TO_LAN));
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        int stranger = udp_from(pairs[i][0], pairs[i][2]);
        say(stranger, "/emitter/e/post/engine", NULL);
        say(stranger, "/sync", NULL);
        say(stranger, "/quit", NULL);
        assert_guest(udp_from(pairs[i][1], pairs[i][2]));
        assert_near(daemon_query("/stat/emitters"), 0, 0);
        assert_true(has_heard_nothing(stranger));
    }
    assert_trusted(udp_from(TRUSTED, DAEMON), daemon);
}

static struct tcp_peer tcp_from(const char *host, const char *to)
{
    return (struct tcp_peer){lan_socket(SOCK_STREAM, host, to, daemon_tcp_port()),
                             .framing = OSC_FRAMING_SLIP};
}

TEST(tcp_follows_the_same_lists)
{
    pid_t daemon = daemon_start(WORDS(OPEN_TO_LAN, "--tcp=0"));
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        struct tcp_peer stranger = tcp_from(pairs[i][0], pairs[i][2]);
        peer_add(&stranger, "/emitter/e/post/engine");
        assert_string_equal(peer_ask(&stranger, "/sync"), "");
        peer_close(&stranger);

        struct tcp_peer guest = tcp_from(pairs[i][1], pairs[i][2]);
        peer_add(&guest, "/bus/master/volume %d", -1 - (int)i);
        assert_contains(peer_ask(&guest, "/reload"), "forbidden");
        assert_contains(peer_ask(&guest, "/define {}"), "forbidden");
        assert_contains(peer_ask(&guest, "/quit"), "forbidden");
        peer_close(&guest);
        assert_near(daemon_query("/bus/master/volume"), -1 - (int)i, 0);
        assert_near(daemon_query("/stat/emitters"), 0, 0);
    }
    struct tcp_peer trusted = tcp_from(TRUSTED, DAEMON);
    assert_contains(peer_ask(&trusted, "/reload"), "/done");
    assert_string_equal(peer_ask(&trusted, "/quit"), "");
    peer_close(&trusted);
    assert_int_equal(process_wait(daemon, PATIENCE), 0);
}

TEST(replies_come_from_the_address_that_was_written_to)
{
    daemon_start(WORDS(OPEN_TO_LAN));
    for (int last = 1; last <= 2; last++) {
        assert_contains(ask(udp_from(UNTRUSTED_CLIENT, textf("192.0.2.%d", last)), "/sync"),
                        "/synced");
        assert_contains(ask(udp_from("2001:db8::10", textf("2001:db8::%d", last)), "/sync"),
                        "/synced");
    }
}

/* Returns all that the surface receives up to the feedback for that address. */
static const char *feedback_until(int surface, const char *address)
{
    const char *heard = "";
    while (!strstr(heard, address))
        heard = textf("%s%s", heard, hear(surface));
    return heard;
}

TEST(a_surface_hears_what_others_set_but_not_what_it_set)
{
    int surface = lan_socket(SOCK_DGRAM, SURFACE, NULL, "9000");
    daemon_start(WORDS(OPEN_TO_LAN, textf("--feedback=%s:9000/emitter/*/volume", SURFACE)));
    set_volume(udp_from(SURFACE, DAEMON), "/emitter/own/volume");
    set_volume(udp_from(UNTRUSTED_CLIENT, DAEMON), "/emitter/first/volume");
    assert_null(strstr(feedback_until(surface, "/first/"), "/own/"));
    set_volume(udp_from(UNTRUSTED_CLIENT, DAEMON), "/emitter/second/volume");
    assert_null(strstr(feedback_until(surface, "/second/"), "/own/"));
    close(surface);
}

TEST(feedback_reaches_the_lan_from_a_daemon_that_listens_on_loopback)
{
    int surface = lan_socket(SOCK_DGRAM, SURFACE, NULL, "9001");
    daemon_start(WORDS("--device=null", "--feedback=" SURFACE ":9001/bus/master/volume"));
    assert_int_equal(run_foleyctl(WORDS("/bus/master/volume", "-6")), 0);
    assert_contains(hear(surface), "/bus/master/volume");
    close(surface);
}

#if HAVE_HTTP
#define UPGRADE                                                                  \
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n" \
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"

static int request(const char *host, const char *path, const char *headers)
{
    int peer = lan_socket(SOCK_STREAM, host, DAEMON, HTTP_PORT);
    const char *text =
        textf("GET %s HTTP/1.1\r\nHost: " DAEMON ":" HTTP_PORT "\r\n%s\r\n", path, headers);
    send(peer, text, strlen(text), MSG_NOSIGNAL);
    return peer;
}

static int websocket_from(const char *host)
{
    int peer = request(host, "/", UPGRADE);
    assert_contains(hear(peer), " 101 ");
    return peer;
}

TEST(http_and_websockets_follow_the_same_lists)
{
    pid_t daemon = daemon_start(WORDS(OPEN_TO_LAN, "--http", HTTP_PORT));
    assert_string_equal(hear(request(STRANGER, "/?HOST_INFO", "")), "");
    assert_string_equal(hear(request(STRANGER, "/", UPGRADE)), "");
    assert_contains(hear(request(UNTRUSTED_CLIENT, "/?HOST_INFO", "")), " 200 ");
    assert_guest(websocket_from(UNTRUSTED_CLIENT));
    assert_trusted(websocket_from(TRUSTED), daemon);
}
#endif

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        DAEMON_TEST(by_default_the_lan_finds_no_port),
        DAEMON_TEST(listening_beyond_loopback_needs_an_allowed_network_and_an_own_address),
        DAEMON_TEST(
            over_udp_a_stranger_is_ignored_an_allowed_host_mixes_and_a_trusted_one_does_all),
        DAEMON_TEST(tcp_follows_the_same_lists),
        DAEMON_TEST(replies_come_from_the_address_that_was_written_to),
        DAEMON_TEST(a_surface_hears_what_others_set_but_not_what_it_set),
        DAEMON_TEST(feedback_reaches_the_lan_from_a_daemon_that_listens_on_loopback),
#if HAVE_HTTP
        DAEMON_TEST(http_and_websockets_follow_the_same_lists),
#endif
    };
    (void)argc;
    if (lan_enter(argv))
        return cmocka_run_group_tests(tests, NULL, NULL);
    puts("1..0 # SKIP network namespaces cannot be made here");
    return 0;
}
