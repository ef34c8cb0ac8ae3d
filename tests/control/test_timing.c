/* Order, bundles, time tags and the clock that places them. */
#include "base/random.h"
#include "control/clock.h"
#include "osc/packet.h"
#include "support/harness.h"

static const char project[] = "parameters: {x: {max: 1000000}}\n"
                              "events: {tick: click_1f.wav, hum: {clip: dc.wav, loop: true}}\n";

TEST(tags_0_and_1_and_past_ones_mean_now)
{
    struct harness *harness = harness_open(project, .block = 480);
    const uint64_t tags[] = {0, 1, 2, harness_tag(harness, 0.001), UINT64_C(1) << 62};
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        harness_send_at(harness, 0, tags[i], "/post/tick");
        harness_run_to(harness, 0.01 * (i + 1));
    }
    assert_string_equal(onsets(harness->result), "0 480 960 1440 1920");
}

TEST(future_bundles_act_on_their_frames_in_whatever_order_they_came)
{
    struct harness *harness = harness_open("events: {tick: click_1f_44100hz.wav}", .rate = 44100);
    static const int frames[] = {88200, 1, 44101, 255, 4700, 257, 4665};
    for (size_t i = 0; i < COUNT_OF(frames); i++)
        harness_send_at(harness, (int)i, harness_tag(harness, frames[i] / 44100.0), "/post/tick");
    harness_run_to(harness, 2.1);
    assert_string_equal(onsets(harness->result), "1 255 257 4665 4700 44101 88200");
}

TEST(bundles_for_one_frame_act_in_the_order_that_they_came)
{
    struct harness *harness = harness_open(project, .block = 256);
    for (int i = 1; i <= 49; i++) {
        harness_send_at(harness, 0, harness_tag(harness, 0.5), textf("/param/x\n/param/x %d", i));
        harness_run_to(harness, i * 0.01);
    }
    harness_run_to(harness, 0.6);
    for (size_t i = 0; i < 49; i++)
        assert_near(first_argument(harness->result, "/param/x", i), i, 0);
}

TEST(a_nested_bundle_acts_at_its_own_tag_only_if_that_is_later)
{
    struct harness *harness = harness_open(project, .block = 256);
    struct packet packet = {0};
    packet_begin_bundle(&packet, harness_tag(harness, 0.2));
    const uint64_t tags[] = {harness_tag(harness, 0.3), harness_tag(harness, 0.1), OSC_NOW};
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        packet_begin_bundle(&packet, tags[i]);
        packet_add(&packet, "/post/tick");
        packet_end_bundle(&packet);
    }
    packet_add(&packet, "/post/tick");
    packet_end_bundle(&packet);
    harness_send_bytes(harness, 0, packet.bytes, packet.size);
    harness_run_to(harness, 0.4);
    assert_string_equal(onsets(harness->result), "9600 14400");
    assert_near(gain_at(harness->result, 0.2), 3, 1e-5);
}

TEST(a_refused_message_does_not_hold_up_the_rest_of_its_bundle)
{
    struct harness *harness = harness_open(project, .block = 256);
    harness_send_at(harness, 0, OSC_NOW, "/post/tick\n/post/tock\n/post/tick");
    harness_settle(harness);
    assert_near(gain_at(harness->result, 0), 2, 1e-5);
    assert_string_equal(error_codes(harness->result), "unknown_name");
}

TEST(sixty_seconds_ahead_is_kept_and_more_is_refused)
{
    struct harness *harness = harness_open(project, .rate = 8000, .block = 1024, .channels = 1);
    harness_send_at(harness, 0, harness_tag(harness, 60), "/param/x 7\n/param/x");
    harness_send_at(harness, 0, harness_tag(harness, 60.01), "/param/x 8");
    harness_send_at(harness, 0, UINT64_MAX, "/param/x 9");
    assert_contains(harness_ask(harness, 0, "/sync"), "/synced");
    assert_string_equal(error_codes(harness->result), "too_far_ahead too_far_ahead");
    harness_run_to(harness, 61);
    assert_near(time_of(harness->result, "/param/x", 0), 60, 0.128);
    assert_string_equal(harness_ask(harness, 0, "/param/x"), "/param/x 7");
}

TEST(a_future_bundle_reaches_a_play_that_was_posted_meanwhile)
{
    struct harness *harness = harness_open(project, .block = 256);
    harness_send_at(harness, 0, harness_tag(harness, 0.5), "/play/p/stop");
    harness_run_to(harness, 0.2);
    harness_send(harness, 1, "/play/p/post/hum");
    harness_run_to(harness, 0.6);
    assert_near(end_of_sound(harness->result), 24480, 1);
}

TEST(a_control_side_that_is_held_up_loses_nothing)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_ask(harness, 0, "/subscribe /on/ended");
    for (int i = 1; i <= 8; i++)
        harness_send_at(harness, 0, harness_tag(harness, i * 0.01), "/post/tick");
    harness_send_at(harness, 0, harness_tag(harness, 0.5), "/post/tick");
    harness_settle(harness);
    harness_render_to(harness, 1);
    assert_int_equal(count_of(harness->result, "/on/ended"), 0);
    harness_settle(harness);
    harness_settle(harness);
    assert_string_equal(onsets(harness->result), "480 960 1440 1920 2400 2880 3360 3840 48000");
    assert_int_equal(count_of(harness->result, "/on/ended"), 9);
}

TEST(messages_keep_their_order_while_the_engine_is_held_up)
{
    struct harness *harness = harness_open(project, .block = 64);
    enum { COUNT = 10000 };
    for (int i = 1; i <= COUNT; i++) {
        harness_send(harness, 0, textf("/param/x %d", i));
        harness_send(harness, 0, "/param/x");
        control_poll(harness->core.control);
    }
    harness_run_to(harness, 0.1);
    assert_int_equal(harness->result->sent_count, COUNT);
    for (int i = 0; i < COUNT; i++)
        assert_near(harness->result->sent[i].numbers[0], i + 1, 0);
}

TEST(tags_count_from_when_frame_0_was_heard)
{
    struct harness *harness = harness_open(project, .block = 256);
    control_observe_clock(harness->core.control, INT64_C(1700000000750000000));
    harness_send_at(harness, 0, (OSC_UNIX_EPOCH + 1700000001) << 32, "/post/tick");
    harness_run_to(harness, 0.3);
    assert_string_equal(onsets(harness->result), "12000");
}

#define ORIGIN INT64_C(1700000000000000000)
#define TAG ((OSC_UNIX_EPOCH + 1700000100) << 32)

TEST(jitter_does_not_move_the_clock)
{
    struct clock clock = {0};
    struct random random = {1};
    int64_t settled = 0;
    for (int64_t tick = 0; tick < 6000; tick++) {
        clock_observe(&clock, ORIGIN + (int64_t)random_between(&random, -5e6, 5e6), tick * 480,
                      48000);
        if (tick <= 500)
            settled = clock_frame_of(&clock, TAG, 48000);
        assert_int_equal(clock_frame_of(&clock, TAG, 48000), settled);
    }
    assert_near(settled, 4800000, 96);
}

TEST(the_clock_follows_a_drift_and_a_step)
{
    struct clock clock = {0};
    for (int64_t tick = 0; tick < 20000; tick++) {
        int64_t moved = tick * 1000 + (tick < 10000 ? 0 : 3000000000); /* 100 ppm, and 3 s */
        clock_observe(&clock, ORIGIN + moved, tick * 480, 48000);
        assert_near(clock_frame_of(&clock, TAG, 48000), 4800000 - moved * 48e-6, 96);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tags_0_and_1_and_past_ones_mean_now),
        cmocka_unit_test(future_bundles_act_on_their_frames_in_whatever_order_they_came),
        cmocka_unit_test(bundles_for_one_frame_act_in_the_order_that_they_came),
        cmocka_unit_test(a_nested_bundle_acts_at_its_own_tag_only_if_that_is_later),
        cmocka_unit_test(a_refused_message_does_not_hold_up_the_rest_of_its_bundle),
        cmocka_unit_test(sixty_seconds_ahead_is_kept_and_more_is_refused),
        cmocka_unit_test(a_future_bundle_reaches_a_play_that_was_posted_meanwhile),
        cmocka_unit_test(a_control_side_that_is_held_up_loses_nothing),
        cmocka_unit_test(messages_keep_their_order_while_the_engine_is_held_up),
        cmocka_unit_test(tags_count_from_when_frame_0_was_heard),
        cmocka_unit_test(jitter_does_not_move_the_clock),
        cmocka_unit_test(the_clock_follows_a_drift_and_a_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
