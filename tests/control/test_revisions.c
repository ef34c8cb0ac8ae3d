/* How /reload, /define and /reset take their turns among other messages. */
#include "osc/packet.h"
#include "support/desk.h"
#include "support/scratch.h"

static const char project[] = "parameters: {gear: {labels: [low, high, top]}}\n"
                              "buses: {a: {effects: {type: eq}}}\n"
                              "events: {tick: click_1f.wav, tock: click_1f.wav}\n";

static struct desk *open_live(void)
{
    struct desk *desk = desk_open(project, .block = 64, .holds_jobs = true);
    desk->does_jobs = true;
    return desk;
}

TEST(only_the_sender_waits_for_the_disk)
{
    struct desk *desk = open_live();
    desk->does_jobs = false;
    desk_say_at(desk, 1, OSC_NOW, "/define \"events: {new: click_1f.wav}\"\n/post/new\n/sync 1");
    assert_string_equal(desk_ask(desk, 1, "/stat/events"), "");
    assert_string_equal(desk_ask(desk, 2, "/stat/events"), "/stat/events 2");
    desk->does_jobs = true;
    desk_run_to(desk, 0.1);
    assert_string_equal(said_to(desk->take, 1, "*"),
                        "/done /define 3 | /synced 1 | /stat/events 3");
    assert_true(peak(desk->take, 0, 0.09) > 0.5);
}

TEST(packets_that_have_waited_together_are_not_one_packet)
{
    struct desk *desk = open_live();
    desk->does_jobs = false;
    desk_ask(desk, 1, "/reload");
    for (int i = 0; i < 70000; i++)
        desk_say(desk, 1, "/bus/a/volume -5");
    desk_say(desk, 1, "/bus/a/volume");
    desk->does_jobs = true;
    desk_run_to(desk, 0.1);
    assert_string_equal(said_to(desk->take, 1, "*"), "/done /reload 2 | /bus/a/volume -5");
}

TEST(a_mistake_changes_nothing_and_says_where_it_is)
{
    struct desk *desk = desk_open(project, .block = 64);
    desk_ask(desk, 2, "/subscribe /on/reloaded");
    assert_contains(desk_ask(desk, 1, "/define \"events: {a: click_1f.wav, b: {volum: 1}}\""),
                    "/error invalid_project /define ");
    scratch_text("foley.yaml", "buses:\n  a: {volume: loud}");
    assert_contains(desk_ask(desk, 1, "/reload"), "foley.yaml:2:");
    assert_contains(desk_ask(desk, GUEST, "/reload"), "/error forbidden");
    assert_contains(desk_ask(desk, GUEST, "/define {}"), "/error forbidden");
    assert_string_equal(desk_ask(desk, 1, "/stat/events"), "/stat/events 2");
    assert_int_equal(count_of(desk->take, "/on/reloaded"), 0);
    desk_ask(desk, 1, "/define {}");
    assert_int_equal(count_of(desk->take, "/on/reloaded"), 1);
}

TEST(commands_on_their_way_keep_their_meaning_or_are_refused)
{
    struct desk *desk = open_live();
    desk_say_at(desk, 1, desk_tag(desk, 0.05),
                "/post/tick\n/post tock as p volume -3\n/param/gear top\n/bus/a/effect/eq/gain 6");
    desk_settle(desk);
    desk_say(desk, 2,
             "/define \"{events: {tock: null}, parameters: {gear: {labels: [low, top]}}, "
             "buses: {a: {effects: [{type: delay}, {type: eq}]}}}\"");
    desk_run_to(desk, 0.1);
    assert_string_equal(onsets(desk->take), "2400");
    assert_string_equal(error_codes(desk->take), "unknown_name");
    assert_string_equal(desk_ask(desk, 1, "/param/gear"), "/param/gear top");
    assert_string_equal(desk_ask(desk, 1, "/bus/a/effect/eq/gain"), "/bus/a/effect/eq/gain 6");
}

TEST(a_far_time_tag_may_name_what_is_defined_meanwhile)
{
    struct desk *desk = open_live();
    desk_say_at(desk, 1, desk_tag(desk, 0.5), "/post/new");
    desk_say(desk, 1, "/define \"events: {new: click_1f.wav}\"");
    desk_run_to(desk, 0.6);
    assert_string_equal(onsets(desk->take), "24000");
}

TEST(a_reload_does_not_spoil_a_profile_that_is_being_read)
{
    scratch_text("profiles/m.0.ini", "format = 1\n[duck]\nvalue = -7\n");
    struct desk *desk = desk_open("modulation: {controls: {duck: {}}, mixes: {m: {}}}", .block = 64,
                                  .holds_jobs = true);
    desk_ask(desk, 2, "/reload");
    desk_ask(desk, 1, "/mix/m/load/0");
    struct job *reload = desk->jobs[0];
    desk->jobs[0] = desk->jobs[--desk->job_count];
    reload->work(reload);
    reload->done(reload);
    desk_settle(desk);
    desk->does_jobs = true;
    desk_run_to(desk, 0.1);
    assert_string_equal(desk_ask(desk, 1, "/mix/m/stage/duck"), "/mix/m/stage/duck -7");
}

TEST(at_most_256_changes_wait)
{
    struct desk *desk = open_live();
    for (int client = 1; client <= 257; client++)
        desk_say(desk, client, "/reset");
    desk_run_to(desk, 0.5);
    assert_string_equal(error_codes(desk->take), "limit");
    assert_contains(said_to(desk->take, 257, "/error"), "limit");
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
