#include "load/globs.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "load/confine.h"
#include "load/loader.h"
#include "load/paths.h"

#define WILDCARDS "*?["

struct matches {
    struct array files;
    bool is_refused; /* with a mistake of its own */
};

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
static void match_in(struct loader *loader, const char *folder, const char *pattern, bool is_last,
                     struct array *matches)
{
    const char *wanted = is_last ? pattern : path_join(loader, pattern, "");
    sources_note_listing(loader, folder, wanted);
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
        if (!strstr(listing.names[i], clue) || fnmatch(pattern, listing.names[i], FNM_PERIOD) != 0)
            continue;
        const char *path = path_join(loader, folder, listing.names[i]);
        sources_note_entry(loader, wanted, path);
        *SCRATCH_PUSH(loader, matches, const char *) = path;
    }
}

/* Where one more part of a glob leads from each of the folders. */
static struct array step(struct loader *loader, const struct value *name,
                         const struct array *folders, const char *part, bool is_last)
{
    struct array next = {0};
    for (uint32_t i = 0; i < folders->count && next.count <= MAX_PROJECT_VALUES; i++) {
        const char *folder = ((const char **)folders->items)[i];
        if (!is_glob(part)) {
            const char *path = path_join(loader, folder, part);
            if (is_last)
                sources_note(loader, path);
            *SCRATCH_PUSH(loader, &next, const char *) = path;
            continue;
        }
        /* A way out and back in would tell a client what there is on the way. */
        if (name->place.source->definition)
            folder = path_settle(loader, "", folder);
        if (confine_allows(loader, name, folder))
            match_in(loader, folder, part, is_last, &next);
    }
    return next;
}

static bool is_file(struct loader *loader, const char *path)
{
    struct stat status;
    return stat(path_on_disk(loader, path), &status) == 0 && !S_ISDIR(status.st_mode);
}

/* The files that match, in natural order. */
static struct array search(struct loader *loader, const struct value *name)
{
    const char *glob = path_as_typed(loader, name);
    struct place place = name->place;
    struct array found = {0}, files = {0};
    *SCRATCH_PUSH(loader, &found, const char *) =
        glob[0] == '/' ? "/" : path_folder(loader, place.source->path);
    for (size_t size = 0; *glob; glob += size + (glob[size] == '/')) {
        size = strcspn(glob, "/");
        found = step(loader, name, &found, arena_text(&loader->scratch, glob, size), !glob[size]);
        /* Folders on the way count too, or links could make a search endless. */
        if (glob[size] && !loader_count_values(loader, place, found.count > 1 ? found.count : 0))
            return files;
    }
    for (uint32_t i = 0; i < found.count; i++) {
        const char *path = path_settle(loader, "", ((const char **)found.items)[i]);
        if (confine_allows(loader, name, path) && is_file(loader, path))
            *SCRATCH_PUSH(loader, &files, const char *) = path;
    }
    if (files.count > 1)
        qsort(files.items, files.count, sizeof(const char *), path_compare_naturally);
    return files;
}

static struct array find_files(struct loader *loader, const struct value *name, const char *path)
{
    struct array files = {0};
    if (is_file(loader, path)) /* it may well be called "theme [loop].ogg" */
        *SCRATCH_PUSH(loader, &files, const char *) = path;
    else if (strstr(name->text, "**"))
        mistake(loader, name->place, "a glob has no **; write a * for each level of folders");
    else
        files = search(loader, name);
    return files;
}

/* The same, but each glob of each file is searched for once. */
static struct matches recall(struct loader *loader, const struct value *name, const char *path)
{
    const char *key = origin_key(loader, name->place.source, name->text);
    uint32_t id = names_intern(&loader->globs, &loader->scratch, key);
    if (id < loader->glob_matches.count)
        return ((struct matches *)loader->glob_matches.items)[id];

    size_t before = loader->diagnostics.mistake_count;
    struct array files = {0};
    if (origin_recall_paths(loader, key, &files)) {
        for (uint32_t i = 0; i < files.count; i++)
            confine_allows(loader, name, ((const char **)files.items)[i]);
    } else {
        files = find_files(loader, name, path);
    }
    origin_keep_paths(loader, key, &files);
    struct matches matches = {files, loader->diagnostics.mistake_count > before};
    return *SCRATCH_PUSH(loader, &loader->glob_matches, struct matches) = matches;
}

struct array glob_expand(struct loader *loader, const struct value *value)
{
    struct array paths = {0};
    const char *path = path_read(loader, value);
    if (!path || !loader_count_values(loader, value->place, 0)) {
        mistake_again(loader);
    } else if (!is_glob(value->text)) {
        *SCRATCH_PUSH(loader, &paths, const char *) = path;
    } else {
        struct matches matches = recall(loader, value, path);
        if (matches.is_refused || !loader_count_values(loader, value->place, matches.files.count))
            mistake_again(loader);
        else if (matches.files.count == 0)
            mistake(loader, value->place, "no file matches \"%s\"", value->text);
        else
            paths = matches.files;
    }
    return paths;
}
