#include "load/files/folder_cache.h"

#include <errno.h>
#include <stdlib.h>

#include "base/utf8.h"
#include "os/folder.h"

static int compare_entries(const void *first, const void *second)
{
    const struct folder_entry *a = first, *b = second;
    int order = strcmp(a->composed, b->composed);
    return order ? order : strcmp(a->on_disk, b->on_disk);
}

static void close_folder(void *folder)
{
    folder_close(folder);
}

static struct listing make_listing(struct yaml_context *yaml, struct folder_entry *entries,
                                   uint32_t count)
{
    if (count > 1)
        qsort(entries, count, sizeof *entries, compare_entries);
    const char **names = SCRATCH_NEW(yaml, const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        struct folder_entry *entry = &entries[i];
        if (i + 1 < count && strcmp(entry->composed, entry[1].composed) == 0)
            entry->has_twin = entry[1].has_twin = true;
        /* An ASCII path is never searched for, so a name such as the Kelvin sign is kept. */
        names[i] =
            entry->has_twin || utf8_is_ascii(entry->composed) ? entry->on_disk : entry->composed;
    }
    return (struct listing){entries, names, count, 0};
}

static struct listing read_folder(struct yaml_context *yaml, const char *path)
{
    struct folder *folder = folder_open(path);
    if (!folder && errno == ENOMEM)
        longjmp(yaml->out_of_memory, 1);
    if (!folder)
        return (struct listing){.error = errno};
    yaml->borrowed = folder;
    yaml->give_back = close_folder;

    struct array entries = {0};
    enum file_type type = FILE_OTHER;
    for (const char *name; (name = folder_next(folder, &type));) {
        const char *on_disk = arena_text(&yaml->scratch, name, strlen(name));
        struct folder_entry entry = {scratch_compose(yaml, on_disk), on_disk, .type = type};
        *SCRATCH_PUSH(yaml, &entries, struct folder_entry) = entry;
    }
    yaml->borrowed = NULL;
    folder_close(folder);
    return make_listing(yaml, entries.items, entries.count);
}

struct listing folder_cache_read(struct project_files *project, const char *folder)
{
    struct yaml_context *yaml = project->yaml;
    if (folder[strlen(folder) - 1] != '/')
        folder = scratch_format(yaml, "%s/", folder);
    uint32_t id = names_intern(&project->folder_paths, &yaml->scratch, folder);
    if (id == project->folder_listings.count)
        *SCRATCH_PUSH(yaml, &project->folder_listings, struct listing) = read_folder(yaml, folder);
    return ((struct listing *)project->folder_listings.items)[id];
}

uint32_t listing_seek(const struct listing *listing, const char *start, size_t length)
{
    uint32_t first = 0;
    for (uint32_t end = listing->count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (strncmp(listing->entries[middle].composed, start, length) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

const struct folder_entry *listing_find(const struct listing *listing, const char *composed)
{
    uint32_t index = listing_seek(listing, composed, strlen(composed));
    bool is_found = index < listing->count && !strcmp(listing->entries[index].composed, composed);
    return is_found ? &listing->entries[index] : NULL;
}
