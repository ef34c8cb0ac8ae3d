/* Holds man/foleyd.1 against the option table, as --help prints it. */
#include <stdlib.h>

#include "docs/pages.h"
#include "foleyd/options/options.h"
#include "foleyd/programs.h"
#include "support/test.h"
#include "support/text_buffer.h"

#define PAGE "man/foleyd.1"

static const char *help(void)
{
    assert_int_equal(run_foleyd(WORDS("--help")), 0);
    return printed();
}

TEST(the_page_has_every_option_and_command)
{
    const char *page = page_read(PAGE), *line = NULL;
    for (const char *rest = help(); (line = next_between(&rest, "\n  -", "\n"));) {
        int name = (int)strcspn(line, " ,");
        const char *value = line + name + 1;
        if (line[name] == ' ' && *value != ' ')
            assert_contains(page, textf("\n\\fB-%.*s\\fP \\fI%.*s\\fP", name, line,
                                        (int)strcspn(value, " "), value));
        else
            assert_contains(page, textf("\n\\fB-%.*s\\fP", name, line));
    }
    for (const char *rest = help(); (line = next_between(&rest, "  foleyd ", " "));)
        assert_contains(page, textf("\n.SS %s\n", line));
}

TEST(every_entry_of_the_page_is_an_option)
{
    const char *usage = help(), *name = NULL;
    for (const char *rest = page_read(PAGE); (name = next_between(&rest, "\n\\fB-", "\\fP"));)
        assert_contains(usage, textf(" -%s", name));
}

/* Returns whether the daemon or `render` takes that value for the option. */
static bool accepts(const char *name, long value)
{
    struct options options;
    char *option = (char *)textf("-%s=%ld", name, value);
    return options_parse(&options, 2, (char *[]){"foleyd", option, NULL}) ||
           options_parse(&options, 7, (char *[]){"foleyd", "render", "a", "b", "-o", "c", option});
}

TEST(the_ranges_are_those_that_the_options_take)
{
    int ranges = 0;
    const char *heading = NULL;
    for (const char *rest = page_read(PAGE); (heading = next_between(&rest, "\n\\fB-", "\n"));) {
        const char *name = textf("%.*s", (int)strcspn(heading, "\\"), heading);
        char *range = strchr(heading, '(');
        long least = range ? strtol(range + 1, &range, 10) : 0;
        if (!range || strncmp(range, " to ", 4) != 0)
            continue;
        long most = strtol(range + 4, NULL, 10);
        assert_true(accepts(name, least) && accepts(name, most));
        assert_false(accepts(name, least - 1) || accepts(name, most + 1));
        ranges++;
    }
    assert_true(ranges > 0);
}

static void assert_default(const char *page, const char *name, uint32_t value)
{
    assert_contains(next_between(&page, textf("\n\\fB%s\\fP", name), "\n"),
                    textf("default %u)", value));
}

TEST(the_defaults_are_those_of_the_options)
{
    struct options options;
    assert_true(options_parse(&options, 1, (char *[]){"foleyd", NULL}));
    const char *page = page_read(PAGE);
    assert_default(page, "--port", options.port);
    assert_default(page, "--rest", options.rest);
    assert_default(page, "--rate", options.rate);
    assert_default(page, "--block", options.block);
    assert_default(page, "--channels", options.channels);
}

TEST(the_scripts_get_the_replies_shown)
{
    assert_examples_play(page_read(PAGE));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_has_every_option_and_command),
        cmocka_unit_test(every_entry_of_the_page_is_an_option),
        cmocka_unit_test(the_ranges_are_those_that_the_options_take),
        cmocka_unit_test(the_defaults_are_those_of_the_options),
        cmocka_unit_test(the_scripts_get_the_replies_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
