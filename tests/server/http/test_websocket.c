/* Tests OSC over a WebSocket. */
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/http/browser.h"
#include "support/process.h"
#include "support/test.h"
#include "support/text_buffer.h"

#define PROJECT                                       \
    "settings: {voices: {real: 4, virtual: 10000}}\n" \
    "parameters: {rpm: {max: 8000}}\n"                \
    "events: {hum: {clip: tone1000.wav, loop: true}}"

TEST(each_is_a_client_of_its_own)
{
    pid_t daemon = web_start(PROJECT, NULL);
    int one = ws_open(), other = ws_open();
    ws_say(other, WORDS("/subscribe", "/param/*"));
    assert_string_equal(ws_settle(other), "/param/rpm 0.0|");
    ws_say(one, WORDS("/param/rpm", "900"));
    ws_say(one, WORDS("/param/rpm"));
    assert_string_equal(ws_settle(one), "/param/rpm 900.0|");
    assert_string_equal(ws_next(other), "/param/rpm 900.0");
    assert_near(daemon_query("/param/rpm"), 900, 0);

    ws_send_frame(one, WS_FINAL | WS_BINARY, "", 0);
    assert_contains(ws_settle(one), "/error \"malformed\"");
    assert_string_equal(ws_settle(other), "");
    close(one);
    close(other);
    web_stop(daemon);
}

TEST(one_that_closes_is_forgotten_but_its_lease_runs_out)
{
    pid_t daemon = web_start(PROJECT, NULL);
    int socket = ws_open();
    ws_say(socket, WORDS("/post/hum"));
    ws_say(socket, WORDS("/lease", "0.2"));
    assert_string_equal(ws_settle(socket), "");
    close(socket);
    for (int i = 0; i < 270; i++) { /* Fewer clients than this may subscribe at once. */
        socket = ws_open();
        ws_say(socket, WORDS("/subscribe", "/param/rpm"));
        assert_string_equal(ws_settle(socket), "/param/rpm 0.0|");
        close(socket);
    }
    assert_eventually(daemon_query("/stat/plays") == 0);
    web_stop(daemon);
}

TEST(a_message_may_come_in_fragments_with_pings_between)
{
    static const char query[] = "/param/rpm\0\0,\0\0";
    pid_t daemon = web_start(PROJECT, NULL);
    int socket = ws_open();
    ws_send_frame(socket, WS_BINARY, query, 5);
    ws_send_frame(socket, WS_FINAL | WS_PING, "echo", 4);
    assert_string_equal(ws_next(socket), "echo");
    ws_send_frame(socket, WS_MORE, "", 0);
    ws_send_frame(socket, WS_MORE, query + 5, sizeof query - 5);
    ws_send_frame(socket, WS_FINAL | WS_MORE, "", 0);
    assert_string_equal(ws_settle(socket), "/param/rpm 0.0|");
    close(socket);
    web_stop(daemon);
}

static void define_padded(int socket, const char *definition, size_t size)
{
    static char text[17 << 20];
    memset(text, '#', size);
    memcpy(text, definition, strlen(definition) + 1);
    text[strlen(definition)] = '\n';
    text[size] = '\0';
    struct osc_argument argument = osc_text(text);
    ws_send(socket, &(struct osc_message){"/define", &argument, 1});
}

TEST(the_largest_definition_gets_through_and_a_larger_message_is_refused)
{
    pid_t daemon = web_start(PROJECT, NULL);
    int socket = ws_open();
    define_padded(socket, "events: {big: tone1000.wav}", (16 << 20) + 8192);
    assert_string_equal(ws_settle(socket),
                        "/error \"limit\" \"\" \"the message is larger than 16 MiB\"|");
    define_padded(socket, "events: {big: tone1000.wav}", (16 << 20) - 1024);
    assert_string_equal(ws_settle(socket), "/done \"/define\" 2|");
    close(socket);
    web_stop(daemon);
}

static void set_corked(int socket, int is_corked)
{
    assert_int_equal(setsockopt(socket, IPPROTO_TCP, TCP_CORK, &is_corked, sizeof is_corked), 0);
}

/* Each of these short messages becomes 2,000 commands, and all of them more than may wait. */
TEST(reading_pauses_while_the_engine_is_behind_and_then_goes_on_in_order)
{
    pid_t daemon = web_start(PROJECT, NULL);
    int socket = ws_open();
    for (int i = 0; i < 2000; i++)
        ws_say(socket, WORDS(textf("/emitter/%d/volume", i), "0"));
    ws_settle(socket);
    double before = daemon_query("/stat/packets");

    set_corked(socket, true); /* One read will then take all the messages. */
    ws_say(socket, WORDS("/stat/packets"));
    for (int i = 199; i >= 0; i--)
        ws_say(socket, WORDS("/emitter/*/volume", textf("-%d.5", i)));
    ws_say(socket, WORDS("/emitter/7/volume"));
    set_corked(socket, false);
    assert_below(strtod(ws_next(socket) + strlen("/stat/packets"), NULL) - before, 150);
    assert_string_equal(ws_next(socket), "/emitter/7/volume -0.5");
    close(socket);
    web_stop(daemon);
}

static int open_with_10000_voices(void)
{
    int socket = ws_open();
    for (int i = 0; i < 10000; i++) {
        ws_say(socket, WORDS("/post/hum"));
        if (i % 1000 == 999)
            assert_string_equal(ws_settle(socket), "");
    }
    assert_eventually(daemon_query("/stat/virtual") + daemon_query("/stat/real") == 10000);
    return socket;
}

TEST(a_reader_gets_a_long_listing_but_one_that_stays_behind_is_closed)
{
    pid_t daemon = web_start(PROJECT, NULL);
    int socket = open_with_10000_voices();
    ws_say(socket, WORDS("/voices"));
    for (int i = 0; i < 10000; i++)
        assert_contains(ws_next(socket), "/voice \"id\" ");
    assert_string_equal(ws_next(socket), "/done \"/voices\" 10000");

    for (int i = 0; i < 3; i++)
        ws_say(socket, WORDS("/voices"));
    /* The daemon's hanging up waits behind what is unread, but it answers a write with a reset. */
    assert_eventually(
        (ws_say(socket, WORDS("/ping")), poll(&(struct pollfd){socket, 0, 0}, 1, 0) > 0));
    close(socket);
    web_stop(daemon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(each_is_a_client_of_its_own, programs_end),
        cmocka_unit_test_teardown(one_that_closes_is_forgotten_but_its_lease_runs_out,
                                  programs_end),
        cmocka_unit_test_teardown(a_message_may_come_in_fragments_with_pings_between, programs_end),
        cmocka_unit_test_teardown(
            the_largest_definition_gets_through_and_a_larger_message_is_refused, programs_end),
        cmocka_unit_test_teardown(
            reading_pauses_while_the_engine_is_behind_and_then_goes_on_in_order, programs_end),
        cmocka_unit_test_teardown(a_reader_gets_a_long_listing_but_one_that_stays_behind_is_closed,
                                  programs_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
