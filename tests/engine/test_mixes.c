/* Tests what activates and ends a mix, and how its stages are changed. */
#include "support/run_script.h"

/* The stages are 1, 2, 4 and 8 dB, so the level tells which mixes are active. */
static const char project[] =
    "buses: {talk: {}}\n"
    "modulation:\n"
    "  controls: {c: {kind: volume, address: sfx/c}, d: {kind: volume, address: ui/d},\n"
    "             bend: {kind: pitch, address: sfx/bend}}\n"
    "  mixes:\n"
    "    cave: &quick {stages: {c: -1}, attack: 0, release: 0, group: place}\n"
    "    hall: {<<: *quick, stages: {c: -2}}\n"
    "    shock: {stages: {c: -4}, attack: 0, release: 0, duration: 0.15}\n"
    "    duck: {stages: {c: -8}, attack: 0, release: 0}\n"
    "    slow: {stages: {c: {normalized: 0.5, attack: 0.2, release: 0}, bend: 0},\n"
    "           attack: 0.1, release: 0.2}\n"
    "events:\n"
    "  flat: {clip: dc.wav, modulate: {volume: [c, d]}}\n"
    "  line: {clip: dc_250ms.wav, volume: -inf, mix: duck, bus: talk, attenuation: {max: 10}}\n"
    "  enter: {clip: dc_250ms.wav, volume: -inf, mix: hall}\n"
    "  cue: {actions: [{activate: shock}, {activate: cave}, {deactivate: cave, delay: 0.3}]}\n";

static const struct run_result *over_flat(const char *script)
{
    return run_script(project, textf("0 /post/flat\n%s", script), .seconds = 0.6);
}

/* Returns the attenuation in dB at the middle of each tenth of a second. */
static const char *attenuations(const char *script)
{
    const struct run_result *result = over_flat(script);
    struct text_buffer all = {0};
    for (int i = 0; i < 6; i++)
        buffer_printf(&all, "%s%g", i ? " " : "",
                      round(-100 * level_at(result, 0.04 + 0.1 * i)) / 100 + 0.0);
    return textf("%s", all.text);
}

TEST(several_mixes_add_up_but_a_group_has_one_at_a_time)
{
    assert_string_equal(attenuations("0.1 /mix/cave/activate\n0.2 /mix/duck/activate\n"
                                     "0.3 /mix/hall/activate\n0.4 /mix/cave/deactivate\n"
                                     "0.5 /mix/cave/active 1"),
                        "0 1 9 10 10 9");
}

TEST(a_duration_runs_from_the_latest_activation)
{
    assert_string_equal(attenuations("0.1 /mix/shock/activate"), "0 4 4 0 0 0");
    assert_string_equal(attenuations("0.1 /mix/shock/activate\n0.2 /mix/shock/activate"),
                        "0 4 4 4 0 0");
    assert_sent(over_flat("0 /mix/shock/activate\n0.14 /mix/shock/active\n0.15 /mix/shock/active"),
                "/mix/shock/active", "1 | 0");
}

TEST(solo_activates_one_mix_and_ends_all_others_but_no_hold)
{
    assert_string_equal(attenuations("0 /mix/{cave,duck}/activate\n0.1 /mix/hall/solo\n"
                                     "0.2 /post/line\n0.3 /mix/cave/solo"),
                        "9 2 10 9 9 1");
}

TEST(an_event_s_mix_lasts_as_long_as_any_of_its_plays)
{
    assert_string_equal(attenuations("0.1 /post/line\n0.2 /post/line"), "0 8 8 8 8 0");
    assert_string_equal(attenuations("0.1 /post line delay 0.1\n0.3 /stop/line"), "0 0 8 0 0 0");
    assert_string_equal(attenuations("0 /mix/cave/activate\n0.1 /post/enter"), "1 2 2 2 0 0");
}

TEST(a_hold_counts_apart_from_a_client_s_activation)
{
    assert_string_equal(attenuations("0 /post/line\n0.1 /mix/duck/deactivate"), "8 8 8 0 0 0");
    assert_string_equal(attenuations("0 /post/line\n0.1 /mix/duck/activate"), "8 8 8 8 8 8");
    assert_sent(over_flat("0 /post/line\n0.1 /mix/duck/active\n0.3 /mix/duck/active"),
                "/mix/duck/active", "1 | 0");
}

TEST(a_play_that_is_paused_or_out_of_range_lets_go_of_its_mix)
{
    static const char *const switches[] = {"/play/p/paused", "/emitter/e/paused",
                                           "/bus/talk/paused"};
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        assert_string_equal(attenuations(textf("0 /post line as p emitter e\n0.1 %s 1\n0.3 %s 0",
                                               switches[i], switches[i])),
                            "8 0 0 8 8 0");
    assert_string_equal(
        attenuations("0 /post line position 0 0 50\n0.1 /listener/0/position 0 0 49\n"
                     "0.2 /listener/0/position 0 0 0"),
        "0 8 0 0 0 0");
    assert_string_equal(attenuations("0 /play/p/post/line\n0.1 /play/p/virtual 1"), "8 8 8 0 0 0");
}

TEST(actions_activate_for_a_duration_and_outlast_their_play)
{
    assert_string_equal(attenuations("0.1 /post/cue"), "0 5 5 1 0 0");
    assert_string_equal(attenuations("0.1 /post/cue\n0.2 /stop/cue"), "0 5 5 1 1 1");
}

TEST(a_stage_s_own_times_beat_its_mix_s)
{
    const struct run_result *result = over_flat("0 /mix/slow/activate\n0.3 /mix/slow/deactivate");
    assert_near(gain_at(result, 0.1), 0.75, 0.02);
    assert_near(gain_at(result, 0.25), 0.5, 1e-5);
    assert_near(gain_at(result, 0.32), 1, 1e-6);
}

TEST(set_reaches_existing_stages_by_pattern_and_kind_over_the_seconds_given)
{
    const struct run_result *result = over_flat(
        "0 /mix/slow/stage/ui/d 0\n0 /mix/slow/activate\n0.2 /mix/slow/set //* 5 0 PITCH\n"
        "0.2 /mix/slow/set /ui/* -96 0.2\n0.2 /mix/duck/set /ui/d -3\n0.2 "
        "/mix/{slow,duck}/stage//*");
    assert_near(gain_at(result, 0.3), 0.25, 0.02);
    assert_silent(result, 0.43, 0.6);
    assert_sent(result, "/mix/*",
                "/mix/duck/stage/sfx/c -8 | /mix/slow/stage/sfx/c -6.0206 | "
                "/mix/slow/stage/ui/d -96 | /mix/slow/stage/sfx/bend 5");
}

TEST(a_set_with_a_mistake_changes_no_stage)
{
    const struct run_result *result = run_script(
        project,
        "0 /mix/duck/set //* -3 0 volme\n0 /mix/duck/set //* loud\n0 /mix/duck/set /[ -3\n"
        "0 /mix/duck/set //*\n0 /mix/duck/stage/sfx/c",
        .seconds = 0.01, .errors = "unknown_name bad_argument bad_argument bad_argument");
    assert_contains(sent_text(result, "/error"), "the nearest is \"volume\"");
    assert_sent(result, "/mix/duck/stage/sfx/c", "-8");
}

TEST(a_stage_of_an_idle_mix_waits_for_its_activation)
{
    assert_string_equal(attenuations("0.1 /mix/duck/stage/sfx/c -3\n0.3 /mix/duck/activate"),
                        "0 0 0 3 3 3");
}

TEST(reset_restores_the_authored_stages_and_releases_added_ones)
{
    const struct run_result *result =
        over_flat("0 /mix/slow/activate\n0 /mix/slow/stage/ui/d -96 0\n0.2 /mix/slow/reset\n"
                  "0.2 /mix/slow/stage/ui/*");
    assert_near(gain_at(result, 0.3), 0.25, 0.02);
    assert_near(gain_at(result, 0.45), 0.5, 1e-5);
    assert_int_equal(count_of(result, "/mix/*"), 0);
}

TEST(reset_moves_a_stage_from_where_it_is_even_if_it_has_no_release)
{
    const struct run_result *result =
        over_flat("0 /mix/slow/activate\n0 /mix/slow/stage/sfx/c -20 0\n0.2 /mix/slow/reset");
    assert_near(gain_at(result, 0.3), 0.3, 0.02);
    assert_near(peak(result, 0.1, 0.6) * sqrt(2), 0.5, 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(several_mixes_add_up_but_a_group_has_one_at_a_time),
        cmocka_unit_test(a_duration_runs_from_the_latest_activation),
        cmocka_unit_test(solo_activates_one_mix_and_ends_all_others_but_no_hold),
        cmocka_unit_test(an_event_s_mix_lasts_as_long_as_any_of_its_plays),
        cmocka_unit_test(a_hold_counts_apart_from_a_client_s_activation),
        cmocka_unit_test(a_play_that_is_paused_or_out_of_range_lets_go_of_its_mix),
        cmocka_unit_test(actions_activate_for_a_duration_and_outlast_their_play),
        cmocka_unit_test(a_stage_s_own_times_beat_its_mix_s),
        cmocka_unit_test(set_reaches_existing_stages_by_pattern_and_kind_over_the_seconds_given),
        cmocka_unit_test(a_set_with_a_mistake_changes_no_stage),
        cmocka_unit_test(a_stage_of_an_idle_mix_waits_for_its_activation),
        cmocka_unit_test(reset_restores_the_authored_stages_and_releases_added_ones),
        cmocka_unit_test(reset_moves_a_stage_from_where_it_is_even_if_it_has_no_release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
