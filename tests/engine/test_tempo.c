/* Tests the grid of beats and bars, and everything that waits for it. */
#include <stdlib.h>

#include "support/harness.h"
#include "support/playback.h"

/* Returns a project whose event `music` has these keys. At 600 bpm a beat is 4800 frames. */
static const char *project(const char *keys)
{
    return textf("selectors: {s: {labels: [a, b, c], label: a}}\n"
                 "events:\n"
                 "  music: {%s}\n"
                 "  other: {tempo: 400, persistent: true, clip: dc.wav, volume: -inf}\n"
                 "  beat: {clip: click_1f.wav, quantize: beat}\n"
                 "  bar: {clip: click_1f.wav, quantize: bar}\n"
                 "  lift: {quantize: bar, actions: {select: s, label: b}}",
                 keys);
}

static const struct run_result *play(const char *keys, const char *script, double seconds)
{
    return run_script(project(keys), textf("0 /subscribe /on/*\n0 /play/m/post/music\n%s", script),
                      .seconds = seconds);
}

#define MUTE "volume: -inf, "
#define BED MUTE "clip: dc.wav, loop: true, "
#define SPLICE "selector: s, on_change: transition, fade: 0, "

static const char *starts(const char *keys, const char *script)
{
    return onsets(play(keys, script, 1));
}

TEST(beats_are_told_in_bars_from_the_offset)
{
    const struct run_result *result =
        play(BED "tempo: {bpm: 600, beats: 3, offset: 0.05}", "", 0.5);
    assert_sent(result, "/on/beat", "m 1 1 | m 1 2 | m 1 3 | m 2 1 | m 2 2");
    assert_near(time_of(result, "/on/beat", 3), 0.35, 0.006);
}

TEST(a_post_starts_on_the_next_line_or_now_if_on_one)
{
    assert_string_equal(
        starts(BED "tempo: 600", "0 /post/bar\n0.01 /post/beat\n0.11 /post/bar\n0.5 /post/beat"),
        "0 4800 19200 24000");
    assert_string_equal(
        starts(BED "tempo: 600", "0.01 /post bar quantize beat\n0.11 /post beat delay 0.1"),
        "4800 14400");
    assert_string_equal(starts(MUTE "clip: dc.wav", "0.01 /post/bar"), "480");
}

TEST(the_grid_scales_with_pitch_and_follows_seeks_and_pauses)
{
    assert_string_equal(starts(BED "tempo: 600, pitch: 12", "0.01 /post/bar"), "9600");
    assert_string_equal(starts(BED "tempo: 600", "0.01 /post/bar\n0.1 /play/m/time 0.75"), "7200");
    assert_string_equal(
        starts(BED "tempo: 600", "0.01 /post/bar\n0.1 /play/m/paused 1\n0.15 /play/m/paused 0"),
        "21600");
}

TEST(a_post_follows_its_sync_play_else_the_one_it_replaces_else_the_oldest)
{
    const char *keys = BED "tempo: 600";
    assert_string_equal(starts(keys, "0 /play/o/post/other\n0.01 /post beat sync o"), "7200");
    assert_string_equal(starts(keys, "0 /play/o/post/other\n0.01 /play/o/post/beat"), "7200");
    assert_string_equal(starts(keys, "0 /play/o/post/other\n0.01 /post beat as o sync m"), "4800");
    assert_string_equal(starts(keys, "0 /play/o/post/other\n0.01 /post/beat"), "4800");
}

TEST(a_replaced_play_sounds_until_its_successor_starts)
{
    const struct run_result *result =
        play("clip: dc.wav, tempo: 600", "0.01 /play/m/post/bar", 0.5);
    assert_near(steepest_step(result, 0.001, 0.4), 0, 0);
    assert_int_equal(end_of_sound(result), 19680);
}

TEST(a_post_that_waits_starts_where_its_leader_ends_at_any_rate)
{
    assert_string_equal(starts(MUTE "tempo: 600, clip: dc_400ms.wav", "0.1 /post/bar"), "19200");
    assert_string_equal(starts(MUTE "tempo: 600, clip: dc_400ms_44100hz.wav", "0.1 /post/bar"),
                        "19200");
    assert_string_equal(starts(MUTE "tempo: 600, timeline: dc_400ms_44100hz.wav", "0.1 /post/bar"),
                        "19200");
    assert_string_equal(starts(BED "tempo: 600", "0.1 /post/bar\n0.2 /play/m/stop"), "9600");
}

TEST(a_paused_post_lets_lines_go_by)
{
    const struct run_result *result = play(
        BED "tempo: 600", "0.1 /play/q/post/bar\n0.2 /play/q/paused 1\n0.5 /play/q/paused 0", 1);
    assert_string_equal(onsets(result), "38400");
}

TEST(the_grid_follows_the_timeline_and_a_loop_s_end_is_no_beat)
{
    static const char *const loops[] = {"timeline: dc.wav, loops: {from: 0, to: 0.2}",
                                        "timeline: dc_200ms.wav, loop: true",
                                        "timeline: dc_200ms_44100hz.wav, loop: true",
                                        "timeline: {clip: dc.wav, length: 0.2}, loop: true"};
    for (size_t i = 0; i < COUNT_OF(loops); i++) {
        const struct run_result *result =
            play(textf(MUTE "tempo: 600, %s", loops[i]), "0.01 /post/bar", 0.45);
        assert_sent(result, "/on/beat", "m 1 1 | m 1 2 | m 1 1 | m 1 2 | m 1 1");
        assert_string_equal(onsets(result), "9600");
    }
}

TEST(no_beat_is_lost_or_doubled_where_a_timeline_begins_or_ends)
{
    static const char *const clips[] = {"dc_200ms.wav", "dc_200ms_44100hz.wav"};
    for (size_t i = 0; i < COUNT_OF(clips); i++) {
        const struct run_result *result =
            play(textf("tempo: 600, sequence: [%s, {timeline: %s}, dc.wav]", clips[i], clips[i]),
                 "", 0.55);
        assert_sent(result, "/on/beat", "m 1 1 | m 1 2 | m 1 1 | m 1 2 | m 1 3 | m 2 2");
    }
}

TEST(a_change_waits_for_its_line_and_takes_the_label_then_in_force)
{
    const char *keys = "tempo: 600, change_at: %s, " SPLICE "switch: {b: ramp.wav, c: dc.wav}";
    const struct run_result *result =
        play(textf(keys, "bar"), "0.11 /selector/s c\n0.25 /selector/s b", 0.5);
    assert_string_equal(onsets(result), "19200");
    assert_int_equal(ramp_frame(result, 19200, 48000), 19200);
    assert_string_equal(starts(textf(keys, "beat"), "0.11 /selector/s b"), "9600");
    assert_string_equal(starts(textf(keys, "beat"), "0.1 /selector/s b"), "4800");
    assert_string_equal(starts(textf(keys, "bar"), "0.11 /selector/s b\n0.3 /selector/s a"), "");
}

TEST(a_label_that_a_stinger_selects_on_a_line_changes_on_that_line)
{
    assert_string_equal(
        starts("tempo: 600, change_at: bar, " SPLICE "switch: {b: dc.wav}", "0.1 /post/lift"),
        "19200");
}

/* Returns the first frame that sounds when `line` is sent after an hour of silence. */
static double first_frame_after_an_hour(const char *keys, const char *line)
{
    struct harness *harness =
        harness_open(project(keys), .rate = 8000, .block = 1024, .channels = 1);
    harness_send(harness, 0, "/play/m/post/music");
    harness->drops_sound = true;
    harness_run_to(harness, 3600.5);
    harness->drops_sound = false;
    int64_t first = harness->frame - engine_delay(harness->core.engine);
    harness_send(harness, 0, line);
    harness_run_to(harness, 3603);
    return (double)first + strtod(onsets(harness->result), NULL);
}

TEST(after_an_hour_at_133_bpm_all_lands_within_a_frame_of_the_grid)
{
    static const char *const cases[][2] = {
        {"change_at: bar, " SPLICE "switch: {a: {" BED "}, b: {clip: dc_8000hz.wav, loop: true}}",
         "/selector/s b"},
        {BED, "/post/bar"},
        {"timeline: {clip: dc_8000hz.wav, at: 5000},"
         " jumps: {from: 0, to: 4000, target: 5000, quantize: bar, when: {s: b}}",
         "/selector/s b"},
    };
    double bar = 4 * 60.0 / 133, line = ceil(3600.5 / bar) * bar * 8000;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_near(first_frame_after_an_hour(textf("tempo: 133, %s", cases[i][0]), cases[i][1]),
                    line, 0.5);
}

TEST(a_name_reaches_the_play_that_is_heard_while_its_successor_waits)
{
    const char *keys = BED "tempo: 600";
    assert_string_equal(
        starts(keys, "0.1 /play/m/paused 1\n0.2 /play/m/post/bar\n0.3 /play/m/paused 0"), "28800");
    assert_string_equal(
        starts(keys, "0.1 /play/m/paused 1\n0.3 /play/m/post/bar\n0.3 /play/m/paused 0"), "28800");
    const struct run_result *result =
        play("clip: dc.wav, tempo: 600",
             "0.01 /post bar as m volume -20\n0.1 /play/m/volume -6\n0.2 /play/m/paused 1", 0.5);
    assert_near(level_at(result, 0.09), 0, 1e-3);
    assert_near(level_at(result, 0.19), -6, 1e-3);
    assert_silent(result, 0.22, 0.5);
}

TEST(a_key_off_that_frees_a_sustained_play_spares_its_successor_s_loop)
{
    const struct run_result *result =
        run_script("events: {a: {tempo: 600, timeline: dc.wav, sustain: 0.1},"
                   " b: {clip: dc_10ms.wav, loop: true, quantize: bar, volume: -6}}",
                   "0 /post a as m\n0.15 /post b as m\n0.2 /play/m/keyoff", .seconds = 0.7);
    assert_near(level_at(result, 0.49), 0, 1e-3);
    assert_near(level_at(result, 0.69), -6, 1e-3);
}

/* At 700 bpm a bar is 0.342857 s. */
TEST(a_seam_that_is_typed_roughly_stands_for_the_line_beside_it)
{
    static const struct {
        const char *loop, *span;
        double time;
    } cases[] = {{"from: 0, to: 0.3428", "from: 0, to: 0.3428", 0.3428},
                 {"from: 0, to: 0.343", "from: 0, to: 0.343", 0.342857},
                 {"from: 0, to: 0.342857", "from: 0, to: 0.3", 0.342857},
                 {"from: 0, to: 0.2", "from: 0, to: 0.2", 0.2},
                 {"from: 0, to: 0.5", "from: 0, to: 0.3428", 0.3428},
                 {"from: 0.343, to: 0.6857", "from: 0.343, to: 0.6857", 0.6857}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *keys = textf("tempo: 700, timeline: {clip: click_1f.wav, at: 2}, loops: {%s},"
                                 " jumps: {%s, target: 2, quantize: bar, when: {s: b}}",
                                 cases[i].loop, cases[i].span);
        assert_near(strtod(starts(keys, "0.1 /selector/s b"), NULL), cases[i].time * 48000, 0.5);
    }
}

TEST(a_loop_that_is_typed_roughly_tells_each_beat_once)
{
    const char *keys = MUTE "tempo: {bpm: 700, beats: 2}, timeline: dc.wav, loops: {%s}";
    assert_sent(play(textf(keys, "from: 0, to: 0.172"), "", 0.3), "/on/beat",
                "m 1 1 | m 1 2 | m 1 1 | m 1 2");
    assert_sent(play(textf(keys, "from: 0.172, to: 0.343"), "", 0.45), "/on/beat",
                "m 1 1 | m 1 2 | m 2 1 | m 2 2 | m 2 1 | m 2 2");
}

TEST(a_post_into_a_pause_keeps_to_the_grid_that_is_paused_with_it)
{
    assert_string_equal(starts(BED "tempo: 600", "0.1 /emitter/e/paused 1\n0.1 /play/m/paused 1\n"
                                                 "0.2 /post bar emitter e\n"
                                                 "0.3 /emitter/e/paused 0\n0.3 /play/m/paused 0"),
                        "28800");
}

TEST(posts_that_wait_for_a_replaced_play_follow_its_successor)
{
    assert_string_equal(
        starts(BED "tempo: 600", "0.01 /post bar sync m\n0.02 /post other as m quantize beat"),
        "4800");
    assert_string_equal(
        starts(BED "tempo: 600", "0.01 /post bar sync m\n0.15 /post other as m time 0.05"),
        "33600");
}

TEST(of_the_posts_under_one_name_that_wait_for_one_line_only_the_last_starts)
{
    const struct run_result *result =
        play(BED "tempo: 600", "0.1 /play/m/post/lift\n0.2 /play/m/post/bar\n0.5 /selector/s", 0.6);
    assert_sent(result, "/on/started", "m music | m bar");
    assert_sent(result, "/selector/s", "a");
    assert_string_equal(onsets(result), "19200");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(beats_are_told_in_bars_from_the_offset),
        cmocka_unit_test(a_post_starts_on_the_next_line_or_now_if_on_one),
        cmocka_unit_test(the_grid_scales_with_pitch_and_follows_seeks_and_pauses),
        cmocka_unit_test(a_post_follows_its_sync_play_else_the_one_it_replaces_else_the_oldest),
        cmocka_unit_test(a_replaced_play_sounds_until_its_successor_starts),
        cmocka_unit_test(a_post_that_waits_starts_where_its_leader_ends_at_any_rate),
        cmocka_unit_test(a_paused_post_lets_lines_go_by),
        cmocka_unit_test(the_grid_follows_the_timeline_and_a_loop_s_end_is_no_beat),
        cmocka_unit_test(no_beat_is_lost_or_doubled_where_a_timeline_begins_or_ends),
        cmocka_unit_test(a_change_waits_for_its_line_and_takes_the_label_then_in_force),
        cmocka_unit_test(a_label_that_a_stinger_selects_on_a_line_changes_on_that_line),
        cmocka_unit_test(after_an_hour_at_133_bpm_all_lands_within_a_frame_of_the_grid),
        cmocka_unit_test(a_name_reaches_the_play_that_is_heard_while_its_successor_waits),
        cmocka_unit_test(a_key_off_that_frees_a_sustained_play_spares_its_successor_s_loop),
        cmocka_unit_test(a_seam_that_is_typed_roughly_stands_for_the_line_beside_it),
        cmocka_unit_test(a_loop_that_is_typed_roughly_tells_each_beat_once),
        cmocka_unit_test(a_post_into_a_pause_keeps_to_the_grid_that_is_paused_with_it),
        cmocka_unit_test(posts_that_wait_for_a_replaced_play_follow_its_successor),
        cmocka_unit_test(of_the_posts_under_one_name_that_wait_for_one_line_only_the_last_starts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
