#include "load/syntax.h"

#include <string.h>

#include "base/text.h"

const char backslash_hint[] =
    "in double quotes \\ begins an escape, so write a path with / or in single quotes";

/* Parts of libyaml's context and problem, and what most likely caused them. */
static const struct {
    const char *context, *problem, *hint;
} hints[] = {
    {"alias", "", "a glob that begins with * needs quotes, as in \"*.wav\""},
    {"quoted scalar", "invalid Unicode", "write the character itself, not a \\u pair"},
    {"quoted scalar", "escape", backslash_hint},
    {"quoted scalar", "hex", backslash_hint},
    {"quoted scalar", "", "a closing quote is missing"},
    {"", "cannot start any token", "text that begins with @, ` or % needs quotes"},
    {"", "mapping values are not allowed",
     "check the indentation, or quote text that holds \": \""},
    {"simple key", "", "a key needs a colon and a space after it"},
    {"flow", "", "a bracket or comma is missing, or text that holds one needs quotes"},
    {"block", "", "check the indentation"},
};

struct place syntax_place(const struct source *source, yaml_mark_t mark)
{
    return (struct place){source, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

/* For bytes that are no text, libyaml gives only an offset. */
static struct place place_of_offset(const struct source *source, const yaml_parser_t *yaml,
                                    const unsigned char *bytes)
{
    struct place place = {source, 1, 1};
    size_t width = yaml->encoding == YAML_UTF8_ENCODING ? 1 : 2;
    for (size_t at = yaml->encoding == YAML_UTF16BE_ENCODING; at < yaml->problem_offset;
         at += width) {
        bool ends_line = bytes[at] == '\n';
        place.line += ends_line;
        place.column = ends_line ? 1 : place.column + 1;
    }
    return place;
}

static bool line_has_no_break_space(const char *text, uint32_t line)
{
    for (; line > 1 && strchr(text, '\n'); line--)
        text = strchr(text, '\n') + 1;
    return memmem(text, strcspn(text, "\n"), NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) != NULL;
}

static const char *hint_for(const char *context, const char *problem)
{
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        if (strstr(context, hints[i].context) && strstr(problem, hints[i].problem))
            return hints[i].hint;
    }
    return "this is not YAML";
}

void syntax_explain(struct loader *loader, const struct source *source, const yaml_parser_t *yaml,
                    const unsigned char *bytes)
{
    const char *context = yaml->context ? yaml->context : "", *problem = yaml->problem;
    struct place place = syntax_place(source, yaml->problem_mark);
    if (yaml->error == YAML_READER_ERROR) {
        mistake(loader, place_of_offset(source, yaml, bytes), "%s; save the file as UTF-8 text",
                problem);
    } else if (yaml->error == YAML_SCANNER_ERROR && *yaml->buffer.pointer == '\t') {
        mistake(loader, place, "a tab cannot indent YAML; use spaces");
    } else if (line_has_no_break_space((const char *)bytes, place.line) ||
               line_has_no_break_space((const char *)bytes, place.line - 1)) {
        mistake(loader, place, "%s; a no-break space here or just above is no space to YAML",
                problem);
    } else if (context[0] && yaml->context_mark.line != yaml->problem_mark.line) {
        mistake(loader, place, "%s %s that begins on line %zu; %s", problem, context,
                yaml->context_mark.line + 1, hint_for(context, problem));
    } else {
        mistake(loader, place, "%s; %s", problem, hint_for(context, problem));
    }
}
