/* Subscribers' values stay in step. */
#include "osc/packet.h"
#include "support/harness.h"
#include "support/scratch.h"

static const char project[] =
    "parameters: {size: {max: 10}}\n"
    "selectors: {floor: {labels: [wood, metal], label: wood}}\n"
    "buses: {a: {volume: -12.0412}}\n"
    "modulation:\n"
    "  controls: {duck: {}}\n"
    "  mixes: {m: {stages: {duck: -6}, group: g}, n: {group: g, duration: 0.15}, held: {}}\n"
    "events:\n"
    "  hum: {clip: dc.wav, loop: true, mix: held}\n"
    "  cue: {actions: [{set: size, value: 4}, {select: floor, label: metal}]}\n";

static void wait_a_while(struct harness *harness, double seconds)
{
    harness_run_to(harness, (double)harness->frame / harness->options.rate + seconds);
}

/* Returns what client 2 is sent in the tenth of a second after client 1 has sent the line. */
static const char *feedback_after(struct harness *harness, const char *line)
{
    size_t before = harness->result->sent_count;
    harness_send(harness, 1, line);
    wait_a_while(harness, 0.1);
    struct run_result since = {.sent = harness->result->sent + before,
                               .sent_count = harness->result->sent_count - before};
    return sent_text_to(&since, 2, "*");
}

static struct harness *subscribed_to(const char *pattern)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_ask(harness, 2, textf("/subscribe %s", pattern));
    wait_a_while(harness, 0.04);
    return harness;
}

TEST(two_surfaces_stay_in_step_and_neither_gets_its_echo)
{
    struct harness *harness = harness_open(project, .block = 64);
    assert_string_equal(harness_ask(harness, 1, "/subscribe /fader/bus/a/volume"),
                        "/fader/bus/a/volume 0.5");
    assert_string_equal(harness_ask(harness, 2, "/subscribe /bus/[a]/volume"),
                        "/bus/a/volume -12.0412");
    assert_string_equal(feedback_after(harness, "/fader/bus/a/volume 0.1"), "/bus/a/volume -40");
    harness_send(harness, 2, "/bus/*/volume 0 5");
    wait_a_while(harness, 0.1);
    assert_string_equal(sent_text_to(harness->result, 1, "/fader/bus/a/volume"), "0.5 | 1");
    assert_string_equal(sent_text_to(harness->result, 2, "/bus/a/volume"), "-12.0412 | -40");
}

TEST(a_set_by_name_is_not_echoed_either)
{
    struct harness *harness = subscribed_to("/param/*");
    harness_send(harness, 2, "/param size 3");
    assert_string_equal(feedback_after(harness, "/sync"), "");
    assert_string_equal(feedback_after(harness, "/param size 4"), "/param/size 4");
}

TEST(a_sweep_is_thinned_and_its_last_value_always_comes)
{
    struct harness *harness = subscribed_to("/param/size");
    for (int i = 1; i <= 750; i++) {
        harness_send(harness, 1, textf("/param/size %g", i / 100.0));
        harness_run_to(harness, 0.05 + i / 750.0);
    }
    wait_a_while(harness, 0.1);
    size_t count = count_of(harness->result, "/param/size");
    assert_in_range(count, 26, 33);
    assert_near(first_argument(harness->result, "/param/size", count - 1), 7.5, 0);
    for (size_t i = 2; i < count; i++)
        assert_true(time_of(harness->result, "/param/size", i) -
                        time_of(harness->result, "/param/size", i - 1) >=
                    1 / 30.0);
}

TEST(a_value_that_its_subscriber_has_since_replaced_is_not_sent)
{
    struct harness *harness = subscribed_to("/param/size");
    harness_ask(harness, 1, "/param/size 1");
    harness_ask(harness, 1, "/param/size 2");
    harness_ask(harness, 2, "/param/size 3");
    wait_a_while(harness, 0.1);
    assert_sent(harness->result, "/param/size", "0 | 1");
}

TEST(groups_durations_and_plays_change_mixes_too)
{
    struct harness *harness = subscribed_to("/mix/*/active");
    assert_string_equal(feedback_after(harness, "/mix/m/activate"), "/mix/m/active 1");
    assert_string_equal(feedback_after(harness, "/mix/n/activate"),
                        "/mix/n/active 1 | /mix/m/active 0");
    assert_string_equal(feedback_after(harness, "/sync"), "/mix/n/active 0");
    assert_string_equal(feedback_after(harness, "/post/hum"), "/mix/held/active 1");
    assert_string_equal(feedback_after(harness, "/stop"), "/mix/held/active 0");
    assert_string_equal(feedback_after(harness, "/mix/m/solo"), "/mix/m/active 1");
}

TEST(actions_clears_and_posts_change_values_too)
{
    struct harness *harness = subscribed_to("//{size,floor,pan}");
    assert_string_equal(feedback_after(harness, "/post/cue"),
                        "/param/size 4 | /selector/floor metal");
    assert_string_equal(feedback_after(harness, "/clear/param/size"), "/param/size 0");
    assert_string_equal(feedback_after(harness, "/emitter/e/param/size 2"),
                        "/emitter/e/param/size 2");
    assert_string_equal(feedback_after(harness, "/post hum as p pan 1"), "/play/p/pan 1");
}

TEST(profiles_patterns_and_clears_change_stages_and_controls)
{
    scratch_text("profiles/m.0.ini", "format = 1\n[duck]\nvalue = -7\n");
    struct harness *harness = subscribed_to("/mix/m/stage/*");
    harness_ask(harness, 2, "/subscribe /control/*");
    assert_string_equal(feedback_after(harness, "/mix/m/load/0"), "/mix/m/stage/duck -7");
    assert_string_equal(feedback_after(harness, "/mix/m/set /* -2"), "/mix/m/stage/duck -2");
    assert_string_equal(feedback_after(harness, "/mix/m/reset"), "/mix/m/stage/duck -6");
    assert_string_equal(feedback_after(harness, "/control/duck -3"), "/control/duck -3");
    assert_string_equal(feedback_after(harness, "/clear/control/duck"), "/control/duck 0");
}

TEST(a_change_of_the_project_sends_values_again_even_those_that_are_new)
{
    struct harness *harness = subscribed_to("/bus/b/volume");
    assert_string_equal(feedback_after(harness, "/define \"buses: {b: {volume: -2}}\""),
                        "/bus/b/volume -2");
    harness_ask(harness, 2, "/subscribe /param/size");
    feedback_after(harness, "/param/size 3");
    assert_string_equal(feedback_after(harness, "/reset"), "/param/size 0");
}

TEST(meters_statistics_and_present_values_come_30_times_a_second)
{
    static const char *const streams[] = {"/bus/a/meter", "/stat/plays", "/now/param/size",
                                          "/fader/bus/a/meter", "/modulator/duck"};
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        struct harness *harness = subscribed_to(streams[i]);
        harness_ask(harness, 2, textf("/subscribe %s*", streams[i]));
        harness_run_to(harness, 1);
        assert_in_range(count_of(harness->result, streams[i]), 30, 32);
    }
}

TEST(a_surface_that_asks_for_all_faders_is_sent_nothing_periodic)
{
    struct harness *harness = harness_open(project, .block = 64);
    assert_null(
        control_add_feedback(harness->core.control, &(struct client){.port = 2}, "/fader//*"));
    assert_contains(feedback_after(harness, "/sync"), "/fader/bus/a/volume 0.5");
    assert_string_equal(feedback_after(harness, "/sync"), "");
    assert_string_equal(feedback_after(harness, "/param/size 5"), "/fader/param/size 0.5");
}

TEST(nothing_comes_after_unsubscribing)
{
    struct harness *harness = subscribed_to("/bus/*/{volume,meter}");
    harness_send(harness, 1, "/bus/a/volume -1");
    harness_ask(harness, 2, "/unsubscribe /bus/*/{volume,meter}");
    assert_string_equal(feedback_after(harness, "/bus/a/volume -2"), "");
}

TEST(replies_errors_and_feedback_follow_reply_to)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_send_at(harness, 3, OSC_NOW, "/reply_to 2\n/subscribe /param/size\n/nonsense");
    assert_contains(feedback_after(harness, "/sync"), "/param/size 0 | /error unknown_address");
    assert_string_equal(feedback_after(harness, "/param/size 1"), "/param/size 1");
    assert_string_equal(sent_text_to(harness->result, 3, "*"), "");
    assert_string_equal(harness_ask(harness, 3, "/reply_to 0"), "");
    assert_contains(harness_ask(harness, 3, "/reply_to 65536"), "/error bad_argument");
}

TEST(a_list_has_what_exists_when_its_turn_comes)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_send(harness, 1, "/post hum as p");
    harness_ask(harness, 1, "/list /play/*/{stop,pan,state}");
    assert_int_equal(count_of(harness->result, "/address"), 3);
    assert_contains(sent_text(harness->result, "/address"), "/play/p/stop trigger ");
    assert_contains(sent_text(harness->result, "/address"), "/play/p/pan value ");
    assert_contains(sent_text(harness->result, "/address"), "/play/p/state query ");
    assert_sent(harness->result, "/done", "/list 3");
    assert_string_equal(harness_ask(harness, 1, "/stat/plays"), "/stat/plays 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_surfaces_stay_in_step_and_neither_gets_its_echo),
        cmocka_unit_test(a_set_by_name_is_not_echoed_either),
        cmocka_unit_test(a_sweep_is_thinned_and_its_last_value_always_comes),
        cmocka_unit_test(a_value_that_its_subscriber_has_since_replaced_is_not_sent),
        cmocka_unit_test(groups_durations_and_plays_change_mixes_too),
        cmocka_unit_test(actions_clears_and_posts_change_values_too),
        cmocka_unit_test(profiles_patterns_and_clears_change_stages_and_controls),
        cmocka_unit_test(a_change_of_the_project_sends_values_again_even_those_that_are_new),
        cmocka_unit_test(meters_statistics_and_present_values_come_30_times_a_second),
        cmocka_unit_test(a_surface_that_asks_for_all_faders_is_sent_nothing_periodic),
        cmocka_unit_test(nothing_comes_after_unsubscribing),
        cmocka_unit_test(replies_errors_and_feedback_follow_reply_to),
        cmocka_unit_test(a_list_has_what_exists_when_its_turn_comes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
