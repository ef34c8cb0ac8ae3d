/* Which clients are sent which replies and notices. */
#include "support/harness.h"

static const char project[] = "events: {tick: click_1f.wav, hum: {clip: dc.wav, loop: true}}";

TEST(replies_go_to_the_asker_alone)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_send(harness, 1, "/stat/events");
    harness_send(harness, 2, "/sync 2");
    harness_send(harness, 3, "/post/tick");
    harness_settle(harness);
    assert_string_equal(sent_text_to(harness->result, 1, "*"), "/stat/events 2");
    assert_string_equal(sent_text_to(harness->result, 2, "*"), "/synced 2");
    assert_string_equal(sent_text_to(harness->result, 3, "*"), "");
}

TEST(notices_come_in_order_once_each_to_those_who_asked)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_send(harness, 1, "/subscribe /on/*");
    harness_send(harness, 1, "/subscribe /on/started");
    harness_send(harness, 2, "/subscribe /on/ended");
    harness_ask(harness, 3, "/play/p/post/tick");
    assert_string_equal(sent_text_to(harness->result, 1, "*"),
                        "/on/started p tick | /on/clip p click_1f.wav | /on/ended p tick finished");
    assert_string_equal(sent_text_to(harness->result, 2, "*"), "/on/ended p tick finished");
    assert_string_equal(sent_text_to(harness->result, 3, "*"), "");
}

TEST(a_subscription_takes_its_place_among_the_messages)
{
    const struct run_result *result =
        run_script(project,
                   "0 /play/a/post/hum\n0 /subscribe /on/started\n0 /play/b/post/hum\n"
                   "0 /unsubscribe\n0 /play/c/post/hum",
                   .seconds = 0.1);
    assert_sent(result, "/on/started", "b hum");
}

TEST(unsubscribing_takes_away_what_matches)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_ask(harness, 1, "/subscribe /on/started");
    harness_ask(harness, 1, "/subscribe /on/ended");
    harness_ask(harness, 1, "/unsubscribe /on/started");
    harness_ask(harness, 2, "/unsubscribe");
    assert_string_equal(harness_ask(harness, 1, "/play/p/post/tick"), "/on/ended p tick finished");
}

TEST(a_burst_of_notices_is_never_merged)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_ask(harness, 1, "/subscribe /on/ended");
    for (int i = 0; i < 2000; i++)
        harness_send(harness, 0, "/post/tick");
    harness_run_to(harness, 0.1);
    assert_int_equal(count_of(harness->result, "/on/ended"), 2000);
    assert_string_equal(harness_ask(harness, 0, "/stat/lost"), "/stat/lost 0");
}

TEST(a_change_of_output_is_a_notice)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_ask(harness, 1, "/subscribe /on/device");
    control_announce_device(harness->core.control, "Caf\xe9 speakers");
    assert_sent(harness->result, "/on/device", "Caf? speakers");
}

TEST(a_subscription_lapses_after_ten_minutes_without_a_packet)
{
    struct harness *harness = harness_open(project, .rate = 8000, .block = 1024, .channels = 1);
    harness->drops_sound = true;
    harness_send(harness, 1, "/subscribe /on/started");
    harness_send(harness, 2, "/subscribe /on/started");
    harness_run_to(harness, 598);
    harness_send(harness, 2, "/ping");
    harness_ask(harness, 0, "/play/early/post/tick");
    harness_run_to(harness, 601);
    harness_ask(harness, 0, "/play/late/post/tick");
    assert_string_equal(sent_text_to(harness->result, 1, "/on/started"), "early tick");
    assert_string_equal(sent_text_to(harness->result, 2, "/on/started"), "early tick | late tick");
}

TEST(there_is_room_for_256_subscribers)
{
    struct harness *harness = harness_open(project, .block = 64);
    for (int client = 1; client <= 256; client++)
        harness_send(harness, client, "/subscribe /on/started");
    assert_contains(harness_ask(harness, 257, "/subscribe /on/started"), "/error limit");
    assert_string_equal(harness_ask(harness, 256, "/subscribe /on/ended"), "");
    harness_ask(harness, 1, "/unsubscribe");
    assert_string_equal(harness_ask(harness, 257, "/subscribe /on/started"), "");
    harness_ask(harness, 0, "/post/hum");
    assert_int_equal(count_of(harness->result, "/on/started"), 256);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(replies_go_to_the_asker_alone),
        cmocka_unit_test(notices_come_in_order_once_each_to_those_who_asked),
        cmocka_unit_test(a_subscription_takes_its_place_among_the_messages),
        cmocka_unit_test(unsubscribing_takes_away_what_matches),
        cmocka_unit_test(a_burst_of_notices_is_never_merged),
        cmocka_unit_test(a_change_of_output_is_a_notice),
        cmocka_unit_test(a_subscription_lapses_after_ten_minutes_without_a_packet),
        cmocka_unit_test(there_is_room_for_256_subscribers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
