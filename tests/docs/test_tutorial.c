/* Follows docs/tutorial.md from its first step to its last, against one daemon, so the tests run
 * in order. Nothing waits: a step's messages and sleeps are noted as they go to the daemon, and
 * are then rendered as a script, which gives the sound that a reader hears. */
#include <stdlib.h>
#include <unistd.h>

#include "docs/pages.h"
#include "foleyd/programs.h"
#include "support/process.h"
#include "support/run_script.h"
#include "support/scratch.h"
#include "support/text_buffer.h"

#define GUIDE "docs/tutorial.md"
#define CENTRE_DB (-3.01) /* A mono clip is this far down in each speaker. */

static const char stand_ins[] =
    "foleyd() { echo \"$@\"; }\n"
    "foleyctl() { echo \"$*\" >>~/sent; command foleyctl --port \"$PORT\" \"$@\"; }\n"
    "sleep() { echo \"sleep $1\" >>~/sent; }\n"
    "python3() {\n"
    "    command python3 \"$FOLEYD_SOURCE/tests/docs/record_game.py\" \"$1\" \"$PORT\" >>~/sent\n"
    "}\n";

static const char *project(void)
{
    return scratch_path("tutorial");
}

/* Runs the first commands after those words, in that folder of the reader's home. */
static void follow_in(const char *folder, const char *words)
{
    const char *path = block_after(GUIDE, "# Tutorial", "sh");
    const char *commands = block_after(GUIDE, words, "sh");
    scratch_text("sent", "");
    if (run(WORDS("sh", "-ec", textf("cd ~\n%s%scd %s\n%s", path, stand_ins, folder, commands))))
        fail_msg("these commands fail:\n%s%s%s", commands, printed(), complained());
}

static void follow(const char *words)
{
    follow_in("tutorial", words);
}

/* Saves the project file that follows those words, and waits for the daemon to take it up. */
static void save(const char *name, const char *words, int events)
{
    assert_contains(page_read(GUIDE), textf("%s`", name));
    scratch_text(textf("tutorial/%s", name), block_after(GUIDE, words, "yaml"));
    assert_eventually(daemon_query("/stat/events") == events);
}

/* Afterwards, printed() has a notice for each clip. */
static const struct run_result *render(const char *from, const char *script, double seconds)
{
    const char *file = scratch_text("script.txt", textf("0 /subscribe /on/clip\n%s", script));
    assert_int_equal(run_foleyd(WORDS("render", from, file, "-o", scratch_path("out.wav"),
                                      "--seconds", textf("%g", seconds))),
                     0);
    assert_string_equal(complained(), "");
    return result_from_file(scratch_path("out.wav"));
}

/* Renders the last commands that were followed, after these further lines of a script. */
static const struct run_result *hear_with(const char *lines, double seconds)
{
    struct text_buffer script = {0};
    buffer_printf(&script, "%s\n", lines);
    double time = 0;
    for (const char *line = process_output(scratch_path("sent")); *line;) {
        int length = (int)strcspn(line, "\n");
        if (strncmp(line, "sleep ", strlen("sleep ")) == 0)
            time += strtod(line + strlen("sleep "), NULL);
        else
            buffer_printf(&script, "%f %.*s\n", time, length, line);
        line += length + 1;
    }
    return render(project(), script.text, seconds);
}

static const struct run_result *hear(double seconds)
{
    return hear_with("", seconds);
}

/* Plays one of the sounds from 0 s, in a loop, with nothing else done to it. */
static const struct run_result *plain(const char *sound, double seconds)
{
    const char *file =
        scratch_text("plain.yaml", textf("events: {a: {clip: tutorial/%s, loop: true}}", sound));
    return render(file, "0 /post/a\n", seconds);
}

static double level(const struct run_result *result, int side, double from, double to)
{
    return decibels(signal_rms(channel_of(result, side, from, to)));
}

/* Returns by how many dB the right is louder than the left. */
static double rightward(const struct run_result *result, double from, double to)
{
    return level(result, RIGHT, from, to) - level(result, LEFT, from, to);
}

/* Checks that the two have the same samples over that span, but for a gain. */
static void assert_matches(const struct run_result *result, const struct run_result *wanted,
                           double db, double from, double to)
{
    assert_below(-60, level(result, LEFT, from, to));
    double gain = pow(10, db / 20);
    for (size_t frame = (size_t)(from * result->rate); frame < (size_t)(to * result->rate); frame++)
        assert_near(sample_at(result, LEFT, frame), gain * sample_at(wanted, LEFT, frame), 1e-3);
}

TEST(a_bare_folder_plays_a_chime_and_a_step)
{
    follow_in(".", "## 1.");
    assert_string_equal(printed(), textf("%s/tutorial\n", getenv("HOME")));
    daemon_start(WORDS(project(), "--device", "null"));
    setenv("PORT", daemon_port(), 1);

    follow_in(".", "in the second terminal");
    const struct run_result *result = hear(3);
    assert_near(time_of_notice("gravel_"), 2, 0.01);
    assert_below(-45, level(result, LEFT, 2, 2.3));
    assert_matches(result, plain("chime.wav", 1), 0, 0, 1);
}

TEST(three_steps_on_gravel_and_three_on_wood_all_differ)
{
    save("foley.yaml", "## 2.", 1);
    follow("## 2.");
    const struct run_result *result = hear(3);
    assert_near(time_of_notice("gravel_"), 0, 0.01);
    assert_near(time_of_notice("wood_"), 1.5, 0.01);
    assert_null(strstr(strstr(printed(), "wood_"), "gravel_"));

    double levels[6];
    for (int step = 0; step < 6; step++) {
        levels[step] = level(result, LEFT, 0.5 * step, 0.5 * step + 0.3);
        assert_below(-45, levels[step]);
        for (int earlier = 0; earlier < step; earlier++)
            assert_below(1e-3, fabs(levels[step] - levels[earlier]));
    }
}

TEST(the_world_s_bus_rings_and_is_muted_apart_from_the_coin)
{
    save("foley.yaml", "## 3.", 2);
    follow("## 3.");
    assert_silent(hear_with("0 /bus/world/effect/reverb/bypass 1", 1), 0.5, 0.6);
    const struct run_result *result = hear(2.3);
    assert_below(-80, level(result, LEFT, 0.5, 0.6));
    assert_silent(result, 1.1, 2);
    const struct run_result *coin = result_from_file(scratch_path("tutorial/coin.wav"));
    assert_near(level(result, LEFT, 2, 2.3), level(coin, 0, 0, 0.3) + CENTRE_DB - 6, 0.1);
}

TEST(the_guard_passes_from_left_to_right_and_is_loudest_in_front)
{
    follow("## 4.");
    const struct run_result *result = hear(3.5);
    for (int step = 0; step < 3; step++) {
        assert_below(rightward(result, 0.5 * step, 0.5 * step + 0.2), -6);
        assert_below(6, rightward(result, 2 + 0.5 * step, 2.2 + 0.5 * step));
    }
    assert_near(rightward(result, 1.5, 1.7), 0, 1);
    assert_below(level(result, LEFT, 0, 0.2) + 3, level(result, LEFT, 1.5, 1.7));
    assert_below(level(result, RIGHT, 3, 3.2) + 3, level(result, RIGHT, 1.5, 1.7));
}

/* Four cylinders fire twice in a turn, and in this file that is the strongest tone. */
static double rpm_heard(const struct run_result *result, double from, double to)
{
    return frequency(result, from, to) * 60 / 2;
}

TEST(the_engine_climbs_two_octaves_in_a_second_and_stops)
{
    save("car.yaml", "## 5.", 3);
    follow("## 5.");
    const struct run_result *result = hear_with("0 /bus/world/effect/reverb/bypass 1", 5.5);
    assert_near(rpm_heard(result, 0.5, 2), 1200, 10);
    assert_near(rpm_heard(result, 2.45, 2.55), 3000, 300);
    assert_near(rpm_heard(result, 3.1, 5), 4800, 10);
    assert_silent(result, 5.1, 5.5);
}

TEST(the_music_changes_on_the_bar_and_keeps_its_place)
{
    save("music.yaml", "## 6.", 4);
    follow("## 6.");
    const struct run_result *result = hear(9), *calm = plain("calm.wav", 9);
    assert_matches(result, calm, -3, 0.05, 3.95);
    assert_matches(result, plain("combat.wav", 8), -3, 4.05, 7.95);
    assert_matches(result, calm, -3, 8.05, 9);
}

TEST(the_saved_mix_is_heard_at_the_next_start)
{
    follow("## 7.");
    assert_string_equal(printed(), block_after(GUIDE, "## 7.", "text"));
    follow("Press Save");
    assert_string_equal(printed(), block_after(GUIDE, "Press Save", "text"));
    assert_matches(render(project(), "0 /post/music\n", 1), plain("calm.wav", 1), -9, 0.05, 1);

    const char *before = block_after(GUIDE, "## 3.", "yaml"), *at = strstr(before, "-3}");
    assert_string_equal(process_output(scratch_path("tutorial/foley.yaml")),
                        textf("%.*s-9%s", (int)(at - before), before, at + strlen("-3")));
}

TEST(the_game_walks_drives_a_car_past_and_starts_a_fight)
{
    scratch_text("tutorial/game.py", block_after(GUIDE, "## 8.", "python"));
    follow("## 8.");
    assert_near(daemon_query("/stat/errors"), 0, 0);

    const struct run_result *music = hear_with("0 /bus/world/mute 1", 6.5);
    assert_matches(music, plain("calm.wav", 4), -9, 0.05, 3.95);
    assert_matches(music, plain("combat.wav", 6), -9, 4.05, 5.95);
    assert_silent(music, 6.1, 6.5);

    const struct run_result *car = hear_with("0 /bus/music/mute 1\n0 /event/volume/step -96", 6);
    assert_below(rightward(car, 1, 2), -6);
    assert_below(6, rightward(car, 4, 5));
    assert_below(1.5 * rpm_heard(car, 1.4, 1.6), rpm_heard(car, 4.4, 4.6));

    const struct run_result *feet = hear_with("0 /bus/music/mute 1\n0 /event/volume/engine -96", 6);
    for (int step = 0; step < 12; step++)
        assert_below(-45, level(feet, LEFT, 0.5 * step, 0.5 * step + 0.3));
}

/* The scratch folder is both the reader's home and the top of the source. */
static int make_home(void **state)
{
    (void)state;
    return setenv("HOME", scratch_path("."), 1) || symlink(built("."), scratch_path("build"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_folder_plays_a_chime_and_a_step),
        cmocka_unit_test(three_steps_on_gravel_and_three_on_wood_all_differ),
        cmocka_unit_test(the_world_s_bus_rings_and_is_muted_apart_from_the_coin),
        cmocka_unit_test(the_guard_passes_from_left_to_right_and_is_loudest_in_front),
        cmocka_unit_test(the_engine_climbs_two_octaves_in_a_second_and_stops),
        cmocka_unit_test(the_music_changes_on_the_bar_and_keeps_its_place),
        cmocka_unit_test(the_saved_mix_is_heard_at_the_next_start),
        cmocka_unit_test(the_game_walks_drives_a_car_past_and_starts_a_fight),
    };
    size_t count = COUNT_OF(tests) - !process_is_installed("python3");
    return _cmocka_run_group_tests("tests", tests, count, make_home, programs_end);
}
