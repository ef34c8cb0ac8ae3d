/* Clearing up after a client that has fallen silent. */
#include "osc/packet.h"
#include "support/harness.h"

static const char project[] =
    "modulation: {mixes: {m: {}, n: {}, by_action: {}}}\n"
    "events:\n"
    "  hum: {clip: dc.wav, loop: true}\n"
    "  cue: {actions: [{post: hum, delay: 0.01}, {activate: by_action}]}\n";

TEST(what_is_the_client_s_ends_and_nothing_else)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_send_at(harness, 1, OSC_NOW,
                    "/lease 0.2\n/post/hum\n/emitter/mine/post/hum\n/post/cue\n/mix/m/activate");
    harness_send_at(harness, 2, OSC_NOW,
                    "/emitter/other/post/hum\n/mix/n/activate\n/emitter/mine/volume 0");
    harness_run_to(harness, 0.3);
    assert_near(gain_at(harness->result, 0.19), 4, 1e-4);
    assert_near(gain_at(harness->result, 0.23), 1, 1e-4);
    assert_string_equal(harness_ask(harness, 2, "/emitter/*/volume"), "/emitter/other/volume 0");
    assert_string_equal(harness_ask(harness, 2, "/mix/*/active"),
                        "/mix/m/active 0 | /mix/n/active 1 | /mix/by_action/active 0");
    assert_string_equal(sent_text_to(harness->result, 1, "*"), "");
}

TEST(any_packet_renews_a_lease_and_0_ends_it)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_send_at(harness, 1, OSC_NOW, "/lease 0.2\n/post/hum");
    for (int i = 1; i <= 4; i++) {
        harness_run_to(harness, 0.15 * i);
        harness_send(harness, 1, i < 4 ? "/ping" : "/lease 0");
    }
    harness_run_to(harness, 1.1);
    assert_near(gain_at(harness->result, 1), 1, 1e-4);
}

TEST(a_game_that_has_started_again_takes_over_what_it_uses)
{
    struct harness *harness = harness_open(project, .block = 64);
    const char *start = "/post hum as music emitter hero\n/mix/m/activate";
    harness_send_at(harness, 1, OSC_NOW, textf("/lease 0.2\n%s\n/post/hum", start));
    harness_run_to(harness, 0.1);
    harness_send_at(harness, 2, OSC_NOW, textf("/lease 9\n%s", start));
    harness_run_to(harness, 0.4);
    assert_near(gain_at(harness->result, 0.3), 1, 1e-4);
    assert_string_equal(harness_ask(harness, 2, "/play/music/state"), "/play/music/state real");
    assert_string_equal(harness_ask(harness, 2, "/mix/m/active"), "/mix/m/active 1");
}

TEST(what_a_client_had_sent_ahead_leaves_no_loop_behind)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_send(harness, 1, "/lease 0.1");
    harness_send_at(harness, 1, harness_tag(harness, 0.15), "/post/hum");
    harness_send_at(harness, 1, harness_tag(harness, 0.5), "/post/hum");
    harness_send_at(harness, 2, harness_tag(harness, 0.5), "/post/hum");
    harness_run_to(harness, 0.7);
    assert_silent(harness->result, 0.4, 0.5);
    assert_near(gain_at(harness->result, 0.6), 1, 1e-4);
}

TEST(leases_reply_ports_and_subscriptions_share_256_sessions)
{
    static const char *const lines[] = {"/lease 0.1", "/reply_to 999", "/subscribe /on/beat"};
    struct harness *harness = harness_open(project, .block = 64);
    for (int client = 1; client <= 256; client++)
        harness_send(harness, client, lines[client % 3]);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_contains(harness_ask(harness, 257, lines[i]), "/error limit");
    harness_run_to(harness, 0.4);
    assert_string_equal(harness_ask(harness, 257, "/lease 1"), "");
}

static const char game[] =
    "parameters: {health: {max: 100, initial: 80, scope: global}, wind: {initial: 0.25}}\n"
    "selectors: {floor: {labels: [dirt, wood], label: dirt}, mood: {labels: [calm]}}\n"
    "buses: {world: {}}\n"
    "modulation: {controls: {duck: {address: game/duck}}}\n"
    "acoustics:\n"
    "  zones: {hut: {box: [[50, 0, 0], [54, 3, 4]]}}\n"
    "  portals: {door: {between: [hut, outside], position: [50, 1, 2], open: 0.75}}\n"
    "events:\n"
    "  hum: {clip: dc.wav, loop: true, bus: world, modulate: {volume: duck}}\n"
    "  hurt: {actions: {set: health, value: 1}}\n";

static const struct {
    const char *set, *address, *live, *authored;
} states[] = {
    {"/bus/world/paused 1", "/bus/world/paused", "1", "0"},
    {"/listener/0/position 9 0 9", "/listener/0/position", "9 0 9", "0 0 0"},
    {"/param/health 5", "/param/health", "5", "80"},
    {"/post/hurt", "/param/health", "1", "80"},
    {"/param wind 1", "/param/wind", "1", "0.25"},
    {"/selector/floor wood", "/selector/floor", "wood", "dirt"},
    {"/clear/selector/floor", "/selector/floor", "", "dirt"},
    {"/selector/mood calm", "/selector/mood", "calm", ""},
    {"/control/game/duck -20", "/control/game/duck", "-20", "0"},
    {"/portal/door/open 0", "/portal/door/open", "0", "0.75"},
    {"/bus/world/volume -6", "/bus/world/volume", "-6", "-6"},
    {"/bus/world/mute 1", "/bus/world/mute", "1", "1"},
};

TEST(the_game_s_state_goes_with_the_last_to_set_it_and_the_mix_stays)
{
    for (size_t i = 0; i < 2 * COUNT_OF(states); i++) {
        struct harness *harness = harness_open(game, .block = 64);
        bool is_taken_over = i % 2;
        const char *address = states[i / 2].address;
        harness_send_at(harness, 1, OSC_NOW, textf("/lease 0.1\n%s", states[i / 2].set));
        harness_settle(harness);
        harness_ask(harness, 2, is_taken_over ? states[i / 2].set : "/ping");
        harness_run_to(harness, 0.5);
        assert_string_equal(
            harness_ask(harness, 2, address),
            textf("%s %s", address, is_taken_over ? states[i / 2].live : states[i / 2].authored));
    }
}

TEST(the_launch_after_a_crash_in_the_pause_menu_is_heard)
{
    struct harness *harness = harness_open(game, .block = 64);
    harness_send_at(harness, 1, OSC_NOW,
                    "/lease 0.1\n/post/hum\n/control/game/duck -9\n/bus/world/paused 1");
    harness_run_to(harness, 0.2);
    harness_send(harness, 2, "/post/hum");
    harness_run_to(harness, 0.5);
    assert_near(gain_at(harness->result, 0.45), 1, 1e-4);
}

TEST(a_pause_does_not_come_back_with_its_bus_once_its_game_has_gone)
{
    struct harness *harness = harness_open("buses: {menu: {}}", .block = 64);
    harness_send_at(harness, 1, OSC_NOW,
                    "/lease 0.1\n/bus/menu/paused 1\n/define \"buses: {menu: null}\"");
    harness_run_to(harness, 0.5);
    harness_ask(harness, 2, "/define \"buses: {menu: {}}\"");
    assert_string_equal(harness_ask(harness, 2, "/bus/menu/paused"), "/bus/menu/paused 0");
}

TEST(leave_undoes_what_a_client_had_sent_ahead_and_nothing_that_another_has_just_set)
{
    struct harness *harness = harness_open(game, .block = 64);
    harness_send_at(harness, 1, OSC_NOW, "/lease 60\n/param/wind 1\n/post hum as music");
    harness_send_at(harness, 1, harness_tag(harness, 0.06),
                    "/post hum emitter late\n/bus/world/paused 1");
    harness_send_at(harness, 1, OSC_NOW, "/leave\n/sync");
    control_poll(harness->core.control);
    harness_render_to(harness, 0.001);
    harness_send_at(harness, 2, OSC_NOW, "/param/wind 0.75\n/post hum as music");
    harness_run_to(harness, 0.2);
    assert_near(gain_at(harness->result, 0.19), 1, 1e-4);
    assert_string_equal(harness_ask(harness, 2, "/param/wind"), "/param/wind 0.75");
    assert_string_equal(harness_ask(harness, 2, "/stat/emitters"), "/stat/emitters 0");
}

TEST(leave_clears_up_at_once_but_not_what_follows_it)
{
    struct harness *harness = harness_open(game, .block = 64);
    harness_send_at(harness, 1, OSC_NOW, "/lease 60\n/post hum as a\n/post/hum\n/param/wind 1");
    harness_send_at(harness, 1, harness_tag(harness, 0.4), "/post/hum");
    harness_run_to(harness, 0.1);
    harness_send_at(harness, 1, OSC_NOW, "/leave\n/post hum as a volume -6\n/param/health 5");
    harness_run_to(harness, 0.6);
    assert_near(level_at(harness->result, 0.15), -6, 0.01);
    assert_near(level_at(harness->result, 0.55), -6, 0.01);
    assert_string_equal(harness_ask(harness, 1, "/param/*"), "/param/health 5 | /param/wind 0.25");

    harness_send(harness, 1, "/leave"); /* The first /leave has ended the lease. */
    harness_run_to(harness, 0.8);
    assert_near(level_at(harness->result, 0.75), -6, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_the_client_s_ends_and_nothing_else),
        cmocka_unit_test(any_packet_renews_a_lease_and_0_ends_it),
        cmocka_unit_test(a_game_that_has_started_again_takes_over_what_it_uses),
        cmocka_unit_test(what_a_client_had_sent_ahead_leaves_no_loop_behind),
        cmocka_unit_test(leases_reply_ports_and_subscriptions_share_256_sessions),
        cmocka_unit_test(the_game_s_state_goes_with_the_last_to_set_it_and_the_mix_stays),
        cmocka_unit_test(the_launch_after_a_crash_in_the_pause_menu_is_heard),
        cmocka_unit_test(a_pause_does_not_come_back_with_its_bus_once_its_game_has_gone),
        cmocka_unit_test(
            leave_undoes_what_a_client_had_sent_ahead_and_nothing_that_another_has_just_set),
        cmocka_unit_test(leave_clears_up_at_once_but_not_what_follows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
