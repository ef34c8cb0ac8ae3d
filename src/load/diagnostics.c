#include "load/diagnostics.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "load/loader.h"

enum {
    LINE_BYTES = 8192,
    SPELLING_BUDGET = 500 * 1000 * 1000, /* pairs of letters compared: under a second */
};

struct note {
    struct place place;
    uint32_t arrival;
    bool is_mistake;
    const char *cause;
    struct spelling spelling;
};

struct source *source_create(struct loader *loader, const char *path)
{
    struct source *source = SCRATCH_NEW(loader, struct source, 1);
    source->shown = loader_text(loader, "%s%s", path[0] == '/' ? "" : loader->shown_folder, path);
    source->path = path;
    source->order = loader->diagnostics.source_count++;
    return source;
}

int place_compare(struct place a, struct place b)
{
    if (a.source != b.source)
        return COMPARE(a.source->order, b.source->order);
    return a.line != b.line ? COMPARE(a.line, b.line) : COMPARE(a.column, b.column);
}

PRINTF_LIKE(4, 0)
static void add_note(struct loader *loader, struct place place, bool is_mistake, const char *format,
                     va_list arguments)
{
    struct diagnostics *diagnostics = &loader->diagnostics;
    diagnostics->mistake_count += is_mistake;

    char text[LINE_BYTES];
    int start =
        snprintf(text, sizeof text, "%u %u %u ", place.source->order, place.line, place.column);
    vsnprintf(text + start, sizeof text - (size_t)start, format, arguments);
    uint32_t id = names_intern(&diagnostics->said, &loader->scratch, text);
    diagnostics->repeated = id < diagnostics->notes.count;
    if (!diagnostics->repeated) {
        *SCRATCH_PUSH(loader, &diagnostics->notes, struct note) =
            (struct note){place, id, is_mistake, .cause = diagnostics->said.texts[id] + start};
    }
}

void mistake(struct loader *loader, struct place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_note(loader, place, true, format, arguments);
    va_end(arguments);
}

void warning(struct loader *loader, struct place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_note(loader, place, false, format, arguments);
    va_end(arguments);
}

void mistake_again(struct loader *loader)
{
    loader->diagnostics.mistake_count++;
    loader->diagnostics.repeated = true;
}

struct spelling *suggest(struct loader *loader, const char *typed, size_t word_count)
{
    struct diagnostics *diagnostics = &loader->diagnostics;
    struct spelling spelling = spelling_start(typed, strlen(typed));
    uint64_t work = word_count * (spelling.length + 4) * (spelling.length + 4);
    /* No search takes more than half of what is left, so long ones cannot starve short ones. */
    if (diagnostics->repeated || work > (SPELLING_BUDGET - diagnostics->spelling_work) / 2)
        return NULL;
    diagnostics->spelling_work += work;
    struct note *latest = (struct note *)diagnostics->notes.items + diagnostics->notes.count - 1;
    latest->spelling = spelling;
    return &latest->spelling;
}

void suggest_among(struct loader *loader, const char *typed, const char *const *words, size_t count)
{
    struct spelling *spelling = suggest(loader, typed, count);
    for (size_t i = 0; spelling && i < count; i++)
        spelling_offer(spelling, words[i]);
}

static int compare_notes(const void *first, const void *second)
{
    const struct note *a = first, *b = second;
    int order = place_compare(a->place, b->place);
    return order ? order : COMPARE(a->arrival, b->arrival);
}

/* Whether it has one of the combining accents from U+0300, as macOS writes them in file names. */
static bool has_separate_accent(const char *text)
{
    return strchr(text, '\xCC') != NULL;
}

static void write_hint(char *hint, size_t size, const struct spelling *spelling)
{
    bool accents_differ =
        has_separate_accent(spelling->typed) != has_separate_accent(spelling->nearest);
    snprintf(hint, size, "; did you mean \"%s\"?%s", spelling->nearest,
             accents_differ ? " (one of the two writes accents as separate characters)" : "");
}

static void report(const struct load_options *options, const struct note *note)
{
    char position[32] = "", hint[LINE_BYTES / 8] = "", line[LINE_BYTES], clean[LINE_BYTES];
    if (note->place.line)
        snprintf(position, sizeof position, ":%u:%u", note->place.line, note->place.column);
    if (note->spelling.nearest)
        write_hint(hint, sizeof hint, &note->spelling);

    snprintf(line, sizeof line, "%s%s: %s%s%s", note->place.source->shown, position,
             note->is_mistake ? "" : "warning: ", note->cause, hint);
    text_clean(clean, sizeof clean, line, false);
    options->report(options->context, note->is_mistake, clean);
}

void diagnostics_report(struct loader *loader)
{
    struct note *notes = loader->diagnostics.notes.items;
    uint32_t count = loader->diagnostics.notes.count;
    if (count > 1)
        qsort(notes, count, sizeof *notes, compare_notes);
    for (uint32_t i = 0; i < count; i++)
        report(loader->options, &notes[i]);
}

void diagnostics_report_failure(struct loader *loader, const char *path, const char *cause)
{
    struct source source = {.shown = path};
    report(loader->options,
           &(struct note){{.source = &source}, .is_mistake = true, .cause = cause});
}
