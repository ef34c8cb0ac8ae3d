/* A path in which <name> stands for the label of a selector or a labeled parameter. This finds the
 * files for each combination of labels, and tells of those that are missing. */
#pragma once

#include "load/context/loader.h"
#include "load/files/globs.h"
#include "model/path_selectors.h"

struct selector_path {
    const struct value *written;
    struct path_selectors selectors; /* A plain path has none. */
    struct symbol *symbols[MAX_PATH_SELECTORS];
    const char *other_name; /* The first name between angle brackets that has no labels, or NULL. */

    /* Each combination has an array of paths (const char *). That of a plain path is never filled.
     */
    struct array *files;
    struct array missing[MAX_PATH_SELECTORS]; /* These are by the index of a label. */
};

/* Finds the path's selectors, and the files for their labels. Returns false after a mistake, which
 * includes having no file at all. A path with no selector is left to the caller. */
bool selector_path_read(struct loader *loader, const struct value *written, enum path_kind kind,
                        struct selector_path *path);

/* Returns the combination whose files stand for this one, or NO_ID if there are none. */
uint32_t selector_path_choose(const struct selector_path *path, uint32_t combination);

/* Adds the selector unless it is there. Returns false, after a mistake, if there are too many. */
bool path_selectors_add(struct loader *loader, struct path_selectors *selectors,
                        const struct variable_def *def, struct location location);

/* The rest is for a caller that fills in `files` itself, once for each member of a family. */

/* Finds only the selectors. Returns false after a mistake. */
bool selector_path_parse(struct loader *loader, const struct value *written,
                         struct selector_path *path);

/* Returns the path with the labels of a complete combination in place of the names. */
const struct value *selector_path_fill(struct loader *loader, const struct selector_path *path,
                                       uint32_t combination);

/* Counts the combinations that have no file. `star` is what a * stands for, or NULL. */
void selector_path_count_missing(struct loader *loader, struct selector_path *path,
                                 const char *star);

/* Gives one warning for each label that lacks files. */
void selector_path_warn(struct loader *loader, const struct selector_path *path);

/* Reports that no label has a file. */
void selector_path_refuse(struct loader *loader, const struct selector_path *path);

/* Warns of a path of sounds that has no file at all. Returns false instead if that is a mistake. */
bool selector_path_skip_lost(struct loader *loader, const struct selector_path *path);
