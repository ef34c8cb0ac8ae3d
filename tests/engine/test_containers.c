/* Tests random and sequence containers, and the keys that decide whether and how a node starts. */
#include <stdlib.h>

#include "support/playback.h"
#include "support/run_script.h"

#define ABC "[click_100f_a.wav, click_100f_b.wav, click_100f_c.wav]"

static const char *project(const char *node)
{
    return textf("selectors: {s: {labels: [on, off, other], label: off}, bare: {labels: [x]}}\n"
                 "parameters: {n: {max: 10}}\n"
                 "sounds: {quiet: {clip: dc_100ms.wav, volume: -4, delay: 0.01}}\n"
                 "events: {a: %s}",
                 node);
}

static const struct run_result *play(const char *node, const char *script, double seconds)
{
    return run_script(project(node), textf("0 /subscribe /on/*\n0 /play/p/post/a\n%s", script),
                      .seconds = seconds);
}

static const char *posts(const char *node, int times)
{
    return clips_played(run_script(project(node), repeating_script(times, "/post/a", "/ping"),
                                   .seconds = times * 0.01));
}

TEST(weights_set_the_odds_and_allow_repeats)
{
    const char *all = posts("{random: [{clip: click_1f_a.wav, weight: 3}, click_1f_b.wav,"
                            " {clip: click_1f_c.wav, weight: 0}]}",
                            400);
    assert_in_range(occurrences(all, 'a'), 270, 330);
    assert_int_equal(occurrences(all, 'c'), 0);
    assert_contains(all, "bb");
}

TEST(avoid_repeat_excludes_the_last_picks_but_leaves_one)
{
    const char *all = posts("{avoid_repeat: 2, random: [click_1f_a.wav, click_1f_b.wav,"
                            " click_1f_c.wav, click_1f_d.wav]}",
                            100);
    for (size_t i = 2; i < 100; i++)
        assert_true(all[i] != all[i - 1] && all[i] != all[i - 2]);
    all = posts("{avoid_repeat: 16, random: " ABC "}", 30);
    assert_int_equal(occurrences(all, 'a'), 10);
    assert_memory_equal(all, all + 3, 27);
    assert_contains(posts("{avoid_repeat: 0, random: " ABC "}", 50), "aa");
}

TEST(a_shuffle_plays_each_once_a_round_and_never_twice_running)
{
    static const char *const nodes[] = {"{shuffle: true, random: " ABC "}",
                                        "{step: true, order: random, sequence: " ABC "}"};
    for (size_t kind = 0; kind < COUNT_OF(nodes); kind++) {
        const char *all = posts(nodes[kind], 150);
        for (size_t i = 0; i < 150; i += 3)
            assert_int_equal(
                1 << (all[i] - 'a') | 1 << (all[i + 1] - 'a') | 1 << (all[i + 2] - 'a'), 7);
        assert_false(strstr(all, "aa") || strstr(all, "bb") || strstr(all, "cc"));
        assert_true(strstr(all, "abc") && strstr(all, "cba"));
    }
}

TEST(a_sequence_plays_in_its_order_with_no_gap)
{
    static const char *const orders[][2] = {
        {"forward", "abcabc"}, {"reverse", "cbacba"}, {"ping_pong", "abcbabcb"}};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        const struct run_result *result =
            play(textf("{loop: 2, order: %s, sequence: " ABC "}", orders[i][0]), "", 0.05);
        assert_string_equal(clips_played(result), orders[i][1]);
        assert_contains(onsets(result), "0 100 200 300 400 500");
        assert_int_equal(end_of_sound(result), 100 * strlen(orders[i][1]) - 99);
        assert_string_equal(posts(textf("{step: true, order: %s, sequence: " ABC "}", orders[i][0]),
                                  (int)strlen(orders[i][1])),
                            orders[i][1]);
    }
    assert_string_equal(posts("{order: ping_pong, sequence: click_1f_a.wav}", 2), "aa");
}

TEST(a_random_order_plays_every_child_in_each_pass)
{
    const char *all = clips_played(play("{loop: 40, order: random, sequence: " ABC "}", "", 0.3));
    for (size_t i = 0; i < 120; i += 3)
        assert_true(all[i] != all[i + 1] && all[i] != all[i + 2] && all[i + 1] != all[i + 2]);
    assert_true(strstr(all, "abc") && strstr(all, "cba"));
}

TEST(delay_after_rests_between_children_and_between_passes)
{
    const struct run_result *result =
        play("{loop: 2, sequence: [{clip: click_100f.wav, delay_after: 0.01},"
             " {clip: click_100f.wav, delay: 0.001, delay_after: 0.02}]}",
             "", 0.1);
    assert_string_equal(onsets(result), "0 628 1688 2316");
}

TEST(a_stepping_sequence_keeps_its_place_on_each_emitter)
{
    const struct run_result *result =
        run_script(project("{step: true, sequence: " ABC "}"),
                   repeating_script(4, "/emitter/x/post/a", "/emitter/y/post/a"), .seconds = 0.05);
    assert_string_equal(clips_played(result), "aabbccaa");
}

TEST(only_a_rest_sends_a_stepping_sequence_back)
{
    const char *node = "{step: true, reset_after: 0.1,"
                       " sequence: [dc_100ms_a.wav, dc_500ms_b.wav, dc_100ms_c.wav]}";
    assert_string_equal(clips_played(play(node, "0.19 /post/a", 0.3)), "ab");
    assert_string_equal(clips_played(play(node, "0.21 /post/a", 0.3)), "aa");
    /* At the last post, the first play has long ended but the second still sounds. */
    assert_string_equal(clips_played(play(node, "0.05 /post/a\n0.4 /post/a", 0.5)), "abc");
}

TEST(containers_nest_and_still_join_to_the_frame)
{
    const struct run_result *result = play(
        "{sequence: [{layers: [{loop: 2, random: [{sequence: [click_100f.wav, click_30f.wav]}]},"
        " {clip: click_10f.wav, delay: 0.001}]}, {loop: 2, layers: click_10f.wav}]}",
        "", 0.05);
    assert_string_equal(onsets(result), "0 48 100 130 230 260 270");
    assert_sent(result, "/on/ended", "p a finished");
}

TEST(probability_is_the_chance_of_starting_and_a_skipped_child_takes_no_time)
{
    assert_in_range(strlen(posts("{clip: click_1f_a.wav, probability: 0.25}", 400)), 75, 125);
    const struct run_result *result = play(
        "{sequence: [click_100f.wav, {clip: dc.wav, probability: 0}, click_100f.wav]}", "", 0.05);
    assert_string_equal(onsets(result), "0 100");
}

TEST(a_delay_and_a_pitch_are_drawn_from_their_ranges)
{
    double earliest = INFINITY, latest = 0, lowest = INFINITY, highest = 0;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        const struct run_result *result =
            run_script(project("{clip: tone1000.wav, delay: [0.01, 0.03], pitch: [0, 12]}"),
                       "0 /post/a", .seconds = 0.1, .seed = seed);
        double onset = strtod(onsets(result), NULL), hz = frequency(result, 0.04, 0.1);
        earliest = fmin(earliest, onset), latest = fmax(latest, onset);
        lowest = fmin(lowest, hz), highest = fmax(highest, hz);
    }
    assert_in_range(earliest, 480, 800);
    assert_in_range(latest, 1100, 1441);
    assert_in_range(lowest, 1000, 1300);
    assert_in_range(highest, 1600, 2000);
}

TEST(all_the_conditions_of_when_must_hold)
{
    const char *node = "{layers: [{clip: dc_1f_a.wav, when: {s: [on, other], n: [2, 4]}},"
                       " {clip: dc_1f_b.wav, when: {n: 4}}, {clip: dc_1f_c.wav, when: {bare: x}}]}";
    static const char *const cases[][3] = {{"on", "2", "a"},
                                           {"other", "4", "ab"},
                                           {"off", "4", "b"},
                                           {"on", "4.01", ""},
                                           {"on", "1.99", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *script =
            textf("0 /play/p/selector/s %s\n0 /play/p/param/n %s", cases[i][0], cases[i][1]);
        const char *all = clips_played(play(node, script, 0.01));
        assert_int_equal(strlen(all), strlen(cases[i][2]));
        assert_int_equal(strspn(all, cases[i][2]), strlen(all));
    }
}

TEST(when_is_read_once_after_the_delay)
{
    const char *node = "{clip: dc_100ms.wav, delay: 0.1, when: {s: on}}";
    const struct run_result *result = play(node, "0.1 /selector/s on\n0.15 /selector/s off", 0.3);
    assert_string_equal(onsets(result), "4800");
    assert_int_equal(end_of_sound(result), 9600);
    assert_silent(play(node, "0.10003 /selector/s on", 0.3), 0, 0.3);
}

TEST(while_starts_a_node_afresh_each_time_and_stops_it_between)
{
    const struct run_result *result =
        play("{persistent: true, clip: ramp.wav, while: {s: on}}",
             "0.1 /selector/s on\n0.2 /selector/s off\n0.3 /selector/s on", 0.4);
    assert_string_equal(onsets(result), "4800 14400");
    assert_silent(result, 0.21, 0.3);
    assert_int_equal(ramp_frame(result, 14500, 48000), 100);
}

TEST(a_node_that_waits_for_its_while_keeps_no_play_alive)
{
    const char *node = "{layers: [dc_100ms.wav, {layers: {clip: dc_100ms.wav, while: {s: on}}}]}";
    assert_near(time_of(play(node, "", 0.3), "/on/ended", 0), 0.1, 0.006);
    const struct run_result *result = play(node, "0.05 /selector/s on", 0.3);
    assert_int_equal(end_of_sound(result), 7200);
    assert_near(time_of(result, "/on/ended", 0), 0.15, 0.006);
}

TEST(what_follows_a_stopped_node_comes_at_the_same_time_in_a_virtual_play)
{
    const char *node = "{sequence: [{clip: dc.wav, while: {s: off}}, ramp.wav]}";
    const struct run_result *real = play(node, "0.1 /selector/s on", 0.3);
    const struct run_result *held =
        play(node, "0.05 /play/p/virtual 1\n0.1 /selector/s on\n0.2 /play/p/virtual 0", 0.3);
    assert_int_equal(ramp_frame(held, 12000, 48000), ramp_frame(real, 12000, 48000));
}

#define ENVELOPE "envelope: {attack: 0.1, hold: 0.05, decay: 0.1, sustain: -6.0206, release: 0.2}"

TEST(an_envelope_is_straight_in_amplitude_over_clips_and_containers)
{
    static const char *const kinds[] = {"clip", "layers"};
    static const double points[][2] = {{0, 0},     {0.025, 0.25}, {0.1, 1},
                                       {0.15, 1},  {0.2, 0.75},   {0.25, 0.5},
                                       {0.4, 0.5}, {0.5, 0.25},   {0.6, 0}};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        const struct run_result *result =
            play(textf("{loop: true, %s: dc_7ms.wav, " ENVELOPE "}", kinds[kind]),
                 "0.4 /play/p/stop", 0.7);
        for (size_t i = 0; i < COUNT_OF(points); i++)
            assert_near(gain_at(result, points[i][0]), points[i][1], 1e-4);
        assert_int_equal(end_of_sound(result), 28800);
        assert_sent(result, "/on/ended", "p a stopped");
    }
}

TEST(a_release_falls_from_the_level_reached_and_others_stop_at_once)
{
    const struct run_result *result =
        play("{layers: [{clip: dc.wav, pan: -1, " ENVELOPE "}, {clip: dc.wav, pan: 1}]}",
             "0.05 /play/p/stop", 0.3);
    assert_near(side_at(result, LEFT, 2400), 0.5, 1e-4);
    assert_near(side_at(result, LEFT, 7200), 0.25, 1e-4);
    assert_near(side_at(result, RIGHT, 2880), 0, 0);
    assert_int_equal(end_of_sound(result), 12000);
}

TEST(a_named_sound_is_a_child_of_the_node_that_names_it)
{
    const struct run_result *result =
        play("{sound: quiet, volume: -2, delay: 0.01, loop: 2}", "", 0.3);
    assert_string_equal(onsets(result), "960 6240");
    assert_near(level_at(result, 0.05), -6, 1e-3);
}

TEST(a_class_is_a_parent_and_gives_defaults)
{
    const struct run_result *result = run_script(
        "buses: {half: {volume: -6}}\n"
        "classes: {base: {volume: -1, bus: half}, kin: {class: base, volume: -2, pitch: 12}}\n"
        "events: {a: {class: kin, clip: dc_100ms.wav, volume: -3},\n"
        "         b: {class: kin, clip: dc_100ms.wav, bus: master}}",
        "0 /post/a\n0.1 /post/b", .seconds = 0.2);
    assert_near(level_at(result, 0.025), -12, 0.01);
    assert_silent(result, 0.052, 0.1);
    assert_near(level_at(result, 0.125), -3, 0.01);
}

TEST(a_key_off_makes_the_pass_of_each_endless_loop_its_last)
{
    const char *node = "{sequence: [{loop: true, layers: click_100ms.wav}, click_10ms.wav]}";
    assert_string_equal(onsets(play(node, "0.15 /play/p/keyoff", 0.5)), "0 4800 9600");
    assert_string_equal(onsets(play(node, "0 /play/p/keyoff", 0.5)), "0 4800");
    const struct run_result *result = play(
        "{clip: ramp_4800f.wav, loop: true, loop_points: [0, 2400]}", "0.06 /play/p/keyoff", 0.3);
    assert_int_equal(ramp_frame(result, 7199, 4800), 4799);
    assert_int_equal(end_of_sound(result), 7200);
}

TEST(a_seek_keeps_the_choices_that_were_made)
{
    const char *node =
        "{volume: [-12, 0], random: [{clip: dc.wav, pan: -1}, {clip: dc.wav, pan: 1}]}";
    const struct run_result *result = play(node, "0.1 /play/p/time 0.9", 0.3);
    assert_below(steepest_step(result, 0.01, 0.19), 1e-5);
    assert_int_equal(end_of_sound(result), 9600);
}

TEST(a_seek_finds_its_place_in_a_looping_sequence)
{
    const struct run_result *result =
        play("{loop: true, sequence: [ramp_4800f.wav, click_2400f.wav]}",
             "0.01 /play/p/time 3000.03125", 0.2);
    assert_int_equal(ramp_frame(result, 1480, 4800), 2500);
}

TEST(a_pass_lasts_as_long_as_its_longest_layer_whichever_is_told_first)
{
    static const char *const layers[] = {"ramp_4800f.wav, click_1000f.wav",
                                         "click_1000f.wav, ramp_4800f.wav"};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        const struct run_result *result =
            play(textf("{loop: true, layers: [%s]}", layers[i]), "0 /play/p/time 0.25", 0.1);
        assert_int_equal(ramp_frame(result, 1000, 4800), 3400);
    }
    const struct run_result *result =
        play("{loop: 2, layers: [click_4790f.wav, {clip: dc_100ms_44100hz.wav, volume: -inf}]}", "",
             0.2);
    assert_string_equal(onsets(result), "0 4800");
}

TEST(what_follows_a_transition_past_its_end_starts_from_its_beginning)
{
    const struct run_result *result = play(
        "{sequence: [{selector: s, on_change: transition, switch: {on: dc_10ms.wav}}, ramp.wav]}",
        "0.1 /selector/s on", 0.2);
    assert_int_equal(ramp_frame(result, 4900, 48000), 100);
}

TEST(a_seek_does_not_undo_a_key_off)
{
    static const char *const nodes[] = {
        "{loop: true, clip: dc_100ms.wav}", "{loop: true, layers: dc_100ms.wav}",
        "{sequence: [dc_100ms.wav, {loop: true, clip: dc_100ms.wav}]}"};
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        const struct run_result *result =
            play(nodes[i], "0.11 /play/p/keyoff\n0.12 /play/p/time 0.55", 0.5);
        assert_int_equal(end_of_sound(result), 8160);
        assert_sent(result, "/on/ended", "p a finished");
    }
}

#define LOOP "{clip: dc_100ms.wav, loop: true}"

TEST(a_key_off_reaches_the_loops_that_are_yet_to_start_in_each_branch)
{
    static const struct {
        const char *node;
        size_t end;
    } cases[] = {
        {"{layers: [" LOOP ", {sequence: [dc_200ms.wav, " LOOP ", dc_10ms.wav]}]}", 14880},
        {"{loop: true, sequence: [dc_200ms.wav, " LOOP "]}", 14400},
        {"{selector: s, on_change: transition, fade: 0, switch: {off: " LOOP ", on: " LOOP "}}",
         9600},
        {"{selector: s, on_change: crossfade, fade: 0, switch: {off: " LOOP ", on: " LOOP "}}",
         12000},
        {"{sequence: [dc_200ms.wav, " LOOP ", {timeline: dc_10ms.wav}]}", 14880}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct run_result *result =
            play(cases[i].node, "0.12 /play/p/keyoff\n0.15 /selector/s on", 0.5);
        assert_int_equal(end_of_sound(result), cases[i].end);
        assert_sent(result, "/on/ended", "p a finished");
    }
}

TEST(a_key_off_is_spent_on_one_loop_or_sustain_point_of_a_sequence)
{
    static const char *const nodes[] = {
        "{sequence: [" LOOP ", " LOOP "]}",
        "{sequence: [{timeline: dc_100ms.wav, sustain: 0.02}, " LOOP "]}",
        "{sequence: [dc_70ms.wav, " LOOP ", {timeline: dc_100ms.wav, sustain: 0.02}]}",
        "{selector: s, on_change: crossfade, switch: {off: {sequence: [" LOOP ", " LOOP "]},"
        " on: " LOOP "}}"};
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        const struct run_result *result =
            play(nodes[i], "0.05 /play/p/keyoff\n0.15 /selector/s on\n0.6 /play/p/keyoff", 0.8);
        assert_near(time_of(result, "/on/ended", 0), 0.65, 0.051);
    }
}

TEST(a_seek_after_a_loop_has_ended_counts_the_passes_that_it_made)
{
    static const char *const loops[] = {LOOP, "{loop: true, layers: dc_100ms.wav}"};
    for (size_t i = 0; i < COUNT_OF(loops); i++) {
        const struct run_result *result =
            play(textf("{sequence: [dc_100ms.wav, %s, ramp.wav]}", loops[i]),
                 "0.25 /play/p/keyoff\n0.4 /play/p/time 0.8", 0.5);
        assert_int_equal(ramp_frame(result, 20200, 48000), 25000);
    }
}

TEST(catching_up_with_many_passes_is_no_runaway)
{
    static const char *const nodes[] = {
        "{layers: [{clip: ramp_4800f.wav, loop: true},"
        " &t {volume: -inf, loop: true, sequence: [&s {random: dc_10ms.wav}, *s, *s, *s, *s, *s,"
        " *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s]}, *t, *t, *t, *t, *t, *t, *t]}",
        "{loop: 100000, layers: ramp_4800f.wav}"};
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        const struct run_result *result =
            play(nodes[i], i ? "0 /play/p/time 9000" : "0 /play/p/time 12", 0.1);
        assert_sent(result, "/on/ended", "");
        assert_int_equal(ramp_frame(result, 1000, 4800), 1000);
    }
    assert_int_equal(end_of_sound(play(nodes[1], "0 /play/p/time 9999.9375", 0.1)), 3000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_set_the_odds_and_allow_repeats),
        cmocka_unit_test(avoid_repeat_excludes_the_last_picks_but_leaves_one),
        cmocka_unit_test(a_shuffle_plays_each_once_a_round_and_never_twice_running),
        cmocka_unit_test(a_sequence_plays_in_its_order_with_no_gap),
        cmocka_unit_test(a_random_order_plays_every_child_in_each_pass),
        cmocka_unit_test(delay_after_rests_between_children_and_between_passes),
        cmocka_unit_test(a_stepping_sequence_keeps_its_place_on_each_emitter),
        cmocka_unit_test(only_a_rest_sends_a_stepping_sequence_back),
        cmocka_unit_test(containers_nest_and_still_join_to_the_frame),
        cmocka_unit_test(probability_is_the_chance_of_starting_and_a_skipped_child_takes_no_time),
        cmocka_unit_test(a_delay_and_a_pitch_are_drawn_from_their_ranges),
        cmocka_unit_test(all_the_conditions_of_when_must_hold),
        cmocka_unit_test(when_is_read_once_after_the_delay),
        cmocka_unit_test(while_starts_a_node_afresh_each_time_and_stops_it_between),
        cmocka_unit_test(a_node_that_waits_for_its_while_keeps_no_play_alive),
        cmocka_unit_test(what_follows_a_stopped_node_comes_at_the_same_time_in_a_virtual_play),
        cmocka_unit_test(an_envelope_is_straight_in_amplitude_over_clips_and_containers),
        cmocka_unit_test(a_release_falls_from_the_level_reached_and_others_stop_at_once),
        cmocka_unit_test(a_named_sound_is_a_child_of_the_node_that_names_it),
        cmocka_unit_test(a_class_is_a_parent_and_gives_defaults),
        cmocka_unit_test(a_key_off_makes_the_pass_of_each_endless_loop_its_last),
        cmocka_unit_test(a_seek_keeps_the_choices_that_were_made),
        cmocka_unit_test(a_seek_finds_its_place_in_a_looping_sequence),
        cmocka_unit_test(a_pass_lasts_as_long_as_its_longest_layer_whichever_is_told_first),
        cmocka_unit_test(what_follows_a_transition_past_its_end_starts_from_its_beginning),
        cmocka_unit_test(a_seek_does_not_undo_a_key_off),
        cmocka_unit_test(a_key_off_reaches_the_loops_that_are_yet_to_start_in_each_branch),
        cmocka_unit_test(a_key_off_is_spent_on_one_loop_or_sustain_point_of_a_sequence),
        cmocka_unit_test(a_seek_after_a_loop_has_ended_counts_the_passes_that_it_made),
        cmocka_unit_test(catching_up_with_many_passes_is_no_runaway),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
