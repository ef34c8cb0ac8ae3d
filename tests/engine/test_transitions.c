/* Tests the rules of a switch. At 600 bpm a beat is 0.1 s. */
#include "support/harness.h"
#include "support/parts.h"
#include "support/scratch.h"

#define A "ramp_1200ms.wav"
#define B "ramp_1500ms.wav"
#define C "ramp_900ms.wav"
#define V "ramp_550ms.wav"
/* This loop has a pickup of 0.1 s, two bars of 0.4 s, and a tail. */
#define LOOP_A "a: {clip: " A ", loop: true, tempo: {bpm: 600, bars: 2, offset: 0.1}}"
#define PICKUP_B "b: {clip: " B ", tempo: {bpm: 400, offset: 0.25}}"
#define PLAIN_B "b: " B
#define VIA "via: {clip: " V ", tempo: {bpm: 600, bars: 1, offset: 0.05}}"

static const char *project(const char *cases, const char *rules, const char *keys)
{
    return textf(
        "selectors: {s: {labels: [a, b, c, none], label: a}, t: {labels: [x, y], label: x}}\n"
        "events:\n"
        "  music: {selector: s, switch: {%s}, transitions: [%s], %s}\n"
        "  bar: {clip: click_1f.wav, quantize: bar}",
        cases, rules, keys);
}

static const struct run_result *play_with(const char *cases, const char *rules, const char *keys,
                                          const char *script, double seconds)
{
    return run_script(project(cases, rules, keys),
                      textf("0 /subscribe /on/*\n0 /play/m/post/music\n%s", script),
                      .seconds = seconds);
}

static const struct run_result *play(const char *cases, const char *rules, const char *script,
                                     double seconds)
{
    return play_with(cases, rules, "", script, seconds);
}

/* Leaving */

TEST(a_case_is_left_on_the_first_point_that_leaves_time_for_the_pickup)
{
    static const struct {
        const char *at;
        double change, leaves;
    } cases[] = {{"beat", 0.12, 0.4}, {"bar", 0.25, 0.5}, {"bar", 0.26, 0.9}, {"now", 0.3, 0.3}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct run_result *result =
            play(LOOP_A ", " PICKUP_B, textf("{at: %s, fade: 0}", cases[i].at),
                 textf("%g /selector/s b", cases[i].change), 1.3);
        double leaves = cases[i].leaves;
        assert_parts(result, {A, 0, .to = leaves}, {B, .at = i == 3 ? leaves : leaves - 0.25});
    }
}

TEST(a_pickup_is_timed_by_the_lines_of_a_pass_that_has_not_begun)
{
    const char *cases = "a: {clip: " A ", loop: true, tempo: {bpm: 600, bars: 2}}, " PICKUP_B;
    assert_parts(play(cases, "{at: beat, fade: 0}", "0.6 /selector/s b", 1.3), {A, 0, .to = 0.9},
                 {A, 0.8, .to = 0.1}, {B, .at = 0.65});
}

TEST(at_its_end_a_case_rings_out_and_its_next_pass_is_never_heard)
{
    const struct run_result *result =
        play(LOOP_A ", " PLAIN_B, "{at: end}", "0.3 /selector/s b", 1.5);
    assert_parts(result, {A, .at = 0}, {B, .at = 0.9});
    assert_sent(result, "/on/clip", "m " A " | m " B);
    assert_parts(play(LOOP_A ", " PICKUP_B, "{at: end}", "0.7 /selector/s b", 2.2), {A, .at = 0},
                 {A, .at = 0.8}, {B, .at = 1.45});
}

TEST(a_pickup_that_is_sounding_fades_and_comes_back_if_the_label_does)
{
    const char *cases = LOOP_A ", " PLAIN_B;
    assert_parts_from(play(cases, "{at: end}", "0.83 /selector/s b", 1.4), 0.841, {A, .at = 0},
                      {B, .at = 0.9});
    assert_parts_from(play(cases, "{at: end}", "0.3 /selector/s b\n0.85 /selector/s a", 1.4), 0.861,
                      {A, .at = 0}, {A, .at = 0.8});
    assert_parts(play(cases, "{at: end}", "0.3 /selector/s b\n0.79 /selector/s a", 1.4),
                 {A, .at = 0}, {A, .at = 0.8});
}

TEST(a_fade_from_a_loop_s_seam_goes_on_into_the_next_pass)
{
    const char *cases = "a: {clip: dc_400ms.wav, loop: true, tempo: {bpm: 600, bars: 1}}";
    const struct run_result *result =
        play_with(cases, "{at: bar, fade: 2 bars}", "shape: linear", "0.1 /selector/s none", 1.3);
    assert_near(gain_at(result, 0.6), 0.75, 0.001);
    assert_near(gain_at(result, 1), 0.25, 0.001);
    assert_below(steepest_step(result, 0.01, 1.3), 0.0001);
}

TEST(the_end_is_that_of_the_present_pass_whatever_loops)
{
    static const char *const loops[] = {
        "{clip: ramp_300ms.wav, loop: true}",
        "{layers: {clip: ramp_300ms.wav, loop: true}}",
        "{sequence: [{clip: ramp_300ms.wav, loop: true}, dc.wav]}",
        "{random: ramp_300ms.wav, loop: 9}",
        "{timeline: ramp_300ms.wav, loop: true}",
        "{timeline: ramp_300ms.wav, loops: {from: 0, to: 0.3}}",
        "{selector: t, on_change: crossfade, switch: {x: {clip: ramp_300ms.wav, loop: true}}}",
        "{clip: ramp_300ms.wav, loop: true, while: {t: x}}",
    };
    for (size_t i = 0; i < COUNT_OF(loops); i++) {
        const struct run_result *result =
            play(textf("a: %s, " PICKUP_B, loops[i]), "{at: end, fade: 0}", "0.1 /selector/s b", 2);
        assert_parts(result, {"ramp_300ms.wav", .at = 0}, {"ramp_300ms.wav", .at = 0.3},
                     {B, .at = 0.35});
        assert_sent(result, "/on/ended", "m music finished");
    }
}

TEST(a_change_on_the_very_frame_of_a_point_takes_that_point)
{
    static const char *const rules[] = {"{at: bar, fade: 0}", "{at: end, fade: 0}"};
    static const char *const loops[] = {
        "{clip: ramp_400ms.wav, loop: true, tempo: {bpm: 600, bars: 1}}",
        "{clip: ramp_400ms.wav, loop: true, tempo: 600}",
        "{sequence: ramp_400ms.wav, loop: true, tempo: 600}"};
    for (size_t i = 0; i < COUNT_OF(rules) * COUNT_OF(loops); i++)
        assert_parts(
            play(textf("a: %s, " PLAIN_B, loops[i / 2]), rules[i % 2], "0.4 /selector/s b", 0.9),
            {"ramp_400ms.wav", .at = 0}, {B, .at = 0.4});
}

TEST(a_marker_is_foreseen_round_a_loop)
{
    const char *cases =
        "a: {timeline: " A ", loops: {from: 0, to: 0.5}, markers: {out: 0.1}}, " PICKUP_B;
    assert_parts(play(cases, "{at: {marker: out}, fade: 0}", "0.3 /selector/s b", 1),
                 {A, 0, .to = 0.5}, {A, 0.5, .to = 0.1}, {B, .at = 0.35});
}

TEST(the_end_of_the_last_grid_is_a_line_and_a_sustained_case_is_left_at_once)
{
    const char *cases =
        "a: {sequence: [{clip: ramp_400ms.wav, tempo: {bpm: 600, bars: 1}}, " C "]}, " PICKUP_B;
    assert_parts(play(cases, "{at: bar, fade: 0}", "0.1 /selector/s b", 0.8),
                 {"ramp_400ms.wav", .at = 0}, {B, .at = 0.15});
    cases = "a: {timeline: " A ", tempo: 600, sustain: 0.15}, " PLAIN_B;
    assert_parts_from(play(cases, "{at: bar}", "0.3 /selector/s b", 0.6), 0.2, {B, .at = 0.3});
}

TEST(where_there_is_no_later_point_the_pickup_is_entered_midway)
{
    const char *cases = "a: {clip: " C ", tempo: {bpm: 600, bars: 2}}, " PICKUP_B;
    const struct run_result *result = play(cases, "{at: end}", "0.7 /selector/s b", 1.2);
    assert_parts_from(result, 0.711, {C, .at = 0}, {B, .at = 0.55});
    assert_below(steepest_step(result, 0.6, 0.8), 0.001);
}

TEST(a_case_whose_pickup_has_begun_is_entered_and_left_in_turn)
{
    const char *cases = LOOP_A ", " PICKUP_B ", c: " C;
    assert_parts(play(cases, "{to: b, at: bar, fade: 0}, {from: b, at: end}",
                      "0.1 /selector/s b\n0.3 /selector/s c", 2),
                 {A, 0, .to = 0.5}, {B, .at = 0.25}, {C, .at = 1.75});
    assert_parts(play(cases, "{to: b, at: bar, fade: 0}, {fade: 0}",
                      "0.1 /selector/s b\n0.3 /selector/s c", 1),
                 {A, 0, .to = 0.3}, {B, 0.25, .to = 0.05}, {C, .at = 0.3});
}

/* Vias */

TEST(a_via_can_be_an_intro_and_an_ending)
{
    const struct run_result *result =
        play(LOOP_A, "{to: none, at: bar, fade: 0, " VIA "}, {from: none, " VIA "}",
             "0.2 /selector/s none\n1.2 /selector/s a\n1.3 /voices", 2);
    assert_parts(result, {A, 0, .to = 0.5}, {V, .at = 0.45}, {V, .at = 1.2}, {A, .at = 1.55});
    assert_contains(sent_text(result, "/voice"), " switch[via]/clip ");
    assert_int_equal(count_of(result, "/on/ended"), 0);
}

TEST(a_via_that_plays_nothing_keeps_the_point_of_leaving)
{
    static const char *const vias[] = {"clip: " V ", when: {t: y}",
                                       "selector: t, on_change: crossfade, switch: {y: " V "}"};
    for (size_t i = 0; i < COUNT_OF(vias); i++)
        assert_parts(play(LOOP_A ", " PLAIN_B, textf("{at: bar, fade: 0, via: {%s}}", vias[i]),
                          "0.2 /selector/s b", 0.8),
                     {A, 0, .to = 0.5}, {B, .at = 0.5});
}

TEST(the_pickup_after_a_via_without_bars_leads_up_to_its_end)
{
    const char *rule = "{at: bar, fade: 0, via: {sequence: [" V ", ramp_100ms.wav]}}";
    assert_parts(play(LOOP_A ", " PICKUP_B, rule, "0.2 /selector/s b", 1.5), {A, 0, .to = 0.5},
                 {V, .at = 0.5}, {"ramp_100ms.wav", .at = 1.05}, {B, .at = 0.9});
}

/* Entering */

TEST(same_takes_the_bar_and_the_beat_into_another_tempo_and_wraps_round)
{
    const char *cases =
        LOOP_A ", b: {clip: " B ", loop: true, tempo: {bpm: 300, bars: 1, offset: 0.2}}";
    assert_parts(play(cases, "{at: beat, enter: same, fade: 0}", "0.65 /selector/s b", 1.2),
                 {A, 0, .to = 0.7}, {B, 0.7, .from = 0.6}, {B, .at = 0.9});
    assert_parts(play(cases, "{at: bar, enter: same, fade: 0}", "0.65 /selector/s b", 1.2),
                 {A, 0, .to = 0.9}, {B, 0.9, .from = 0.2});
    assert_parts(play(cases, "{at: beat, enter: same, fade: 0, " VIA "}", "0.12 /selector/s b", 1),
                 {A, 0, .to = 0.2}, {V, .at = 0.15}, {B, 0.6, .from = 0.4});
}

TEST(same_goes_by_the_time_in_the_pass_if_there_is_no_tempo)
{
    const char *cases = "a: {clip: ramp_300ms.wav, loop: true}, " PLAIN_B;
    assert_parts(play(cases, "{enter: same, fade: 0}", "0.4 /selector/s b", 0.6),
                 {"ramp_300ms.wav", .at = 0}, {"ramp_300ms.wav", 0.3, .to = 0.1},
                 {B, 0.4, .from = 0.1});
}

TEST(from_no_case_same_goes_by_the_leading_grid)
{
    static const char *const cases[] = {"b: " B,
                                        "b: {clip: " B ", tempo: {bpm: 600, offset: 0.1}}"};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_parts(play_with(cases[i], "{at: bar, enter: same, fade: 0}",
                               "tempo: {bpm: 600, offset: 0.1}", "0.2 /selector/s b", 0.8),
                     {B, 0.5, .from = 0.5});
}

TEST(resume_starts_afresh_after_the_end_and_otherwise_has_no_pickup)
{
    static const struct {
        const char *at;
        double change, leaves, resumes;
    } cases[] = {{"beat", 0.25, 0.3, 0.1},
                 {"beat", 0.65, 0.7, 0.5},
                 {"bar", 0.25, 0.5, 0.5},
                 {"bar", 0.65, 0.9, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *rules =
            textf("{to: b, at: %s, fade: 0}, {enter: resume, fade: 0}", cases[i].at);
        const char *script = textf("%g /selector/s b\n1 /selector/s a", cases[i].change);
        double leaves = cases[i].leaves;
        assert_parts(play(LOOP_A ", " PLAIN_B, rules, script, 1.25), {A, 0, .to = leaves},
                     {B, leaves, .to = 1 - leaves}, {A, 1, .from = cases[i].resumes});
    }
}

TEST(a_case_may_be_left_while_its_delay_lasts)
{
    assert_parts(play("a: {clip: " A ", delay: 0.5, tempo: 600}, " PLAIN_B, "{at: now, fade: 0}",
                      "0.2 /selector/s b", 1),
                 {B, .at = 0.2});
}

TEST(resume_comes_back_to_the_part_and_the_pick_that_were_left)
{
    static const char *const cases[] = {
        "a: {random: [" A ", " C "]}", "a: {sequence: [" A ", " C "], step: true}",
        "a: {sequence: [ramp_100ms.wav, ramp_150ms.wav, " A ", " C "], order: random}",
        "a: {clip: " A ", start: [0, 0.5]}",
        "a: {sequence: [ramp_100ms.wav, {random: [" A ", " C "]}]}"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *rule = "{enter: resume, fade: 0}";
        const struct run_result *straight = play(cases[i], rule, "", 0.7);
        const struct run_result *resumed =
            play(cases[i], rule, "0.3 /selector/s none\n0.5 /selector/s a", 0.9);
        for (size_t frame = 14400; frame < 31200; frame++)
            assert_near(sample_at(resumed, LEFT, frame + 9600), sample_at(straight, LEFT, frame),
                        1e-7);
    }
}

TEST(a_case_resumes_even_if_the_label_goes_back_before_it_has_been_left)
{
    assert_parts_from(play(LOOP_A ", " PICKUP_B,
                           "{to: b, at: bar, fade: 0}, {at: bar, enter: resume, fade: 0}",
                           "0.1 /selector/s b\n0.3 /selector/s a", 0.75),
                      0.5, {A, .at = 0});
}

TEST(same_counts_bars_within_the_part_or_by_the_switch_s_tempo)
{
    static const char *const olds[][2] = {
        {"a: " A, "tempo: 600"},
        {"a: {random: [{clip: " A ", tempo: 600}, {clip: " C ", tempo: 600}]}", ""},
        {"a: {sequence: [{clip: " C
         ", tempo: {bpm: 900, beats: 1, bars: 1, offset: 0.0333333}}, {clip: " A ", tempo: 750}]}",
         ""}};
    for (size_t i = 0; i < COUNT_OF(olds); i++) {
        const char *cases =
            textf("%s, b: {selector: t, switch: {x: {clip: " B ", tempo: 300}}}", olds[i][0]);
        const struct run_result *result = play_with(cases, "{at: beat, enter: same}", olds[i][1],
                                                    "0.45 /selector/s b\n0.6 /play/m/beat", 0.7);
        assert_sent(result, "/play/m/beat", "2 2 0.5 300");
    }
}

TEST(a_place_to_resume_at_outlasts_a_seek_and_a_change_by_the_switch_s_own_keys)
{
    const struct run_result *result =
        play_with(LOOP_A ", " PLAIN_B, "{to: a, enter: resume, fade: 0}", "fade: 0",
                  "0.6 /selector/s b\n0.7 /play/m/time 0\n1 /selector/s a", 1.25);
    assert_parts_from(result, 1, {A, 1, .from = 0.5});
}

TEST(a_marker_is_entered_whatever_loops_lie_before_it)
{
    const char *cases = LOOP_A ", b: {timeline: " B ", tempo: 600, markers: {in: 2 bars},"
                               " loops: {from: 0, to: 2 bars}}";
    const struct run_result *result = play(cases, "{to: b, at: bar, enter: {marker: in}, fade: 0}",
                                           "0.2 /selector/s b\n0.6 /play/m/time", 0.65);
    assert_parts(result, {A, 0, .to = 0.5}, {B, 0.5, .from = 0.8});
    assert_sent(result, "/on/beat", "m 1 1 | m 1 2 | m 1 3 | m 1 4 | m 3 1 | m 3 2");
    assert_sent(result, "/play/m/time", "0.9");
}

/* With the rest of the engine */

TEST(a_post_that_waits_takes_the_new_case_s_lines_or_else_the_point_of_leaving)
{
    const char *script = "0.12 /post/bar\n0.15 /selector/s b";
    const char *cases =
        "a: {clip: dc.wav, volume: -inf, tempo: 600}, b: {clip: dc.wav, volume: -inf%s}";
    assert_string_equal(onsets(play(textf(cases, ""), "{at: beat}", script, 0.7)), "9600");
    assert_string_equal(
        onsets(play(textf(cases, ", tempo: {bpm: 400, offset: 0.1}"), "{}", script, 0.7)), "12000");
}

TEST(a_transition_that_waits_outlasts_a_pause_a_seek_and_a_reload)
{
    const char *cases = LOOP_A ", " PICKUP_B, *rule = "{at: end}";
    assert_parts_from(
        play(cases, rule, "0.1 /selector/s b\n0.7 /play/m/paused 1\n0.8 /play/m/paused 0", 1.5),
        0.84, {A, .at = 0.1}, {B, .at = 0.75});
    assert_parts_from(play(cases, rule, "0.1 /selector/s b\n0.2 /play/m/time 0.5", 1.2), 0.211,
                      {A, 0.2, .from = 0.5}, {B, .at = 0.35});
    const char *script =
        textf("0.1 /selector/s b\n0.2 /define \"events: {music: {selector: s, switch: {%s},"
              " transitions: {at: bar, fade: 0}}}\"",
              cases);
    assert_parts(play(cases, rule, script, 1), {A, 0, .to = 0.5}, {B, .at = 0.25});
}

TEST(a_switch_within_a_case_has_transitions_of_its_own)
{
    const char *cases = "a: {selector: t, transitions: {at: bar, fade: 0}, switch: {"
                        "x: {clip: " C ", tempo: 600}, y: {clip: " A ", loop: true,"
                        " tempo: {bpm: 600, bars: 2, offset: 0.1}}}}, " PLAIN_B;
    assert_parts(
        play(cases, "{at: end}", "0.1 /selector/t y\n0.5 /selector/s b\n1.3 /selector/t x", 1.8),
        {C, 0, .to = 0.4}, {A, .at = 0.3}, {B, .at = 1.2});
}

/* A harness's audio comes no sooner than the block after its request. */
TEST(whatever_a_rule_may_enter_has_been_read_by_then)
{
    static const char *const rules[] = {"{at: now, enter: same}", "{at: bar, enter: same, " VIA "}",
                                        "{to: b, at: beat, enter: {marker: in}}", "{at: end}"};
    const char *cases =
        "a: {clip: dc_9s.wav, loop: true, tempo: {bpm: 600, bars: 8}},"
        "b: {timeline: dc_8s.wav, tempo: {bpm: 600, offset: 0.1}, markers: {in: 5}}";
    for (size_t i = 0; i < 2 * COUNT_OF(rules); i++) {
        struct harness *harness = harness_open(
            project(cases, rules[i / 2], i % 2 ? "stream: true" : "stream: false, preload: false"),
            .block = 256);
        harness_send(harness, 0, "/play/m/post/music");
        harness_run_to(harness, 3);
        const char *waits = harness_ask(harness, 0, "/stat/waits");
        harness_send(harness, 0, "/selector/s b");
        harness_run_to(harness, 4);
        assert_string_equal(harness_ask(harness, 0, "/stat/waits"), waits);
        for (int step = 0; step < 900 && !strstr(rules[i / 2], "via"); step++)
            assert_below(0.99, gain_at(harness->result, 3 + step * 0.001));
        assert_below(0.99, gain_at(harness->result, 3.9));
    }
}

/* The tone has a whole number of cycles in a beat, and the second file takes it up. */
TEST(resampled_clips_are_spliced_without_a_step)
{
    static const char *const keys[] = {"", "pitch: 1.3", "pitch: -5"};
    const char *cases = "a: {clip: tone200_2s_44100hz.wav, start: 0.00125, loop: true, tempo: 600},"
                        "b: {clip: tone200_1s_44100hz.wav, start: 0.00125}";
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const struct run_result *result =
            play_with(cases, "{at: bar, fade: 0}", keys[i], "0.1 /selector/s b", 0.8);
        assert_int_equal(count_of(result, "/on/clip"), 2);
        assert_below(sharpest_bend(result, 0.2, 0.7), 1.5 * sharpest_bend(result, 0.1, 0.2));
    }
}

TEST(a_fade_from_the_seam_of_a_loop_with_no_tail_does_not_dip)
{
    static float samples[24000]; /* The pickup is silent, so the loop is level. */
    for (size_t i = 4800; i < COUNT_OF(samples); i++)
        samples[i] = (float)CLIP_PEAK;
    scratch_audio("level.wav", samples, COUNT_OF(samples), 1, 48000, 0);
    const struct run_result *result =
        play("a: {clip: level.wav, loop: true, tempo: {bpm: 600, bars: 1, offset: 0.1}}",
             "{at: bar, fade: 0.2}", "0.2 /selector/s none", 0.8);
    assert_near(gain_at(result, 0.45), 1, 0.001);
    assert_below(steepest_step(result, 0.3, 0.8), 0.001);
    assert_near(gain_at(result, 0.502), 1, 0.02);
}

TEST(a_marker_is_foreseen_in_the_next_pass_of_any_loop)
{
    static const char *const loops[] = {
        "{%s, loop: true}",
        "{%s, loop: true, tempo: 600}",
        "{layers: {%s}, loop: true}",
        "{sequence: {%s}, loop: true}",
        "{layers: [{%s}, {clip: dc_1f.wav, volume: -inf}], loop: true, tempo: 600}",
    };
    for (size_t i = 0; i < COUNT_OF(loops); i++) {
        const char *loop = textf(loops[i], "timeline: " V ", markers: {m: 0.05}");
        const struct run_result *result = play(
            textf("a: %s, " PICKUP_B, loop), "{at: {marker: m}, fade: 0}", "0.2 /selector/s b", 1);
        assert_parts(result, {V, .at = 0}, {V, 0.55, .to = 0.05}, {B, .at = 0.35});
    }
}

TEST(the_time_of_a_live_switch_is_that_of_its_case)
{
    static const struct {
        const char *keys;
        double time;
    } modes[] = {{"on_change: crossfade, fade: 0.01", 0.2},  {"on_change: restart", 0.2},
                 {"on_change: transition, fade: 0.01", 0.5}, {"transitions: {at: now}", 0.2},
                 {"transitions: {enter: same}", 0.5},        {"transitions: {at: bar}", 0.1}};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        const struct run_result *result = run_script(
            textf("selectors: {s: {labels: [a, b], label: a}}\n"
                  "events: {e: {selector: s, switch: {a: " A ", b: " B "}, tempo: 600, %s}}",
                  modes[i].keys),
            "0 /play/m/post/e\n0.3 /selector/s b\n0.5 /play/m/time\n0.6 /play/m/time 1\n"
            "0.7 /play/m/time",
            .seconds = 0.8);
        assert_near(first_argument(result, "/play/m/time", 0), modes[i].time, 1e-4);
        assert_near(gain_at(result, 0.5) * 1.5, modes[i].time, 1e-3);
        assert_near(first_argument(result, "/play/m/time", 1), 1.1, 1e-4);
        assert_near(gain_at(result, 0.7) * 1.5, 1.1, 1e-3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_case_is_left_on_the_first_point_that_leaves_time_for_the_pickup),
        cmocka_unit_test(a_pickup_is_timed_by_the_lines_of_a_pass_that_has_not_begun),
        cmocka_unit_test(at_its_end_a_case_rings_out_and_its_next_pass_is_never_heard),
        cmocka_unit_test(a_pickup_that_is_sounding_fades_and_comes_back_if_the_label_does),
        cmocka_unit_test(a_fade_from_a_loop_s_seam_goes_on_into_the_next_pass),
        cmocka_unit_test(the_end_is_that_of_the_present_pass_whatever_loops),
        cmocka_unit_test(a_change_on_the_very_frame_of_a_point_takes_that_point),
        cmocka_unit_test(a_marker_is_foreseen_round_a_loop),
        cmocka_unit_test(the_end_of_the_last_grid_is_a_line_and_a_sustained_case_is_left_at_once),
        cmocka_unit_test(where_there_is_no_later_point_the_pickup_is_entered_midway),
        cmocka_unit_test(a_case_whose_pickup_has_begun_is_entered_and_left_in_turn),
        cmocka_unit_test(a_via_can_be_an_intro_and_an_ending),
        cmocka_unit_test(a_via_that_plays_nothing_keeps_the_point_of_leaving),
        cmocka_unit_test(the_pickup_after_a_via_without_bars_leads_up_to_its_end),
        cmocka_unit_test(same_takes_the_bar_and_the_beat_into_another_tempo_and_wraps_round),
        cmocka_unit_test(same_goes_by_the_time_in_the_pass_if_there_is_no_tempo),
        cmocka_unit_test(from_no_case_same_goes_by_the_leading_grid),
        cmocka_unit_test(resume_starts_afresh_after_the_end_and_otherwise_has_no_pickup),
        cmocka_unit_test(a_case_may_be_left_while_its_delay_lasts),
        cmocka_unit_test(resume_comes_back_to_the_part_and_the_pick_that_were_left),
        cmocka_unit_test(a_case_resumes_even_if_the_label_goes_back_before_it_has_been_left),
        cmocka_unit_test(same_counts_bars_within_the_part_or_by_the_switch_s_tempo),
        cmocka_unit_test(
            a_place_to_resume_at_outlasts_a_seek_and_a_change_by_the_switch_s_own_keys),
        cmocka_unit_test(a_marker_is_entered_whatever_loops_lie_before_it),
        cmocka_unit_test(a_post_that_waits_takes_the_new_case_s_lines_or_else_the_point_of_leaving),
        cmocka_unit_test(a_transition_that_waits_outlasts_a_pause_a_seek_and_a_reload),
        cmocka_unit_test(a_switch_within_a_case_has_transitions_of_its_own),
        cmocka_unit_test(whatever_a_rule_may_enter_has_been_read_by_then),
        cmocka_unit_test(resampled_clips_are_spliced_without_a_step),
        cmocka_unit_test(a_fade_from_the_seam_of_a_loop_with_no_tail_does_not_dip),
        cmocka_unit_test(a_marker_is_foreseen_in_the_next_pass_of_any_loop),
        cmocka_unit_test(the_time_of_a_live_switch_is_that_of_its_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
