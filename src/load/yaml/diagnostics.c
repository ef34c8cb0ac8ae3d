#include "load/yaml/diagnostics.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "load/yaml/context.h"

enum {
    LINE_BYTES = 8192,
    /* Comparing this many pairs of letters takes under a second. */
    SPELLING_BUDGET = 500 * 1000 * 1000,
};

struct diagnostic {
    struct location location;
    uint32_t arrival;
    bool is_mistake;
    const char *cause;
    struct spelling spelling;
};

int location_compare(struct location a, struct location b)
{
    if (a.file != b.file)
        return COMPARE(a.file->order, b.file->order);
    return a.line != b.line ? COMPARE(a.line, b.line) : COMPARE(a.column, b.column);
}

PRINTF_LIKE(4, 0)
static void add_diagnostic(struct yaml_context *yaml, struct location location, bool is_mistake,
                           const char *format, va_list arguments)
{
    struct diagnostics *diagnostics = &yaml->diagnostics;
    diagnostics->mistake_count += is_mistake;

    char text[LINE_BYTES];
    int start = snprintf(text, sizeof text, "%u %u %u ", location.file->order, location.line,
                         location.column);
    vsnprintf(text + start, sizeof text - (size_t)start, format, arguments);
    uint32_t id = names_intern(&diagnostics->texts, &yaml->scratch, text);
    diagnostics->repeated = id < diagnostics->items.count;
    if (!diagnostics->repeated) {
        *SCRATCH_PUSH(yaml, &diagnostics->items, struct diagnostic) = (struct diagnostic){
            location, id, is_mistake, .cause = diagnostics->texts.texts[id] + start};
    }
}

void mistake(struct yaml_context *yaml, struct location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_diagnostic(yaml, location, true, format, arguments);
    va_end(arguments);
}

void warning(struct yaml_context *yaml, struct location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_diagnostic(yaml, location, false, format, arguments);
    va_end(arguments);
}

void mistake_again(struct yaml_context *yaml)
{
    yaml->diagnostics.mistake_count++;
    yaml->diagnostics.repeated = true;
}

struct spelling *suggest(struct yaml_context *yaml, const char *typed, size_t word_count)
{
    struct diagnostics *diagnostics = &yaml->diagnostics;
    struct spelling spelling = spelling_start(typed, strlen(typed));
    uint64_t work = word_count * (spelling.length + 4) * (spelling.length + 4);
    /* No search takes more than half of what is left, so long ones cannot starve short ones. */
    if (diagnostics->repeated || work > (SPELLING_BUDGET - diagnostics->spelling_work) / 2)
        return NULL;
    diagnostics->spelling_work += work;
    struct diagnostic *latest =
        (struct diagnostic *)diagnostics->items.items + diagnostics->items.count - 1;
    latest->spelling = spelling;
    return &latest->spelling;
}

void suggest_among(struct yaml_context *yaml, const char *typed, const char *const *words,
                   size_t count)
{
    struct spelling *spelling = suggest(yaml, typed, count);
    for (size_t i = 0; spelling && i < count; i++)
        spelling_offer(spelling, words[i]);
}

static int compare_diagnostics(const void *first, const void *second)
{
    const struct diagnostic *a = first, *b = second;
    int order = location_compare(a->location, b->location);
    return order ? order : COMPARE(a->arrival, b->arrival);
}

static void write_line(const struct diagnostic *diagnostic, char clean[LINE_BYTES])
{
    char position[32] = "", hint[LINE_BYTES / 8] = "", line[LINE_BYTES];
    if (diagnostic->location.line)
        snprintf(position, sizeof position, ":%u:%u", diagnostic->location.line,
                 diagnostic->location.column);
    if (diagnostic->spelling.nearest)
        snprintf(hint, sizeof hint, "; did you mean \"%s\"?", diagnostic->spelling.nearest);

    snprintf(line, sizeof line, "%s%s: %s%s%s", diagnostic->location.file->display_path, position,
             diagnostic->is_mistake ? "" : "warning: ", diagnostic->cause, hint);
    text_clean(clean, LINE_BYTES, line, false);
}

static void report(const struct diagnostics *diagnostics, const struct diagnostic *diagnostic)
{
    char line[LINE_BYTES];
    write_line(diagnostic, line);
    if (diagnostics->print)
        diagnostics->print(diagnostics->print_context, diagnostic->is_mistake, line);
}

void diagnostics_each_mistake(const struct diagnostics *diagnostics, mistake_visitor *visit,
                              void *context)
{
    const struct diagnostic *items = diagnostics->items.items;
    for (uint32_t i = 0; i < diagnostics->items.count; i++) {
        char line[LINE_BYTES];
        if (!items[i].is_mistake)
            continue;
        write_line(&items[i], line);
        if (!visit(context, items[i].location.file, line))
            return;
    }
}

void diagnostics_report(struct diagnostics *diagnostics)
{
    struct diagnostic *items = diagnostics->items.items;
    uint32_t count = diagnostics->items.count;
    if (count > 1)
        qsort(items, count, sizeof *items, compare_diagnostics);
    for (uint32_t i = 0; i < count; i++)
        report(diagnostics, &items[i]);
}

void diagnostics_report_failure(struct diagnostics *diagnostics, const char *path,
                                const char *cause)
{
    struct input_file file = {.display_path = path};
    report(diagnostics, &(struct diagnostic){{.file = &file}, .is_mistake = true, .cause = cause});
}
