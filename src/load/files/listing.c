#include "load/files/listing.h"

#include <errno.h>
#include <stdlib.h>

#include "load/files/paths.h"
#include "os/folder.h"

static int compare_bytes(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static void close_folder(void *folder)
{
    folder_close(folder);
}

static struct listing read_folder(struct project_files *project, const char *path)
{
    struct folder *folder = folder_open(path_on_disk(project, path));
    if (!folder && errno == ENOMEM)
        longjmp(project->yaml->out_of_memory, 1);
    if (!folder)
        return (struct listing){.error = errno};
    project->yaml->borrowed = folder;
    project->yaml->give_back = close_folder;

    struct array names = {0};
    for (const char *name; (name = folder_next(folder));)
        *SCRATCH_PUSH(project->yaml, &names, const char *) =
            scratch_format(project->yaml, "%s", name);
    project->yaml->borrowed = NULL;
    folder_close(folder);
    if (names.count > 1)
        qsort(names.items, names.count, sizeof(const char *), compare_bytes);
    return (struct listing){names.items, names.count, 0};
}

struct listing folder_listing(struct project_files *project, const char *folder)
{
    uint32_t id = names_intern(&project->folder_paths, &project->yaml->scratch, folder);
    if (id == project->folder_listings.count)
        *SCRATCH_PUSH(project->yaml, &project->folder_listings, struct listing) =
            read_folder(project, folder);
    return ((struct listing *)project->folder_listings.items)[id];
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
