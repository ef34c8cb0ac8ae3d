#include "server/inspection.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

struct inspector {
    struct inspection *inspection;
    struct dependencies *sources;
    bool keeps_the_way;
    int link_count;            /* on the way to the source in hand */
    struct names given;        /* folders that have been found, as the sources have them */
    struct array real_folders; /* of const char *, by id in `given` */
};

static bool is_ignored(const struct inspection *inspection, const char *path)
{
    return names_find(&inspection->ignored, path, strlen(path)) != NO_ID;
}

static uint32_t add_folder(struct inspection *inspection, const char *real)
{
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%s/", real);
    return names_intern(&inspection->folders, &inspection->arena, folder);
}

/* Follows `path` from `real` as the system does, but past what is missing too, and keeps each
 * entry on the way. The root is the empty text. */
static void walk(struct inspector *inspector, char real[PATH_MAX], const char *path)
{
    struct inspection *inspection = inspector->inspection;
    if (path[0] == '/')
        real[0] = '\0';
    for (size_t size = 0; *path; path += size + (path[size] == '/')) {
        size = strcspn(path, "/");
        size_t length = strlen(real);
        if (size <= 2 && strspn(path, ".") == size) {
            if (size == 2 && length > 0)
                *strrchr(real, '/') = '\0';
            continue;
        }
        if (inspector->keeps_the_way)
            add_folder(inspection, real);
        snprintf(real + length, PATH_MAX - length, "/%.*s", (int)size, path);
        if (inspector->keeps_the_way)
            names_intern(&inspection->entries, &inspection->arena, real);

        char target[PATH_MAX];
        ssize_t got = readlink(real, target, sizeof target);
        inspection->missing_count += inspector->keeps_the_way && got < 0 && errno != EINVAL;
        if (got > 0 && inspector->link_count++ < MAX_LINKS) {
            real[length] = '\0';
            walk(inspector, real, arena_text(&inspection->arena, target, (size_t)got));
        }
    }
}

/* The same from the root. The way to each folder is walked once. */
static void resolve(struct inspector *inspector, const char *path, char real[PATH_MAX])
{
    struct arena *arena = &inspector->inspection->arena;
    const char *name = strrchr(path, '/') + 1;
    const char *given = arena_text(arena, path, (size_t)(name - path));
    const char **folder = ARRAY_REACH(&inspector->real_folders, arena, const char *,
                                      names_intern(&inspector->given, arena, given));
    inspector->link_count = 0;
    if (*folder) {
        snprintf(real, PATH_MAX, "%s", *folder);
    } else {
        walk(inspector, real, given);
        *folder = arena_text(arena, real, strlen(real));
    }
    walk(inspector, real, name);
}

static bool has_new_entry(const struct inspector *inspector, const char *folder, const char *real,
                          const char *pattern)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    bool found = false;
    for (const struct dirent *entry; !found && (entry = readdir(listing));) {
        char path[PATH_MAX + NAME_MAX + 1];
        snprintf(path, sizeof path, "%s%s", folder, entry->d_name);
        if (names_find(&inspector->sources->paths, path, strlen(path)) != NO_ID)
            continue;
        snprintf(path, sizeof path, "%s/%s", real, entry->d_name);
        found =
            dependencies_pattern_matches(pattern, path) && !is_ignored(inspector->inspection, path);
    }
    closedir(listing);
    return found;
}

static void look_at_listing(struct inspector *inspector, const char *listing)
{
    struct inspection *inspection = inspector->inspection;
    char *folder = arena_text(&inspection->arena, listing, strlen(listing)), real[PATH_MAX] = "";
    char *pattern = strrchr(folder, '\n');
    *pattern++ = '\0';
    resolve(inspector, folder, real);
    struct array *patterns = ARRAY_REACH(&inspection->patterns, &inspection->arena, struct array,
                                         add_folder(inspection, real));
    *ARRAY_PUSH(patterns, &inspection->arena, const char *) = pattern;
    inspection->has_changed =
        inspection->has_changed || has_new_entry(inspector, folder, real, pattern);
}

static void look(struct inspector *inspector, const struct names *ignored)
{
    struct inspection *inspection = inspector->inspection;
    struct dependencies *sources = inspector->sources;
    char real[PATH_MAX] = "";
    for (uint32_t id = 0; id < ignored->count; id++) {
        walk(inspector, real, ignored->texts[id]);
        names_intern(&inspection->ignored, &inspection->arena, real);
    }
    inspector->keeps_the_way = true;
    for (uint32_t id = 0; id < sources->paths.count; id++) {
        const char *path = sources->paths.texts[id];
        resolve(inspector, path, real);
        if (!inspection->has_changed && !is_ignored(inspection, real))
            inspection->has_changed =
                !stamp_holds((struct stamp *)sources->stamps.items + id, path);
    }
    for (uint32_t id = 0; id < sources->listings.count; id++)
        look_at_listing(inspector, sources->listings.texts[id]);
}

bool inspection_make(struct inspection *inspection, struct dependencies *sources,
                     const struct names *ignored)
{
    jmp_buf out_of_memory;
    if (setjmp(out_of_memory)) {
        inspection->arena.on_exhaustion = NULL;
        return false;
    }
    inspection->arena.on_exhaustion = &out_of_memory;
    look(&(struct inspector){inspection, .sources = sources}, ignored);
    inspection->arena.on_exhaustion = NULL;
    return true;
}

bool inspection_heeds(const struct inspection *inspection, uint32_t folder, const char *name)
{
    char path[PATH_MAX + NAME_MAX + 1];
    snprintf(path, sizeof path, "%s%s", inspection->folders.texts[folder], name);
    if (is_ignored(inspection, path))
        return false;
    bool heeds = names_find(&inspection->entries, path, strlen(path)) != NO_ID;
    if (folder >= inspection->patterns.count)
        return heeds;
    const struct array *patterns = (struct array *)inspection->patterns.items + folder;
    for (uint32_t i = 0; !heeds && i < patterns->count; i++)
        heeds = dependencies_pattern_matches(((const char **)patterns->items)[i], path);
    return heeds;
}

bool inspection_has_same_shape(const struct inspection *a, const struct inspection *b)
{
    bool is_same = a->folders.count == b->folders.count && a->missing_count == b->missing_count;
    for (uint32_t id = 0; is_same && id < a->folders.count; id++)
        is_same = strcmp(a->folders.texts[id], b->folders.texts[id]) == 0;
    return is_same;
}
