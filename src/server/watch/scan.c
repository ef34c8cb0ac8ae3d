#include "server/watch/scan.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "os/files.h"
#include "os/folder.h"

enum { MAX_LINKS = 40 };

struct scanner {
    struct scan *scan;
    struct dependencies *dependencies;
    bool records_entries;
    int link_count; /* So many links have been followed for the present path. */
    /* These folders have been resolved. They are spelt as the load spelt them. */
    struct names given;
    struct array real_folders; /* Each item is a const char *, at its folder's id in `given`. */
};

static bool is_ignored(const struct scan *scan, const char *path)
{
    return names_find(&scan->ignored, path, strlen(path)) != NO_ID;
}

static uint32_t hash_of(const char *path)
{
    return (uint32_t)text_hash(path, strlen(path));
}

static int compare_hashes(const void *first, const void *second)
{
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static uint32_t add_folder(struct scan *scan, const char *real)
{
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%s/", real);
    return names_intern(&scan->folders, &scan->arena, folder);
}

/* Follows `path` from `real` as the system does, but past what is missing too, and keeps each
 * entry on the way. The root is the empty text. */
static void walk(struct scanner *scanner, char real[PATH_MAX], const char *path)
{
    struct scan *scan = scanner->scan;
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
        if (scanner->records_entries)
            add_folder(scan, real);
        snprintf(real + length, PATH_MAX - length, "/%.*s", (int)size, path);
        if (scanner->records_entries)
            *ARRAY_PUSH(&scan->entries, &scan->arena, uint32_t) = hash_of(real);

        char target[PATH_MAX];
        int got = file_read_link(real, target);
        scan->missing_count += scanner->records_entries && got < 0 && errno != EINVAL;
        if (got > 0 && scanner->link_count++ < MAX_LINKS) {
            real[length] = '\0';
            walk(scanner, real, arena_text(&scan->arena, target, (size_t)got));
        }
    }
}

/* Walks a path from the root. The way to each folder is walked only once. */
static void resolve(struct scanner *scanner, const char *path, char real[PATH_MAX])
{
    struct arena *arena = &scanner->scan->arena;
    const char *name = strrchr(path, '/') + 1;
    char given[PATH_MAX];
    snprintf(given, sizeof given, "%.*s", (int)(name - path), path);
    const char **folder = ARRAY_REACH(&scanner->real_folders, arena, const char *,
                                      names_intern(&scanner->given, arena, given));
    scanner->link_count = 0;
    if (*folder) {
        snprintf(real, PATH_MAX, "%s", *folder);
    } else {
        walk(scanner, real, given);
        *folder = arena_text(arena, real, strlen(real));
    }
    walk(scanner, real, name);
}

static bool has_new_entry(const struct scanner *scanner, const char *folder, const char *real,
                          const char *pattern)
{
    struct folder *listing = folder_open(folder);
    if (!listing)
        return false;
    bool found = false;
    for (const char *name; !found && (name = folder_next(listing, NULL));) {
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%s%s", folder, name);
        if (names_find(&scanner->dependencies->paths, path, strlen(path)) != NO_ID)
            continue;
        snprintf(path, sizeof path, "%s/%s", real, name);
        found = dependencies_pattern_matches(pattern, path) && !is_ignored(scanner->scan, path);
    }
    folder_close(listing);
    return found;
}

static void scan_listing(struct scanner *scanner, const char *listing)
{
    struct scan *scan = scanner->scan;
    char *folder = arena_text(&scan->arena, listing, strlen(listing)), real[PATH_MAX] = "";
    char *pattern = strrchr(folder, '\n');
    *pattern++ = '\0';
    resolve(scanner, folder, real);
    struct array *patterns =
        ARRAY_REACH(&scan->patterns, &scan->arena, struct array, add_folder(scan, real));
    *ARRAY_PUSH(patterns, &scan->arena, const char *) = pattern;
    scan->has_changed = scan->has_changed || has_new_entry(scanner, folder, real, pattern);
}

static void scan_files(struct scanner *scanner, const struct names *ignored)
{
    struct scan *scan = scanner->scan;
    struct dependencies *dependencies = scanner->dependencies;
    char real[PATH_MAX] = "";
    for (uint32_t id = 0; id < ignored->count; id++) {
        walk(scanner, real, ignored->texts[id]);
        names_intern(&scan->ignored, &scan->arena, real);
    }
    scanner->records_entries = true;
    for (uint32_t id = 0; id < dependencies->paths.count; id++) {
        const char *path = dependencies->paths.texts[id];
        resolve(scanner, path, real);
        if (!scan->has_changed && !is_ignored(scan, real))
            scan->has_changed = !stamp_holds((struct stamp *)dependencies->stamps.items + id, path);
    }
    for (uint32_t id = 0; id < dependencies->listings.count; id++)
        scan_listing(scanner, dependencies->listings.texts[id]);
    if (scan->entries.count > 0)
        qsort(scan->entries.items, scan->entries.count, sizeof(uint32_t), compare_hashes);
}

bool scan_make(struct scan *scan, struct dependencies *dependencies, const struct names *ignored)
{
    jmp_buf out_of_memory;
    if (setjmp(out_of_memory)) {
        scan->arena.on_exhaustion = NULL;
        return false;
    }
    scan->arena.on_exhaustion = &out_of_memory;
    scan_files(&(struct scanner){scan, .dependencies = dependencies}, ignored);
    scan->arena.on_exhaustion = NULL;
    return true;
}

bool scan_is_relevant(const struct scan *scan, uint32_t folder, const char *name)
{
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s%s", scan->folders.texts[folder], name);
    if (is_ignored(scan, path))
        return false;
    uint32_t hash = hash_of(path);
    bool heeds = scan->entries.count > 0 && bsearch(&hash, scan->entries.items, scan->entries.count,
                                                    sizeof hash, compare_hashes);
    if (folder >= scan->patterns.count)
        return heeds;
    const struct array *patterns = (struct array *)scan->patterns.items + folder;
    for (uint32_t i = 0; !heeds && i < patterns->count; i++)
        heeds = dependencies_pattern_matches(((const char **)patterns->items)[i], path);
    return heeds;
}

bool scan_has_same_shape(const struct scan *a, const struct scan *b)
{
    bool is_same = a->folders.count == b->folders.count && a->missing_count == b->missing_count;
    for (uint32_t id = 0; is_same && id < a->folders.count; id++)
        is_same = strcmp(a->folders.texts[id], b->folders.texts[id]) == 0;
    return is_same;
}
