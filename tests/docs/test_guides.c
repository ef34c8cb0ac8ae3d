/* Follows the README and the guides as a reader would. Dialogue, music and the recipes for
 * mixing have their own tests. */
#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "docs/pages.h"
#include "foleyd/options/configuration.h"
#include "foleyd/programs.h"
#include "support/process.h"
#include "support/run_script.h"
#include "support/scratch.h"
#include "support/test.h"
#include "support/text_buffer.h"

/* Two scripts stand in for the programs, so that commands go to the test's daemon and end soon. A
 * line that would start another daemon only has its options read. */
static const char foleyctl[] =
    "#!/bin/sh\n"
    "case $1 in\n"
    "play) exec foleyd render \"$FOLEYD_BUILD/demo\" \"$2\" -o played.wav --seconds 5 ;;\n"
    "watch) set -- /subscribe \"$2\" ;;\n"
    "esac\n"
    "exec \"$FOLEYD_BUILD/foleyctl\" --port \"$PORT\" \"$@\"\n";
static const char foleyd[] = "#!/bin/sh\n"
                             "case $1 in check | render | layout) ;; *) set -- \"$@\" -h ;; esac\n"
                             "exec \"$FOLEYD_BUILD/foleyd\" \"$@\"\n";

static void follow(const char *commands)
{
    setenv("PORT", daemon_port(), 1);
    if (run(WORDS("sh", "-ec", textf("cd \"$0\"; PATH=$0/build:$PATH\n%s", commands),
                  scratch_path("."))) != 0)
        fail_msg("these commands fail:\n%s%s%s", commands, printed(), complained());
}

static int fill_scratch_folder(void **state)
{
    (void)state;
    scratch_clear();
    return chmod(scratch_text("build/foleyctl", foleyctl), 0700) ||
           chmod(scratch_text("build/foleyd", foleyd), 0700) ||
           symlink(built("demo"), scratch_path("build/demo"));
}

static void assert_links_lead_to_files(const char *folder, const char *name)
{
    const char *rest = page_read(textf("%s/%s", folder, name));
    for (const char *link = NULL; (link = next_between(&rest, "](", ")"));) {
        const char *path = textf("%s/%.*s", folder, (int)strcspn(link, "#"), link);
        if (!strstr(link, "://") && access(source_path(path), R_OK) != 0)
            fail_msg("%s links to %s, which is not there", name, link);
    }
}

TEST(links_lead_to_files_and_the_readme_lists_every_guide)
{
    assert_links_lead_to_files(".", "README.md");
    glob_t guides;
    assert_int_equal(glob(source_path("docs/*.md"), 0, NULL, &guides), 0);
    for (size_t i = 0; i < guides.gl_pathc; i++) {
        const char *name = strrchr(guides.gl_pathv[i], '/') + 1;
        assert_links_lead_to_files("docs", name);
        assert_contains(page_read("README.md"), textf("](docs/%s)", name));
        assert_contains(page_read("docs/local.mk"), textf("docs/%s", name));
    }
    globfree(&guides);
}

TEST(the_first_screen_plays_the_demo)
{
    daemon_start(WORDS("--device", "null"));
    follow(block_after("README.md", "second terminal", "sh"));
    assert_eventually(daemon_query("/stat/plays") == 0);
    assert_int_equal(access(scratch_path("played.wav"), R_OK), 0);
}

TEST(a_folder_of_sounds_takes_the_readme_s_project_while_it_plays)
{
    follow("mkdir own; cp build/demo/sounds/gravel_* build/demo/sounds/wood_* own");
    daemon_start(WORDS(scratch_path("own"), "--device", "null"));
    follow("foleyctl /post/wood; foleyctl /list '/post//*'");
    assert_contains(printed(), "\"/post/wood_2\"");

    scratch_text("own/foley.yaml", block_after("README.md", "# Your own sounds", "yaml"));
    assert_eventually(daemon_query("/stat/events") == 1);
    follow(textf("%sfoleyctl /emitter/hero/selector/floor",
                 block_after("README.md", "# Your own sounds", "sh")));
    assert_contains(printed(), "\"wood\"");
}

TEST(the_guide_to_live_mixing_can_be_followed)
{
    const char *guide = "docs/live-mixing.md";
    follow("cp -R build/demo/. .");
    pid_t daemon = daemon_start(
        WORDS(scratch_path("."), "--device", "null", "--capture", scratch_path("playtest.txt")));
    follow(block_after(guide, "# TouchOSC", "sh"));
    assert_int_equal(access(scratch_path("mixer.tosc"), R_OK), 0);
    follow(block_after(guide, "# Max and Pure Data", "sh"));
    follow(block_after(guide, "# Editing while it plays", "sh"));
    daemon_quit(daemon);

    follow(block_after(guide, "# Capture and replay", "sh"));
    assert_contains(printed(), "/done \"/define\"");
    follow(block_after(guide, "send the capture", "sh"));
}

TEST(the_guide_to_large_projects_can_be_followed)
{
    const char *guide = "docs/large-projects.md";
    /* A file's format is known by its content, so WAV files can stand in for the lines. */
    follow("mkdir -p game/lines/guard game/lines/smith; cp -RL build/demo/sounds game/sfx\n"
           "for line in guard/line_1 guard/line_2 smith/line_1 smith/line_2; do\n"
           "    cp game/sfx/speech.wav game/lines/$line.ogg\n"
           "done");
    pid_t daemon = daemon_start(WORDS(scratch_path("game"), "--device", "null"));
    follow(block_after(guide, "# A folder of thousands", "sh"));
    daemon_quit(daemon);

    scratch_text("game/levels/forest.yaml", block_after(guide, "is a project file", "yaml"));
    scratch_text("game/foley.yaml", textf("%s%s", block_after(guide, "# Choosing what", "yaml"),
                                          block_after(guide, "# A bank for each", "yaml")));
    assert_replies_as_shown(scratch_path("game"), block_after(guide, "# A bank for each", "text"));
    follow(block_after(guide, "# How much memory", "sh"));
    assert_contains(printed(), "No mistakes: 9 events, ");
    assert_contains(printed(),
                    " at first use), with a budget of 256 MiB.\nBank forest: 2 events, ");

    daemon_start(WORDS(scratch_path("game"), "--device", "null"));
    assert_near(daemon_query("/event/ready/lines/smith/line_1"), 0, 0);
    follow(block_after(guide, "# Waits", "sh"));
    assert_eventually(daemon_query("/event/ready/lines/smith/line_1") == 1);
    follow(block_after(guide, "# Defining events", "sh"));
}

TEST(the_guide_to_dialogue_preloads_what_it_says)
{
    const char *guide = "docs/dialogue.md";
    follow("cp -R build/demo/vo .");
    daemon_start(WORDS(scratch_text("try.yaml", block_after(guide, "# Memory", "yaml")), "--device",
                       "null"));
    follow(block_after(guide, "# Memory", "sh"));
    assert_string_equal(printed(), "/event/ready/vo/warning/run 1\n/event/ready/vo/talk/lion 0\n");
    assert_eventually(daemon_query("/event/ready/vo/talk/lion") == 1);
}

TEST(the_oscquery_requests_are_answered)
{
    daemon_start(WORDS("--device", "null", "--http", daemon_port()));
    follow(textf("curl() { command curl -fsS --noproxy '*' \"http://127.0.0.1:$PORT${1#*17770}\"; }"
                 "\n%s",
                 block_after("docs/live-mixing.md", "# OSCQuery", "sh")));
    assert_contains(printed(), "\"FULL_PATH\":\"/bus/music/volume\"");
    assert_contains(printed(), "{\"VALUE\":[");
    assert_contains(printed(), textf("\"OSC_PORT\":%s", daemon_port()));
}

TEST(the_plug_in_answers_the_guide_s_commands)
{
    follow("cp \"$FOLEYD_SOURCE\"/conf/examples/plugin/* build/demo/sounds/wind.wav .\n"
           "cc -I \"$FOLEYD_SOURCE/include\" -shared -fPIC example.c -o example.so -lm");
    daemon_start(WORDS(scratch_path("foley.yaml"), "--device", "null", "--plugin",
                       scratch_path("example.so")));
    follow(block_after("docs/plugins.md", "another terminal", "sh"));
    assert_near(daemon_query("/generator/gusts/rate"), 8, 0);
    assert_near(daemon_query("/mix/talk/active"), 1, 0);
}

static struct options configured_under(const char *heading, struct arena *texts)
{
    struct options options;
    const char *file = scratch_text("etc.yaml", block_after("docs/service.md", heading, "yaml"));
    assert_true(options_parse(&options, 3, (char *[]){"foleyd", "--config", (char *)file, NULL}));
    assert_true(configuration_read(&options, texts));
    return options;
}

TEST(the_service_s_configurations_are_read)
{
    struct arena texts = {0};
    setenv("HOME", scratch_path("home"), 1);
    assert_string_equal(configured_under("# Configure", &texts).project,
                        scratch_path("home/game/sounds"));
    assert_int_equal(configured_under("# Open it to the LAN", &texts).feedback[0].port, 9000);
    arena_free(&texts);
}

static const struct run_result *play_project(const char *guide, const char *heading,
                                             const char *script)
{
    follow("ln -sf build/demo/sounds .");
    assert_replies_as_shown(scratch_text("try.yaml", block_after(guide, heading, "yaml")), script);
    return result_from_file(scratch_path("out.wav"));
}

static const struct run_result *play_recipe(const char *heading)
{
    const char *guide = "docs/recipes.md";
    return play_project(guide, heading, block_after(guide, heading, "text"));
}

static double side_level(const struct run_result *result, int side, double from, double to)
{
    return decibels(signal_rms(channel_of(result, side, from, to)));
}

static void assert_five_rounds_and_a_tail(const struct run_result *result, double start)
{
    double first = side_level(result, LEFT, start, start + 0.03);
    for (int round = 0; round < 5; round++) {
        double at = start + 0.1 * round, level = side_level(result, LEFT, at, at + 0.03);
        assert_near(level, first, 5);
        assert_below(side_level(result, LEFT, at + 0.06, at + 0.09) + 15, level);
    }
    assert_near(side_level(result, LEFT, start + 0.5, start + 0.53), first - 15, 10);
    assert_silent(result, start + 2, start + 2.4);
}

TEST(a_burst_has_five_rounds_and_a_tail_and_from_afar_comes_a_second_late)
{
    assert_five_rounds_and_a_tail(play_recipe("# Automatic fire"), 0);
    const struct run_result *distant = play_recipe("# Distant guns");
    assert_silent(distant, 0, 0.99);
    assert_five_rounds_and_a_tail(distant, 1);
}

TEST(the_forest_s_birds_call_from_both_sides_until_night)
{
    const struct run_result *result = play_recipe("# A forest");
    int calls[2] = {0};
    for (int tenth = 0; tenth < 100; tenth++) {
        double at = tenth / 10.0;
        for (int side = LEFT; side <= RIGHT; side++)
            calls[side] += side_level(result, side, at, at + 0.1) >
                           fmax(-60, side_level(result, !side, at, at + 0.1) + 3);
    }
    assert_true(calls[LEFT] > 0 && calls[RIGHT] > 0);
    assert_silent(result, 11.2, 13);
}

TEST(the_river_is_steady_along_its_bank_and_fades_away_from_it)
{
    const struct run_result *result = play_recipe("# A river");
    double start = side_level(result, RIGHT, 0.5, 2.9);
    assert_near(side_level(result, RIGHT, 3.5, 5.9), start, 0.1);
    assert_near(side_level(result, RIGHT, 6.5, 8.9), start - 12, 0.2);
}

static const struct run_result *play_in_the_hall(const char *script)
{
    return play_project("docs/acoustics.md", "# Reverb", textf("%s\n2 /quit\n", script));
}

TEST(the_hall_rings_through_its_gate_and_for_the_player_s_own_gun)
{
    const char *shot = "0 /listener/0/position 5 1 -2\n0 /listener/0/forward 1 0 0\n"
                       "0.1 /post shot position 5 1 3\n";
    const struct run_result *open = play_in_the_hall(shot);
    double tail = side_level(open, LEFT, 0.6, 1);
    assert_below(-70, tail);
    assert_below(side_level(open, RIGHT, 0.6, 1) + 3, tail);
    const struct run_result *shut = play_in_the_hall(textf("%s0.3 /portal/gate/open 0", shot));
    assert_below(side_level(shut, LEFT, 0.6, 1) + 10, tail);
    assert_silent(play_in_the_hall(textf("%s0.3 /bus/rooms/mute 1", shot)), 0.6, 1);

    const struct run_result *own = play_in_the_hall("0 /listener/0/zone hall\n0.1 /post own_shot");
    assert_below(-70, side_level(own, LEFT, 0.6, 1));
}

TEST(the_tower_s_slanting_wall_parts_it_from_the_outside)
{
    play_project("docs/acoustics.md", "# Rooms that are not boxes",
                 "0 /listener/0/position 4.8 -0.05 1.2\n"
                 "0.1 /now/listener/0/zone\n"
                 "#> /now/listener/0/zone \"tower\"\n"
                 "0.2 /listener/0/position 5.2 1 0.8\n"
                 "0.3 /now/listener/0/zone\n"
                 "#> /now/listener/0/zone \"outside\"\n");
}

#define READER_TEST(name) cmocka_unit_test_setup_teardown(name, fill_scratch_folder, programs_end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_lead_to_files_and_the_readme_lists_every_guide),
        READER_TEST(the_first_screen_plays_the_demo),
        READER_TEST(a_folder_of_sounds_takes_the_readme_s_project_while_it_plays),
        READER_TEST(the_guide_to_live_mixing_can_be_followed),
        READER_TEST(the_guide_to_large_projects_can_be_followed),
        READER_TEST(the_guide_to_dialogue_preloads_what_it_says),
        READER_TEST(the_plug_in_answers_the_guide_s_commands),
        cmocka_unit_test(the_service_s_configurations_are_read),
        READER_TEST(a_burst_has_five_rounds_and_a_tail_and_from_afar_comes_a_second_late),
        READER_TEST(the_forest_s_birds_call_from_both_sides_until_night),
        READER_TEST(the_river_is_steady_along_its_bank_and_fades_away_from_it),
        READER_TEST(the_hall_rings_through_its_gate_and_for_the_player_s_own_gun),
        READER_TEST(the_tower_s_slanting_wall_parts_it_from_the_outside),
        READER_TEST(the_oscquery_requests_are_answered),
    };
    size_t count = COUNT_OF(tests) - !(HAVE_HTTP && process_is_installed("curl"));
    return _cmocka_run_group_tests("tests", tests, count, NULL, NULL);
}
