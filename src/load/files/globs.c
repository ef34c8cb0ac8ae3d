#include "load/files/globs.h"

#include <stdlib.h>

#include "load/files/confine.h"
#include "load/files/listing.h"
#include "load/files/paths.h"
#include "load/files/record.h"
#include "os/files.h"

#define WILDCARDS "*?["

struct matches {
    struct array files;
    bool is_refused; /* The search has reported a mistake. */
};

static bool is_glob(const char *text)
{
    return strpbrk(text, WILDCARDS) != NULL;
}

/* Returns text that every match contains, which is far quicker to look for than to match. */
static const char *longest_fixed_run(struct project_files *project, const char *pattern)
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
    return arena_text(&project->yaml->scratch, longest, most);
}

/* Adds the entries of `folder` that match. Only those that share the pattern's fixed start are
 * tried, so that many globs over one large folder stay quick. */
static void match_in(struct project_files *project, const char *folder, const char *pattern,
                     bool is_last, struct array *matches)
{
    const char *wanted = is_last ? pattern : path_join(project->yaml, pattern, "");
    record_listing(project, folder, wanted);
    struct listing listing = folder_listing(project, folder);
    size_t fixed = strcspn(pattern, WILDCARDS);
    const char *fixed_run = longest_fixed_run(project, pattern);
    uint32_t first = 0;
    for (uint32_t end = listing.count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (strncmp(listing.names[middle], pattern, fixed) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    for (uint32_t i = first; i < listing.count && !strncmp(listing.names[i], pattern, fixed); i++) {
        if (!strstr(listing.names[i], fixed_run) ||
            !file_name_matches_visibly(pattern, listing.names[i]))
            continue;
        const char *path = path_join(project->yaml, folder, listing.names[i]);
        record_entry(project, wanted, path);
        *SCRATCH_PUSH(project->yaml, matches, const char *) = path;
    }
}

/* Returns the paths that one more part of a glob reaches from each of the folders. */
static struct array step(struct project_files *project, const struct value *name,
                         const struct array *folders, const char *part, bool is_last)
{
    struct array next = {0};
    for (uint32_t i = 0; i < folders->count && next.count <= MAX_PROJECT_VALUES; i++) {
        const char *folder = ((const char **)folders->items)[i];
        if (!is_glob(part)) {
            const char *path = path_join(project->yaml, folder, part);
            if (is_last)
                record_dependency(project, path);
            *SCRATCH_PUSH(project->yaml, &next, const char *) = path;
            continue;
        }
        /* A path that left the project and came back would tell a client what lies outside. */
        if (name->location.file->definition)
            folder = path_normalise(project, "", folder);
        if (confine_allows(project, name, folder))
            match_in(project, folder, part, is_last, &next);
    }
    return next;
}

static bool is_file(struct project_files *project, const char *path)
{
    enum file_type type = file_status(path_on_disk(project, path)).type;
    return type != FILE_MISSING && type != FILE_FOLDER;
}

/* Returns the files that match, in natural order. */
static struct array search(struct project_files *project, const struct value *name)
{
    const char *glob = path_as_typed(project->yaml, name);
    struct location location = name->location;
    struct array found = {0}, files = {0};
    *SCRATCH_PUSH(project->yaml, &found, const char *) =
        glob[0] == '/' ? "/" : path_folder(project->yaml, location.file->path);
    for (size_t size = 0; *glob; glob += size + (glob[size] == '/')) {
        size = strcspn(glob, "/");
        found = step(project, name, &found, arena_text(&project->yaml->scratch, glob, size),
                     !glob[size]);
        /* Folders on the way count too, or links could make a search endless. */
        if (glob[size] && !count_values(project->yaml, location, found.count > 1 ? found.count : 0))
            return files;
    }
    for (uint32_t i = 0; i < found.count; i++) {
        const char *path = path_normalise(project, "", ((const char **)found.items)[i]);
        if (confine_allows(project, name, path) && is_file(project, path))
            *SCRATCH_PUSH(project->yaml, &files, const char *) = path;
    }
    if (files.count > 1)
        qsort(files.items, files.count, sizeof(const char *), path_compare_naturally);
    return files;
}

static struct array find_files(struct project_files *project, const struct value *name,
                               const char *path)
{
    struct array files = {0};
    if (is_file(project, path)) /* A real file may be called "theme [loop].ogg". */
        *SCRATCH_PUSH(project->yaml, &files, const char *) = path;
    else if (strstr(name->text, "**"))
        mistake(project->yaml, name->location,
                "a glob has no **; write a * for each level of folders");
    else
        files = search(project, name);
    return files;
}

/* Calls find_files() once for each glob of each file, unless a record is being replayed. */
static struct matches find_files_once(struct project_files *project, const struct value *name,
                                      const char *path)
{
    const char *key = record_key(project->yaml, name->location.file, name->text);
    uint32_t id = names_intern(&project->globs, &project->yaml->scratch, key);
    if (id < project->glob_matches.count)
        return ((struct matches *)project->glob_matches.items)[id];

    size_t before = mistake_count(project->yaml);
    struct array files = {0};
    if (record_replay_paths(project, key, &files)) {
        for (uint32_t i = 0; i < files.count; i++)
            confine_allows(project, name, ((const char **)files.items)[i]);
    } else {
        files = find_files(project, name, path);
    }
    record_keep_paths(project, key, &files);
    struct matches matches = {files, mistake_count(project->yaml) > before};
    return *SCRATCH_PUSH(project->yaml, &project->glob_matches, struct matches) = matches;
}

struct array glob_expand(struct project_files *project, const struct value *value)
{
    struct array paths = {0};
    const char *path = confine_read_path(project, value);
    if (!path || !count_values(project->yaml, value->location, 0)) {
        mistake_again(project->yaml);
    } else if (!is_glob(value->text)) {
        *SCRATCH_PUSH(project->yaml, &paths, const char *) = path;
    } else {
        struct matches matches = find_files_once(project, value, path);
        if (matches.is_refused ||
            !count_values(project->yaml, value->location, matches.files.count))
            mistake_again(project->yaml);
        else if (matches.files.count == 0)
            mistake(project->yaml, value->location, "no file matches \"%s\"", value->text);
        else
            paths = matches.files;
    }
    return paths;
}
