/* Lists folders, each once in a load. */
#pragma once

#include "load/files/project_files.h"

/* The names in a folder, in byte order. */
struct listing {
    const char **names;
    uint32_t count;
    int error; /* The errno, if the folder could not be read. */
};

struct listing folder_listing(struct project_files *project, const char *folder);

/* Ends the latest mistake, about a path that does not exist, with the nearest name that does. */
void path_suggest(struct project_files *project, const char *path);
