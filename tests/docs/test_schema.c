/* Tries the JSON Schema in a real validator, through check_schema.py. */
#include <stdio.h>

#include "base/macros.h"
#include "docs/pages.h"
#include "foleyd/programs.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/test.h"

static const char *python;

static void assert_passes(const char *check)
{
    int status = run(WORDS(python, source_path("tests/docs/check_schema.py"),
                           built("foley.schema.json"), check));
    if (status != 0)
        fail_msg("%s", complained());
}

TEST(the_loader_takes_the_project_of_unusual_forms)
{
    assert_int_equal(
        run_foleyd(WORDS("render", source_path("tests/docs/forms.yaml"),
                         scratch_text("script.txt", "0 /post/score\n"), "-o",
                         scratch_path("out.wav"), "--missing", "warn", "--seconds", "0.1")),
        0);
}

TEST(it_accepts_that_and_every_project_of_the_manual_the_guides_and_the_examples)
{
    assert_passes("accepts");
}

TEST(it_refuses_an_unknown_key_in_every_map)
{
    assert_passes("unknown_keys");
}

TEST(it_refuses_wrong_values_and_misplaced_keys)
{
    assert_passes("mistakes");
}

TEST(it_is_of_draft_7_and_gives_help_defaults_and_keywords)
{
    assert_passes("describes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_loader_takes_the_project_of_unusual_forms),
        cmocka_unit_test(
            it_accepts_that_and_every_project_of_the_manual_the_guides_and_the_examples),
        cmocka_unit_test(it_refuses_an_unknown_key_in_every_map),
        cmocka_unit_test(it_refuses_wrong_values_and_misplaced_keys),
        cmocka_unit_test(it_is_of_draft_7_and_gives_help_defaults_and_keywords),
    };
    /* The Python that comes first in PATH may not see the system's packages. */
    static const char *const pythons[] = {"/usr/bin/python3", "python3"};
    for (size_t i = 0; !python && i < COUNT_OF(pythons); i++) {
        if (process_run(WORDS(pythons[i], "-c", "import jsonschema, yaml.cyaml"), NULL, NULL) == 0)
            python = pythons[i];
    }
    if (!python)
        puts("# Python lacks jsonschema or yaml, so the schema is not tried");
    return _cmocka_run_group_tests("schema", tests, python ? COUNT_OF(tests) : 1, NULL, NULL);
}
