/* Tests whose lines a quantized play waits for, and when one with a pickup starts. */
#include "support/harness.h"
#include "support/parts.h"

#define OLD "ramp_2s.wav"
#define NEW "ramp_900ms.wav"

static const char project[] =
    "attenuations: {near: {max: 20}}\n"
    "events:\n"
    "  bed: &bed {clip: dc.wav, loop: true, volume: -inf, tempo: 300, attenuation: near}\n"
    "  theme: *bed\n"
    "  hit: {clip: click_1f.wav, quantize: beat}\n"
    "  cue: {clip: click_1f.wav, quantize: beat, sync: theme}\n"
    "  old: {clip: " OLD ", tempo: 600}\n"
    "  loop: {clip: dc.wav, volume: -inf, loop: true, tempo: {bpm: 600, bars: 1}}\n"
    "  brief: {volume: -inf, sequence: [{clip: dc_50ms.wav, tempo: 300}, dc.wav]}\n"
    "  new: {clip: " NEW ", quantize: bar, tempo: {bpm: 500, bars: 1, offset: 0.25}}";

static const struct run_result *play(const char *script, double seconds)
{
    return run_script(project, textf("0 /subscribe /on/*\n%s", script), .seconds = seconds);
}

static const char *starts(const char *script)
{
    return onsets(play(script, 0.6));
}

TEST(the_event_s_sync_comes_after_the_post_s_and_before_the_play_that_is_replaced)
{
    const char *plays = "0 /post bed as x\n0.02 /post theme\n0.04 /post theme as y\n";
    assert_string_equal(starts(textf("%s0.1 /post cue as x sync y", plays)), "11520");
    assert_string_equal(starts(textf("%s0.1 /post cue as x", plays)), "10560");
    assert_string_equal(starts(textf("%s0.1 /post hit", plays)), "9600");
}

TEST(a_spatial_play_sets_the_time_only_if_it_is_heard_and_no_other_does)
{
    assert_string_equal(starts("0 /post bed position 5 0 0\n0.1 /post/hit"), "9600");
    assert_string_equal(starts("0 /post bed position 50 0 0\n0.1 /post/hit"), "4800");
    assert_string_equal(starts("0 /post bed position 5 0 0\n0.02 /post/bed\n0.1 /post/hit"),
                        "10560");
}

TEST(a_play_that_is_stopping_or_has_no_grid_left_sets_no_time)
{
    assert_string_equal(starts("0 /post bed as x\n0.05 /play/x/fade_out 1\n0.1 /post hit sync x"),
                        "4800");
    assert_string_equal(starts("0 /post/brief\n0.1 /post/hit"), "4800");
    assert_string_equal(starts("0 /post/brief\n0.01 /post/hit"), "2400");
}

TEST(bar_1_falls_on_the_first_line_that_leaves_time_for_the_pickup)
{
    assert_parts(play("0 /post/loop\n0.15 /post/new", 1), {NEW, .at = 0.15});
    assert_parts(play("0 /post/loop\n0.16 /post/new", 1), {NEW, .at = 0.55});
    assert_parts(play("0 /post/loop\n0.2 /post new quantize beat", 1), {NEW, .at = 0.25});
    assert_parts(
        play("0 /post loop as x\n0.1 /post/new\n0.12 /play/x/paused 1\n0.3 /play/x/paused 0", 1),
        {NEW, .at = 0.33});
    assert_parts(play("0.1 /post/new", 1), {NEW, .at = 0.1});
}

TEST(what_a_pickup_replaces_sounds_on_until_bar_1)
{
    const struct run_result *result = play("0 /post old as m\n0.1 /post new as m", 0.4);
    assert_parts(result, {OLD, .at = 0}, {NEW, .at = 0.15});
    assert_parts_from(play("0 /post old as m\n0.1 /post new as m", 0.8), 0.411, {NEW, .at = 0.15});
}

TEST(posting_the_sounding_event_cancels_all_that_wait_to_replace_it)
{
    const struct run_result *result = play(
        "0 /post old as m\n0.01 /post new as m\n0.02 /post hit as m\n0.05 /post old as m", 0.6);
    assert_parts(result, {OLD, .at = 0});
    assert_sent(result, "/on/started", "m old");
    assert_sent(result, "/on/ended", "m hit stopped | m new stopped");
    result = play("0 /post old as m\n0.01 /post new as m\n0.05 /post old as m volume -96", 0.6);
    assert_silent(result, 0.1, 0.6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_event_s_sync_comes_after_the_post_s_and_before_the_play_that_is_replaced),
        cmocka_unit_test(a_spatial_play_sets_the_time_only_if_it_is_heard_and_no_other_does),
        cmocka_unit_test(a_play_that_is_stopping_or_has_no_grid_left_sets_no_time),
        cmocka_unit_test(bar_1_falls_on_the_first_line_that_leaves_time_for_the_pickup),
        cmocka_unit_test(what_a_pickup_replaces_sounds_on_until_bar_1),
        cmocka_unit_test(posting_the_sounding_event_cancels_all_that_wait_to_replace_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
