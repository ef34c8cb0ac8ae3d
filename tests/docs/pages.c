#include "docs/pages.h"

#include <ctype.h>
#include <stdlib.h>

#include "foleyd/programs.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/test.h"
#include "support/text_buffer.h"

#define ROUNDING 0.05 /* The numbers in a page's replies may be rounded by this much. */

const char *source_path(const char *name)
{
    return textf("%s/%s", getenv("FOLEYD_SOURCE"), name);
}

const char *page_read(const char *name)
{
    static const char *const escapes[][2] = {{"\\-", "-"}, {"\\e", "\\"}, {"\\(ti", "~"}};
    static struct text_buffer page;
    page.length = 0;
    for (const char *at = process_output(source_path(name)); *at;) {
        size_t i = 0;
        while (i < COUNT_OF(escapes) && strncmp(at, escapes[i][0], strlen(escapes[i][0])) != 0)
            i++;
        bool is_escape = i < COUNT_OF(escapes);
        buffer_printf(&page, "%c", is_escape ? *escapes[i][1] : *at);
        at += is_escape ? strlen(escapes[i][0]) : 1;
    }
    assert_true(page.length > 0);
    return page.text;
}

const char *next_between(const char **rest, const char *opening, const char *closing)
{
    const char *start = strstr(*rest, opening);
    if (!start)
        return NULL;
    start += strlen(opening);
    *rest = strstr(start, closing);
    assert_non_null(*rest);
    return textf("%.*s", (int)(*rest - start), start);
}

const char *block_after(const char *page, const char *words, const char *language)
{
    const char *rest = strstr(page_read(page), words);
    assert_non_null(rest);
    const char *block = next_between(&rest, textf("```%s\n", language), "```");
    assert_non_null(block);
    return block;
}

static bool reads_the_same(const char *shown, const char *got)
{
    for (bool at_word = false; *shown && *got; at_word = *got++ == ' ', shown++) {
        char *shown_end = NULL, *got_end = NULL;
        if (at_word && fabs(strtod(shown, &shown_end) - strtod(got, &got_end)) > ROUNDING)
            return false;
        if (at_word && shown_end != shown && got_end != got)
            shown = shown_end, got = got_end;
        if (*shown != *got)
            return false;
    }
    return *shown == *got;
}

void assert_replies_as_shown(const char *project, const char *script)
{
    struct text_buffer shown = {0}, got = {0};
    const char *line = NULL;
    for (const char *rest = script; (line = next_between(&rest, "\n#>", "\n"));)
        buffer_printf(&shown, "%s\n", line + strspn(line, " "));

    int status = run_foleyd(WORDS("render", project, scratch_text("script.txt", script), "-o",
                                  scratch_path("out.wav")));
    for (const char *rest = printed(); (line = next_between(&rest, " ", "\n"));)
        buffer_printf(&got, "%s\n", line);
    if (!reads_the_same(shown.text, got.text))
        fail_msg("this script:\n%sgets these replies:\n%s%s", script, got.text, complained());
    if (!strstr(shown.text, "/error"))
        assert_string_equal(complained(), "");
    assert_int_equal(status, strstr(shown.text, "/error") != NULL);
}

double time_of_notice(const char *words)
{
    const char *notices = printed(), *at = strstr(notices, words);
    assert_non_null(at);
    while (at > notices && at[-1] != '\n')
        at--;
    return strtod(at, NULL);
}

void assert_examples_play(const char *page)
{
    int scripts = 0;
    for (const char *example = NULL; (example = next_between(&page, "\n.EX\n", ".EE\n"));) {
        if (isdigit(example[0])) {
            assert_replies_as_shown(built("demo"), example);
            scripts++;
        }
    }
    assert_true(scripts > 0);
}
