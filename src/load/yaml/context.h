/* What every reader of YAML needs: scratch memory, the list of diagnostics and a budget of values.
 * A context belongs to one thread.
 *
 * Readers never stop at a mistake. They report it, leave a harmless value and go on, and the result
 * is thrown away at the end. Nor do they check allocations, since running out of memory jumps to
 * `out_of_memory`. */
#pragma once

#include <setjmp.h>

#include "load/yaml/array.h"
#include "load/yaml/diagnostics.h"

/* The limit is for all of a project's files, once aliases and globs are expanded. */
enum { MAX_PROJECT_VALUES = 2000000 };

struct yaml_context {
    struct arena scratch;  /* The arena is freed when the reading ends. */
    struct arena *results; /* The arena holds the curves that the schema reads. */
    jmp_buf out_of_memory;
    /* A library's resource that is in use, and the function that frees it after a jump. */
    void *borrowed;
    void (*give_back)(void *borrowed);

    struct diagnostics diagnostics;
    /* Messages put this before relative paths. It is empty, or ends in a slash. */
    const char *display_folder;
    size_t value_count;
    float units_per_meter;     /* A length in metres is multiplied by this. */
    const struct tempo *tempo; /* A time in bars or beats goes by this, unless it is NULL. */

    struct array seen; /* Holds, for each id, the last uint32_t round in which it was seen. */
    uint32_t seen_round;
};

#define SCRATCH_NEW(yaml, type, count) ARENA_NEW(&(yaml)->scratch, type, count)
#define SCRATCH_PUSH(yaml, array, type) ARRAY_PUSH(array, &(yaml)->scratch, type)

/* Formats text into the scratch arena. */
char *scratch_format(struct yaml_context *yaml, const char *format, ...) PRINTF_LIKE(2, 3);

/* Returns the text's composed form (NFC): `text` itself if it has that form, or else a copy in the
 * scratch arena. */
const char *scratch_compose(struct yaml_context *yaml, const char *text);

/* Diagnostics are reported in the order in which their files were created. */
struct input_file *input_file_create(struct yaml_context *yaml, const char *path);

/* A reader compares this count before and after a step, to tell whether the step met a mistake. */
static inline size_t mistake_count(const struct yaml_context *yaml)
{
    return yaml->diagnostics.mistake_count;
}

/* Counts values against MAX_PROJECT_VALUES. Returns false past the limit, which is reported
 * once. */
bool count_values(struct yaml_context *yaml, struct location location, size_t count);

/* The seen set is one shared set of small ids, for finding repeats. Adding returns false if the id
 * is in the set already. */
void seen_clear(struct yaml_context *yaml);
bool seen_add(struct yaml_context *yaml, uint32_t id);

/* Frees what was borrowed and reports the failure, after a jump to `out_of_memory`. */
void context_report_out_of_memory(struct yaml_context *yaml, const char *path);
