#include "load/files/globs.h"

#include <stdlib.h>

#include "load/files/audio_names.h"
#include "load/files/confine.h"
#include "load/files/folder_cache.h"
#include "load/files/paths.h"
#include "load/files/record.h"
#include "os/files.h"

#define WILDCARDS "*?["

struct matches {
    struct array files;
    bool is_refused; /* The search has reported a mistake. */
};

bool text_is_glob(const char *text)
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

/* Twins are told apart only by the glob as it was written. Returns whether that matches this one,
 * and reports a mistake if it matches none of them. */
static bool matches_twin(struct project_files *project, const struct value *name,
                         const struct listing *listing, const struct folder_entry *entry,
                         const char *written)
{
    const struct folder_entry *first = listing_find(listing, entry->composed);
    for (const struct folder_entry *twin = first;
         twin < listing->entries + listing->count && !strcmp(twin->composed, entry->composed);
         twin++) {
        if (file_name_matches_visibly(written, twin->on_disk))
            return file_name_matches_visibly(written, entry->on_disk);
    }
    if (entry == first)
        mistake(project->yaml, name->location, TWINS_MISTAKE, entry->composed);
    return false;
}

/* Adds the entries of `folder` that match. Only those that share the pattern's fixed start are
 * tried, so that many globs over one large folder stay quick. */
static void match_in(struct project_files *project, const struct value *name, const char *folder,
                     const char *written, bool is_last, struct array *matches)
{
    const char *pattern = scratch_compose(project->yaml, written);
    const char *wanted = is_last ? pattern : path_join(project->yaml, pattern, "");
    record_listing(project, folder, wanted);
    const char *folder_on_disk = path_on_disk(project, folder);
    struct listing listing = folder_cache_read(project, folder_on_disk);
    size_t fixed = strcspn(pattern, WILDCARDS);
    const char *fixed_run = longest_fixed_run(project, pattern);
    for (uint32_t i = listing_seek(&listing, pattern, fixed);
         i < listing.count && !strncmp(listing.entries[i].composed, pattern, fixed); i++) {
        const struct folder_entry *entry = &listing.entries[i];
        if (!strstr(entry->composed, fixed_run) ||
            !file_name_matches_visibly(pattern, entry->composed))
            continue;
        record_entry(project, wanted, path_join(project->yaml, folder_on_disk, entry->on_disk));
        if (!entry->has_twin || matches_twin(project, name, &listing, entry, written))
            *SCRATCH_PUSH(project->yaml, matches, const char *) =
                path_join(project->yaml, folder, listing.names[i]);
    }
}

/* Returns the paths that one more part of a glob reaches from each of the folders. */
static struct array step(struct project_files *project, const struct value *name,
                         const struct array *folders, const char *part, bool is_last)
{
    struct array next = {0};
    for (uint32_t i = 0; i < folders->count && next.count <= MAX_PROJECT_VALUES; i++) {
        const char *folder = ((const char **)folders->items)[i];
        if (!text_is_glob(part)) {
            const char *path = path_join(project->yaml, folder, part);
            if (is_last)
                record_dependency(project, path);
            *SCRATCH_PUSH(project->yaml, &next, const char *) = path;
            continue;
        }
        /* A path that left the project and came back would tell a client what lies outside. */
        if (name->location.file->definition)
            folder = path_normalise(project, "", folder);
        if (confine_admits(project, name, folder))
            match_in(project, name, folder, part, is_last, &next);
    }
    return next;
}

static bool is_file(struct project_files *project, const char *path)
{
    enum file_type type = file_status(path_on_disk(project, path)).type;
    return type != FILE_MISSING && type != FILE_FOLDER;
}

/* Returns the files that match, in natural order. */
static struct array search(struct project_files *project, const struct value *name,
                           bool wants_audio)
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
        if ((!wants_audio || may_be_audio_file_name(path)) && confine_admits(project, name, path) &&
            is_file(project, path))
            *SCRATCH_PUSH(project->yaml, &files, const char *) = path;
    }
    if (files.count > 1)
        qsort(files.items, files.count, sizeof(const char *), path_compare_naturally);
    return files;
}

/* A dot between brackets, as in step[._]1, begins no extension. */
const char *glob_written_extension(const char *glob)
{
    const char *dot = strrchr(glob, '.');
    return dot && dot[1] && !strpbrk(dot, WILDCARDS "]/\\") ? dot : NULL;
}

/* Returns the kind that says how this very text is searched for. */
static enum path_kind search_kind(const char *text, enum path_kind kind)
{
    if (!text_is_glob(text))
        return PATH_OF_ONE_FILE;
    return kind == PATH_OF_SOUNDS && glob_written_extension(text) ? PATH_OF_ANY_FILES : kind;
}

static struct array find_files(struct project_files *project, const struct value *name,
                               const char *path, enum path_kind kind)
{
    struct array files = {0};
    if (kind == PATH_OF_ONE_FILE)
        record_dependency(project, path);
    if (is_file(project, path)) /* A real file may be called "theme [loop].ogg". */
        *SCRATCH_PUSH(project->yaml, &files, const char *) = path;
    else if (kind != PATH_OF_ONE_FILE && strstr(name->text, "**"))
        mistake(project->yaml, name->location,
                "a glob has no **; write a * for each level of folders");
    else if (kind != PATH_OF_ONE_FILE)
        files = search(project, name, kind == PATH_OF_SOUNDS);
    return files;
}

/* Calls find_files() once for each glob of each file, unless a record is being replayed. */
static struct matches find_files_once(struct project_files *project, const struct value *name,
                                      const char *path, enum path_kind kind)
{
    /* No path has a newline, so the kinds cannot share a key. */
    const char *key =
        record_key(project->yaml, name->location.file,
                   scratch_format(project->yaml, "%s\n%d", value_as_written(name), kind));
    uint32_t id = names_intern(&project->globs, &project->yaml->scratch, key);
    if (id < project->glob_matches.count)
        return ((struct matches *)project->glob_matches.items)[id];

    size_t before = mistake_count(project->yaml);
    struct array files = {0};
    if (record_replay_paths(project, key, &files)) {
        for (uint32_t i = 0; i < files.count; i++)
            confine_allows(project, name, ((const char **)files.items)[i]);
    } else {
        files = find_files(project, name, path, kind);
    }
    record_keep_paths(project, key, &files);
    struct matches matches = {files, mistake_count(project->yaml) > before};
    return *SCRATCH_PUSH(project->yaml, &project->glob_matches, struct matches) = matches;
}

struct array glob_find(struct project_files *project, const struct value *value,
                       enum path_kind kind)
{
    const char *path = confine_read_path(project, value);
    if (path && count_values(project->yaml, value->location, 0)) {
        struct matches matches =
            find_files_once(project, value, path, search_kind(value->text, kind));
        if (!matches.is_refused &&
            count_values(project->yaml, value->location, matches.files.count))
            return matches.files;
    }
    mistake_again(project->yaml);
    return (struct array){0};
}

/* A missing file that is named in full is reported by whoever tries to read it. */
static struct array expand(struct project_files *project, const struct value *value,
                           enum path_kind kind)
{
    size_t before = mistake_count(project->yaml);
    struct array paths = {0};
    if (value_is(value, VALUE_TEXT) && text_is_glob(value->text)) {
        paths = glob_find(project, value, kind);
        bool is_empty = paths.count == 0 && mistake_count(project->yaml) == before;
        if (is_empty && kind == PATH_OF_SOUNDS && project->record->skips_missing)
            warning(project->yaml, value->location, "no file matches \"%s\", so it is skipped",
                    value->text);
        else if (is_empty)
            mistake(project->yaml, value->location, "no file matches \"%s\"%s", value->text,
                    search_kind(value->text, kind) == PATH_OF_SOUNDS ? " and has an audio extension"
                                                                     : "");
        return paths;
    }
    const char *path = confine_read_path(project, value);
    if (path && count_values(project->yaml, value->location, 0))
        *SCRATCH_PUSH(project->yaml, &paths, const char *) = path;
    else
        mistake_again(project->yaml);
    return paths;
}

struct array glob_expand(struct project_files *project, const struct value *value)
{
    return expand(project, value, PATH_OF_ANY_FILES);
}

struct array glob_expand_sounds(struct project_files *project, const struct value *value)
{
    return expand(project, value, PATH_OF_SOUNDS);
}
