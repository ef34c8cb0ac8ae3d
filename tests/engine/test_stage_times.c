/* Tests a stage's attack and release as values that clients set. */
#include "support/harness.h"

#define TALK(keys) "mixes: {talk: {stages: {duck: -96}, " keys "}}"
#define TIMES "/mix/talk/{attack,release}/sfx/duck"

static const char project[] =
    "modulation:\n"
    "  controls: {duck: {address: sfx/duck}, spare: {}}\n"
    "  " TALK("attack: 0.1, release: 0.2") "\n"
                                           "events: {flat: {clip: dc.wav, loop: true, modulate: "
                                           "{volume: duck}}}\n";

static struct harness *open_with_times_set(void)
{
    struct harness *harness = harness_open(project, .rate = 8000);
    harness_ask(harness, 1, "/mix/talk/attack/sfx/duck 1");
    harness_ask(harness, 1, "/mix/talk/release/sfx/duck 2");
    return harness;
}

static void assert_times(struct harness *harness, double attack, double release)
{
    assert_string_equal(
        harness_ask(harness, 1, TIMES),
        textf("/mix/talk/attack/sfx/duck %g | /mix/talk/release/sfx/duck %g", attack, release));
}

TEST(the_times_count_from_the_next_glide)
{
    const struct run_result *result = run_script(project,
                                                 "0 /post/flat\n"
                                                 "0 /mix/talk/attack/sfx/duck 0.4\n"
                                                 "0 /mix/talk/activate\n"
                                                 "0.1 /mix/talk/attack/sfx/duck 0\n"
                                                 "0.1 /mix/talk/release/sfx/duck 0.8\n"
                                                 "0.5 /mix/talk/deactivate",
                                                 .seconds = 1);
    assert_near(gain_at(result, 0.2), 0.5, 0.03);
    assert_near(gain_at(result, 0.7), 0.25, 0.03);
}

TEST(a_time_adds_no_stage)
{
    const struct run_result *result = run_script(
        project, "0 /mix/talk/attack/spare 1\n0 /mix/talk/release//* 3\n0 /mix/talk/release//*",
        .seconds = 0.01, .errors = "unknown_name");
    assert_sent(result, "/mix/*", "/mix/talk/release/sfx/duck 3");
}

TEST(a_profile_holds_the_times_and_reset_restores_them)
{
    struct harness *harness = open_with_times_set();
    harness_ask(harness, 1, "/mix/talk/release/sfx/duck 1e9");
    harness_ask(harness, 1, "/mix/talk/save/0");
    harness_ask(harness, 1, "/mix/talk/reset");
    assert_times(harness, 0.1, 0.2);
    harness_ask(harness, 1, "/mix/talk/load/0");
    assert_times(harness, 1, 86400);
}

TEST(a_reload_keeps_each_time_unless_it_was_edited)
{
    struct harness *harness = open_with_times_set();
    harness_ask(harness, 1, "/define \"modulation: {mixes: {talk: null}}\"");
    harness_ask(harness, 1, "/define \"modulation: {" TALK("attack: 0.1, release: 0.2") "}\"");
    assert_times(harness, 1, 2);
    harness_ask(harness, 1, "/define \"modulation: {" TALK("attack: 0.1, release: 0.5") "}\"");
    assert_times(harness, 1, 0.5);
    harness_ask(harness, 1, "/reset");
    assert_times(harness, 0.1, 0.2);
}

TEST(subscribers_follow_sets_new_stages_and_resets)
{
    struct harness *harness = harness_open(project, .rate = 8000);
    const char *lines[] = {"/mix/talk/attack/sfx/duck 1", "/mix/talk/stage/sfx/duck -3",
                           "/mix/talk/stage/spare -3", "/mix/talk/reset"};
    harness_ask(harness, 2, "/subscribe /mix/talk/attack//*");
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        harness_send(harness, 1, lines[i]);
        harness_run_to(harness, 0.2 * (double)(i + 1));
    }
    assert_string_equal(sent_text_to(harness->result, 2, "/mix/*"),
                        "/mix/talk/attack/sfx/duck 0.1 | /mix/talk/attack/sfx/duck 1 | "
                        "/mix/talk/attack/spare 0.1 | /mix/talk/attack/sfx/duck 0.1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_times_count_from_the_next_glide),
        cmocka_unit_test(a_time_adds_no_stage),
        cmocka_unit_test(a_profile_holds_the_times_and_reset_restores_them),
        cmocka_unit_test(a_reload_keeps_each_time_unless_it_was_edited),
        cmocka_unit_test(subscribers_follow_sets_new_stages_and_resets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
