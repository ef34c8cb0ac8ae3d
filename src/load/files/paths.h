/* A project's paths. A normalised path has no `.`, no doubled slash, and `..` only at its start. It
 * runs from the project's folder, unless it is absolute and lies outside. Its parts are in
 * composed form (NFC), whatever their form on the disk, except where two entries of a folder differ
 * only in form and so keep their own. */
#pragma once

#include "load/files/project_files.h"

/* Returns a value's text, not composed, with / for each \. Returns NULL after a mistake. */
const char *path_as_typed(struct yaml_context *yaml, const struct value *value);
/* Returns the normalised path that `typed` reaches from `folder`. A file inside the project's
 * folder has one such path, even if the way to it leads outside. */
const char *path_normalise(struct project_files *project, const char *folder, const char *typed);

/* Returns the path up to and including its last slash. */
const char *path_folder(struct yaml_context *yaml, const char *path);
/* An empty `folder` is the project's own. */
const char *path_join(struct yaml_context *yaml, const char *folder, const char *name);
/* Returns the absolute path that the system can open. Each part is the entry with exactly that
 * name, or else the only one that differs from it just in form. */
const char *path_on_disk(struct project_files *project, const char *path);

/* The first part of a path that is not on the disk, if that part is not ASCII. */
struct missing_part {
    const char *folder; /* The absolute path of the part's folder, or NULL for no such part. */
    const char *name;   /* The name is composed. */
    bool is_last;
};
struct missing_part path_missing_part(struct project_files *project, const char *path);

/* Adds a file or folder to `visited`. Returns false if it was there already, by any path. */
bool path_is_first_visit(struct project_files *project, struct names *visited, const char *path);

/* Compares two `const char *` for qsort(). Runs of digits compare as numbers, so _2 is before
 * _10. */
int path_compare_naturally(const void *first, const void *second);
