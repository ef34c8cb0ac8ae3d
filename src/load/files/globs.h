/* Expands the globs in a project's file names. */
#pragma once

#include "load/files/project_files.h"

/* Returns the paths (const char *) that a file name or a glob names, in natural order, or none
 * after a mistake. The array is shared, so the caller must not change it. */
struct array glob_expand(struct project_files *project, const struct value *value);

/* Works as glob_expand() does, but a glob matches only files with an audio extension, unless it
 * ends in an extension that is written out. */
struct array glob_expand_sounds(struct project_files *project, const struct value *value);
