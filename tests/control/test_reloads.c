/* How /reload, /define and /reset take their turns among other messages. */
#include "osc/packet.h"
#include "support/harness.h"
#include "support/scratch.h"

static const char project[] = "parameters: {gear: {labels: [low, high, top]}}\n"
                              "buses: {a: {effects: {type: eq}}}\n"
                              "events: {tick: click_1f.wav, tock: click_1f.wav}\n";

static struct harness *open_live(void)
{
    struct harness *harness = harness_open(project, .block = 64, .holds_jobs = true);
    harness->does_jobs = true;
    return harness;
}

TEST(only_the_sender_waits_for_the_disk)
{
    struct harness *harness = open_live();
    harness->does_jobs = false;
    harness_send_at(harness, 1, OSC_NOW,
                    "/define \"events: {new: click_1f.wav}\"\n/post/new\n/sync 1");
    assert_string_equal(harness_ask(harness, 1, "/stat/events"), "");
    assert_string_equal(harness_ask(harness, 2, "/stat/events"), "/stat/events 2");
    harness->does_jobs = true;
    harness_run_to(harness, 0.1);
    assert_string_equal(sent_text_to(harness->result, 1, "*"),
                        "/done /define 3 | /synced 1 | /stat/events 3");
    assert_true(peak(harness->result, 0, 0.09) > 0.5);
}

TEST(packets_that_have_waited_together_are_not_one_packet)
{
    struct harness *harness = open_live();
    harness->does_jobs = false;
    harness_ask(harness, 1, "/reload");
    for (int i = 0; i < 70000; i++)
        harness_send(harness, 1, "/bus/a/volume -5");
    harness_send(harness, 1, "/bus/a/volume");
    harness->does_jobs = true;
    harness_run_to(harness, 0.1);
    assert_string_equal(sent_text_to(harness->result, 1, "*"),
                        "/done /reload 2 | /bus/a/volume -5");
}

TEST(a_mistake_changes_nothing_and_says_where_it_is)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_ask(harness, 2, "/subscribe /on/reloaded");
    assert_contains(harness_ask(harness, 1, "/define \"events: {a: click_1f.wav, b: {volum: 1}}\""),
                    "/error invalid_project /define ");
    scratch_text("foley.yaml", "buses:\n  a: {volume: loud}");
    assert_contains(harness_ask(harness, 1, "/reload"), "foley.yaml:2:");
    assert_contains(harness_ask(harness, UNTRUSTED_CLIENT, "/reload"), "/error forbidden");
    assert_contains(harness_ask(harness, UNTRUSTED_CLIENT, "/define {}"), "/error forbidden");
    assert_string_equal(harness_ask(harness, 1, "/stat/events"), "/stat/events 2");
    assert_int_equal(count_of(harness->result, "/on/reloaded"), 0);
    harness_ask(harness, 1, "/define {}");
    assert_int_equal(count_of(harness->result, "/on/reloaded"), 1);
}

TEST(commands_on_their_way_keep_their_meaning_or_are_refused)
{
    struct harness *harness = open_live();
    harness_send_at(
        harness, 1, harness_tag(harness, 0.05),
        "/post/tick\n/post tock as p volume -3\n/param/gear top\n/bus/a/effect/eq/gain 6");
    harness_settle(harness);
    harness_send(harness, 2,
                 "/define \"{events: {tock: null}, parameters: {gear: {labels: [low, top]}}, "
                 "buses: {a: {effects: [{type: delay}, {type: eq}]}}}\"");
    harness_run_to(harness, 0.1);
    assert_string_equal(onsets(harness->result), "2400");
    assert_string_equal(error_codes(harness->result), "unknown_name");
    assert_string_equal(harness_ask(harness, 1, "/param/gear"), "/param/gear top");
    assert_string_equal(harness_ask(harness, 1, "/bus/a/effect/eq/gain"),
                        "/bus/a/effect/eq/gain 6");
}

TEST(a_far_time_tag_may_name_what_is_defined_meanwhile)
{
    struct harness *harness = open_live();
    harness_send_at(harness, 1, harness_tag(harness, 0.5), "/post/new");
    harness_send(harness, 1, "/define \"events: {new: click_1f.wav}\"");
    harness_run_to(harness, 0.6);
    assert_string_equal(onsets(harness->result), "24000");
}

TEST(a_reload_does_not_spoil_a_profile_that_is_being_read)
{
    scratch_text("profiles/m.0.ini", "format = 1\n[duck]\nvalue = -7\n");
    struct harness *harness = harness_open("modulation: {controls: {duck: {}}, mixes: {m: {}}}",
                                           .block = 64, .holds_jobs = true);
    harness_ask(harness, 2, "/reload");
    harness_ask(harness, 1, "/mix/m/load/0");
    struct job *reload = harness->jobs[0];
    harness->jobs[0] = harness->jobs[--harness->job_count];
    reload->work(reload);
    reload->done(reload);
    harness_settle(harness);
    harness->does_jobs = true;
    harness_run_to(harness, 0.1);
    assert_string_equal(harness_ask(harness, 1, "/mix/m/stage/duck"), "/mix/m/stage/duck -7");
}

TEST(at_most_256_changes_wait)
{
    struct harness *harness = open_live();
    for (int client = 1; client <= 257; client++)
        harness_send(harness, client, "/reset");
    harness_run_to(harness, 0.5);
    assert_string_equal(error_codes(harness->result), "limit");
    assert_contains(sent_text_to(harness->result, 257, "/error"), "limit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_sender_waits_for_the_disk),
        cmocka_unit_test(packets_that_have_waited_together_are_not_one_packet),
        cmocka_unit_test(a_mistake_changes_nothing_and_says_where_it_is),
        cmocka_unit_test(commands_on_their_way_keep_their_meaning_or_are_refused),
        cmocka_unit_test(a_far_time_tag_may_name_what_is_defined_meanwhile),
        cmocka_unit_test(a_reload_does_not_spoil_a_profile_that_is_being_read),
        cmocka_unit_test(at_most_256_changes_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
