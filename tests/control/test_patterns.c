/* A pattern applies its message to every address that exists and matches. */
#include "osc/packet.h"
#include "support/harness.h"

static const char project[] =
    "parameters: {a1: {}, a2: {}, b1: {}, car/rpm: {}, car/tyre/grip: {}, fixed: {read_only: "
    "true}}\n"
    "buses: {sfx: {}, music: {}}\n"
    "events: {hum: {clip: dc.wav, loop: true, bus: sfx}, ui/on: dc.wav, ui/off: dc.wav}\n";

/* Returns the addresses that answer the pattern. */
static const char *reached_by(const char *pattern)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_ask(harness, 0, pattern);
    struct text_buffer all = {0};
    for (size_t i = 0; i < count_of(harness->result, "*"); i++)
        buffer_printf(&all, "%s%s", i ? " " : "", nth_message(harness->result, "*", i)->address);
    return textf("%s", all.text);
}

TEST(wildcards_stay_within_one_part)
{
    assert_string_equal(reached_by("/param/a?"), "/param/a1 /param/a2");
    assert_string_equal(reached_by("/param/*1"), "/param/a1 /param/b1");
    assert_string_equal(reached_by("/param/[a-b][!1]"), "/param/a2");
    assert_string_equal(reached_by("/param/{b1,a2,zz}"), "/param/a2 /param/b1");
    assert_string_equal(reached_by("/param/car/*"), "/param/car/rpm");
    assert_string_equal(reached_by("/param/c*"), "");
}

TEST(two_slashes_cross_parts)
{
    assert_string_equal(reached_by("/param/car//*"), "/param/car/rpm /param/car/tyre/grip");
    assert_string_equal(reached_by("//grip"), "/param/car/tyre/grip");
    assert_string_equal(reached_by("//sfx//mute"), "/bus/sfx/mute");
}

TEST(a_prefix_is_matched_only_literally)
{
    assert_string_equal(reached_by("/now/param/b?"), "/now/param/b1");
    assert_string_equal(reached_by("/n?w/param/b1"), "");
}

TEST(a_pattern_sets_all_that_can_be_set)
{
    struct harness *harness = harness_open(project, .block = 64);
    assert_string_equal(harness_ask(harness, 0, "/param/* 1"), "");
    assert_string_equal(harness_ask(harness, 0, "/param/{a2,fixed}"),
                        "/param/a2 1 | /param/fixed 0");
}

TEST(a_trigger_is_reached_only_by_its_literal_word)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_ask(harness, 0, "/post hum as p emitter e");
    static const char *const harmless[] = {"//*",        "/*",        "/*/*",
                                           "/bus/sfx/*", "/play/p/*", "/qui?",
                                           "/{stop}",    "/p?st/hum", "/emitter/e/rem*",
                                           "/s??p 1",    "/se?d 4"};
    for (size_t i = 0; i < COUNT_OF(harmless); i++)
        harness_ask(harness, 0, harmless[i]);
    harness_run_to(harness, 0.2);
    assert_false(harness->has_quit);
    assert_sent(harness->result, "/error", "");
    assert_string_equal(harness_ask(harness, 0, "/stat/{plays,emitters}"),
                        "/stat/plays 1 | /stat/emitters 1");

    harness_ask(harness, 0, "/post/ui/*");
    assert_string_equal(harness_ask(harness, 0, "/stat/plays"), "/stat/plays 3");
    harness_ask(harness, 0, "/bus/s*/stop");
    harness_run_to(harness, 0.3);
    assert_string_equal(harness_ask(harness, 0, "/stat/plays"), "/stat/plays 2");
}

TEST(a_pattern_that_matches_nothing_is_quiet_and_creates_nothing)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_send_at(harness, 0, OSC_NOW,
                    "/emitter/{a,b}/position 1 2 3\n/emitter/new/vol* "
                    "0\n/emitter/*/post/hum\n/play/x?/post/hum\n"
                    "/listener/[1-7]/weight 1\n/nothing/*");
    assert_string_equal(harness_ask(harness, 0, "/stat/{plays,emitters}"),
                        "/stat/plays 0 | /stat/emitters 0");
    assert_string_equal(harness_ask(harness, 0, "/listener/?/weight"), "/listener/0/weight 1");
}

TEST(only_values_exist_under_now)
{
    struct harness *harness = harness_open(project, .block = 64);
    assert_string_equal(harness_ask(harness, 0, "/list /now/bus/sfx/{stop,mute}"),
                        "/address /now/bus/sfx/mute value Whether it is silent | /done /list 1");
}

TEST(a_word_that_is_no_profile_s_index_is_passed_over)
{
    struct harness *harness = harness_open("modulation: {controls: {duck: {}}, mixes: {m: {}}}");
    assert_string_equal(harness_ask(harness, 0, "/list /mix/*/s*/duck"),
                        "/address /mix/m/stage/duck value A stage's value | /done /list 1");
    assert_string_equal(harness_ask(harness, 0, "/list /mix/m/save/duck"), "/done /list 0");
    assert_contains(harness_ask(harness, 0, "/list /mix/m/*/7"), "/done /list 2");
    assert_string_equal(harness_ask(harness, 0, "/mix/*/load/duck"), "");
}

TEST(a_pattern_sees_what_the_messages_before_it_made_and_removed)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_send_at(
        harness, 0, OSC_NOW,
        "/emitter/a/volume -1\n/emitter/b/volume -2\n/emitter/a/remove\n/emitter/*/volume "
        "-9\n/emitter/c/volume -3");
    assert_string_equal(harness_ask(harness, 0, "/emitter/*/volume"),
                        "/emitter/b/volume -9 | /emitter/c/volume -3");
}

TEST(a_pattern_built_to_backtrack_is_answered)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_ask(harness, 0, textf("/emitter/%0120d/volume 0", 0));
    struct text_buffer pattern = {0};
    for (int i = 0; i < 60; i++)
        buffer_printf(&pattern, "*0");
    assert_string_equal(harness_ask(harness, 0, textf("/emitter/%s1/volume", pattern.text)), "");
    assert_contains(harness_ask(harness, 0, textf("/emitter/%s/volume", pattern.text)),
                    "0/volume 0");
}

TEST(an_unclosed_bracket_is_an_error)
{
    assert_string_equal(reached_by("/param/[a"), "/error");
    assert_string_equal(reached_by("/param/{a1,"), "/error");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wildcards_stay_within_one_part),
        cmocka_unit_test(two_slashes_cross_parts),
        cmocka_unit_test(a_prefix_is_matched_only_literally),
        cmocka_unit_test(a_pattern_sets_all_that_can_be_set),
        cmocka_unit_test(a_trigger_is_reached_only_by_its_literal_word),
        cmocka_unit_test(a_pattern_that_matches_nothing_is_quiet_and_creates_nothing),
        cmocka_unit_test(only_values_exist_under_now),
        cmocka_unit_test(a_word_that_is_no_profile_s_index_is_passed_over),
        cmocka_unit_test(a_pattern_sees_what_the_messages_before_it_made_and_removed),
        cmocka_unit_test(a_pattern_built_to_backtrack_is_answered),
        cmocka_unit_test(an_unclosed_bracket_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
