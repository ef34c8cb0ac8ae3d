#include "load/files/confine.h"

#include "base/text.h"
#include "load/files/paths.h"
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

const char *confine_read_path(struct project_files *project, const struct value *value)
{
    const char *typed = path_as_typed(project->yaml, value);
    if (!typed)
        return NULL;
    const char *path =
        path_normalise(project, path_folder(project->yaml, value->location.file->path), typed);
    return confine_allows(project, value, path) ? path : NULL;
}
