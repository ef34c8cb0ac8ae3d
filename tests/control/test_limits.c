/* Malformed packets, the stated limits, and the rationing of errors. */
#include "base/random.h"
#include "control/state.h"
#include "osc/packet.h"
#include "support/desk.h"

static const char project[] = "parameters: {a: {}, b: {}, c: {}, d: {}, e: {}}\n"
                              "events: {tick: click_1f.wav}\n";

TEST(a_bundle_with_a_malformed_part_does_not_act_at_all)
{
    struct desk *desk = desk_open(project, .block = 64);
    for (int ahead = 0; ahead < 2; ahead++) {
        struct packet packet = {0};
        packet_begin_bundle(&packet, desk_tag(desk, ahead * 0.3));
        packet_add(&packet, "/emitter/e/post/tick");
        packet_add_bytes(&packet, "/param/a\0\0\0\0,f\0\0", 16);
        packet_end_bundle(&packet);
        desk_send(desk, 0, packet.bytes, packet.size);
    }
    desk_run_to(desk, 0.4);
    assert_string_equal(error_codes(desk->take), "malformed malformed");
    assert_string_equal(onsets(desk->take), "");
    assert_string_equal(desk_ask(desk, 0, "/stat/emitters"), "/stat/emitters 0");
}

TEST(a_message_that_is_cut_short_is_malformed)
{
    struct desk *desk = desk_open(project, .block = 64);
    struct packet packet = {0};
    packet_add(&packet, "/post tick volume -3.5");
    for (size_t size = 9; size < packet.size; size++) {
        desk_send(desk, (int)size, packet.bytes, size);
        desk_settle(desk);
        assert_contains(said_to(desk->take, (int)size, "/error"), "malformed");
    }
    assert_string_equal(onsets(desk->take), "");
}

TEST(damaged_packets_leave_it_working)
{
    struct desk *desk = desk_open(project, .block = 64);
    struct packet whole = {0};
    packet_begin_bundle(&whole, OSC_NOW);
    packet_add(&whole, "/post tick as p emitter e position 1.5 2 3 pitch 0.5");
    packet_begin_bundle(&whole, desk_tag(desk, 0.2));
    packet_add(&whole, "/emitter/*/param/{a,b} 0.5 0.25");
    packet_end_bundle(&whole);
    packet_end_bundle(&whole);
    struct random random = {1};
    for (int round = 0; round < 5000; round++) {
        char bytes[256];
        memcpy(bytes, whole.bytes, whole.size);
        for (int i = 0; i <= round % 3; i++)
            bytes[random_below(&random, whole.size)] = (char)random_bits(&random);
        desk_send(desk, 1, bytes, round % 8 ? whole.size : random_below(&random, whole.size));
        if (round % 10 == 0)
            desk_settle(desk);
    }
    assert_true(isfinite(peak(desk->take, 0, duration(desk->take))));
    assert_string_equal(desk_ask(desk, 0, "/sync 5"), "/synced 5");
}

static void send_nested(struct desk *desk, int depth)
{
    struct packet packet = {0};
    for (int i = 0; i < depth; i++)
        packet_begin_bundle(&packet, OSC_NOW);
    packet_add(&packet, textf("/sync %d", depth));
    for (int i = 0; i < depth; i++)
        packet_end_bundle(&packet);
    desk_send(desk, 0, packet.bytes, packet.size);
}

TEST(bundles_nest_16_deep_and_addresses_are_1024_bytes_long)
{
    struct desk *desk = desk_open(project, .block = 64);
    send_nested(desk, 16);
    send_nested(desk, 17);
    desk_ask(desk, 0, textf("/%01023d", 0));
    desk_ask(desk, 0, textf("/%01024d", 0));
    assert_said(desk->take, "/synced", "16");
    assert_string_equal(error_codes(desk->take), "limit unknown_address limit");
}

static void make_emitters(struct desk *desk, int count)
{
    for (int i = 0; i < count; i++) {
        desk_say(desk, 0, textf("/emitter/%d/volume -1", i));
        if (i % 4096 == 0)
            desk_settle(desk);
    }
    desk_settle(desk);
}

TEST(a_packet_that_expands_too_far_changes_nothing)
{
    struct desk *desk = desk_open(project, .block = 64);
    make_emitters(desk, 16384);
    desk_say_at(desk, 0, OSC_NOW, "/post/tick\n/emitter/*/param/[a-d] 1");
    desk_settle(desk);
    assert_string_equal(error_codes(desk->take), "limit");
    assert_string_equal(desk_ask(desk, 0, "/emitter/0/param/a"), "/emitter/0/param/a 0");
    assert_string_equal(onsets(desk->take), "");

    assert_string_equal(desk_ask(desk, 0, "/emitter/*/param/[a-d] 1"), "");
    assert_string_equal(desk_ask(desk, 0, "/emitter/16383/param/d"), "/emitter/16383/param/d 1");
}

TEST(emitters_and_their_values_are_limited_and_removing_one_makes_room)
{
    struct desk *desk = desk_open(project, .block = 64);
    make_emitters(desk, 65536);
    for (const char *name = "abcd"; *name; name++)
        assert_string_equal(desk_ask(desk, 0, textf("/emitter/*/param/%c 1", *name)), "");
    assert_contains(desk_ask(desk, 0, "/emitter/more/post/tick"), "/error limit");
    assert_contains(desk_ask(desk, 0, "/emitter/0/param/e 1"), "/error limit");
    assert_string_equal(desk_ask(desk, 0, "/emitter/0/param/d 0.5"), "");
    assert_string_equal(onsets(desk->take), "");

    desk_ask(desk, 0, "/emitter/7/remove");
    assert_string_equal(desk_ask(desk, 0, "/emitter/more/param/e 1"), "");
    assert_string_equal(desk_ask(desk, 0, "/stat/emitters"), "/stat/emitters 65536");
}

TEST(an_emitter_has_64_positions)
{
    struct desk *desk = desk_open(project, .block = 64);
    struct draft numbers = {0};
    for (int i = 0; i < 64 * 3; i++)
        draft_add(&numbers, " %d", i);
    const char *full = textf("/emitter/e/positions%s", numbers.text);
    assert_string_equal(desk_ask(desk, 0, full), "");
    assert_contains(desk_ask(desk, 0, textf("%s 1 2 3", full)), "/error limit");
    assert_string_equal(desk_ask(desk, 0, "/emitter/e/positions"), full);
}

TEST(the_schedule_holds_65536_messages_and_delivers_them_all)
{
    struct desk *desk = desk_open(project, .rate = 8000);
    struct draft lines = {0};
    for (int i = 0; i < 1023; i++)
        draft_add(&lines, "/param/a 1\n");
    draft_add(&lines, "/sync");
    for (int i = 0; i < 64; i++)
        desk_say_at(desk, 0, desk_tag(desk, 1), lines.text);
    desk_say_at(desk, 0, desk_tag(desk, 1), "/post/tick");
    desk_run_to(desk, 1.5);
    assert_string_equal(error_codes(desk->take), "limit");
    assert_int_equal(count_of(desk->take, "/synced"), 64);
    assert_string_equal(onsets(desk->take), "");

    desk_say_at(desk, 0, desk_tag(desk, 2), "/sync again");
    desk_run_to(desk, 2.1);
    assert_int_equal(count_of(desk->take, "/synced"), 65);
}

TEST(the_schedule_holds_16_mib)
{
    struct desk *desk = desk_open(project, .rate = 8000);
    const char *line = textf("/ping x%04000d", 0);
    for (int i = 0; i < (16 << 20) / 4016 + 1; i++)
        desk_say_at(desk, 0, desk_tag(desk, 1), line);
    desk_settle(desk);
    assert_string_equal(error_codes(desk->take), "limit");
    assert_contains(said(desk->take, "/error"), "16 MiB");
}

TEST(patterns_that_fall_due_together_are_expanded_only_as_the_engine_takes_them)
{
    struct desk *desk = desk_open(project, .rate = 8000);
    make_emitters(desk, 4096);
    for (int i = 0; i < 100; i++)
        desk_say_at(desk, 0, desk_tag(desk, 1), textf("/emitter/*/volume -%d\n/sync", i % 90));
    while (count_of(desk->take, "/synced") < 100) {
        desk_settle(desk);
        assert_below(desk->core.control->outbox.waiting_bytes, 18 << 20);
        assert_below(desk->frame, 5 * 8000);
    }
    assert_string_equal(desk_ask(desk, 0, "/emitter/7/volume"), "/emitter/7/volume -9");
}

TEST(reading_pauses_once_16_mib_wait_and_goes_on_when_they_are_taken)
{
    struct desk *desk = desk_open(project, .block = 64);
    int sent = 0;
    for (; sent < 1000000 && !control_is_backed_up(desk->core.control); sent++) {
        desk_say(desk, 0, "/param/a 1");
        control_poll(desk->core.control);
    }
    assert_in_range(sent, 30000, 999999);
    desk_say(desk, 0, "/sync");
    desk_run_to(desk, 0.5);
    assert_false(control_is_backed_up(desk->core.control));
    assert_said(desk->take, "*", "/synced 0");
}

TEST(errors_are_rationed_but_all_counted_and_others_still_get_theirs)
{
    struct desk *desk = desk_open(project, .block = 64);
    for (int i = 0; i < 5000; i++)
        desk_say(desk, 1, "/nonsense");
    desk_settle(desk);
    assert_in_range(count_of(desk->take, "/error"), 10, 500);
    assert_string_equal(desk_ask(desk, 1, "/stat/errors"), "/stat/errors 5000");
    assert_contains(desk_ask(desk, 2, "/nonsense"), "/error unknown_address");
    desk_run_to(desk, 1);
    assert_contains(desk_ask(desk, 1, "/nonsense"), "/error unknown_address");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bundle_with_a_malformed_part_does_not_act_at_all),
        cmocka_unit_test(a_message_that_is_cut_short_is_malformed),
        cmocka_unit_test(damaged_packets_leave_it_working),
        cmocka_unit_test(bundles_nest_16_deep_and_addresses_are_1024_bytes_long),
        cmocka_unit_test(a_packet_that_expands_too_far_changes_nothing),
        cmocka_unit_test(emitters_and_their_values_are_limited_and_removing_one_makes_room),
        cmocka_unit_test(an_emitter_has_64_positions),
        cmocka_unit_test(the_schedule_holds_65536_messages_and_delivers_them_all),
        cmocka_unit_test(the_schedule_holds_16_mib),
        cmocka_unit_test(
            patterns_that_fall_due_together_are_expanded_only_as_the_engine_takes_them),
        cmocka_unit_test(reading_pauses_once_16_mib_wait_and_goes_on_when_they_are_taken),
        cmocka_unit_test(errors_are_rationed_but_all_counted_and_others_still_get_theirs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
