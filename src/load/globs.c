#include "load/globs.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "load/loader.h"
#include "load/paths.h"

#define WILDCARDS "*?["

static bool is_glob(const char *text)
{
    return strpbrk(text, WILDCARDS) != NULL;
}

/* Text that every match holds, which is far quicker to look for than to match. */
static const char *longest_fixed_run(struct loader *loader, const char *pattern)
{
    const char *longest = pattern;
    size_t most = 0;
    while (*pattern && *pattern != '[') {
        size_t length = strcspn(pattern, WILDCARDS);
        if (length > most) {
            longest = pattern;
            most = length;
        }
        pattern += length + strspn(pattern + length, "*?");
    }
    return arena_text(&loader->scratch, longest, most);
}

/* Adds the entries of `folder` that match. Only those that share the pattern's fixed start are
 * tried, so that many globs over one large folder stay quick. */
static void match_in(struct loader *loader, const char *folder, const char *pattern,
                     struct array *matches)
{
    struct listing listing = path_list(loader, folder);
    size_t fixed = strcspn(pattern, WILDCARDS);
    const char *clue = longest_fixed_run(loader, pattern);
    uint32_t first = 0;
    for (uint32_t end = listing.count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (strncmp(listing.names[middle], pattern, fixed) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    for (uint32_t i = first; i < listing.count && !strncmp(listing.names[i], pattern, fixed); i++) {
        if (strstr(listing.names[i], clue) && fnmatch(pattern, listing.names[i], FNM_PERIOD) == 0)
            *SCRATCH_PUSH(loader, matches, const char *) =
                path_join(loader, folder, listing.names[i]);
    }
}

/* Where one more part of a glob leads from each of the folders. */
static struct array step(struct loader *loader, const struct array *folders, const char *part)
{
    struct array next = {0};
    for (uint32_t i = 0; i < folders->count && next.count <= MAX_PROJECT_VALUES; i++) {
        const char *folder = ((const char **)folders->items)[i];
        if (is_glob(part))
            match_in(loader, folder, part, &next);
        else
            *SCRATCH_PUSH(loader, &next, const char *) = path_join(loader, folder, part);
    }
    return next;
}

static bool is_file(struct loader *loader, const char *path)
{
    struct stat status;
    return stat(path_on_disk(loader, path), &status) == 0 && !S_ISDIR(status.st_mode);
}

/* The files that match, in natural order. */
static struct array search(struct loader *loader, struct place place, const char *glob)
{
    struct array found = {0}, files = {0};
    *SCRATCH_PUSH(loader, &found, const char *) =
        glob[0] == '/' ? "/" : path_folder(loader, place.source->path);
    for (size_t size = 0; *glob; glob += size + (glob[size] == '/')) {
        size = strcspn(glob, "/");
        found = step(loader, &found, arena_text(&loader->scratch, glob, size));
        /* Folders on the way count too, or links could make a search endless. */
        if (glob[size] && !loader_count_values(loader, place, found.count > 1 ? found.count : 0))
            return files;
    }
    for (uint32_t i = 0; i < found.count; i++) {
        const char *path = path_settle(loader, "", ((const char **)found.items)[i]);
        if (is_file(loader, path))
            *SCRATCH_PUSH(loader, &files, const char *) = path;
    }
    if (files.count > 1)
        qsort(files.items, files.count, sizeof(const char *), path_compare_naturally);
    return files;
}

/* The same, but each glob of each file is searched for once. */
static struct array recall(struct loader *loader, const struct value *value)
{
    const char *key = loader_text(loader, "%u %s", value->place.source->order, value->text);
    uint32_t id = names_intern(&loader->globs, &loader->scratch, key);
    if (id == loader->glob_matches.count) {
        struct array files = search(loader, value->place, path_as_typed(loader, value));
        *SCRATCH_PUSH(loader, &loader->glob_matches, struct array) = files;
    }
    return ((struct array *)loader->glob_matches.items)[id];
}

struct array glob_expand(struct loader *loader, const struct value *value)
{
    struct array paths = {0};
    const char *path = path_read(loader, value);
    if (!path || !loader_count_values(loader, value->place, 0)) {
        mistake_again(loader);
    } else if (!is_glob(value->text) || is_file(loader, path)) {
        /* A file may well be called "theme [loop].ogg". */
        *SCRATCH_PUSH(loader, &paths, const char *) = path;
    } else if (strstr(value->text, "**")) {
        mistake(loader, value->place, "a glob has no **; write a * for each level of folders");
    } else {
        paths = recall(loader, value);
        if (!loader_count_values(loader, value->place, paths.count))
            return (struct array){0};
        if (paths.count == 0)
            mistake(loader, value->place, "no file matches \"%s\"", value->text);
    }
    return paths;
}
