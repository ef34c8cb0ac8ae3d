#include "load/sources.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

#include "load/paths.h"
#include "load/project.h"

static bool is_scratch(const char *name)
{
    static const char *const patterns[] = {".*", "*~", "#*#", "*.sw?", "*.tmp", "*.bak", "*.part"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        if (fnmatch(patterns[i], name, 0) == 0)
            return true;
    }
    return false;
}

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool sources_pattern_takes(const char *pattern, const char *path)
{
    const char *name = strrchr(path, '/') + 1;
    if (is_scratch(name))
        return false;
    if (strcmp(pattern, ANY_SOUND) == 0)
        return project_folder_takes(name) || is_folder(path);
    char glob[PATH_MAX];
    int length = (int)strcspn(pattern, "/");
    snprintf(glob, sizeof glob, "%.*s", length, pattern);
    return fnmatch(glob, name, 0) == 0 && is_folder(path) == (pattern[length] == '/');
}

/* The new path's stamp, to be filled in; NULL if the path is not new. */
static struct stamp *add_path(struct sources *to, struct arena *arena, const char *path)
{
    if (names_find(&to->paths, path, strlen(path)) != NO_ID)
        return NULL;
    struct stamp *stamp = ARRAY_REACH(&to->stamps, arena, struct stamp, to->paths.count);
    names_intern(&to->paths, arena, path);
    return stamp;
}

static void add_all(struct sources *to, struct arena *arena, const struct sources *from)
{
    for (uint32_t id = 0; id < from->paths.count; id++) {
        struct stamp *stamp = add_path(to, arena, from->paths.texts[id]);
        if (stamp)
            *stamp = ((struct stamp *)from->stamps.items)[id];
    }
    for (uint32_t id = 0; id < from->listings.count; id++)
        names_intern(&to->listings, arena, from->listings.texts[id]);
}

bool sources_add_all(struct sources *to, const struct sources *from)
{
    jmp_buf out_of_memory;
    if (setjmp(out_of_memory)) {
        to->arena.on_exhaustion = NULL;
        return false;
    }
    to->arena.on_exhaustion = &out_of_memory;
    add_all(to, &to->arena, from);
    to->arena.on_exhaustion = NULL;
    return true;
}

void sources_inherit(struct loader *loader)
{
    const struct origin *earlier = origin_in_place_of_disk(loader);
    if (earlier)
        add_all(&loader->origin->sources, &loader->model->arena, &earlier->sources);
}

void sources_note(struct loader *loader, const char *path)
{
    const char *whole = path_on_disk(loader, path);
    struct stamp *stamp = add_path(&loader->origin->sources, &loader->model->arena, whole);
    if (stamp)
        *stamp = stamp_take(whole);
}

void sources_note_listing(struct loader *loader, const char *folder, const char *pattern)
{
    const char *whole = path_join(loader, path_on_disk(loader, folder), "");
    sources_note(loader, whole);
    names_intern(&loader->origin->sources.listings, &loader->model->arena,
                 loader_text(loader, "%s\n%s", whole, pattern));
}

void sources_note_entry(struct loader *loader, const char *pattern, const char *path)
{
    if (sources_pattern_takes(pattern, path_on_disk(loader, path)))
        sources_note(loader, path);
}
