/* Runs the examples of the guide to shipping. */
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/macros.h"
#include "docs/pages.h"
#include "foleyd/programs.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/test.h"
#include "support/text_buffer.h"

/* The daemon plays on its silent clock. `sleep` waits for its line, however slow the machine is. */
static const char foleyd[] = "#!/bin/sh\n"
                             "case $* in *--child*) set -- \"$@\" --device null ;; esac\n"
                             "exec \"$FOLEYD_BUILD/foleyd\" \"$@\"\n";
static const char sleeper[] = "#!/bin/sh\n"
                              "until [ -s printed ]; do command -p sleep 0.05; done\n";

static void follow(const char *words, const char *language, const char *program)
{
    const char *script = scratch_text("example", block_after("docs/shipping.md", words, language));
    if (run(WORDS("sh", "-ec", textf("cd \"$0\"; PATH=$0/build:$PATH; %s \"$1\"", program),
                  scratch_path("."), script)) != 0)
        fail_msg("the example under %s fails:\n%s%s", words, printed(), complained());
}

static int fill_scratch_folder(void **state)
{
    (void)state;
    return chmod(scratch_text("build/foleyd", foleyd), 0700) ||
           chmod(scratch_text("build/sleep", sleeper), 0700) ||
           symlink(built("demo"), scratch_path("build/demo"));
}

TEST(the_commands_do_what_the_guide_says)
{
    follow("# A daemon of", "sh", "sh -e");
    assert_contains(printed(), "port ");
    follow("# Lost files", "sh", "sh -e");
    assert_contains(printed(), "No mistakes");
    follow("# Profiles", "sh", "sh -e");
    assert_contains(printed(), "/norm/mix/options/stage/slider/music 0.2");
    assert_int_equal(scratch_count("settings/*.ini"), 1);
}

TEST(the_programs_start_a_child_and_use_it)
{
    follow("# A daemon of", "python", "python3");
    assert_string_equal(printed(), "1 play\nexit status 0\n");
    follow("# TCP", "python", "python3");
    assert_string_equal(printed(), "/done\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_commands_do_what_the_guide_says),
        cmocka_unit_test(the_programs_start_a_child_and_use_it),
    };
    size_t count = COUNT_OF(tests) - !process_is_installed("python3");
    return _cmocka_run_group_tests("tests", tests, count, fill_scratch_folder, programs_end);
}
