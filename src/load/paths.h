/* Paths and folders. A path here is normalised: it has no `.`, no doubled slash and no `..`
 * but at its start, and it runs from the project's folder unless it lies outside and is absolute.
 */
#pragma once

#include "load/value.h"

/* The names in a folder, in byte order. */
struct listing {
    const char **names;
    uint32_t count;
    int error; /* an errno, if the folder could not be read */
};

/* The path that a value names, from the file that it is in. NULL after a mistake. */
const char *path_read(struct loader *loader, const struct value *value);
/* Its two halves: the text with / for each \, and that text as a path from `folder`. A file inside
 * the project's folder has one path, even if the way to it leads outside. */
const char *path_as_typed(struct loader *loader, const struct value *value);
const char *path_settle(struct loader *loader, const char *folder, const char *typed);

/* All up to and including the last slash. */
const char *path_folder(struct loader *loader, const char *path);
/* `folder` is empty for the project's own. */
const char *path_join(struct loader *loader, const char *folder, const char *name);
/* What to give to the system. */
const char *path_on_disk(struct loader *loader, const char *path);

/* False if the same file or folder, by any path, is in `visited` already. Adds it. */
bool path_is_first_visit(struct loader *loader, struct names *visited, const char *path);

/* Each folder is read once in a load. */
struct listing path_list(struct loader *loader, const char *folder);
/* Ends the latest mistake, about a path that does not exist, with the nearest that does. */
void path_suggest(struct loader *loader, const char *path);

/* For qsort() of `const char *`: runs of digits compare as numbers, so _2 is before _10. */
int path_compare_naturally(const void *first, const void *second);
