/* Finds the files that the path of a family's clip matches. Its one star may span folders, and all
 * else in it is plain text. */
#pragma once

#include "load/files/project_files.h"
#include "load/yaml/value.h"

/* Each file's normalised path is `before`, one of the texts, and `after`. */
struct starred_files {
    const char *before, *after;
    struct array texts; /* Holds a const char * for what the star stands for in each file. */
};

/* The disk is searched only once in a load for each path. */
struct starred_files starred_path_find(struct project_files *project, const struct value *value);
