/* Tests OSC over TCP against the real daemon, and foleyctl's use of it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "foleyd/programs.h"
#include "foleyd/tcp_peer.h"
#include "os/net/tcp_socket.h"
#include "osc/wire.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/test.h"
#include "support/text_buffer.h"

static const char *port;

static pid_t serve(void)
{
    scratch_audio("hum.wav", (float[480]){0.25f}, 480, 1, 48000, 0);
    const char *project = scratch_text("foley.yaml", "events:\n"
                                                     "  hum: {clip: hum.wav, loop: true}\n"
                                                     "  once: {clip: hum.wav, cooldown: 6000}\n");
    pid_t daemon = daemon_start(WORDS(project, "--device=null", "--no-watch", "--tcp=0"));
    port = daemon_tcp_port();
    return daemon;
}

static void sync_with(struct tcp_peer *peer)
{
    assert_string_equal(peer_ask(peer, "/sync 1"), "/synced 1");
}

static bool is_in_state(const char *play, const char *state)
{
    assert_int_equal(run_foleyctl(WORDS(textf("/play/%s/state", play))), 0);
    return strstr(printed(), state) != NULL;
}

TEST(each_framing_is_answered_in_kind_and_a_bad_packet_leaves_the_connection_open)
{
    serve();
    for (enum osc_framing framing = OSC_FRAMING_SLIP; framing <= OSC_FRAMING_LENGTH; framing++) {
        struct tcp_peer peer = peer_connect(port, framing);
        peer_add(&peer, "/bus/master/volume -6.875"); /* This float has both of SLIP's bytes. */
        peer_add(&peer, "/bus/master/volume");
        peer_add_packet(&peer, "/abc", 4);
        assert_string_equal(peer_hear(&peer), "/bus/master/volume -6.875");
        assert_contains(peer_hear(&peer), "/error malformed");
        assert_contains(peer_ask(&peer, "/reply_to 9000"), "/error bad_argument");
        peer_close(&peer);
    }
    struct tcp_peer peer = peer_connect(port, OSC_FRAMING_SLIP);
    peer_add(&peer, "/sync 7");
    byte_queue_append(&peer.unsent, "/quit\0\0\333\0\300", 10);
    assert_string_equal(peer_hear(&peer), "/synced 7");
    assert_contains(peer_hear(&peer), "/error malformed  in SLIP");
    sync_with(&peer);
    peer_close(&peer);
}

TEST(a_web_page_s_request_is_closed_and_nothing_in_it_acts)
{
    serve();
    struct tcp_peer page = peer_connect(port, OSC_FRAMING_SLIP);
    byte_queue_append(&page.unsent, "POST / HTTP/1.1\r\n\r\n", 19);
    assert_string_equal(peer_ask(&page, "/bus/master/mute 1"), "");
    peer_close(&page);
    assert_near(daemon_query("/bus/master/mute"), 0, 0);
}

TEST(a_packet_past_the_limit_is_refused_after_earlier_replies_and_nothing_later_acts)
{
    serve();
    struct tcp_peer peer = peer_connect(port, OSC_FRAMING_LENGTH);
    peer_add(&peer, "/sync 1");
    byte_queue_append(&peer.unsent, "\1\0\0\4", 4);
    assert_string_equal(peer_ask(&peer, "/bus/master/mute 1"), "/synced 1");
    assert_contains(peer_hear(&peer), "/error limit");
    assert_string_equal(peer_hear(&peer), "");
    peer_close(&peer);
    assert_near(daemon_query("/bus/master/mute"), 0, 0);
}

static void add_element(struct byte_queue *bundle, const char *line)
{
    size_t size = 0;
    const char *message = peer_encode(line, &size);
    char length[WIRE_WORD];
    wire_put(length, sizeof length, size);
    assert_true(byte_queue_append(bundle, length, sizeof length) &&
                byte_queue_append(bundle, message, size));
}

/* The bundle has more commands than a delivery may, and takes more room than blocked clients share.
 */
TEST(a_bundle_of_16_mib_acts_whole_and_in_order_even_behind_a_reload)
{
    serve();
    struct byte_queue bundle = {0};
    byte_queue_append(&bundle, "#bundle\0\0\0\0\0\0\0\0\1", WIRE_BUNDLE_HEAD);
    add_element(&bundle, "/reload");
    int count = 0;
    for (; byte_queue_waiting(&bundle) + 256 <= OSC_MAX_FRAMED_BYTES; count++)
        add_element(&bundle, textf("/sync t%0200d", count));
    assert_true(count > 65536);
    struct tcp_peer peer = peer_connect(port, OSC_FRAMING_LENGTH);
    peer_add_packet(&peer, byte_queue_front(&bundle), byte_queue_waiting(&bundle));
    byte_queue_free(&bundle);
    assert_string_equal(peer_ask(&peer, "/sync 1"), "/done /reload 2");
    for (int i = 0; i < count; i++)
        assert_string_equal(peer_hear(&peer), textf("/synced t%0200d", i));
    assert_string_equal(peer_hear(&peer), "/synced 1");
    peer_close(&peer);
}

TEST(a_client_that_does_not_read_waits_alone_and_then_gets_every_reply_and_error)
{
    enum { QUESTIONS = 60000, MISTAKE_EVERY = 100 };
    serve();
    struct tcp_peer slow = peer_connect(port, OSC_FRAMING_SLIP);
    for (int i = 0; i < QUESTIONS; i++)
        peer_add(&slow, i % MISTAKE_EVERY ? "/sync t%0250d" : "/nothing %d", i);
    peer_send_until_stalled(&slow);
    struct tcp_peer other = peer_connect(port, OSC_FRAMING_SLIP);
    sync_with(&other);
    for (int i = 0; i < QUESTIONS; i++)
        assert_contains(peer_hear(&slow),
                        i % MISTAKE_EVERY ? textf("/synced t%0250d", i) : "unknown_address");
    peer_close(&slow);
    peer_close(&other);
}

TEST(a_listing_waits_for_its_reader_and_so_do_more_syncs_than_could_queue_behind_it)
{
    enum { EMITTERS = 8000, SYNCS = 70000 };
    serve();
    struct tcp_peer slow = peer_connect(port, OSC_FRAMING_LENGTH);
    for (int i = 0; i < EMITTERS; i++)
        peer_add(&slow, "/emitter/e%0120d/volume -1", i);
    peer_add(&slow, "/list /emitter/*/*");
    for (int i = 0; i < SYNCS; i++)
        peer_add(&slow, "/sync %d", i);
    peer_send_until_stalled(&slow);
    daemon_play_for(0.3);
    int count = 0;
    const char *line = NULL;
    while (strncmp(line = peer_hear(&slow), "/address ", strlen("/address ")) == 0)
        count++;
    assert_true(count >= 3 * EMITTERS);
    assert_string_equal(line, textf("/done /list %d", count));
    for (int i = 0; i < SYNCS; i++)
        assert_string_equal(peer_hear(&slow), textf("/synced %d", i));
    peer_close(&slow);
}

TEST(a_client_that_asks_for_listings_too_fast_waits_even_within_a_bundle)
{
    enum { LISTINGS = 150 };
    serve();
    struct tcp_peer peer = peer_connect(port, OSC_FRAMING_LENGTH);
    struct byte_queue bundle = {0};
    byte_queue_append(&bundle, "#bundle\0\0\0\0\0\0\0\0\1", WIRE_BUNDLE_HEAD);
    for (int i = 0; i < LISTINGS; i++) {
        peer_add(&peer, "/voices");
        add_element(&bundle, "/voices");
    }
    peer_add_packet(&peer, byte_queue_front(&bundle), byte_queue_waiting(&bundle));
    byte_queue_free(&bundle);
    for (int i = 0; i < 2 * LISTINGS; i++)
        assert_string_equal(peer_hear(&peer), "/done /voices 0");
    peer_close(&peer);
}

TEST(a_slow_reader_of_listings_holds_nobody_up)
{
    enum { PLAYS = 2000, LISTINGS = 200 };
    serve();
    struct tcp_peer game = peer_connect(port, OSC_FRAMING_LENGTH);
    peer_add(&game, "/bus/master/paused 1");
    for (int i = 0; i < PLAYS; i++)
        peer_add(&game, "/post hum as p%0120d", i);
    sync_with(&game);
    struct tcp_peer slow = peer_connect(port, OSC_FRAMING_LENGTH);
    for (int i = 0; i < LISTINGS; i++) {
        peer_add(&slow, "/plays");
        peer_flush(&slow);
        sync_with(&game);
    }
    assert_string_equal(peer_ask(&game, "/changes"), "/done /changes 0");
    assert_int_equal(run_foleyctl(WORDS("/revert")), 0);
    peer_close(&slow);
    peer_close(&game);
}

/* The replies are many times what the daemon and the system hold between them. */
TEST(a_lease_lasts_while_its_client_is_made_to_wait)
{
    serve();
    struct tcp_peer game = peer_connect(port, OSC_FRAMING_LENGTH);
    peer_add(&game, "/post hum as motor");
    sync_with(&game);
    peer_add(&game, "/lease 2");
    for (int i = 0; i < 60000; i++)
        peer_add(&game, "/sync t%0250d", i);
    /* A daemon that is merely slow stalls the client too, and then takes more. */
    for (size_t unsent = 0; unsent != byte_queue_waiting(&game.unsent); daemon_play_for(0.5)) {
        unsent = byte_queue_waiting(&game.unsent);
        peer_send_until_stalled(&game);
    }
    assert_true(byte_queue_waiting(&game.unsent) > 0);
    daemon_play_for(3);
    assert_true(is_in_state("motor", "real"));
    peer_close(&game);
    assert_eventually(is_in_state("motor", "ended"));
}

TEST(a_reader_that_falls_far_behind_its_notices_is_closed_and_one_that_keeps_up_is_not)
{
    enum { POSTS_AT_ONCE = 500, MOST_POSTS = 1000000 };
    serve();
    struct tcp_peer sleeper = peer_connect(port, OSC_FRAMING_SLIP);
    struct tcp_peer game = peer_connect(port, OSC_FRAMING_SLIP);
    peer_add(&game, "/post/once");
    peer_add(&game, "/subscribe /on/dropped");
    sync_with(&game);
    peer_add(&sleeper, "/subscribe /on/dropped");
    sync_with(&sleeper);
    int posts = 0, heard = 0;
    for (; !strstr(daemon_log(), "so it is closed"); posts += POSTS_AT_ONCE) {
        assert_true(posts < MOST_POSTS);
        for (int i = posts; i < posts + POSTS_AT_ONCE; i++)
            peer_add(&game, "/post once as p%0120d", i);
        for (int i = posts; i < posts + POSTS_AT_ONCE; i++)
            assert_contains(peer_hear(&game), textf("/on/dropped p%0120d ", i));
    }
    for (const char *line = NULL; *(line = peer_hear(&sleeper)); heard++)
        assert_contains(line, textf("/on/dropped p%0120d ", heard));
    assert_true((posts - heard) * 170 > 1 << 20);
    peer_close(&sleeper);
    peer_close(&game);
}

TEST(what_came_before_a_close_acts_and_then_the_lease_runs_out)
{
    serve();
    for (int has_lease = 0; has_lease <= 1; has_lease++) {
        struct tcp_peer peer = peer_connect(port, OSC_FRAMING_SLIP);
        peer_add(&peer, "/reload");
        peer_add(&peer, "/lease %d", 3600 * has_lease);
        peer_add(&peer, "/post hum as p%d", has_lease);
        peer_add(&peer, "/play/p%d/state", has_lease);
        peer_add(&peer, "/bus/master/mute 1");
        peer.unsent.end--; /* The last packet lacks its END. */
        peer_flush(&peer);
        tcp_socket_end_sending(peer.socket);
        assert_contains(peer_hear(&peer), "/done");
        assert_contains(peer_hear(&peer), "real");
        assert_string_equal(peer_hear(&peer), "");
        peer_close(&peer);
    }
    assert_eventually(is_in_state("p1", "ended"));
    assert_true(is_in_state("p0", "real"));
    assert_near(daemon_query("/bus/master/mute"), 0, 0);
}

static bool can_subscribe(void)
{
    struct tcp_peer peer = peer_connect(port, OSC_FRAMING_LENGTH);
    peer_add(&peer, "/subscribe /on/started");
    bool is_answered = strcmp(peer_ask(&peer, "/sync 1"), "/synced 1") == 0;
    peer_close(&peer);
    return is_answered;
}

TEST(one_connection_too_many_is_closed_until_another_frees_its_place_and_its_session)
{
    static struct tcp_peer peers[256];
    pid_t daemon = serve();
    for (size_t i = 0; i < COUNT_OF(peers); i++) {
        peers[i] = peer_connect(port, OSC_FRAMING_SLIP);
        peer_add(&peers[i], "/subscribe /on/started");
        peer_add(&peers[i], "/sync 1");
        peer_flush(&peers[i]);
    }
    for (size_t i = 0; i < COUNT_OF(peers); i++)
        assert_string_equal(peer_hear(&peers[i]), "/synced 1");
    assert_false(can_subscribe());
    peer_close(&peers[0]);
    assert_eventually(can_subscribe());
    daemon_quit(daemon);
    for (size_t i = 1; i < COUNT_OF(peers); i++) {
        assert_string_equal(peer_hear(&peers[i]), "");
        peer_close(&peers[i]);
    }
}

TEST(a_port_that_is_in_use_or_that_serves_http_is_refused)
{
    serve();
    assert_int_equal(run_foleyd(WORDS("--device=null", "--port=0", "--tcp", port)), 1);
    assert_contains(complained(), textf("TCP port %s is in use; choose another with --tcp", port));
    assert_int_equal(run_foleyd(WORDS("--device=null", "--port=0", "--http", port, "--tcp", port)),
                     2);
    assert_contains(complained(), "serves HTTP");
}

#define FOLEYCTL(...) WORDS(built("foleyctl"), "--tcp", "--port", port, __VA_ARGS__)

TEST(foleyctl_asks_plays_lists_watches_and_quits_over_tcp)
{
    pid_t daemon = serve();
    assert_int_equal(run(WORDS(built("foleyctl"), "--tcp", "/sync")), 2);
    assert_contains(complained(), "--tcp needs --port");
    process_spawn(FOLEYCTL("watch"), scratch_path("watched"), scratch_path("watch.log"));
    assert_eventually(strstr(process_output(scratch_path("watch.log")), "watching"));

    static struct text_buffer script;
    buffer_printf(&script,
                  "0 /define \"#%0100000d\\nevents: {late: {clip: hum.wav, loop: true}}\"\n", 0);
    buffer_printf(&script, "0 /post/late\n");
    assert_int_equal(run(FOLEYCTL("play", scratch_text("level.txt", script.text))), 0);
    assert_contains(printed(), "/done \"/define\" 3");
    assert_eventually(strstr(process_output(scratch_path("watched")), "\"late\""));
    assert_int_equal(run(FOLEYCTL("top")), 0);
    assert_contains(printed(), "hum.wav");
    assert_int_equal(run(FOLEYCTL("/post/hun")), 1);
    assert_contains(printed(), "unknown_name");

    assert_int_equal(run(FOLEYCTL("/quit")), 0);
    assert_int_equal(process_wait(daemon, PATIENCE), 0);
    assert_int_equal(run(FOLEYCTL("/sync")), 1);
    assert_contains(complained(), "nothing listens");
    assert_eventually(strstr(process_output(scratch_path("watch.log")), "waiting for foleyd"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DAEMON_TEST(each_framing_is_answered_in_kind_and_a_bad_packet_leaves_the_connection_open),
        DAEMON_TEST(a_web_page_s_request_is_closed_and_nothing_in_it_acts),
        DAEMON_TEST(
            a_packet_past_the_limit_is_refused_after_earlier_replies_and_nothing_later_acts),
        DAEMON_TEST(a_bundle_of_16_mib_acts_whole_and_in_order_even_behind_a_reload),
        DAEMON_TEST(a_client_that_does_not_read_waits_alone_and_then_gets_every_reply_and_error),
        DAEMON_TEST(a_listing_waits_for_its_reader_and_so_do_more_syncs_than_could_queue_behind_it),
        DAEMON_TEST(
            a_reader_that_falls_far_behind_its_notices_is_closed_and_one_that_keeps_up_is_not),
        DAEMON_TEST(a_client_that_asks_for_listings_too_fast_waits_even_within_a_bundle),
        DAEMON_TEST(a_slow_reader_of_listings_holds_nobody_up),
        DAEMON_TEST(a_lease_lasts_while_its_client_is_made_to_wait),
        DAEMON_TEST(what_came_before_a_close_acts_and_then_the_lease_runs_out),
        DAEMON_TEST(
            one_connection_too_many_is_closed_until_another_frees_its_place_and_its_session),
        DAEMON_TEST(a_port_that_is_in_use_or_that_serves_http_is_refused),
        DAEMON_TEST(foleyctl_asks_plays_lists_watches_and_quits_over_tcp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
