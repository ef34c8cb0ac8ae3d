/* Tests /headphones and the key `binaural`. tests/mix and tests/dsp measure the head itself. */
#include "support/harness.h"
#include "support/scratch.h"

static const char project[] = "classes: {flat: {binaural: false}}\n"
                              "events:\n"
                              "  hiss: {clip: noise.wav, loop: true}\n"
                              "  plain: {clip: noise.wav, loop: true, class: flat}\n";

static double left_ear(const struct run_result *result, double from, double to)
{
    return signal_rms(channel_of(result, LEFT, from, to));
}

TEST(a_source_on_the_right_reaches_the_left_ear_only_on_headphones)
{
    const struct run_result *result =
        run_script(project,
                   "0 /post hiss position 1 0 0\n0.1 /headphones\n0.2 /headphones 1\n"
                   "0.3 /headphones\n0.4 /headphones 0",
                   .seconds = 0.6);
    assert_sent(result, "/headphones", "0 | 1");
    assert_near(left_ear(result, 0, 0.19), 0, 1e-6);
    assert_below(0.005, left_ear(result, 0.3, 0.4));
    assert_near(left_ear(result, 0.5, 0.6), 0, 1e-6);
}

TEST(ahead_behind_and_above_differ_on_headphones)
{
    static const char *const places[] = {"0 0 1", "0 0 -1", "0 1 0"};
    const struct run_result *results[COUNT_OF(places)];
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        results[i] = run_script(
            project, textf("0 /headphones 1\n0 /post hiss position %s", places[i]), .seconds = 0.1);
    }
    for (size_t i = 0; i < COUNT_OF(places); i++)
        assert_below(0.3, difference(results[i], results[(i + 1) % COUNT_OF(places)]));
}

TEST(what_is_not_binaural_or_not_spatial_has_the_samples_of_stereo)
{
    const char *script = "0 /post plain position 1 1 -1\n0.05 /post hiss pan -0.5\n";
    const struct run_result *stereo = run_script(project, script, .seconds = 0.2);
    assert_same_sound(stereo,
                      run_script(project, textf("0 /headphones 1\n%s", script), .seconds = 0.2));
}

TEST(a_spread_clip_of_many_channels_is_as_loud_as_in_stereo)
{
    const char *wide =
        "events: {wide: {clip: noise_6ch.wav, lowpass: 500, attenuation: {spread: 0.4}}}";
    double levels[2];
    for (int is_on = 0; is_on < 2; is_on++) {
        const char *script = textf("0 /headphones %d\n0 /post wide position 0 0 1", is_on);
        levels[is_on] = decibels(left_ear(run_script(wide, script), 0.1, 0.9));
    }
    assert_near(levels[1], levels[0], 1);
}

TEST(a_living_play_stays_binaural_when_its_event_stops_being_so)
{
    const struct run_result *result = run_script(
        project,
        "0 /headphones 1\n0 /post hiss as p position 1 0 0\n"
        "0.1 /define \"events: {hiss: {clip: noise.wav, loop: true, binaural: false}}\"\n"
        "0.3 /stop\n0.4 /post hiss position 1 0 0",
        .seconds = 0.5);
    assert_below(0.005, left_ear(result, 0.2, 0.3));
    assert_near(left_ear(result, 0.4, 0.5), 0, 1e-6);
}

TEST(a_reset_and_the_end_of_a_lease_leave_headphones_on)
{
    const struct run_result *result =
        run_script(project, "0 /lease 5\n0 /headphones 1\n0.1 /leave\n0.2 /reset\n0.3 /headphones");
    assert_sent(result, "/headphones", "1");
}

TEST(switches_wait_in_order_for_the_head_while_other_clients_go_on)
{
    struct harness *harness = harness_open(project, .holds_jobs = true);
    harness_send(harness, 1, "/headphones 1");
    assert_string_equal(harness_ask(harness, 1, "/sync"), "");
    harness_send(harness, 2, "/headphones 0");
    assert_string_equal(harness_ask(harness, 3, "/stat/plays"), "/stat/plays 0");
    assert_int_equal(harness_do_jobs(harness), 1);
    assert_string_equal(harness_ask(harness, 1, "/headphones"), "/synced 0 | /headphones 0");
    harness_send(harness, 2, "/headphones 1");
    assert_string_equal(harness_ask(harness, 2, "/headphones"), "/headphones 1");
    assert_int_equal(harness_do_jobs(harness), 0);
}

TEST(a_timed_switch_to_the_speakers_acts_though_it_was_sent_before_the_head_was_read)
{
    struct harness *harness = harness_open(project, 0);
    harness_send_at(harness, 1, harness_tag(harness, 0.1), "/headphones 0");
    harness_send(harness, 2, "/headphones 1");
    harness_run_to(harness, 0.05);
    assert_string_equal(harness_ask(harness, 2, "/headphones"), "/headphones 1");
    harness_run_to(harness, 0.15);
    assert_string_equal(harness_ask(harness, 2, "/headphones"), "/headphones 0");
}

TEST(a_bad_head_or_one_channel_is_an_io_error_and_the_speakers_play_on)
{
    const char *script = "0 /post hiss position 1 0 0\n0.1 /headphones 1\n0.2 /headphones";
    const char *head = textf("%s", scratch_text("bad.sofa", "ears"));
    const struct run_result *result =
        run_script(project, script, .seconds = 0.3, .hrtf = head, .errors = "io");
    assert_contains(sent_text(result, "/error"), "bad.sofa: it is not a SOFA file");
    assert_sent(result, "/headphones", "0");
    assert_near(left_ear(result, 0, 0.3), 0, 1e-6);
    result = run_script(project, script, .seconds = 0.3, .channels = 1, .errors = "io");
    assert_contains(sent_text(result, "/error"), "two channels");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_on_the_right_reaches_the_left_ear_only_on_headphones),
        cmocka_unit_test(ahead_behind_and_above_differ_on_headphones),
        cmocka_unit_test(what_is_not_binaural_or_not_spatial_has_the_samples_of_stereo),
        cmocka_unit_test(a_spread_clip_of_many_channels_is_as_loud_as_in_stereo),
        cmocka_unit_test(a_living_play_stays_binaural_when_its_event_stops_being_so),
        cmocka_unit_test(a_reset_and_the_end_of_a_lease_leave_headphones_on),
        cmocka_unit_test(switches_wait_in_order_for_the_head_while_other_clients_go_on),
        cmocka_unit_test(
            a_timed_switch_to_the_speakers_acts_though_it_was_sent_before_the_head_was_read),
        cmocka_unit_test(a_bad_head_or_one_channel_is_an_io_error_and_the_speakers_play_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
