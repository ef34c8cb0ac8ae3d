#include "load/files/listing.h"

#include <errno.h>

#include "load/files/paths.h"

struct listing folder_listing(struct project_files *project, const char *folder)
{
    return folder_cache_read(project, path_on_disk(project, folder));
}

void path_suggest(struct project_files *project, const char *path)
{
    /* Finds the first part of the path that is not there. */
    const char *folder = path_folder(project->yaml, path);
    size_t end = strlen(path);
    while (strlen(folder) > 1 && folder_listing(project, folder).error == ENOENT) {
        end = strlen(folder) - 1;
        folder = path_folder(project->yaml, arena_text(&project->yaml->scratch, path, end));
    }
    struct listing listing = folder_listing(project, folder);
    const char *part =
        arena_text(&project->yaml->scratch, path + strlen(folder), end - strlen(folder));
    suggest_among(project->yaml, part, listing.names, listing.count);
}
