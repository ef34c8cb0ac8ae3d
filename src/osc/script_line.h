/* The grammar of one line of a script. */
#pragma once

#include <stddef.h>

#include "osc/message.h"

/* `column` counts characters from 1. `word` is the one at fault, or NULL. */
typedef void script_complaint(void *context, size_t column, const char *cause, const char *word);

struct script_line {
    /* For a line of n bytes, the caller provides n + 1 bytes and room for n / 2 arguments. */
    char *texts;
    struct osc_argument *arguments;
    script_complaint *complain;
    void *context;

    double seconds;
    struct osc_message message;
};

/* Reads terminated text with no line break. Returns false if it holds no message, or any
 * mistake. */
bool script_line_read(struct script_line *line, const char *text);

/* Whether the first character of `text` is UTF-8, and either a tab or no control character. */
bool script_can_spell(const char *text);
