/* Tests tempos on nodes, times in beats, and how parts are joined by their bars. At 600 bpm a beat
 * is 0.1 s. */
#include <stdlib.h>

#include "support/harness.h"
#include "support/parts.h"
#include "support/playback.h"

#define A "ramp_700ms.wav"
#define B "ramp_650ms.wav"
#define C "ramp_150ms.wav"
/* Each of these has a bar of 0.4 s, a pickup and a tail. */
#define PART_A "clip: " A ", tempo: {bpm: 600, bars: 1, offset: 0.1}"
#define PART_B "clip: " B ", tempo: {bpm: 300, beats: 2, bars: 1, offset: 0.15}"
/* The bars of this begin at 0.05, 0.25, 0.65 and 1.25 s. */
#define MAP "[{bpm: 600, beats: 2, offset: 0.05}, {bar: 2, bpm: 300}, {bar: 3, beats: 3}]"

static const char *project(const char *keys)
{
    return textf("selectors: {s: {labels: [a, b], label: a}}\n"
                 "sounds: {a: {" PART_A "}}\n"
                 "events:\n"
                 "  music: {%s}\n"
                 "  part: {" PART_B "}\n"
                 "  waltz: {clip: dc.wav, pitch: 12, tempo: {bpm: 200, beats: 3}}\n"
                 "  bar: {clip: click_1f.wav, quantize: bar}",
                 keys);
}

static const struct run_result *play(const char *keys, const char *script, double seconds)
{
    return run_script(project(keys), textf("0 /subscribe /on/*\n0 /play/m/post/music\n%s", script),
                      .seconds = seconds);
}

/* Leading */

TEST(a_map_changes_tempo_and_meter_at_its_bars)
{
    const struct run_result *result =
        play("clip: dc_2s.wav, tempo: " MAP, "0.02 /play/m/beat\n0.9 /play/m/beat", 1.3);
    assert_sent(result, "/on/beat",
                "m 1 1 | m 1 2 | m 2 1 | m 2 2 | m 3 1 | m 3 2 | m 3 3 | m 4 1");
    assert_near(time_of(result, "/on/beat", 7), 1.25, 0.006);
    assert_sent(result, "/play/m/beat", "0 2 0.7 600 | 3 2 0.25 300");
}

TEST(the_latest_bar_1_leads_and_no_beat_is_doubled_where_the_lead_changes)
{
    static const char *const clips[] = {"dc_200ms.wav", "dc_200ms_44100hz.wav"};
    for (size_t i = 0; i < COUNT_OF(clips); i++) {
        const char *keys =
            textf("tempo: 600, sequence: [%s, {clip: %s, tempo: {bpm: 900, beats: 2}},"
                  " dc.wav]",
                  clips[i], clips[i]);
        assert_sent(play(keys, "", 0.55), "/on/beat",
                    "m 1 1 | m 1 2 | m 1 1 | m 1 2 | m 2 1 | m 2 1 | m 2 2");
    }
}

TEST(a_new_pass_does_not_take_the_lead_back)
{
    const char *keys =
        "layers: [{clip: dc_200ms.wav, loop: true, tempo: {bpm: 600, beats: 2, bars: 1}},"
        " {clip: dc_400ms.wav, delay: 0.15, tempo: {bpm: 400, beats: 9}}]";
    assert_sent(play(keys, "", 0.75), "/on/beat",
                "m 1 1 | m 1 2 | m 1 1 | m 1 2 | m 1 3 | m 1 1 | m 1 2");
}

TEST(a_referenced_event_brings_its_tempo_at_its_own_pitch)
{
    const struct run_result *result = play("tempo: 60, event: waltz", "0.2 /play/m/beat", 0.47);
    assert_sent(result, "/on/beat", "m 1 1 | m 1 2 | m 1 3 | m 2 1");
    assert_near(nth_message(result, "/play/m/beat", 0)->numbers[3], 400, 0.001);
}

TEST(an_event_s_own_tempo_counts_from_the_post_and_outlasts_its_sound)
{
    const char *keys = "tempo: 600, persistent: true, delay: 0.05, clip: dc_10ms.wav, volume: -inf";
    assert_string_equal(onsets(play(keys, "0.5 /post/bar", 1)), "38400");
}

TEST(a_quantized_jump_takes_the_lines_of_another_layer_that_leads)
{
    const char *keys = "layers: [{clip: dc.wav, volume: -inf, delay: 0.03, tempo: 600},"
                       " {timeline: {clip: click_1f.wav, at: 2},"
                       "  jumps: {from: 0, to: 1, target: 2, quantize: bar, when: {s: b}}}]";
    assert_string_equal(onsets(play(keys, "0.1 /selector/s b", 0.6)), "20640");
}

/* Joins */

TEST(bar_1_falls_on_the_last_bar_s_end_through_every_kind_that_passes_it_on)
{
    static const char *const firsts[] = {(PART_A),
                                         "sound: a",
                                         "random: {sound: a}",
                                         "sequence: {sound: a}",
                                         "selector: s, switch: {a: {sound: a}}",
                                         "sound: a, while: {s: a}"};
    for (size_t i = 0; i < COUNT_OF(firsts); i++) {
        const char *keys =
            textf("sequence: [{%s}, {event: part}, {%s}, " C "]", firsts[i], firsts[i]);
        assert_parts(play(keys, "", 1.6), {A, .at = 0}, {B, .at = 0.35}, {A, .at = 0.8},
                     {C, .at = 1.3});
    }
}

TEST(a_part_with_no_bars_is_followed_at_its_end_while_an_earlier_tail_rings)
{
    const char *keys =
        "sequence: [{clip: ramp.wav, tempo: {bpm: 600, bars: 1}}, " C ", {" PART_B "}]";
    const struct run_result *result = play(keys, "", 1.3);
    assert_parts(result, {"ramp.wav", .at = 0}, {C, .at = 0.4}, {B, .at = 0.55});
    assert_near(time_of(result, "/on/ended", 0), 1.2, 0.006);
}

TEST(the_play_lasts_until_its_longest_tail_has_rung_out)
{
    const char *keys =
        "sequence: [{sequence: [{clip: ramp.wav, tempo: {bpm: 600, bars: 1}}, " C "]}, " C "]";
    const struct run_result *result = play(keys, "0 /event/length/music", 1.1);
    assert_parts(result, {"ramp.wav", .at = 0}, {C, .at = 0.4}, {C, .at = 0.55});
    assert_sent(result, "/on/ended", "m music finished");
    assert_near(time_of(result, "/on/ended", 0), 1, 0.006);
}

TEST(rests_delays_and_skipped_parts_keep_to_the_bars)
{
    const char *keys = "sequence: [{" PART_A ", delay_after: 1 beat}, {clip: dc.wav, when: {s: b}},"
                       " {" PART_B ", delay: 0.05, delay_after: 1 beat}], loop: 2";
    assert_parts(play(keys, "", 2.4), {A, .at = 0}, {B, .at = 0.5}, {A, .at = 1.15},
                 {B, .at = 1.65});
}

TEST(each_pick_of_a_random_node_has_its_own_pickup)
{
    const struct run_result *result =
        play("random: [{" PART_A "}, {" PART_B "}], loop: 3", "", 1.6);
    if (strstr(nth_message(result, "/on/clip", 0)->words, A))
        assert_parts(result, {A, .at = 0}, {B, .at = 0.35}, {A, .at = 0.8});
    else
        assert_parts(result, {B, .at = 0}, {A, .at = 0.45}, {B, .at = 0.8});
}

TEST(a_length_counts_overlaps_once)
{
    static const struct {
        const char *keys;
        double seconds;
    } cases[] = {{PART_A ", loop: 3", 1.5},
                 {PART_A ", loop: 3, pitch: 12", 0.75},
                 {"sequence: [{" PART_A "}, {" PART_B "}], loop: 2", 1.8},
                 {"clip: " C ", tempo: {bpm: 600, bars: 2}", 0.8},
                 {"clip: " C ", tempo: 600, delay: 2 beats, pitch: -12", 0.7}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct run_result *result = play(cases[i].keys, "0 /event/length/music", 2);
        assert_near(first_argument(result, "/event/length/music", 0), cases[i].seconds, 1e-5);
        assert_near(time_of(result, "/on/ended", 0), cases[i].seconds, 0.008);
    }
}

TEST(a_key_off_makes_the_pass_whose_pickup_has_begun_the_last)
{
    assert_parts(play(PART_A ", loop: true", "0.39 /play/m/keyoff", 1.4), {A, .at = 0});
    assert_parts(play(PART_A ", loop: true", "0.41 /play/m/keyoff", 1.4), {A, .at = 0},
                 {A, .at = 0.4});
}

TEST(a_seek_lands_among_the_tail_and_the_pickup_however_far_it_goes)
{
    static const char *const loops[] = {PART_A ", loop: true", PART_A ", loop: 100000",
                                        PART_A ", loop: true, stream: true",
                                        "sequence: [{sound: a}, {sound: a}], loop: true"};
    for (size_t i = 0; i < COUNT_OF(loops); i++) {
        for (int passes = 1; passes <= 9001; passes += 9000) {
            const char *script = textf("0.1 /play/m/time %.2f", 0.4 * passes + 0.0625);
            const struct run_result *result = play(loops[i], script, 0.8);
            double into = passes == 1 ? 0.06 : (float)(0.4 * passes + 0.06) - 0.4 * passes;
            assert_parts_from(result, 0.111, {A, 0.1, .from = 0.4 + into}, {A, 0.1, .from = into},
                              {A, .at = 0.5 - into});
        }
    }
}

TEST(a_pause_or_a_virtual_spell_within_a_pickup_moves_nothing_out_of_step)
{
    assert_parts_from(play(PART_A ", loop: 3", "0.42 /play/m/paused 1\n0.52 /play/m/paused 0", 1.7),
                      0.56, {A, .at = 0.1}, {A, .at = 0.5}, {A, .at = 0.9});
    assert_parts_from(
        play(PART_A ", loop: 3", "0.2 /play/m/virtual 1\n0.85 /play/m/virtual 0", 1.7), 0.9,
        {A, .at = 0.4}, {A, .at = 0.8});
}

TEST(a_pause_just_before_a_seam_does_not_click)
{
    const struct run_result *result =
        play("clip: dc_400ms.wav, loop: true, tempo: {bpm: 600, bars: 1}",
             "0.399 /play/m/paused 1\n0.5 /play/m/paused 0", 0.7);
    assert_below(steepest_step(result, 0.1, 0.7), 0.003);
}

TEST(a_reload_moves_the_next_join_and_keeps_the_pass_that_is_playing)
{
    const char *script = "0.1 /define \"events: {music: {clip: " A ", loop: 2,"
                         " tempo: {bpm: 400, bars: 1, offset: 0.1}}}\"";
    assert_parts(play(PART_A ", loop: 2", script, 1.4), {A, .at = 0}, {A, .at = 0.6});
}

TEST(only_the_present_pass_follows_a_label)
{
    static const char *const stems[] = {"selector: s, on_change: restart, switch: {b: " C "}",
                                        "clip: " C ", while: {s: b}"};
    for (size_t i = 0; i < COUNT_OF(stems); i++) {
        const char *keys = textf("loop: true, tempo: {bpm: 600, bars: 1},"
                                 " layers: [{clip: dc.wav, volume: -inf}, {%s}]",
                                 stems[i]);
        const struct run_result *result =
            play(keys, "0.9 /selector/s b\n1.1 /selector/s a\n1.3 /play/m/keyoff", 2.3);
        assert_parts(result, {C, .at = 0.9});
        assert_sent(result, "/on/ended", "m music finished");
    }
}

TEST(a_clip_is_told_of_in_the_block_where_it_starts)
{
    const struct run_result *result =
        play("clip: dc.wav, loop: 2, tempo: {bpm: 750, bars: 1}", "", 0.4);
    assert_near(time_of(result, "/on/clip", 1), 0.32, 1e-9);
}

TEST(tails_do_not_pile_up_without_bound)
{
    const struct run_result *result = play("clip: dc_3s.wav, volume: -20, loop: true,"
                                           " tempo: {bpm: 1000, beats: 1, bars: 1}",
                                           "", 2);
    assert_near(gain_at(result, 1.96), 1.7, 0.001);
}

TEST(an_envelope_spans_all_passes_and_a_stop_releases_the_tails_too)
{
    const char *keys = "clip: dc_400ms.wav, loop: true, tempo: {bpm: 600, bars: 1},"
                       " envelope: {attack: 2 bars, release: 1 bar}";
    const struct run_result *result = play(keys, "1 /play/m/stop", 1.5);
    assert_near(gain_at(result, 0.6), 0.75, 0.001);
    assert_near(gain_at(result, 1.3), 0.25, 0.001);
    assert_sent(result, "/on/ended", "m music stopped");
}

/* Resampled music */

enum { MOST_PULSES = 64 };

/* A bar of this tempo is 14 cycles of the tone, and no whole number of frames at either rate. */
#define ODD_BPM (60 / 0.28001)

TEST(a_file_that_is_cut_to_its_bars_loops_with_no_click_and_no_drift)
{
    static const char *const forms[] = {
        "clip: cut.wav, loop: true, tempo: {bpm: %.9f, beats: 1, bars: 1}",
        "timeline: cut.wav, loops: {from: 0, to: 1 bar},"
        " tempo: {bpm: %.9f, beats: 1}"};
    for (size_t i = 0; i < 4 * COUNT_OF(forms); i++) {
        uint32_t rate = i % 2 ? 44100 : 48000;
        double bar = 60 / ODD_BPM, frames = i / 2 % 2 ? ceil(bar * rate) : floor(bar * rate);
        pulse_clip_write("cut.wav",
                         (struct pulse_clip){frames / rate, 0, rate, (double[]){0.1}, 1});
        const struct run_result *result = play(textf(forms[i / 4], ODD_BPM), "", 5);
        double centres[MOST_PULSES];
        size_t count = pulses_find(result, LEFT, centres, MOST_PULSES);
        assert_int_equal(count, 18);
        for (size_t n = 0; n < count; n++)
            assert_near(centres[n], (0.1 + (double)n * bar) * 48000, 0.6);
        assert_below(pulse_tone_roughness(result), 0.001);
    }
}

TEST(passes_keep_in_step_with_one_long_file_however_the_pitch_moves)
{
    static const char *const moves[] = {
        "0.1 /play/m/pitch 7 2.5", "0.29 /play/m/pitch 12\n0.6 /play/m/pitch -5\n1 /play/m/pitch 3",
        "0.395 /play/m/pitch -7\n1.5 /play/m/pitch 5 0.3"};
    double times[12], looped[MOST_PULSES], whole[MOST_PULSES];
    for (size_t n = 0; n < COUNT_OF(times); n++)
        times[n] = 0.15 + 0.4 * (double)n;
    pulse_clip_write("pass.wav", (struct pulse_clip){0.7, 0.05, 44100, times, 1});
    pulse_clip_write("whole.wav", (struct pulse_clip){5, 0.05, 44100, times, COUNT_OF(times)});
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        size_t count = pulses_find(play("clip: whole.wav", moves[i], 3), LEFT, whole, MOST_PULSES);
        const char *keys = "clip: pass.wav, loop: true, tempo: {bpm: 600, bars: 1, offset: 0.1}";
        assert_int_equal(pulses_find(play(keys, moves[i], 3), LEFT, looped, MOST_PULSES), count);
        for (size_t n = 0; n < count; n++)
            assert_near(looped[n], whole[n], 1);
    }
}

/* Times in bars and beats */

TEST(a_place_goes_through_the_map_and_puts_the_child_s_bar_1_there)
{
    const char *keys =
        "tempo: " MAP ", timeline: [{clip: " C ", at: 3 beats}, {" PART_A ", at: 2 bars},"
        " {event: part, at: 3 bars}]";
    assert_parts(play(keys, "", 1.9), {C, .at = 0.45}, {A, .at = 0.55}, {B, .at = 1.1});
}

TEST(a_time_in_beats_scales_with_its_tempo_s_pitch_and_not_with_the_note_s)
{
    const char *keys = "tempo: 600, pitch: %d, layers: {clip: dc_10ms.wav, pitch: %d, delay: %s}";
    assert_string_equal(onsets(play(textf(keys, 12, -12, "1 bar"), "", 0.5)), "9600");
    assert_string_equal(onsets(play(textf(keys, 12, -12, "0.4"), "", 0.5)), "19200");
    assert_string_equal(onsets(play("tempo: 600, pitch: -12, volume: -inf, clip: dc.wav,"
                                    " actions: {post: bar, delay: 0.5 beats}",
                                    "", 1)),
                        "38400");
}

TEST(a_scatter_node_keeps_to_its_beats)
{
    const struct run_result *result =
        play("tempo: 600, pitch: 0, scatter: click_1f.wav, every: 1 beat", "", 0.45);
    char *rest = NULL;
    long first = strtol(onsets(result), &rest, 10);
    assert_int_equal(strtol(rest, &rest, 10), first + 4800);
    assert_int_equal(strtol(rest, &rest, 10), first + 9600);
}

TEST(voices_show_the_path_as_it_was_written)
{
    const struct run_result *result =
        play("sequence: {" PART_A ", loop: true}", "0.1 /voices", 0.2);
    assert_contains(sent_text(result, "/voice"), " sequence[1]/clip ");
}

TEST(a_pickup_may_be_longer_than_the_part_before_it)
{
    const char *parts =
        "events:\n  e:\n    %s\n    sequence:\n"
        "    - {clip: ramp_900ms.wav, tempo: {bpm: 600, bars: 2, offset: %g}}\n"
        "    - {clip: ramp_110ms.wav, tempo: {bpm: 600, beats: 1, bars: 1}}\n"
        "    - {clip: ramp_120ms.wav, tempo: {bpm: 600, beats: 1, bars: 1}}\n    %s";
    const char *last = "- {clip: ramp_700ms.wav, tempo: {bpm: 600, bars: 1, offset: 0.3}}";
    assert_parts(run_script(textf(parts, "", 0.0, last), "0 /post/e", .seconds = 1.5),
                 {"ramp_900ms.wav", .at = 0}, {"ramp_110ms.wav", .at = 0.8},
                 {"ramp_120ms.wav", .at = 0.9}, {"ramp_700ms.wav", .at = 0.7});
    assert_parts(run_script(textf(parts, "loop: true", 0.3, ""), "0 /post/e", .seconds = 1.9),
                 {"ramp_900ms.wav", .at = 0}, {"ramp_110ms.wav", .at = 1.1},
                 {"ramp_120ms.wav", .at = 1.2}, {"ramp_900ms.wav", .at = 1});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_changes_tempo_and_meter_at_its_bars),
        cmocka_unit_test(the_latest_bar_1_leads_and_no_beat_is_doubled_where_the_lead_changes),
        cmocka_unit_test(a_new_pass_does_not_take_the_lead_back),
        cmocka_unit_test(a_referenced_event_brings_its_tempo_at_its_own_pitch),
        cmocka_unit_test(an_event_s_own_tempo_counts_from_the_post_and_outlasts_its_sound),
        cmocka_unit_test(a_quantized_jump_takes_the_lines_of_another_layer_that_leads),
        cmocka_unit_test(bar_1_falls_on_the_last_bar_s_end_through_every_kind_that_passes_it_on),
        cmocka_unit_test(a_part_with_no_bars_is_followed_at_its_end_while_an_earlier_tail_rings),
        cmocka_unit_test(the_play_lasts_until_its_longest_tail_has_rung_out),
        cmocka_unit_test(rests_delays_and_skipped_parts_keep_to_the_bars),
        cmocka_unit_test(each_pick_of_a_random_node_has_its_own_pickup),
        cmocka_unit_test(a_length_counts_overlaps_once),
        cmocka_unit_test(a_key_off_makes_the_pass_whose_pickup_has_begun_the_last),
        cmocka_unit_test(a_seek_lands_among_the_tail_and_the_pickup_however_far_it_goes),
        cmocka_unit_test(a_pause_or_a_virtual_spell_within_a_pickup_moves_nothing_out_of_step),
        cmocka_unit_test(a_pause_just_before_a_seam_does_not_click),
        cmocka_unit_test(a_reload_moves_the_next_join_and_keeps_the_pass_that_is_playing),
        cmocka_unit_test(only_the_present_pass_follows_a_label),
        cmocka_unit_test(a_clip_is_told_of_in_the_block_where_it_starts),
        cmocka_unit_test(tails_do_not_pile_up_without_bound),
        cmocka_unit_test(an_envelope_spans_all_passes_and_a_stop_releases_the_tails_too),
        cmocka_unit_test(a_file_that_is_cut_to_its_bars_loops_with_no_click_and_no_drift),
        cmocka_unit_test(passes_keep_in_step_with_one_long_file_however_the_pitch_moves),
        cmocka_unit_test(a_place_goes_through_the_map_and_puts_the_child_s_bar_1_there),
        cmocka_unit_test(a_time_in_beats_scales_with_its_tempo_s_pitch_and_not_with_the_note_s),
        cmocka_unit_test(a_scatter_node_keeps_to_its_beats),
        cmocka_unit_test(voices_show_the_path_as_it_was_written),
        cmocka_unit_test(a_pickup_may_be_longer_than_the_part_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
