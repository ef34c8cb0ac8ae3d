#include "load/files/starred_path.h"

#include <errno.h>
#include <stdio.h>

#include "base/text.h"
#include "load/files/audio_names.h"
#include "load/files/confine.h"
#include "load/files/globs.h"
#include "load/files/listing.h"
#include "load/files/paths.h"
#include "load/files/record.h"

#define ANY_FOLDER "*/"

/* A folder may be searched once for each label. This many of its entries count as one value. */
enum { ENTRIES_A_VALUE = 32 };

struct search {
    struct project_files *project;
    const struct value *value;
    struct starred_files *found;
    const char *extension; /* If this is NULL, any audio extension will do. */
    const char *pattern;   /* The watcher looks out for new files that match this. */
};

/* The folders on the way down, by which a link that leads back up is told. */
struct ancestry {
    struct file_status status;
    const struct ancestry *above;
};

static bool ends_with(const char *text, size_t length, const char *end)
{
    return length >= strlen(end) && strcmp(text + length - strlen(end), end) == 0;
}

/* Letter case is ignored here, so that a file which differs only in that gets a warning. */
static bool has_extension(const struct search *search, const char *name)
{
    const char *dot = strrchr(name, '.');
    return search->extension ? dot && ascii_casecmp(dot, search->extension) == 0
                             : may_be_audio_file_name(name);
}

/* Writes the extension as the family's path has it. Returns whether that was another spelling. */
static bool respell_extension(const struct search *search, char *path)
{
    char *dot = strrchr(path, '.');
    bool differs = search->extension && dot && strcmp(dot, search->extension) != 0;
    if (differs)
        snprintf(dot, strlen(dot) + 1, "%s", search->extension);
    return differs;
}

/* A family may have many files for other labels, so those that do not match take no memory. */
static void take_file(const struct search *search, const char *folder, const char *name,
                      const struct folder_entry *entry)
{
    struct yaml_context *yaml = search->project->yaml;
    struct starred_files *found = search->found;
    struct location location = search->value->location;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s", folder, entry->has_twin ? entry->composed : name);
    bool is_misspelt = respell_extension(search, path);
    const char *text = text_after(path, found->before);
    size_t length = text ? strlen(text) : 0;
    if (!text || !ends_with(text, length, found->after))
        return;
    if (is_misspelt)
        warning(yaml, location, "\"%s%s\" is left out, as its name does not end in %s", folder,
                name, search->extension);
    else if (entry->has_twin)
        mistake(yaml, location, TWINS_MISTAKE, path);
    else if (count_values(yaml, location, 1))
        *SCRATCH_PUSH(yaml, &found->texts, const char *) =
            arena_text(&yaml->scratch, text, length - strlen(found->after));
}

static bool is_folder(struct project_files *project, const char *folder, const char *name,
                      const struct folder_entry *entry)
{
    if (entry->type == FILE_REGULAR || entry->type == FILE_FOLDER)
        return entry->type == FILE_FOLDER;
    return file_status(path_on_disk(project, path_join(project->yaml, folder, name))).type ==
           FILE_FOLDER;
}

static bool leads_back_up(const struct ancestry *folder)
{
    for (const struct ancestry *above = folder->above; above; above = above->above) {
        if (above->status.device == folder->status.device &&
            above->status.inode == folder->status.inode)
            return true;
    }
    return false;
}

/* The folder's path is empty, or ends in a slash. */
static void search_folder(const struct search *search, const char *folder,
                          const struct ancestry *above)
{
    struct project_files *project = search->project;
    struct yaml_context *yaml = project->yaml;
    if (!confine_admits(project, search->value, folder) ||
        !count_values(yaml, search->value->location, 1))
        return;
    const struct ancestry own = {file_status(path_on_disk(project, folder)), above};
    if (leads_back_up(&own))
        return;
    record_listing(project, folder, ANY_FOLDER);
    bool is_new = record_listing(project, folder, search->pattern);
    struct listing listing = folder_listing(project, folder);
    if (listing.error && listing.error != ENOENT && listing.error != ENOTDIR)
        mistake(yaml, search->value->location, "cannot read the folder \"%s\": %s", folder,
                strerror(listing.error));
    if (!count_values(yaml, search->value->location, listing.count / ENTRIES_A_VALUE))
        return;
    for (uint32_t i = 0; i < listing.count; i++) {
        const char *name = listing.names[i];
        bool goes_down = name[0] != '.' && is_folder(project, folder, name, &listing.entries[i]);
        if (name[0] == '.' || !(goes_down || has_extension(search, name)))
            continue;
        if (is_new)
            record_dependency(project, path_join(yaml, folder, name));
        const char *below = goes_down ? scratch_format(yaml, "%s%s/", folder, name) : NULL;
        if (!below)
            take_file(search, folder, name, &listing.entries[i]);
        else if (text_after(below, search->found->before))
            search_folder(search, below, &own);
    }
}

struct starred_files starred_path_find(struct project_files *project, const struct value *value)
{
    struct yaml_context *yaml = project->yaml;
    struct starred_files found = {"", .after = ""};
    const char *typed = path_as_typed(yaml, value);
    if (!typed)
        return found;
    const char *star = strchr(typed, '*');
    const char *start = arena_text(&yaml->scratch, typed, (size_t)(star - typed));
    const char *typed_folder = path_folder(yaml, start);
    const char *folder = path_join(
        yaml, path_normalise(project, path_folder(yaml, value->location.file->path), typed_folder),
        "");
    found.before =
        scratch_format(yaml, "%s%s", folder, scratch_compose(yaml, start + strlen(typed_folder)));
    found.after = scratch_compose(yaml, star + 1);

    const char *key = record_key(yaml, value->location.file, scratch_format(yaml, "%s\n*", typed));
    if (!record_replay_paths(project, key, &found.texts)) {
        const char *extension = glob_written_extension(found.after);
        const char *pattern = extension ? scratch_format(yaml, "*%s", extension) : ANY_SOUND;
        search_folder(&(struct search){project, value, &found, extension, pattern}, folder, NULL);
    }
    record_keep_paths(project, key, &found.texts);
    return found;
}
