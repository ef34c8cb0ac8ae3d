/* Malformed packets, the stated limits, and the rate limit on errors. */
#include "base/random.h"
#include "control/dispatch/dispatcher.h"
#include "osc/packet.h"
#include "support/harness.h"

static const char project[] = "parameters: {a: {}, b: {}, c: {}, d: {}, e: {}}\n"
                              "events: {tick: click_1f.wav}\n";

TEST(a_bundle_with_a_malformed_part_does_not_act_at_all)
{
    struct harness *harness = harness_open(project, .block = 64);
    for (int ahead = 0; ahead < 2; ahead++) {
        struct packet packet = {0};
        packet_begin_bundle(&packet, harness_tag(harness, ahead * 0.3));
        packet_add(&packet, "/emitter/e/post/tick");
        packet_add_bytes(&packet, "/param/a\0\0\0\0,f\0\0", 16);
        packet_end_bundle(&packet);
        harness_send_bytes(harness, 0, packet.bytes, packet.size);
    }
    harness_run_to(harness, 0.4);
    assert_string_equal(error_codes(harness->result), "malformed malformed");
    assert_string_equal(onsets(harness->result), "");
    assert_string_equal(harness_ask(harness, 0, "/stat/emitters"), "/stat/emitters 0");
}

TEST(a_message_that_is_cut_short_is_malformed)
{
    struct harness *harness = harness_open(project, .block = 64);
    struct packet packet = {0};
    packet_add(&packet, "/post tick volume -3.5");
    for (size_t size = 9; size < packet.size; size++) {
        harness_send_bytes(harness, (int)size, packet.bytes, size);
        harness_settle(harness);
        assert_contains(sent_text_to(harness->result, (int)size, "/error"), "malformed");
    }
    assert_string_equal(onsets(harness->result), "");
}

TEST(damaged_packets_leave_it_working)
{
    struct harness *harness = harness_open(project, .block = 64);
    struct packet whole = {0};
    packet_begin_bundle(&whole, OSC_NOW);
    packet_add(&whole, "/post tick as p emitter e position 1.5 2 3 pitch 0.5");
    packet_begin_bundle(&whole, harness_tag(harness, 0.2));
    packet_add(&whole, "/emitter/*/param/{a,b} 0.5 0.25");
    packet_end_bundle(&whole);
    packet_end_bundle(&whole);
    struct random random = {1};
    for (int round = 0; round < 5000; round++) {
        char bytes[256];
        memcpy(bytes, whole.bytes, whole.size);
        for (int i = 0; i <= round % 3; i++)
            bytes[random_below(&random, whole.size)] = (char)random_bits(&random);
        harness_send_bytes(harness, 1, bytes,
                           round % 8 ? whole.size : random_below(&random, whole.size));
        if (round % 10 == 0)
            harness_settle(harness);
    }
    assert_true(isfinite(peak(harness->result, 0, duration(harness->result))));
    assert_string_equal(harness_ask(harness, 0, "/sync 5"), "/synced 5");
}

static void send_nested(struct harness *harness, int depth)
{
    struct packet packet = {0};
    for (int i = 0; i < depth; i++)
        packet_begin_bundle(&packet, OSC_NOW);
    packet_add(&packet, textf("/sync %d", depth));
    for (int i = 0; i < depth; i++)
        packet_end_bundle(&packet);
    harness_send_bytes(harness, 0, packet.bytes, packet.size);
}

TEST(bundles_nest_16_deep_and_addresses_are_1024_bytes_long)
{
    struct harness *harness = harness_open(project, .block = 64);
    send_nested(harness, 16);
    send_nested(harness, 17);
    harness_ask(harness, 0, textf("/%01023d", 0));
    harness_ask(harness, 0, textf("/%01024d", 0));
    assert_sent(harness->result, "/synced", "16");
    assert_string_equal(error_codes(harness->result), "limit unknown_address limit");
}

static void make_emitters(struct harness *harness, int count)
{
    for (int i = 0; i < count; i++) {
        harness_send(harness, 0, textf("/emitter/%d/volume -1", i));
        if (i % 4096 == 0)
            harness_settle(harness);
    }
    harness_settle(harness);
}

TEST(a_packet_that_expands_too_far_changes_nothing)
{
    struct harness *harness = harness_open(project, .block = 64);
    make_emitters(harness, 16384);
    harness_send_at(harness, 0, OSC_NOW, "/post/tick\n/emitter/*/param/[a-d] 1");
    harness_settle(harness);
    assert_string_equal(error_codes(harness->result), "limit");
    assert_string_equal(harness_ask(harness, 0, "/emitter/0/param/a"), "/emitter/0/param/a 0");
    assert_string_equal(onsets(harness->result), "");

    assert_string_equal(harness_ask(harness, 0, "/emitter/*/param/[a-d] 1"), "");
    assert_string_equal(harness_ask(harness, 0, "/emitter/16383/param/d"),
                        "/emitter/16383/param/d 1");
}

TEST(emitters_and_their_values_are_limited_and_removing_one_makes_room)
{
    struct harness *harness = harness_open(project, .block = 64);
    make_emitters(harness, 65536);
    for (const char *name = "abcd"; *name; name++)
        assert_string_equal(harness_ask(harness, 0, textf("/emitter/*/param/%c 1", *name)), "");
    assert_contains(harness_ask(harness, 0, "/emitter/more/post/tick"), "/error limit");
    assert_contains(harness_ask(harness, 0, "/emitter/0/param/e 1"), "/error limit");
    assert_string_equal(harness_ask(harness, 0, "/emitter/0/param/d 0.5"), "");
    assert_string_equal(onsets(harness->result), "");

    harness_ask(harness, 0, "/emitter/7/remove");
    assert_string_equal(harness_ask(harness, 0, "/emitter/more/param/e 1"), "");
    assert_string_equal(harness_ask(harness, 0, "/stat/emitters"), "/stat/emitters 65536");
}

TEST(an_emitter_has_64_positions)
{
    struct harness *harness = harness_open(project, .block = 64);
    struct text_buffer numbers = {0};
    for (int i = 0; i < 64 * 3; i++)
        buffer_printf(&numbers, " %d", i);
    const char *full = textf("/emitter/e/positions%s", numbers.text);
    assert_string_equal(harness_ask(harness, 0, full), "");
    assert_contains(harness_ask(harness, 0, textf("%s 1 2 3", full)), "/error limit");
    assert_string_equal(harness_ask(harness, 0, "/emitter/e/positions"), full);
}

TEST(the_schedule_holds_65536_messages_and_delivers_them_all)
{
    struct harness *harness = harness_open(project, .rate = 8000);
    struct text_buffer lines = {0};
    for (int i = 0; i < 1023; i++)
        buffer_printf(&lines, "/param/a 1\n");
    buffer_printf(&lines, "/sync");
    for (int i = 0; i < 64; i++)
        harness_send_at(harness, 0, harness_tag(harness, 1), lines.text);
    harness_send_at(harness, 0, harness_tag(harness, 1), "/post/tick");
    harness_run_to(harness, 1.5);
    assert_string_equal(error_codes(harness->result), "limit");
    assert_int_equal(count_of(harness->result, "/synced"), 64);
    assert_string_equal(onsets(harness->result), "");

    harness_send_at(harness, 0, harness_tag(harness, 2), "/sync again");
    harness_run_to(harness, 2.1);
    assert_int_equal(count_of(harness->result, "/synced"), 65);
}

TEST(the_schedule_holds_16_mib)
{
    struct harness *harness = harness_open(project, .rate = 8000);
    const char *line = textf("/ping x%04000d", 0);
    for (int i = 0; i < (16 << 20) / 4016 + 1; i++)
        harness_send_at(harness, 0, harness_tag(harness, 1), line);
    harness_settle(harness);
    assert_string_equal(error_codes(harness->result), "limit");
    assert_contains(sent_text(harness->result, "/error"), "16 MiB");
}

TEST(patterns_that_fall_due_together_are_expanded_only_as_the_engine_takes_them)
{
    struct harness *harness = harness_open(project, .rate = 8000);
    make_emitters(harness, 4096);
    for (int i = 0; i < 100; i++)
        harness_send_at(harness, 0, harness_tag(harness, 1),
                        textf("/emitter/*/volume -%d\n/sync", i % 90));
    while (count_of(harness->result, "/synced") < 100) {
        harness_settle(harness);
        assert_below(control_dispatcher(harness->core.control)->queue->pending_bytes, 18 << 20);
        assert_below(harness->frame, 5 * 8000);
    }
    assert_string_equal(harness_ask(harness, 0, "/emitter/7/volume"), "/emitter/7/volume -9");
}

TEST(reading_pauses_once_16_mib_wait_and_goes_on_when_they_are_taken)
{
    struct harness *harness = harness_open(project, .block = 64);
    int sent = 0;
    for (; sent < 1000000 && !control_is_backed_up(harness->core.control); sent++) {
        harness_send(harness, 0, "/param/a 1");
        control_poll(harness->core.control);
    }
    assert_in_range(sent, 30000, 999999);
    harness_send(harness, 0, "/sync");
    harness_run_to(harness, 0.5);
    assert_false(control_is_backed_up(harness->core.control));
    assert_sent(harness->result, "*", "/synced 0");
}

TEST(errors_are_rate_limited_but_all_counted_and_others_still_get_theirs)
{
    struct harness *harness = harness_open(project, .block = 64);
    for (int i = 0; i < 5000; i++)
        harness_send(harness, 1, "/nonsense");
    harness_settle(harness);
    assert_in_range(count_of(harness->result, "/error"), 10, 500);
    assert_string_equal(harness_ask(harness, 1, "/stat/errors"), "/stat/errors 5000");
    assert_contains(harness_ask(harness, 2, "/nonsense"), "/error unknown_address");
    harness_run_to(harness, 1);
    assert_contains(harness_ask(harness, 1, "/nonsense"), "/error unknown_address");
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
        cmocka_unit_test(errors_are_rate_limited_but_all_counted_and_others_still_get_theirs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
