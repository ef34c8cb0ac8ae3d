/* Plays the examples of docs/music.md, and holds each against its files placed by hand. */
#include <unistd.h>

#include "docs/pages.h"
#include "foleyd/programs.h"
#include "support/run_script.h"
#include "support/scratch.h"
#include "support/text_buffer.h"

#define GUIDE "docs/music.md"
#define BLOCK_SECONDS (256 / 48000.0)
#define SEAM_SECONDS 0.05 /* This covers a short fade, and the resampler's filter. */
#define CHASE_PICKUP 0.375
#define ENDING_PICKUP 0.5

/* One of the demo's files, heard from `at` seconds. A list of them ends with an empty one. */
struct part {
    const char *file;
    double at;
    double start; /* It begins this far into the file. */
    double cut;   /* It is stopped at this time, unless that is 0. */
    double fade;  /* It fades in for this long. */
    double volume;
};

static const struct run_result *play(const char *project, const char *script)
{
    assert_replies_as_shown(scratch_text("try.yaml", project), script);
    return result_from_file(scratch_path("out.wav"));
}

static const struct run_result *play_under(const char *heading)
{
    return play(block_after(GUIDE, heading, "yaml"), block_after(GUIDE, heading, "text"));
}

/* Plays a section that gives new rules for the project of an earlier one. */
static const struct run_result *play_with_rules(const char *earlier, const char *heading)
{
    const char *project = block_after(GUIDE, earlier, "yaml");
    int kept = (int)(strstr(project, "    transitions:") - project);
    return play(textf("%.*s%s", kept, project, block_after(GUIDE, heading, "yaml")),
                block_after(GUIDE, heading, "text"));
}

static const struct run_result *play_by_hand(const struct part *parts)
{
    struct text_buffer project = {0}, script = {0};
    buffer_printf(&project, "events:\n");
    for (int i = 0; parts[i].file; i++) {
        buffer_printf(&project, "  p%d: {clip: sounds/%s.wav, start: %g, volume: %g}\n", i,
                      parts[i].file, parts[i].start, parts[i].volume);
        buffer_printf(&script, "%g /post/p%d\n", parts[i].at, i);
        if (parts[i].cut > 0)
            buffer_printf(&script, "%g /stop/p%d\n", parts[i].cut, i);
    }
    return play(project.text, script.text);
}

static bool is_at_a_seam(const struct part *parts, double time)
{
    for (const struct part *part = parts; part->file; part++) {
        if (part->cut > 0 && fabs(time - part->cut) < SEAM_SECONDS)
            return true;
        if (part->start > 0 && time >= part->at && time < part->at + part->fade + SEAM_SECONDS)
            return true;
    }
    return false;
}

static void assert_made_of(const struct run_result *result, double until, const struct part *parts)
{
    assert_near(decibels(peak(result, 0, duration(result)) * CLIP_PEAK), -11, 9.9);
    const struct run_result *by_hand = play_by_hand(parts);
    for (size_t frame = 0; frame < (size_t)(until * result->rate); frame++) {
        double time = (double)frame / result->rate;
        double error = sample_at(result, LEFT, frame) - sample_at(by_hand, LEFT, frame);
        if (fabs(error) > 1e-3 && !is_at_a_seam(parts, time))
            fail_msg("at %f s the sound is out by %g", time, error);
    }
}

#define PARTS(...) ((const struct part[]){__VA_ARGS__, {0}})

TEST(the_loop_comes_round_after_four_bars)
{
    assert_made_of(play_under("# A loop in bars"), 12, PARTS({"calm", .at = 0}, {"calm", .at = 8}));
}

TEST(the_second_pass_overlaps_the_first_and_is_the_last)
{
    const struct run_result *result = play_under("# Pickups and tails");
    assert_near((double)end_of_sound(result) / result->rate, 6 + 8.5, SEAM_SECONDS);
    assert_made_of(result, 14.4, PARTS({"chase", .at = 0}, {"chase", .at = 6}));
}

TEST(the_chase_waits_for_a_bar_with_time_for_its_pickup_and_plays_to_its_end)
{
    assert_made_of(
        play_under("# Changing piece"), 13,
        PARTS({"calm", .cut = 4}, {"chase", .at = 4 - CHASE_PICKUP}, {"calm", .at = 10}));
}

TEST(a_label_that_goes_back_in_time_leaves_the_music_untouched)
{
    const char *script =
        "0 /post/music\n1.8 /selector/mood chase\n3 /selector/mood calm\n6 /stop\n";
    assert_made_of(play(block_after(GUIDE, "# Changing piece", "yaml"), script), 6,
                   PARTS({"calm", .at = 0}));
}

TEST(the_bridge_has_one_bar_between_the_pieces)
{
    assert_made_of(
        play_with_rules("# Changing piece", "# A bridge"), 7,
        PARTS({"calm", .cut = 2}, {"bridge", .at = 2}, {"chase", .at = 4 - CHASE_PICKUP}));
}

TEST(the_intro_and_the_ending_stand_round_the_loop)
{
    const struct run_result *result = play_under("# An intro and an ending");
    assert_silent(result, 10.6, 12);
    assert_made_of(result, 10.4,
                   PARTS({"bridge", .at = 1}, {"calm", .at = 3, .cut = 7},
                         {"ending", .at = 7 - ENDING_PICKUP}));
}

TEST(each_arrangement_carries_on_from_the_last)
{
    assert_made_of(play_under("# Arrangements in step"), 9,
                   PARTS({"calm", .cut = 2}, {"tense", .at = 2, .start = 2, .cut = 6},
                         {"combat", .at = 6, .start = 6}, {"combat", .at = 8}));
}

TEST(calm_resumes_with_the_bar_in_which_it_was_left)
{
    assert_made_of(play_with_rules("# Arrangements in step", "# Resuming"), 12,
                   PARTS({"calm", .cut = 5}, {"combat", .at = 5, .cut = 9},
                         {"calm", .at = 9, .start = 4, .fade = 0.5}));
}

TEST(the_second_stem_joins_in_step_for_two_bars)
{
    assert_made_of(
        play_under("# Stems"), 10,
        PARTS({"calm", .at = 0}, {"tense", .at = 2, .start = 2, .cut = 6}, {"calm", .at = 8}));
}

TEST(the_stinger_keeps_time_with_the_music_and_not_the_radio)
{
    assert_made_of(play_under("# Stingers"), 6,
                   PARTS({"tense", .volume = -20}, {"calm", .at = 0.5}, {"stinger", .at = 2.5}));
}

TEST(the_timeline_s_places_go_through_the_tempo_map)
{
    const struct run_result *result = play_under("# A tempo map");
    assert_near(time_of_notice("\"run\""), 10, BLOCK_SECONDS);
    assert_near(time_of_notice("\"caught\""), 16, BLOCK_SECONDS);
    assert_made_of(
        result, 18,
        PARTS({"calm", .at = 0}, {"bridge", .at = 8}, {"chase", .at = 10 - CHASE_PICKUP}));
}

TEST(two_bars_from_the_middle_of_a_file_loop)
{
    assert_made_of(play_under("# A section of a longer file"), 7,
                   PARTS({"tense", .start = 2, .cut = 4}, {"tense", .at = 4, .start = 2}));
}

TEST(the_game_is_told_of_each_beat)
{
    play_under("# Keeping the game in time");
    assert_near(time_of_notice("\"score\" 1 2"), 0.5, BLOCK_SECONDS);
}

static int link_sounds(void **state)
{
    (void)state;
    return symlink(built("demo/sounds"), scratch_path("sounds"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_loop_comes_round_after_four_bars),
        cmocka_unit_test(the_second_pass_overlaps_the_first_and_is_the_last),
        cmocka_unit_test(the_chase_waits_for_a_bar_with_time_for_its_pickup_and_plays_to_its_end),
        cmocka_unit_test(a_label_that_goes_back_in_time_leaves_the_music_untouched),
        cmocka_unit_test(the_bridge_has_one_bar_between_the_pieces),
        cmocka_unit_test(the_intro_and_the_ending_stand_round_the_loop),
        cmocka_unit_test(each_arrangement_carries_on_from_the_last),
        cmocka_unit_test(calm_resumes_with_the_bar_in_which_it_was_left),
        cmocka_unit_test(the_second_stem_joins_in_step_for_two_bars),
        cmocka_unit_test(the_stinger_keeps_time_with_the_music_and_not_the_radio),
        cmocka_unit_test(the_timeline_s_places_go_through_the_tempo_map),
        cmocka_unit_test(two_bars_from_the_middle_of_a_file_loop),
        cmocka_unit_test(the_game_is_told_of_each_beat),
    };
    return cmocka_run_group_tests(tests, link_sounds, NULL);
}
