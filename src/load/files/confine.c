#include "load/files/confine.h"

#include "base/text.h"
#include "load/files/folder_cache.h"
#include "load/files/paths.h"
#include "load/files/record.h"
#include "os/files.h"

/* Judges by the longest part of the path that exists. A broken link counts as outside, or the
 * answer would reveal whether its target exists. */
static bool is_inside(struct project_files *project, const char *path)
{
    char *existing = scratch_format(project->yaml, "%s", path_on_disk(project, path)),
         real[PATH_MAX];
    while (existing[0] && file_link_status(existing).type == FILE_MISSING)
        *strrchr(existing, '/') = '\0';
    if (!file_real_path(existing[0] ? existing : "/", real))
        return false;
    return text_after(path_join(project->yaml, real, ""), project->real_folder) != NULL;
}

bool confine_allows(struct project_files *project, const struct value *name, const char *path)
{
    if (!name->location.file->definition ||
        names_find(&project->paths_inside, path, strlen(path)) != NO_ID)
        return true;
    if (is_inside(project, path)) {
        names_intern(&project->paths_inside, &project->yaml->scratch, path);
        return true;
    }
    project->has_forbidden_path = true;
    mistake(project->yaml, name->location, "\"%s\" leads outside the project's folder", name->text);
    return false;
}

bool confine_admits(struct project_files *project, const struct value *name, const char *path)
{
    if (!confine_allows(project, name, path))
        return false;
    struct missing_part part = path_missing_part(project, path);
    /* A part with a wildcard is left to the glob's search. */
    if (!part.folder || strpbrk(part.name, "*?["))
        return true;
    const char *pattern = part.is_last ? part.name : path_join(project->yaml, part.name, "");
    record_listing(project, part.folder, pattern);
    struct listing listing = folder_cache_read(project, part.folder);
    const struct folder_entry *twin = listing_find(&listing, part.name);
    if (!twin)
        return true;
    for (; twin < listing.entries + listing.count && !strcmp(twin->composed, part.name); twin++)
        record_dependency(project, path_join(project->yaml, part.folder, twin->on_disk));
    mistake(project->yaml, name->location, TWINS_MISTAKE, part.name);
    return false;
}

const char *confine_read_path(struct project_files *project, const struct value *value)
{
    const char *typed = path_as_typed(project->yaml, value);
    if (!typed)
        return NULL;
    const char *path =
        path_normalise(project, path_folder(project->yaml, value->location.file->path), typed);
    return confine_admits(project, value, path) ? path : NULL;
}
