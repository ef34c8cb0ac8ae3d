/* All that one load knows. It belongs to the thread that called load_project().
 *
 * Readers never stop at a mistake: they note it, leave a harmless value and go on, and the model
 * is thrown away at the end. Nor do they check for memory: running out jumps out of the load. */
#pragma once

#include <setjmp.h>

#include "base/macros.h"
#include "load/array.h"
#include "load/catalog.h"
#include "load/definitions.h"
#include "load/diagnostics.h"
#include "load/load.h"
#include "load/origin.h"

/* In all of a project's files, once aliases and globs are expanded. */
enum { MAX_PROJECT_VALUES = 2000000 };

struct loader {
    const struct load_options *options;
    struct model *model;
    struct origin *origin; /* the model's */
    struct arena scratch;  /* all that the model does not keep */
    jmp_buf out_of_memory;
    /* What a library has lent, to be given back if memory runs out before its user can. */
    void *borrowed;
    void (*give_back)(void *borrowed);

    struct diagnostics diagnostics;
    enum load_fault fault;
    struct definitions definitions;

    const char *shown_folder; /* the project's, as the user wrote it: empty, or ends in a slash */
    const char *real_folder;  /* the same from the root, with no links; ends in a slash */
    struct names folder_paths;
    struct array folder_listings; /* of struct listing, by id in `folder_paths` */
    struct names paths_inside;    /* known to be within the project's folder */
    struct names globs;
    struct array glob_matches; /* of struct matches, by id in `globs` */

    size_t value_count;
    bool incomplete; /* some file could not be read, so an unknown name may be no mistake */

    struct catalog catalogs[CATALOG_COUNT];
    struct array declarations;   /* of struct declaration *, by serial */
    struct declaration *reading; /* the one whose body is being read */
    const struct attenuation *default_attenuation;
    uint32_t node_count;
    struct array extents; /* of struct extent, by node serial */

    struct array clip_files; /* of struct clip_file *, by id in NAMES_CLIP; NULL if unused */
    struct array clip_uses;
    struct array clips; /* the model's definitions of NAMES_CLIP */

    struct array marks; /* of uint32_t: for each id, the last round in which it was marked */
    uint32_t mark_round;
};

/* Memory that lasts as long as the model, and as long as the load. */
#define MODEL_NEW(loader, type, count) ARENA_NEW(&(loader)->model->arena, type, count)
#define SCRATCH_NEW(loader, type, count) ARENA_NEW(&(loader)->scratch, type, count)
#define SCRATCH_PUSH(loader, array, type) ARRAY_PUSH(array, &(loader)->scratch, type)

/* Formats text that lasts as long as the load. */
char *loader_text(struct loader *loader, const char *format, ...) PRINTF_LIKE(2, 3);

/* The id of a name in the model. */
uint32_t loader_intern(struct loader *loader, enum name_space space, const char *name);

/* Makes the load's fault at least this grave. A mistake must be noted too. */
void loader_fail(struct loader *loader, enum load_fault fault);

/* Counts values against MAX_PROJECT_VALUES. False, after one mistake in all, if they go past. */
bool loader_count_values(struct loader *loader, struct place place, size_t count);

/* One set of small numbers, for finding repeats. Adding is false if the id is there already. */
void marks_clear(struct loader *loader);
bool marks_add(struct loader *loader, uint32_t id);
