/* Who is told what. */
#include "support/desk.h"

static const char project[] = "events: {tick: click_1f.wav, hum: {clip: dc.wav, loop: true}}";

TEST(replies_go_to_the_asker_alone)
{
    struct desk *desk = desk_open(project, .block = 64);
    desk_say(desk, 1, "/stat/events");
    desk_say(desk, 2, "/sync 2");
    desk_say(desk, 3, "/post/tick");
    desk_settle(desk);
    assert_string_equal(said_to(desk->take, 1, "*"), "/stat/events 2");
    assert_string_equal(said_to(desk->take, 2, "*"), "/synced 2");
    assert_string_equal(said_to(desk->take, 3, "*"), "");
}

TEST(notices_come_in_order_once_each_to_those_who_asked)
{
    struct desk *desk = desk_open(project, .block = 64);
    desk_say(desk, 1, "/subscribe /on/*");
    desk_say(desk, 1, "/subscribe /on/started");
    desk_say(desk, 2, "/subscribe /on/ended");
    desk_ask(desk, 3, "/play/p/post/tick");
    assert_string_equal(said_to(desk->take, 1, "*"),
                        "/on/started p tick | /on/clip p click_1f.wav | /on/ended p tick finished");
    assert_string_equal(said_to(desk->take, 2, "*"), "/on/ended p tick finished");
    assert_string_equal(said_to(desk->take, 3, "*"), "");
}

TEST(a_subscription_takes_its_place_among_the_messages)
{
    const struct take *take =
        perform(project,
                "0 /play/a/post/hum\n0 /subscribe /on/started\n0 /play/b/post/hum\n"
                "0 /unsubscribe\n0 /play/c/post/hum",
                .seconds = 0.1);
    assert_said(take, "/on/started", "b hum");
}

TEST(unsubscribing_takes_away_what_matches)
{
    struct desk *desk = desk_open(project, .block = 64);
    desk_ask(desk, 1, "/subscribe /on/started");
    desk_ask(desk, 1, "/subscribe /on/ended");
    desk_ask(desk, 1, "/unsubscribe /on/started");
    desk_ask(desk, 2, "/unsubscribe");
    assert_string_equal(desk_ask(desk, 1, "/play/p/post/tick"), "/on/ended p tick finished");
}

TEST(a_burst_of_notices_is_never_merged)
{
    struct desk *desk = desk_open(project, .block = 64);
    desk_ask(desk, 1, "/subscribe /on/ended");
    for (int i = 0; i < 2000; i++)
        desk_say(desk, 0, "/post/tick");
    desk_run_to(desk, 0.1);
    assert_int_equal(count_of(desk->take, "/on/ended"), 2000);
    assert_string_equal(desk_ask(desk, 0, "/stat/lost"), "/stat/lost 0");
}

TEST(a_change_of_output_is_a_notice)
{
    struct desk *desk = desk_open(project, .block = 64);
    desk_ask(desk, 1, "/subscribe /on/device");
    control_announce_device(desk->core.control, "Caf\xe9 speakers");
    assert_said(desk->take, "/on/device", "Caf? speakers");
}

TEST(a_subscription_lapses_after_ten_minutes_without_a_packet)
{
    struct desk *desk = desk_open(project, .rate = 8000, .block = 1024, .channels = 1);
    desk->drops_sound = true;
    desk_say(desk, 1, "/subscribe /on/started");
    desk_say(desk, 2, "/subscribe /on/started");
    desk_run_to(desk, 598);
    desk_say(desk, 2, "/ping");
    desk_ask(desk, 0, "/play/early/post/tick");
    desk_run_to(desk, 601);
    desk_ask(desk, 0, "/play/late/post/tick");
    assert_string_equal(said_to(desk->take, 1, "/on/started"), "early tick");
    assert_string_equal(said_to(desk->take, 2, "/on/started"), "early tick | late tick");
}

TEST(there_is_room_for_256_subscribers)
{
    struct desk *desk = desk_open(project, .block = 64);
    for (int client = 1; client <= 256; client++)
        desk_say(desk, client, "/subscribe /on/started");
    assert_contains(desk_ask(desk, 257, "/subscribe /on/started"), "/error limit");
    assert_string_equal(desk_ask(desk, 256, "/subscribe /on/ended"), "");
    desk_ask(desk, 1, "/unsubscribe");
    assert_string_equal(desk_ask(desk, 257, "/subscribe /on/started"), "");
    desk_ask(desk, 0, "/post/hum");
    assert_int_equal(count_of(desk->take, "/on/started"), 256);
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
