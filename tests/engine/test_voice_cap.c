/* Tests the limit on real voices, and the time that virtual voices keep. */
#include "support/run_script.h"

static const char project[] = "settings: {voices: {real: 2, virtual: 8}}\n"
                              "buses: {low: {volume: -30}}\n"
                              "events:\n"
                              "  a: {clip: tone500.wav, loop: true}\n"
                              "  b: {clip: tone1000.wav, loop: true}\n"
                              "  c: {clip: tone1500.wav, loop: true}\n"
                              "  on_low_bus: {clip: tone2000.wav, loop: true, bus: low}\n"
                              "  pair: {loop: true, layers: [tone2500.wav, tone3000.wav]}\n"
                              "  flat: {clip: dc.wav, loop: true}\n"
                              "  shot: ramp_300ms.wav\n";

static const char *states_after(const char *script)
{
    const struct run_result *result = run_script(
        project, textf("%s\n0.3 /play/x/state\n0.3 /play/y/state\n0.3 /play/z/state", script),
        .seconds = 0.31);
    return textf("%s %s %s", sent_text(result, "/play/x/state"), sent_text(result, "/play/y/state"),
                 sent_text(result, "/play/z/state"));
}

TEST(the_least_important_play_is_never_heard)
{
    const struct run_result *result =
        run_script(project,
                   "0 /post a volume -12\n0 /post b volume -6\n0 /post/c\n0.1 "
                   "/stat/{real,virtual,free,loops,budget,pool}",
                   .seconds = 0.2);
    assert_below(tone_level(result, 500, 0, 0.2), -90);
    assert_near(tone_level(result, 1000, 0, 0.2), -6, 0.01);
    assert_near(tone_level(result, 1500, 0, 0.2), 0, 0.01);
    assert_sent(result, "/stat/*",
                "/stat/real 2 | /stat/virtual 1 | /stat/free 7 | /stat/loops 3 | /stat/budget 2 | "
                "/stat/pool 10");
}

TEST(importance_counts_buses_and_distance)
{
    assert_string_equal(
        states_after("0 /post on_low_bus as x\n0 /post a as y volume -20\n0 /post b as z"),
        "over_cap real real");
    assert_string_equal(
        states_after("0 /post a as x\n0 /post b as y position 0 0 50\n0 /post c as z volume -20"),
        "real over_cap real");
}

TEST(a_change_of_level_changes_places_within_100_ms)
{
    assert_string_equal(
        states_after("0 /post a as x\n0 /post b as y volume -6\n0 /post c as z volume -12\n"
                     "0.2 /play/x/volume -20"),
        "over_cap real real");
    assert_string_equal(states_after("0 /post a as x\n0 /post b as y\n0 /post c as z volume -12\n"
                                     "0.2 /play/x/stop"),
                        "ended real real");
}

TEST(a_play_goes_virtual_whole)
{
    const struct run_result *result =
        run_script(project, "0 /post pair volume -6\n0.1 /post/a", .seconds = 0.4);
    assert_below(tone_level(result, 2500, 0.25, 0.4), -90);
    assert_below(tone_level(result, 3000, 0.25, 0.4), -90);
}

TEST(a_louder_newcomer_keeps_its_attack_and_the_loser_fades_over_25_ms)
{
    const struct run_result *result = run_script(
        project,
        "0 /post flat pan -1 volume -6\n0 /post flat pan 1 volume -3\n0.1 /post flat pan 1",
        .seconds = 0.3);
    assert_near(sample_at(result, RIGHT, 4800) - sample_at(result, RIGHT, 4799), CLIP_PEAK, 1e-6);
    assert_near(sample_at(result, LEFT, 12000), 0, 1e-7);
    assert_near(steepest_step(result, 0.101, 0.3), 0.5012 / 1200, 1e-4);
}

TEST(a_play_that_becomes_real_comes_from_where_the_listener_now_faces)
{
    const struct run_result *result =
        run_script("settings: {voices: {real: 1}}\nevents: {hum: {clip: dc.wav, loop: true}}",
                   "0 /listener/0/position 0 0 0\n"
                   "0 /post hum as near pan 1\n0 /post hum position -5 0 0\n"
                   "0.2 /listener/0/forward 0 0 -1\n0.3 /play/near/stop",
                   .seconds = 0.5, .block = 1024);
    for (size_t frame = 0; frame < result->frames; frame++)
        assert_near(sample_at(result, LEFT, frame), 0, 1e-6);
    assert_near(pan_at(result, 0.45), 1, 1e-3);
}

TEST(near_equals_do_not_flap)
{
    struct text_buffer script = {0};
    buffer_printf(&script, "0 /post a volume 6\n0 /post b as x\n0.01 /post c as y volume -0.3\n");
    for (int i = 1; i < 20; i++)
        buffer_printf(&script, "%g /play/y/volume %g\n", i * 0.05, i % 2 ? 0.3 : -0.3);
    const struct run_result *result = run_script(project, script.text, .seconds = 1);
    assert_near(tone_level(result, 1000, 0.1, 1), 0, 0.01);
    assert_below(tone_level(result, 1500, 0.1, 1), -90);
}

TEST(a_virtual_one_shot_ends_on_time)
{
    const struct run_result *result = run_script(
        project, "0 /subscribe /on/ended\n0 /post/{a,b}\n0 /post shot as p volume -20 pitch -12",
        .seconds = 0.7);
    assert_sent(result, "/on/ended", "p shot finished");
    assert_near(time_of(result, "/on/ended", 0), 0.6, 0.006);
}

/* Returns the largest difference between the ends of two renders: one in which the play was virtual
 * for a while, and one in which it stayed real. */
static double error_on_return(const char *node, const char *away, const char *back)
{
    const char *one_voice = textf("settings: {voices: {real: 1}}\n"
                                  "events: {a: %s, loud: {clip: dc.wav, loop: true, volume: 6}}",
                                  node);
    const char *start = "0 /post a as p position 0 0 1\n0.2 /play/p/pitch 2.5 0.2";
    const struct run_result *stayed = run_script(one_voice, start, .seconds = 0.8);
    const struct run_result *left =
        run_script(one_voice, textf("%s\n0.1 %s\n0.3 /stat/virtual\n0.5 %s", start, away, back),
                   .seconds = 0.8);
    assert_sent(left, "/stat/virtual", "1");
    double most = 0;
    for (size_t frame = 33600; frame < left->frames; frame++)
        most = fmax(most, fabs(sample_at(left, LEFT, frame) - sample_at(stayed, LEFT, frame)));
    return most / CLIP_PEAK;
}

TEST(a_voice_comes_back_in_phase_whatever_made_it_virtual)
{
    static const char *const nodes[] = {
        "{clip: tone1000_44100hz.wav, pitch: -3}",
        "{clip: tone1000_70ms_44100hz.wav, loop: true}",
        "{layers: [tone1000_70ms_44100hz.wav], loop: true}",
    };
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        assert_below(error_on_return(nodes[i], "/post/loud", "/stop/loud"), 0.01);
        assert_below(error_on_return(nodes[i], "/play/p/volume -96", "/play/p/volume 0"), 0.01);
        assert_below(
            error_on_return(nodes[i], "/play/p/position 0 0 500", "/play/p/position 0 0 1"), 0.01);
    }
}

TEST(the_first_reason_for_being_virtual_is_given)
{
    assert_string_equal(
        states_after("0 /post a as x volume -96\n0 /post a as y volume -96 position 0 0 500\n"
                     "0 /post a as z emitter e position 0 0 500\n0.1 /emitter/e/paused 1"),
        "silent past_max_distance emitter_paused");
    assert_string_equal(
        states_after("0 /post a as x volume -96\n0 /post a as y\n0.1 /play/[xy]/fade_out 1"),
        "stopping real ended");
}

TEST(silent_plays_take_no_real_voice)
{
    assert_string_equal(
        states_after(
            "0 /post a as x volume -96\n0.1 /post b as y volume -60\n0.1 /post c as z volume -60"),
        "silent real real");
}

TEST(the_pool_is_never_overdrawn_and_all_of_it_comes_back)
{
    struct text_buffer script = {0};
    for (int i = 0; i < 40; i++)
        buffer_printf(&script, "%g /post/%s\n", i * 0.002, i % 3 ? "a" : "pair");
    buffer_printf(&script, "0.2 /stat/{real,free}\n0.3 /stop\n0.4 /stat/{free,plays}");
    const struct run_result *result = run_script(project, script.text, .seconds = 0.5);
    assert_near(first_argument(result, "/stat/real", 0), 1.5, 0.5);
    assert_near(first_argument(result, "/stat/free", 0), 0.5, 0.5);
    assert_near(first_argument(result, "/stat/free", 1), 10, 0);
    assert_sent(result, "/stat/plays", "0");
    assert_silent(result, 0.35, 0.5);
}

TEST(a_join_between_resampled_clips_on_a_timeline_takes_one_voice)
{
    static const char *const timelines[] = {
        "timeline: [dc_100ms_44100hz.wav, {clip: dc_100ms_44100hz.wav, at: 0.1}]",
        "timeline: dc_100ms_96000hz.wav", "timeline: dc_100ms.wav, pitch: 0.5"};
    for (size_t i = 0; i < COUNT_OF(timelines); i++) {
        const struct run_result *result = run_script(
            textf(
                "buses: {one: {voices: 1}}\nevents: {a: {bus: one, %s, loops: {from: 0, to: %g}}}",
                timelines[i], i == 0 ? 0.2 : 0.1),
            "0 /post/a", .seconds = 0.5);
        assert_below(steepest_step(result, 0.01, 0.5), 1e-3);
        assert_near(gain_at(result, 0.205), 1, 1e-3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_least_important_play_is_never_heard),
        cmocka_unit_test(importance_counts_buses_and_distance),
        cmocka_unit_test(a_change_of_level_changes_places_within_100_ms),
        cmocka_unit_test(a_play_goes_virtual_whole),
        cmocka_unit_test(a_louder_newcomer_keeps_its_attack_and_the_loser_fades_over_25_ms),
        cmocka_unit_test(a_play_that_becomes_real_comes_from_where_the_listener_now_faces),
        cmocka_unit_test(near_equals_do_not_flap),
        cmocka_unit_test(a_virtual_one_shot_ends_on_time),
        cmocka_unit_test(a_voice_comes_back_in_phase_whatever_made_it_virtual),
        cmocka_unit_test(the_first_reason_for_being_virtual_is_given),
        cmocka_unit_test(silent_plays_take_no_real_voice),
        cmocka_unit_test(the_pool_is_never_overdrawn_and_all_of_it_comes_back),
        cmocka_unit_test(a_join_between_resampled_clips_on_a_timeline_takes_one_voice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
