/* Lists a project's folders, each once in a load. */
#pragma once

#include "load/files/folder_cache.h"

struct listing folder_listing(struct project_files *project, const char *folder);

/* Ends the latest mistake, about a path that does not exist, with the nearest name that does. */
void path_suggest(struct project_files *project, const char *path);
