/* Tests when a key-off frees a play's name for the next post. */
#include "support/run_script.h"

#define LOOP(hz) "{clip: tone" #hz "_100ms.wav, loop: true}"
#define TAIL "tone900_2s.wav"

static const struct run_result *post_gun(const char *gun, const char *script)
{
    return run_script(
        textf("{selectors: {mode: {labels: [a, b], label: a}}, events: {gun: %s}}", gun),
        textf("0 /subscribe /on/ended\n0 /play/p/post/gun\n%s", script), .seconds = 3);
}

TEST(a_post_during_the_tail_starts_a_new_play_and_the_name_leaves_the_old)
{
    const struct run_result *result = post_gun(
        "{sequence: [" LOOP(500) ", " TAIL "]}",
        "0.25 /play/p/keyoff\n0.4 /play/p/volume -3\n0.6 /play/p/post/gun\n0.7 /play/p/post/gun\n"
        "1 /play/p/volume -12\n1.5 /play/p/stop");
    assert_near(tone_level(result, 500, 0.65, 0.95), 0, 0.01);
    assert_near(tone_level(result, 500, 1.1, 1.4), -12, 0.01);
    assert_below(tone_level(result, 500, 1.6, 2.2), -90);
    assert_near(tone_level(result, 900, 0.5, 2.2), -3, 0.01);
    assert_sent(result, "/on/ended", "p gun stopped | p gun finished");
}

TEST(the_name_is_free_from_the_key_off_on_even_before_the_loop)
{
    static const char *const scripts[] = {"0.42 /play/p/keyoff\n0.45 /play/p/post/gun",
                                          "0.1 /play/p/keyoff\n0.15 /play/p/post/gun"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        const struct run_result *result =
            post_gun("{sequence: [tone700_300ms.wav, " LOOP(500) ", " TAIL "]}", scripts[i]);
        assert_near(tone_level(result, 500, 1, 2), 0, 0.01);
        assert_near(tone_level(result, 900, 1, 2), 0, 0.01);
        assert_sent(result, "/on/ended", "p gun finished");
    }
}

TEST(a_post_is_still_a_retry_while_a_loop_or_only_a_sustain_point_is_left)
{
    static const char *const guns[] = {"{sequence: [" LOOP(700) ", " LOOP(500) ", " TAIL "]}",
                                       "{timeline: [tone500_3s.wav], sustain: [0.1]}",
                                       "tone500_3s.wav"};
    for (size_t i = 0; i < COUNT_OF(guns); i++) {
        const struct run_result *result =
            post_gun(guns[i], "0.22 /play/p/keyoff\n0.25 /play/p/post/gun\n0.6 /play/p/post/gun\n"
                              "0.7 /stat/plays");
        assert_sent(result, "/stat/plays", "1");
        assert_near(tone_level(result, 500, 1, 2), 0, 0.01);
    }
}

TEST(no_play_that_has_lost_its_name_goes_on_for_ever)
{
    static const char *const guns[] = {
        "{persistent: true, sequence: [" LOOP(500) ", " TAIL "]}",
        "{sequence: [" LOOP(500) ", tone700_500ms.wav, {selector: mode, switch: {a: " LOOP(
            900) "}}]}"};
    for (size_t i = 0; i < COUNT_OF(guns); i++) {
        const struct run_result *result = post_gun(
            guns[i], "0.25 /play/p/keyoff\n0.5 /play/p/post/gun\n1 /play/p/stop\n2.9 /stat/plays");
        assert_near(tone_level(result, 500, 0.6, 0.9), 0, 0.05);
        assert_sent(result, "/stat/plays", "0");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_post_during_the_tail_starts_a_new_play_and_the_name_leaves_the_old),
        cmocka_unit_test(the_name_is_free_from_the_key_off_on_even_before_the_loop),
        cmocka_unit_test(a_post_is_still_a_retry_while_a_loop_or_only_a_sustain_point_is_left),
        cmocka_unit_test(no_play_that_has_lost_its_name_goes_on_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
