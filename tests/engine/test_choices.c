/* Tests what a play chooses: random picks, drawn values, layers, switches and referenced events. */
#include "support/playback.h"
#include "support/run_script.h"

#define THREE_CLIPS "[click_1f_a.wav, click_1f_b.wav, click_1f_c.wav]"

TEST(random_is_even_and_never_repeats)
{
    const char *all =
        clips_played(run_script("events: {a: {random: " THREE_CLIPS "}}",
                                repeating_script(300, "/post/a", "/ping"), .seconds = 3));
    assert_int_equal(strlen(all), 300);
    assert_false(strstr(all, "aa") || strstr(all, "bb") || strstr(all, "cc"));
    for (const char *letter = "abc"; *letter; letter++)
        assert_in_range(occurrences(all, *letter), 80, 120);
}

TEST(a_random_of_one_repeats_it)
{
    assert_string_equal(
        clips_played(run_script("events: {a: {random: [click_1f_a.wav]}}",
                                repeating_script(3, "/post/a", "/ping"), .seconds = 0.1)),
        "aaa");
}

TEST(each_emitter_has_its_own_history)
{
    const char *all = clips_played(
        run_script("events: {a: {random: [click_1f_a.wav, click_1f_b.wav]}}",
                   repeating_script(20, "/emitter/x/post/a", "/emitter/y/post/a"), .seconds = 0.2));
    assert_int_equal(strlen(all), 40);
    for (size_t i = 2; i < 40; i++)
        assert_int_not_equal(all[i], all[i - 2]);
}

TEST(the_option_s_seed_beats_the_project_s)
{
    const char *script = repeating_script(30, "/post/a", "/ping");
    const char *plain = "events: {a: {random: " THREE_CLIPS "}}";
    const char *seeded = textf("settings: {seed: 7}\n%s", plain);
    const char *seven = clips_played(run_script(plain, script, .seconds = 0.3, .seed = 7));
    const char *eight = clips_played(run_script(plain, script, .seconds = 0.3, .seed = 8));
    assert_string_not_equal(seven, eight);
    assert_string_equal(clips_played(run_script(seeded, script, .seconds = 0.3)), seven);
    assert_string_equal(clips_played(run_script(seeded, script, .seconds = 0.3, .seed = 8)), eight);
}

TEST(a_seed_message_restarts_the_draws)
{
    const struct run_result *result = run_script(
        "events: {a: {clip: dc_10ms.wav, volume: [-20, 0]}}",
        "0 /seed 5\n0 /post/a\n0.1 /post/a\n0.2 /seed 5\n0.2 /post/a\n0.3 /post/a", .seconds = 0.4);
    assert_true(gain_at(result, 0) != gain_at(result, 0.1));
    assert_near(gain_at(result, 0.2), gain_at(result, 0), 0);
    assert_near(gain_at(result, 0.3), gain_at(result, 0.1), 0);
}

TEST(draws_cover_their_range_evenly_in_decibels)
{
    const struct run_result *result =
        run_script("events: {a: {clip: dc_1f.wav, volume: [-20, 0]}}",
                   repeating_script(400, "/post/a", "/ping"), .seconds = 4);
    int quarters[4] = {0};
    for (int i = 0; i < 400; i++) {
        assert_near(level_at(result, i * 0.01), -10, 10);
        quarters[(int)(level_at(result, i * 0.01) / -5) % 4]++;
    }
    for (int i = 0; i < 4; i++)
        assert_in_range(quarters[i], 70, 130);
}

TEST(layers_start_together_and_end_with_the_longest)
{
    const struct run_result *result =
        run_script("events: {a: {layers: [dc_100ms.wav, dc_200ms.wav]}}",
                   "0 /subscribe /on/ended\n0.01 /post/a", .seconds = 0.3);
    assert_string_equal(onsets(result), "480");
    assert_near(gain_at(result, 0.01), 2, 1e-6);
    assert_near(gain_at(result, 0.11), 1, 1e-6);
    assert_near(time_of(result, "/on/ended", 0), 0.21, 0.006);
}

#define FLOORS                                                                            \
    "selectors: {floor: {labels: [a, b, c, d], label: a}, bare: {labels: [a]}}\n"         \
    "events:\n"                                                                           \
    "  step: &step {selector: floor, default: click_1f_z.wav,\n"                          \
    "               switch: {a: click_1f_a.wav, b: click_1f_b.wav, c: click_1f_c.wav}}\n" \
    "  late: {<<: *step, delay: 0.1}\n"                                                   \
    "  unset: {selector: bare, switch: {a: dc.wav}}\n"                                    \
    "  long: {selector: floor, switch: {a: dc_100ms_a.wav, b: dc_100ms_b.wav}, loop: 2}\n"

static const char *floors(const char *script)
{
    return clips_played(
        run_script(FLOORS, textf("0 /subscribe /on/clip\n%s", script), .seconds = 0.3));
}

TEST(a_play_s_label_beats_its_emitter_s_which_beats_the_global_one)
{
    assert_string_equal(floors("0 /emitter/e/post/step\n"
                               "0.01 /emitter/e/selector/floor b\n0.01 /emitter/e/post/step\n"
                               "0.02 /post step emitter e selector/floor c\n"
                               "0.03 /post/step\n"
                               "0.04 /emitter/e/clear/selector/floor\n0.04 /emitter/e/post/step"),
                        "abcaa");
}

TEST(any_other_label_or_none_takes_the_default)
{
    assert_string_equal(floors("0 /selector/floor d\n0 /post/step\n"
                               "0.1 /clear/selector/floor\n0.1 /post/step"),
                        "zz");
}

TEST(a_switch_with_nothing_to_play_ends_at_once)
{
    const struct run_result *result =
        run_script(FLOORS, "0 /subscribe /on/*\n0 /post/unset", .seconds = 0.05);
    assert_sent(result, "/on/*", "/on/started ~1 unset | /on/ended ~1 unset finished");
    assert_near(time_of(result, "/on/ended", 0), 0, 0);
}

TEST(first_choices_follow_the_order_of_the_messages)
{
    assert_string_equal(
        floors("0 /post/step\n0 /selector/floor b\n0 /post/step\n0 /selector/floor c"), "ab");
}

TEST(sets_that_directly_follow_a_post_are_part_of_it)
{
    assert_string_equal(
        floors("0 /play/p/post/step\n0 /play/p/volume -3\n0 /play/p/selector/floor c"), "c");
}

TEST(a_switch_reads_its_label_each_time_it_starts)
{
    assert_string_equal(floors("0 /post/late\n0.05 /selector/floor b"), "b");
    assert_string_equal(floors("0 /post/long\n0.05 /selector/floor b"), "ab");
}

TEST(a_switch_can_read_a_labeled_parameter)
{
    const struct run_result *result = run_script(
        "parameters: {gear: {labels: [low, high], initial: high}}\n"
        "events: {a: {selector: gear, switch: {low: click_1f_l.wav, high: click_1f_h.wav}}}",
        "0 /subscribe /on/clip\n0 /post/a\n0.1 /post a param/gear low\n0.2 /param/gear 0\n0.2 "
        "/post/a",
        .seconds = 0.3);
    assert_string_equal(clips_played(result), "hll");
}

TEST(a_referenced_event_brings_its_node_keys_and_not_its_event_keys)
{
    const struct run_result *result =
        run_script("buses: {muted: {mute: true}}\n"
                   "events:\n"
                   "  inner: {clip: dc_100ms.wav, volume: -4, bus: muted, persistent: true}\n"
                   "  outer: {event: inner, volume: -2}",
                   "0 /subscribe /on/ended\n0 /post/outer", .seconds = 0.2);
    assert_near(level_at(result, 0), -6, 0.001);
    assert_sent(result, "/on/ended", "~1 outer finished");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_is_even_and_never_repeats),
        cmocka_unit_test(a_random_of_one_repeats_it),
        cmocka_unit_test(each_emitter_has_its_own_history),
        cmocka_unit_test(the_option_s_seed_beats_the_project_s),
        cmocka_unit_test(a_seed_message_restarts_the_draws),
        cmocka_unit_test(draws_cover_their_range_evenly_in_decibels),
        cmocka_unit_test(layers_start_together_and_end_with_the_longest),
        cmocka_unit_test(a_play_s_label_beats_its_emitter_s_which_beats_the_global_one),
        cmocka_unit_test(any_other_label_or_none_takes_the_default),
        cmocka_unit_test(a_switch_with_nothing_to_play_ends_at_once),
        cmocka_unit_test(first_choices_follow_the_order_of_the_messages),
        cmocka_unit_test(sets_that_directly_follow_a_post_are_part_of_it),
        cmocka_unit_test(a_switch_reads_its_label_each_time_it_starts),
        cmocka_unit_test(a_switch_can_read_a_labeled_parameter),
        cmocka_unit_test(a_referenced_event_brings_its_node_keys_and_not_its_event_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
