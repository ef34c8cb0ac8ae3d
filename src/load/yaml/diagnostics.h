/* Mistakes and warnings, which are gathered in any order and then reported once each, in file
 * order. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/macros.h"
#include "base/names.h"
#include "base/spelling.h"
#include "load/yaml/array.h"

struct yaml_context;

/* A file that a diagnostic can name. */
struct input_file {
    const char *display_path; /* The path as the user would write it. */
    const char *path;         /* The path from the project's folder. */
    uint32_t order;
    /* The number, from 1, of the /define that sent or included the file. It is 0 for the project's
     * own files. */
    uint32_t definition;
    uint32_t bank; /* The id of the bank that includes the file, or 0 for the main project. */
};

struct location {
    const struct input_file *file;
    uint32_t line, column; /* Both count from 1. Line 0 means the file as a whole. */
};

/* Receives each mistake or warning as one printable line, `file:line:column: cause`. */
typedef void diagnostic_printer(void *context, bool is_mistake, const char *line);

struct diagnostics {
    diagnostic_printer *print; /* With NULL, nothing is reported. */
    void *print_context;
    struct array items;
    struct names texts;
    bool repeated; /* The latest diagnostic repeats an earlier one. */
    /* The count includes repeats, so that a reader can tell whether it met any. */
    size_t mistake_count;
    uint32_t file_count;
    uint64_t spelling_work;
};

/* The result is negative if `a` comes first. */
int location_compare(struct location a, struct location b);

void mistake(struct yaml_context *yaml, struct location location, const char *format, ...)
    PRINTF_LIKE(3, 4);
void warning(struct yaml_context *yaml, struct location location, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* Counts a failure whose cause has been reported already. */
void mistake_again(struct yaml_context *yaml);

/* Ends the latest mistake with the nearest of the words that the caller then offers. Returns NULL
 * if the mistake is a repeat, or if the load's budget for suggestions is spent. */
struct spelling *suggest(struct yaml_context *yaml, const char *typed, size_t word_count);
void suggest_among(struct yaml_context *yaml, const char *typed, const char *const *words,
                   size_t count);

/* Visits each mistake so far, with its line, for as long as the visitor returns true. */
typedef bool mistake_visitor(void *context, const struct input_file *file, const char *line);
void diagnostics_each_mistake(const struct diagnostics *diagnostics, mistake_visitor *visit,
                              void *context);

/* Neither of these allocates, so both work after memory has run out. */
void diagnostics_report(struct diagnostics *diagnostics);
void diagnostics_report_failure(struct diagnostics *diagnostics, const char *path,
                                const char *cause);
