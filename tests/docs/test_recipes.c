/* Plays each recipe of docs/recipes.md, and listens for what it promises. */
#include <unistd.h>

#include "docs/pages.h"
#include "foleyd/programs.h"
#include "support/run_script.h"
#include "support/scratch.h"

#define GUIDE "docs/recipes.md"

struct recipe {
    const char *project, *script;
};

static struct recipe next_recipe(const char **rest)
{
    struct recipe recipe = {.project = next_between(rest, "```yaml\n", "```")};
    recipe.script = next_between(rest, "```text\n", "```");
    return recipe;
}

static struct recipe recipe_under(const char *heading)
{
    const char *rest = strstr(page_read(GUIDE), textf("# %s\n", heading));
    assert_non_null(rest);
    return next_recipe(&rest);
}

static const struct run_result *play(const char *project, const char *script)
{
    assert_replies_as_shown(scratch_text("try.yaml", project), script);
    return result_from_file(scratch_path("out.wav"));
}

static const struct run_result *play_under(const char *heading)
{
    struct recipe recipe = recipe_under(heading);
    return play(recipe.project, recipe.script);
}

TEST(every_recipe_gets_the_replies_shown_and_sounds_below_the_limiter)
{
    const char *rest = page_read(GUIDE);
    assert_contains(rest, "```yaml");
    for (struct recipe recipe; (recipe = next_recipe(&rest)).project;) {
        const struct run_result *result = play(recipe.project, recipe.script);
        assert_near(decibels(peak(result, 0, duration(result)) * CLIP_PEAK), -11, 9.9);
        assert_below(end_of_sound(result), result->frames);
    }
}

TEST(three_of_the_four_steps_are_heard_from_the_right)
{
    const struct run_result *result = play_under("Footsteps");
    for (int step = 0; step < 3; step++) {
        double at = 0.6 * step;
        assert_below(2 * signal_rms(channel_of(result, LEFT, at, at + 0.3)),
                     signal_rms(channel_of(result, RIGHT, at, at + 0.3)));
    }
    assert_silent(result, 0.5, 0.6);
}

TEST(each_step_is_one_of_its_floor_s_files)
{
    struct recipe recipe = recipe_under("Footsteps");
    const char *script = textf("0 /subscribe /on/clip\n%s", recipe.script);
    assert_int_equal(
        run_foleyd(WORDS("render", scratch_text("try.yaml", recipe.project),
                         scratch_text("try.txt", script), "-o", scratch_path("out.wav"))),
        0);
    assert_near(time_of_notice("sounds/gravel_"), 0, 0);
    assert_near(time_of_notice("sounds/wood_"), 0.6, 256 / 48000.0);
}

/* Four cylinders fire twice in a turn, and their second harmonic is the strongest. */
TEST(the_engine_fires_at_its_rpm)
{
    const struct run_result *result = play_under("An engine");
    assert_near(frequency(result, 2.5, 4), 4 * 4500.0 / 60, 0.5);
}

/* Returns the change in dB, against the same music left alone. */
static double change(const struct run_result *result, const struct run_result *plain, double from,
                     double to)
{
    return decibels(signal_rms(channel_of(result, LEFT, from, to)) /
                    signal_rms(channel_of(plain, LEFT, from, to)));
}

TEST(the_music_ducks_while_the_line_plays)
{
    struct recipe recipe = recipe_under("Ducking under dialogue");
    const struct run_result *plain = play(recipe.project, "0 /post/music\n8 /quit\n");
    const struct run_result *result =
        play(recipe.project, textf("%s0 /bus/voice/lowpass 10\n", recipe.script));
    assert_near(change(result, plain, 0, 2), 0, 0.01);
    assert_near(change(result, plain, 2.2, 4.8), -12, 0.1);
    assert_near(change(result, plain, 6, 7.9), 0, 0.01);
}

TEST(a_slider_is_heard_and_comes_back_from_its_profile)
{
    struct recipe recipe = recipe_under("Volume sliders");
    const struct run_result *plain = play(recipe.project, "0 /post/music\n7 /quit\n");
    const struct run_result *result = play(recipe.project, recipe.script);
    assert_near(change(result, plain, 1.1, 3), decibels(0.25), 0.01);
    assert_near(change(result, plain, 3.1, 5), 0, 0.01);
    assert_near(change(result, plain, 5.1, 6.9), decibels(0.25), 0.01);
}

TEST(the_guide_to_acoustics_gets_the_replies_shown)
{
    const char *rest = page_read("docs/acoustics.md");
    struct recipe rooms = next_recipe(&rest);
    const char *guard = next_between(&rest, "```text\n", "```");
    assert_silent(play(rooms.project, rooms.script), 0, 1);
    assert_silent(play(rooms.project, guard), 0, 1);
}

static int link_sounds(void **state)
{
    (void)state;
    return symlink(built("demo/sounds"), scratch_path("sounds"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_recipe_gets_the_replies_shown_and_sounds_below_the_limiter),
        cmocka_unit_test(three_of_the_four_steps_are_heard_from_the_right),
        cmocka_unit_test(each_step_is_one_of_its_floor_s_files),
        cmocka_unit_test(the_engine_fires_at_its_rpm),
        cmocka_unit_test(the_music_ducks_while_the_line_plays),
        cmocka_unit_test(a_slider_is_heard_and_comes_back_from_its_profile),
        cmocka_unit_test(the_guide_to_acoustics_gets_the_replies_shown),
    };
    return cmocka_run_group_tests(tests, link_sounds, NULL);
}
