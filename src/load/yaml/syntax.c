#include "load/yaml/syntax.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

const char backslash_hint[] =
    "in double quotes \\ begins an escape, so write a path with / or in single quotes";

/* Each row has parts of libyaml's context and problem, and their most likely cause. */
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

struct location syntax_location(const struct input_file *file, yaml_mark_t mark)
{
    return (struct location){file, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

/* libyaml gives no mark for bytes that are no text. But whatever the file's encoding, its buffer
 * holds as UTF-8 all that lies between its latest mark and the fault. */
static struct location locate_bad_bytes(const struct input_file *file, const yaml_parser_t *libyaml)
{
    struct text_location mark = {libyaml->mark.line + 1, libyaml->mark.column + 1};
    struct text_location fault =
        utf8_locate(mark, (const char *)libyaml->buffer.pointer,
                    (size_t)(libyaml->buffer.last - libyaml->buffer.pointer));
    return (struct location){file, (uint32_t)fault.line, (uint32_t)fault.column};
}

static bool line_has_no_break_space(const char *text, uint32_t line)
{
    for (; line > 1 && strchr(text, '\n'); line--)
        text = strchr(text, '\n') + 1;
    return text_occurs_in(text, strcspn(text, "\n"), NO_BREAK_SPACE);
}

static const char *hint_for(const char *context, const char *problem)
{
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        if (strstr(context, hints[i].context) && strstr(problem, hints[i].problem))
            return hints[i].hint;
    }
    return "this is not YAML";
}

void syntax_explain(struct yaml_context *yaml, const struct input_file *file,
                    const yaml_parser_t *libyaml, const unsigned char *bytes)
{
    const char *context = libyaml->context ? libyaml->context : "", *problem = libyaml->problem;
    struct location location = syntax_location(file, libyaml->problem_mark);
    if (libyaml->error == YAML_READER_ERROR) {
        mistake(yaml, locate_bad_bytes(file, libyaml), "%s; save the file as UTF-8 text", problem);
    } else if (libyaml->error == YAML_SCANNER_ERROR && *libyaml->buffer.pointer == '\t') {
        mistake(yaml, location, "a tab cannot indent YAML; use spaces");
    } else if (line_has_no_break_space((const char *)bytes, location.line) ||
               line_has_no_break_space((const char *)bytes, location.line - 1)) {
        mistake(yaml, location, "%s; a no-break space here or just above is no space to YAML",
                problem);
    } else if (context[0] && libyaml->context_mark.line != libyaml->problem_mark.line) {
        mistake(yaml, location, "%s %s that begins on line %zu; %s", problem, context,
                libyaml->context_mark.line + 1, hint_for(context, problem));
    } else {
        mistake(yaml, location, "%s; %s", problem, hint_for(context, problem));
    }
}
