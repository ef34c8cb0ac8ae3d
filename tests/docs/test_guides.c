/* Follows the README and the guides as a reader would. Recipes and dialogue have their own tests.
 */
#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "docs/pages.h"
#include "foleyd/options/configuration.h"
#include "foleyd/programs.h"
#include "support/process.h"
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
        READER_TEST(the_oscquery_requests_are_answered),
    };
    size_t count = COUNT_OF(tests) - !(HAVE_HTTP && process_is_installed("curl"));
    return _cmocka_run_group_tests("tests", tests, count, NULL, NULL);
}
