/* Reads a project file or a definition, and the files that it includes, into statements. */
#include "load/project.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "load/document.h"
#include "load/form.h"
#include "load/globs.h"
#include "load/paths.h"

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
    bool may_be_empty;
};

struct project {
    struct loader *loader;
    struct array files; /* of struct wanted_file; reading one may add more */
    struct names visited;
    void (*take)(struct loader *loader, unsigned topic, struct entry entry);
};

/* NULL, with errno set, if it cannot be read. `size` may shrink. */
static const char *read_bytes(struct loader *loader, const char *path, size_t *size)
{
    char *bytes = SCRATCH_NEW(loader, char, *size + 1);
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

/* A file that has been read by another path is empty. */
static struct reading read_from_disk(struct project *project, struct wanted_file file)
{
    struct loader *loader = project->loader;
    const char *path = path_on_disk(loader, file.source->path), *fault = NULL;
    struct reading reading = {0};
    sources_note(loader, path);
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!exists) {
        fault = strerror(errno);
    } else if (!S_ISREG(status.st_mode)) {
        fault = "it is not a regular file";
    } else if (status.st_size > MAX_DOCUMENT_BYTES) {
        fault = "it is larger than 16 MiB; split it and use include";
    } else if (!path_is_first_visit(loader, &project->visited, file.source->path)) {
        reading.bytes = "";
    } else {
        reading.size = (size_t)status.st_size;
        reading.bytes = read_bytes(loader, path, &reading.size);
        fault = !reading.bytes                            ? strerror(errno)
                : reading.size == 0 && !file.may_be_empty ? "it is empty"
                                                          : NULL;
    }
    if (fault)
        mistake(loader, file.named_at, "cannot read \"%s\": %s", file.source->path, fault);
    if (!exists)
        path_suggest(loader, file.source->path);
    return reading;
}

/* NULL if there is nothing to take from it. */
static const struct value *read_document(struct project *project, struct wanted_file file)
{
    struct loader *loader = project->loader;
    const char *key = origin_key(loader, file.source, "");
    if (origin_find(loader, key).bytes)
        return NULL;
    struct reading reading = origin_recall(loader, key);
    if (!reading.bytes)
        reading = read_from_disk(project, file);
    const struct value *root = NULL;
    if (reading.bytes) {
        origin_keep(loader, key, reading);
        root =
            document_parse(loader, file.source, (const unsigned char *)reading.bytes, reading.size);
    }
    loader->incomplete |= !root;
    return root;
}

static void want_files(struct project *project, const struct value *name)
{
    struct loader *loader = project->loader;
    struct array paths = glob_expand(loader, name);
    loader->incomplete |= paths.count == 0;
    for (uint32_t i = 0; i < paths.count; i++) {
        struct source *source = source_create(loader, ((const char **)paths.items)[i]);
        source->definition = name->place.source->definition;
        *SCRATCH_PUSH(loader, &project->files, struct wanted_file) =
            (struct wanted_file){source, name->place, true};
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
        if (spelling.nearest && spelling.distance <= 2 && !field_find(fields, typed))
            section = map->entries[i].value;
    }
    return section;
}

static void take_entries(struct project *project, unsigned topic, const struct value *map)
{
    struct loader *loader = project->loader;
    bool is_sort = topic < SORT_COUNT;
    uint32_t count = value_entry_count(
        loader, map, is_sort ? "a map of names and definitions" : "a map of keys and values");
    loader->incomplete |= is_sort && value_is_given(map) && map->type != VALUE_MAP;
    if (value_is_written_null(map) && project->take == definitions_add)
        mistake(loader, map->place, "null removes one name, not a whole section");
    for (uint32_t i = 0; i < count; i++)
        project->take(loader, topic, map->entries[i]);
}

static void take_sections(struct project *project, const struct value *map,
                          const struct field *fields, const struct section *sections)
{
    form_read(project->loader, map, fields, NULL);
    project->loader->incomplete |= value_is_given(map) && map->type != VALUE_MAP;
    for (const struct section *section = sections; section->key; section++)
        take_entries(project, section->sort, find_section(map, fields, section->key));
}

/* Returns what it includes. */
static const struct value *take_document(struct project *project, const struct value *root)
{
    float format = 0;
    form_number(project->loader, root, project_fields, "format", &format);
    take_sections(project, root, project_fields, top_sections);
    take_sections(project, find_section(root, project_fields, "modulation"), modulation_fields,
                  modulation_sections);
    take_entries(project, TOPIC_SETTING, value_get(root, "settings"));
    const struct value *acoustics = find_section(root, project_fields, "acoustics");
    take_sections(project, acoustics, acoustics_fields, acoustics_sections);
    take_entries(project, TOPIC_ACOUSTICS, value_get(acoustics, "settings"));
    return find_section(root, project_fields, "include");
}

static void take_wanted_files(struct project *project)
{
    for (uint32_t i = 0; i < project->files.count; i++) {
        const struct value *root =
            read_document(project, ((struct wanted_file *)project->files.items)[i]);
        const struct value *includes = root ? take_document(project, root) : NULL;
        for (uint32_t j = 0; j < value_item_count(includes); j++)
            want_files(project, value_item(includes, j));
    }
    project->files.count = 0;
}

void project_file_load(struct loader *loader, const struct source *source)
{
    struct project project = {loader, .take = definitions_declare};
    /* Many editors empty a file before they write it, and a reload can fall in between. */
    *SCRATCH_PUSH(loader, &project.files, struct wanted_file) =
        (struct wanted_file){source, {source, 1, 1}, .may_be_empty = !loader->options->previous};
    take_wanted_files(&project);
}

/* False if it cannot be read to its end. */
static bool take_new_definition(struct loader *loader, const struct source *source)
{
    const char *text = loader->options->definition;
    size_t size = strlen(text);
    if (size > MAX_DEFINITION_BYTES) {
        definitions_refuse_size(loader, source);
        return false;
    }
    const struct value *root = document_parse(loader, source, (const unsigned char *)text, size);
    if (!root)
        return false;
    const struct value *includes =
        take_document(&(struct project){loader, .take = definitions_add}, root);
    for (uint32_t i = 0; i < value_item_count(includes); i++) {
        const struct value *name = value_item(includes, i);
        if (value_text(loader, name, "a file name"))
            definitions_add(loader, TOPIC_INCLUDE, (struct entry){name, .value = name});
    }
    return true;
}

bool project_definitions_load(struct loader *loader)
{
    const struct source *newest = definitions_inherit(loader);
    if ((newest && !take_new_definition(loader, newest)) || !definitions_keep(loader, newest))
        return false;
    struct project project = {loader, .take = definitions_enforce};
    const struct statement *kept = loader->origin->definitions.items;
    for (uint32_t i = 0; i < loader->origin->definitions.count; i++) {
        if (i > 0 && kept[i].definition != kept[i - 1].definition)
            project.visited = (struct names){0};
        if (kept[i].topic == TOPIC_INCLUDE)
            want_files(&project, kept[i].entry.value);
        else
            definitions_enforce(loader, kept[i].topic, kept[i].entry);
        take_wanted_files(&project);
    }
    return true;
}
