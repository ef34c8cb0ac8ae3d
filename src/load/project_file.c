/* Reads a project file and those that it includes, and declares what they define. */
#include "load/project.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "load/clips.h"
#include "load/document.h"
#include "load/form.h"
#include "load/globs.h"
#include "load/paths.h"
#include "load/sections.h"

struct section {
    const char *key;
    enum sort sort;
};

static const struct section top_sections[] = {
    {"parameters", SORT_PARAMETER},
    {"selectors", SORT_SELECTOR},
    {"buses", SORT_BUS},
    {"attenuations", SORT_ATTENUATION},
    {"classes", SORT_CLASS},
    {"sounds", SORT_SOUND},
    {"events", SORT_EVENT},
    {0},
};

static const struct section modulation_sections[] = {
    {"kinds", SORT_KIND},           {"controls", SORT_CONTROL}, {"patches", SORT_PATCH},
    {"generators", SORT_GENERATOR}, {"mixes", SORT_MIX},        {0},
};

static const struct section acoustics_sections[] = {
    {"presets", SORT_PRESET}, {"zones", SORT_ZONE}, {"portals", SORT_PORTAL}, {0}};

struct wanted_file {
    const struct source *source;
    struct place named_at;
};

struct project {
    struct loader *loader;
    struct array files; /* of struct wanted_file; reading one may add more */
    struct names visited;
    struct array settings, acoustics_settings; /* of struct entry, from every file */
};

/* NULL, with errno set, if it cannot be read. `size` may shrink. */
static const unsigned char *read_bytes(struct loader *loader, const char *path, size_t *size)
{
    unsigned char *bytes = SCRATCH_NEW(loader, unsigned char, *size + 1);
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return NULL;
    size_t done = 0;
    ssize_t got = 0;
    while (done < *size && (got = read(file, bytes + done, *size - done)) > 0)
        done += (size_t)got;
    int error = errno;
    close(file);
    errno = error;
    *size = done;
    return got < 0 ? NULL : bytes;
}

/* NULL if there is nothing to take from it. */
static const struct value *read_document(struct project *project, struct wanted_file file)
{
    struct loader *loader = project->loader;
    const char *path = path_on_disk(loader, file.source->path), *fault = NULL;
    const struct value *root = NULL;
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!exists) {
        fault = strerror(errno);
    } else if (!S_ISREG(status.st_mode)) {
        fault = "it is not a regular file";
    } else if (status.st_size > MAX_DOCUMENT_BYTES) {
        fault = "it is larger than 16 MiB; split it and use include";
    } else if (!path_is_first_visit(loader, &project->visited, file.source->path)) {
        return NULL;
    } else {
        size_t size = (size_t)status.st_size;
        const unsigned char *bytes = read_bytes(loader, path, &size);
        fault = bytes ? NULL : strerror(errno);
        root = bytes ? document_parse(loader, file.source, bytes, size) : NULL;
    }
    if (fault)
        mistake(loader, file.named_at, "cannot read \"%s\": %s", file.source->path, fault);
    if (!exists)
        path_suggest(loader, file.source->path);
    loader->incomplete |= !root;
    return root;
}

static void want_includes(struct project *project, const struct value *list)
{
    struct loader *loader = project->loader;
    for (uint32_t i = 0; i < value_item_count(list); i++) {
        struct array paths = glob_expand(loader, value_item(list, i));
        loader->incomplete |= paths.count == 0;
        for (uint32_t j = 0; j < paths.count; j++) {
            const struct source *source = source_create(loader, ((const char **)paths.items)[j]);
            *SCRATCH_PUSH(loader, &project->files, struct wanted_file) =
                (struct wanted_file){source, value_item(list, i)->place};
        }
    }
}

/* The section with this key, else one whose key is a slip for it. The slip has been reported, and
 * reading on keeps every use of the section's names from being reported too. */
static const struct value *find_section(const struct value *map, const struct field *fields,
                                        const char *key)
{
    const struct value *section = value_get(map, key);
    for (uint32_t i = 0; !section && value_is(map, VALUE_MAP) && i < map->count; i++) {
        const char *typed = map->entries[i].key->text;
        struct spelling spelling = spelling_start(typed, strlen(typed));
        spelling_offer(&spelling, key);
        if (spelling.distance <= 2 && !field_find(fields, typed))
            section = map->entries[i].value;
    }
    return section;
}

static void declare_sections(struct loader *loader, const struct value *map,
                             const struct field *fields, const struct section *sections)
{
    form_read(loader, map, fields, NULL);
    loader->incomplete |= value_is_given(map) && map->type != VALUE_MAP;
    for (const struct section *section = sections; section->key; section++)
        catalog_declare(loader, section->sort, find_section(map, fields, section->key));
}

static void gather_settings(struct loader *loader, const struct value *map, struct array *entries)
{
    const struct value *settings = value_get(map, "settings");
    uint32_t count = value_entry_count(loader, settings, "a map of keys and values");
    for (uint32_t i = 0; i < count; i++)
        *SCRATCH_PUSH(loader, entries, struct entry) = settings->entries[i];
}

static struct value as_map(const struct array *entries, struct place place)
{
    return (struct value){VALUE_MAP, .count = entries->count, .place = place,
                          .entries = entries->items};
}

static void take_document(struct project *project, const struct value *root)
{
    struct loader *loader = project->loader;
    float format = 0;
    form_number(loader, root, project_fields, "format", &format);
    declare_sections(loader, root, project_fields, top_sections);
    declare_sections(loader, find_section(root, project_fields, "modulation"), modulation_fields,
                     modulation_sections);
    const struct value *acoustics = find_section(root, project_fields, "acoustics");
    declare_sections(loader, acoustics, acoustics_fields, acoustics_sections);
    want_includes(project, find_section(root, project_fields, "include"));
    gather_settings(loader, root, &project->settings);
    gather_settings(loader, acoustics, &project->acoustics_settings);
}

void project_file_load(struct loader *loader, const struct source *source)
{
    struct project project = {.loader = loader};
    struct place start = {source, 1, 1};
    *SCRATCH_PUSH(loader, &project.files, struct wanted_file) = (struct wanted_file){source, start};
    for (uint32_t i = 0; i < project.files.count; i++) {
        const struct value *root =
            read_document(&project, ((struct wanted_file *)project.files.items)[i]);
        if (root)
            take_document(&project, root);
    }

    struct value settings = as_map(&project.settings, start);
    struct value acoustics_settings = as_map(&project.acoustics_settings, start);
    sections_read(loader, &settings, &acoustics_settings);
    if (loader->value_count > MAX_PROJECT_VALUES)
        return; /* to be refused quickly, it is not decoded */
    clips_decode(loader);
    clips_fit_nodes(loader);
}
