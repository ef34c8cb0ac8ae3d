/* Clearing up after a client that has fallen silent. */
#include "osc/packet.h"
#include "support/desk.h"

static const char project[] =
    "modulation: {mixes: {m: {}, n: {}, by_action: {}}}\n"
    "events:\n"
    "  hum: {clip: dc.wav, loop: true}\n"
    "  cue: {actions: [{post: hum, delay: 0.01}, {activate: by_action}]}\n";

TEST(what_is_the_client_s_ends_and_nothing_else)
{
    struct desk *desk = desk_open(project, .block = 64);
    desk_say_at(desk, 1, OSC_NOW,
                "/lease 0.2\n/post/hum\n/emitter/mine/post/hum\n/post/cue\n/mix/m/activate");
    desk_say_at(desk, 2, OSC_NOW,
                "/emitter/other/post/hum\n/mix/n/activate\n/emitter/mine/volume 0");
    desk_run_to(desk, 0.3);
    assert_near(gain_at(desk->take, 0.19), 4, 1e-4);
    assert_near(gain_at(desk->take, 0.23), 1, 1e-4);
    assert_string_equal(desk_ask(desk, 2, "/emitter/*/volume"), "/emitter/other/volume 0");
    assert_string_equal(desk_ask(desk, 2, "/mix/*/active"),
                        "/mix/m/active 0 | /mix/n/active 1 | /mix/by_action/active 0");
    assert_string_equal(said_to(desk->take, 1, "*"), "");
}

TEST(any_packet_renews_it_and_0_ends_it)
{
    struct desk *desk = desk_open(project, .block = 64);
    desk_say_at(desk, 1, OSC_NOW, "/lease 0.2\n/post/hum");
    for (int i = 1; i <= 4; i++) {
        desk_run_to(desk, 0.15 * i);
        desk_say(desk, 1, i < 4 ? "/ping" : "/lease 0");
    }
    desk_run_to(desk, 1.1);
    assert_near(gain_at(desk->take, 1), 1, 1e-4);
}

TEST(a_game_that_has_started_again_takes_over_what_it_uses)
{
    struct desk *desk = desk_open(project, .block = 64);
    const char *start = "/post hum as music emitter hero\n/mix/m/activate";
    desk_say_at(desk, 1, OSC_NOW, textf("/lease 0.2\n%s\n/post/hum", start));
    desk_run_to(desk, 0.1);
    desk_say_at(desk, 2, OSC_NOW, textf("/lease 9\n%s", start));
    desk_run_to(desk, 0.4);
    assert_near(gain_at(desk->take, 0.3), 1, 1e-4);
    assert_string_equal(desk_ask(desk, 2, "/play/music/state"), "/play/music/state real");
    assert_string_equal(desk_ask(desk, 2, "/mix/m/active"), "/mix/m/active 1");
}

TEST(what_it_had_sent_ahead_leaves_no_loop_behind)
{
    struct desk *desk = desk_open(project, .block = 64);
    desk_say(desk, 1, "/lease 0.1");
    desk_say_at(desk, 1, desk_tag(desk, 0.15), "/post/hum");
    desk_say_at(desk, 1, desk_tag(desk, 0.5), "/post/hum");
    desk_say_at(desk, 2, desk_tag(desk, 0.5), "/post/hum");
    desk_run_to(desk, 0.7);
    assert_silent(desk->take, 0.4, 0.5);
    assert_near(gain_at(desk->take, 0.6), 1, 1e-4);
}

TEST(leases_reply_ports_and_subscriptions_share_256_places)
{
    static const char *const lines[] = {"/lease 0.1", "/reply_to 999", "/subscribe /on/beat"};
    struct desk *desk = desk_open(project, .block = 64);
    for (int client = 1; client <= 256; client++)
        desk_say(desk, client, lines[client % 3]);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_contains(desk_ask(desk, 257, lines[i]), "/error limit");
    desk_run_to(desk, 0.4);
    assert_string_equal(desk_ask(desk, 257, "/lease 1"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_the_client_s_ends_and_nothing_else),
        cmocka_unit_test(any_packet_renews_it_and_0_ends_it),
        cmocka_unit_test(a_game_that_has_started_again_takes_over_what_it_uses),
        cmocka_unit_test(what_it_had_sent_ahead_leaves_no_loop_behind),
        cmocka_unit_test(leases_reply_ports_and_subscriptions_share_256_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
