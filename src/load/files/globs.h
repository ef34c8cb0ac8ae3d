/* Expands the globs in a project's file names. */
#pragma once

#include "load/files/project_files.h"

/* Returns the paths (const char *) that a file name or a glob names, in natural order, or none
 * after a mistake. The array is shared, so the caller must not change it. */
struct array glob_expand(struct project_files *project, const struct value *value);

/* Works as glob_expand() does, but a glob matches only files with an audio extension, unless it
 * ends in an extension that is written out. */
struct array glob_expand_sounds(struct project_files *project, const struct value *value);

/* A path is read as glob_expand() or glob_expand_sounds() would, or else names just one file. */
enum path_kind { PATH_OF_ANY_FILES, PATH_OF_SOUNDS, PATH_OF_ONE_FILE };

/* Returns the files that are there, which may be none without that being a mistake. */
struct array glob_find(struct project_files *project, const struct value *value,
                       enum path_kind kind);

bool text_is_glob(const char *text);

/* Returns the glob's last extension, with its dot, if that is written out, and otherwise NULL. */
const char *glob_written_extension(const char *glob);
