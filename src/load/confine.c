#include "load/confine.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/text.h"
#include "load/loader.h"
#include "load/paths.h"

/* Judges by as much of the path as there is. A broken link counts as outside: if it did not, it
 * would tell whether its target exists. */
static bool is_inside(struct loader *loader, const char *path)
{
    char *existing = loader_text(loader, "%s", path_on_disk(loader, path)), real[PATH_MAX];
    struct stat status;
    while (existing[0] && lstat(existing, &status) != 0)
        *strrchr(existing, '/') = '\0';
    if (!realpath(existing[0] ? existing : "/", real))
        return false;
    return text_after(path_join(loader, real, ""), loader->real_folder) != NULL;
}

bool confine_allows(struct loader *loader, const struct value *name, const char *path)
{
    if (!name->place.source->definition ||
        names_find(&loader->paths_inside, path, strlen(path)) != NO_ID)
        return true;
    if (is_inside(loader, path)) {
        names_intern(&loader->paths_inside, &loader->scratch, path);
        return true;
    }
    loader_fail(loader, FAULT_FORBIDDEN);
    mistake(loader, name->place, "\"%s\" leads outside the project's folder", name->text);
    return false;
}
