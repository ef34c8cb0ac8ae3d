/* Mistakes and warnings: gathered in any order, then reported in file order, each once. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/macros.h"
#include "base/names.h"
#include "base/spelling.h"
#include "load/array.h"

struct loader;

/* A file that can be blamed. */
struct source {
    const char *shown; /* its path, as the user would write it */
    const char *path;  /* from the project's folder */
    uint32_t order;
    /* From 1, if a client sent it or had it included; 0 if it is the project's. */
    uint32_t definition;
};

struct place {
    const struct source *source;
    uint32_t line, column; /* from 1; 0 means the file as a whole */
};

struct diagnostics {
    struct array notes;
    struct names said;
    bool repeated;        /* the latest had been said before */
    size_t mistake_count; /* with repeats, so that a reader can tell whether it met any */
    uint32_t source_count;
    uint64_t spelling_work;
};

/* Sources are reported in the order in which they were made. */
struct source *source_create(struct loader *loader, const char *path);

/* Negative if `a` comes first. */
int place_compare(struct place a, struct place b);

void mistake(struct loader *loader, struct place place, const char *format, ...) PRINTF_LIKE(3, 4);
void warning(struct loader *loader, struct place place, const char *format, ...) PRINTF_LIKE(3, 4);
/* For a reader that fails because of a mistake that has been noted already. */
void mistake_again(struct loader *loader);

/* Ends the latest mistake with the nearest of the words that the caller then offers. NULL if there
 * is no need, or if a project with very many mistakes and names has used up the time for it. */
struct spelling *suggest(struct loader *loader, const char *typed, size_t word_count);
void suggest_among(struct loader *loader, const char *typed, const char *const *words,
                   size_t count);

/* Neither of these allocates. */
void diagnostics_report(struct loader *loader);
void diagnostics_report_failure(struct loader *loader, const char *path, const char *cause);
