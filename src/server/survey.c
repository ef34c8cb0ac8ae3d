#include "server/survey.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

struct surveyor {
    struct survey *survey;
    struct sources *sources;
    bool keeps_the_way;
    int link_count;            /* on the way to the source in hand */
    struct names given;        /* folders that have been found, as the sources have them */
    struct array real_folders; /* of const char *, by id in `given` */
};

static bool is_ignored(const struct survey *survey, const char *path)
{
    return names_find(&survey->ignored, path, strlen(path)) != NO_ID;
}

static uint32_t add_folder(struct survey *survey, const char *real)
{
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%s/", real);
    return names_intern(&survey->folders, &survey->arena, folder);
}

/* Follows `path` from `real` as the system does, but past what is missing too, and keeps each
 * entry on the way. The root is the empty text. */
static void walk(struct surveyor *surveyor, char real[PATH_MAX], const char *path)
{
    struct survey *survey = surveyor->survey;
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
        if (surveyor->keeps_the_way)
            add_folder(survey, real);
        snprintf(real + length, PATH_MAX - length, "/%.*s", (int)size, path);
        if (surveyor->keeps_the_way)
            names_intern(&survey->entries, &survey->arena, real);

        char target[PATH_MAX];
        ssize_t got = readlink(real, target, sizeof target);
        survey->missing_count += surveyor->keeps_the_way && got < 0 && errno != EINVAL;
        if (got > 0 && surveyor->link_count++ < MAX_LINKS) {
            real[length] = '\0';
            walk(surveyor, real, arena_text(&survey->arena, target, (size_t)got));
        }
    }
}

/* The same from the root. The way to each folder is walked once. */
static void resolve(struct surveyor *surveyor, const char *path, char real[PATH_MAX])
{
    struct arena *arena = &surveyor->survey->arena;
    const char *name = strrchr(path, '/') + 1;
    const char *given = arena_text(arena, path, (size_t)(name - path));
    const char **folder = ARRAY_REACH(&surveyor->real_folders, arena, const char *,
                                      names_intern(&surveyor->given, arena, given));
    surveyor->link_count = 0;
    if (*folder) {
        snprintf(real, PATH_MAX, "%s", *folder);
    } else {
        walk(surveyor, real, given);
        *folder = arena_text(arena, real, strlen(real));
    }
    walk(surveyor, real, name);
}

static bool has_new_entry(const struct surveyor *surveyor, const char *folder, const char *real,
                          const char *pattern)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    bool found = false;
    for (const struct dirent *entry; !found && (entry = readdir(listing));) {
        char path[PATH_MAX + NAME_MAX + 1];
        snprintf(path, sizeof path, "%s%s", folder, entry->d_name);
        if (names_find(&surveyor->sources->paths, path, strlen(path)) != NO_ID)
            continue;
        snprintf(path, sizeof path, "%s/%s", real, entry->d_name);
        found = sources_pattern_takes(pattern, path) && !is_ignored(surveyor->survey, path);
    }
    closedir(listing);
    return found;
}

static void look_at_listing(struct surveyor *surveyor, const char *listing)
{
    struct survey *survey = surveyor->survey;
    char *folder = arena_text(&survey->arena, listing, strlen(listing)), real[PATH_MAX] = "";
    char *pattern = strrchr(folder, '\n');
    *pattern++ = '\0';
    resolve(surveyor, folder, real);
    struct array *patterns =
        ARRAY_REACH(&survey->patterns, &survey->arena, struct array, add_folder(survey, real));
    *ARRAY_PUSH(patterns, &survey->arena, const char *) = pattern;
    survey->has_changed = survey->has_changed || has_new_entry(surveyor, folder, real, pattern);
}

static void look(struct surveyor *surveyor, const struct names *ignored)
{
    struct survey *survey = surveyor->survey;
    struct sources *sources = surveyor->sources;
    char real[PATH_MAX] = "";
    for (uint32_t id = 0; id < ignored->count; id++) {
        walk(surveyor, real, ignored->texts[id]);
        names_intern(&survey->ignored, &survey->arena, real);
    }
    surveyor->keeps_the_way = true;
    for (uint32_t id = 0; id < sources->paths.count; id++) {
        const char *path = sources->paths.texts[id];
        resolve(surveyor, path, real);
        if (!survey->has_changed && !is_ignored(survey, real))
            survey->has_changed = !stamp_holds((struct stamp *)sources->stamps.items + id, path);
    }
    for (uint32_t id = 0; id < sources->listings.count; id++)
        look_at_listing(surveyor, sources->listings.texts[id]);
}

bool survey_make(struct survey *survey, struct sources *sources, const struct names *ignored)
{
    jmp_buf out_of_memory;
    if (setjmp(out_of_memory)) {
        survey->arena.on_exhaustion = NULL;
        return false;
    }
    survey->arena.on_exhaustion = &out_of_memory;
    look(&(struct surveyor){survey, .sources = sources}, ignored);
    survey->arena.on_exhaustion = NULL;
    return true;
}

bool survey_heeds(const struct survey *survey, uint32_t folder, const char *name)
{
    char path[PATH_MAX + NAME_MAX + 1];
    snprintf(path, sizeof path, "%s%s", survey->folders.texts[folder], name);
    if (is_ignored(survey, path))
        return false;
    bool heeds = names_find(&survey->entries, path, strlen(path)) != NO_ID;
    if (folder >= survey->patterns.count)
        return heeds;
    const struct array *patterns = (struct array *)survey->patterns.items + folder;
    for (uint32_t i = 0; !heeds && i < patterns->count; i++)
        heeds = sources_pattern_takes(((const char **)patterns->items)[i], path);
    return heeds;
}

bool survey_has_same_shape(const struct survey *a, const struct survey *b)
{
    bool is_same = a->folders.count == b->folders.count && a->missing_count == b->missing_count;
    for (uint32_t id = 0; is_same && id < a->folders.count; id++)
        is_same = strcmp(a->folders.texts[id], b->folders.texts[id]) == 0;
    return is_same;
}
