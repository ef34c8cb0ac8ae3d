#include "load/project/project_file.h"

#include "base/spelling.h"
#include "load/files/globs.h"
#include "load/project/text_files.h"
#include "load/schema/schema.h"
#include "load/yaml/document.h"

struct section {
    const char *key;
    enum symbol_type type;
};

static const struct section top_sections[] = {
    {"parameters", SYMBOL_PARAMETER},
    {"selectors", SYMBOL_SELECTOR},
    {"buses", SYMBOL_BUS},
    {"attenuations", SYMBOL_ATTENUATION},
    {"classes", SYMBOL_CLASS},
    {"sounds", SYMBOL_SOUND},
    {"events", SYMBOL_EVENT},
    {"groups", SYMBOL_GROUP},
    {"banks", SYMBOL_BANK},
    {0},
};

static const struct section modulation_sections[] = {
    {"kinds", SYMBOL_KIND},           {"controls", SYMBOL_CONTROL}, {"patches", SYMBOL_PATCH},
    {"generators", SYMBOL_GENERATOR}, {"mixes", SYMBOL_MIX},        {0},
};

static const struct section acoustics_sections[] = {
    {"presets", SYMBOL_PRESET}, {"zones", SYMBOL_ZONE}, {"portals", SYMBOL_PORTAL}, {0}};

struct project {
    struct loader *loader;
    struct definitions *definitions;
    struct array files; /* Holds struct wanted_file. Reading one file may add more. */
    struct names visited;
    void (*take)(struct definitions *definitions, unsigned topic, struct entry entry);
    uint32_t bank; /* The files belong to this bank. */
};

/* Returns NULL if the file cannot be read. */
static const struct value *read_document(struct project *project, struct wanted_file wanted)
{
    struct loader *loader = project->loader;
    struct recorded_bytes contents = text_file_read(loader, wanted, &project->visited);
    const struct value *root = NULL;
    if (contents.bytes)
        root = document_parse(loader->yaml, wanted.file, (const unsigned char *)contents.bytes,
                              contents.size);
    loader->incomplete |= !root;
    return root;
}

static void want_files(struct project *project, const struct value *name)
{
    struct loader *loader = project->loader;
    struct array paths = glob_expand(loader->files, name);
    loader->incomplete |= paths.count == 0;
    for (uint32_t i = 0; i < paths.count; i++)
        *SCRATCH_PUSH(loader->yaml, &project->files, struct wanted_file) =
            text_file_want(loader, name, ((const char **)paths.items)[i], project->bank);
}

/* Returns the section with this key, or else one whose key is a misspelling of it. The misspelling
 * has been reported, and reading on keeps every use of the section's names from being reported
 * too. */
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
    bool declares_symbols = topic < SYMBOL_TYPE_COUNT;
    uint32_t count = value_entry_count(loader->yaml, map,
                                       declares_symbols ? "a map of names and definitions"
                                                        : "a map of keys and values");
    loader->incomplete |= declares_symbols && value_is_given(map) && map->type != VALUE_MAP;
    if (value_is_written_null(map) && project->take == definitions_add)
        mistake(loader->yaml, map->location, "null removes one name, not a whole section");
    for (uint32_t i = 0; i < count; i++) {
        bool is_family = topic == SYMBOL_EVENT && name_is_of_family(map->entries[i].key->text);
        project->take(project->definitions, is_family ? SYMBOL_FAMILY : topic, map->entries[i]);
    }
}

/* Takes each item of a list of files as a statement. */
static void take_files(struct project *project, unsigned topic, const struct value *list)
{
    struct yaml_context *yaml = project->loader->yaml;
    if (value_is_written_null(list) && project->take == definitions_add)
        mistake(yaml, list->location, "%s cannot be taken back; put what comes and goes in a bank",
                topic == TOPIC_INCLUDE ? "an include" : "subtitles");
    for (uint32_t i = 0; i < value_item_count(list); i++) {
        const struct value *name = value_item(list, i);
        if (value_text(yaml, name, "a file name"))
            project->take(project->definitions, topic, (struct entry){name, .value = name});
    }
}

/* A bank's map may have only those `in_bank` of the `fields`. */
static void take_sections(struct project *project, const struct value *map,
                          const struct field *fields, const struct field *in_bank,
                          const struct section *sections)
{
    bool is_bank = project->bank != MAIN_PROJECT;
    const struct field *allowed = is_bank ? in_bank : fields;
    const struct schema_part parts[] = {{.fields = allowed},
                                        {fields, .only_for = "the main project, not a bank"}};
    schema_read_parts(project->loader->yaml, map, parts, is_bank ? 2 : 1);
    project->loader->incomplete |= value_is_given(map) && map->type != VALUE_MAP;
    for (const struct section *section = sections; section->key; section++) {
        if (field_find(allowed, section->key))
            take_entries(project, section->type, find_section(map, fields, section->key));
    }
}

/* Returns the document's `include`. */
static const struct value *take_document(struct project *project, const struct value *root)
{
    float format = 0;
    schema_number(project->loader->yaml, root, project_fields, "format", &format);
    take_sections(project, root, project_fields, bank_file_fields, top_sections);
    const struct value *acoustics = find_section(root, project_fields, "acoustics");
    take_sections(project, acoustics, acoustics_fields, bank_acoustics_fields, acoustics_sections);
    if (project->bank == MAIN_PROJECT) {
        take_sections(project, find_section(root, project_fields, "modulation"), modulation_fields,
                      NULL, modulation_sections);
        take_entries(project, TOPIC_SETTING, value_get(root, "settings"));
        take_entries(project, TOPIC_ACOUSTICS, value_get(acoustics, "settings"));
        const struct entry *bus = value_entry(acoustics, "bus");
        if (bus)
            project->take(project->definitions, TOPIC_REVERB_BUS, *bus);
    }
    take_files(project, TOPIC_SUBTITLES, value_get(root, "subtitles"));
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

void project_file_load(struct definitions *definitions, const struct input_file *file)
{
    struct loader *loader = definitions->loader;
    struct project project = {loader, definitions, .take = definitions_declare};
    /* Many editors empty a file before they write it, and a reload can fall in between. */
    *SCRATCH_PUSH(loader->yaml, &project.files, struct wanted_file) =
        (struct wanted_file){file, {file, 1, 1}, .may_be_empty = !loader->options->previous};
    take_wanted_files(&project);
}

void project_bank_load(struct definitions *definitions, uint32_t bank, const struct value *includes)
{
    struct project project = {definitions->loader, definitions, .take = definitions_declare_in_bank,
                              .bank = bank};
    for (uint32_t i = 0; i < value_item_count(includes); i++)
        want_files(&project, value_item(includes, i));
    take_wanted_files(&project);
}

/* Returns false if the definition cannot be parsed to its end. */
static bool take_new_definition(struct definitions *definitions, const struct input_file *file)
{
    struct loader *loader = definitions->loader;
    const char *text = loader->options->definition;
    size_t size = strlen(text);
    if (size > MAX_DEFINITION_BYTES) {
        definitions_refuse_size(definitions, file);
        return false;
    }
    const struct value *root =
        document_parse(loader->yaml, file, (const unsigned char *)text, size);
    if (!root)
        return false;
    struct project project = {loader, definitions, .take = definitions_add};
    take_files(&project, TOPIC_INCLUDE, take_document(&project, root));
    return true;
}

bool project_definitions_read(struct definitions *definitions)
{
    const struct input_file *newest = definitions_inherit(definitions);
    return (!newest || take_new_definition(definitions, newest)) &&
           definitions_keep(definitions, newest);
}

void project_definitions_enforce(struct definitions *definitions)
{
    struct loader *loader = definitions->loader;
    struct project project = {loader, definitions, .take = definitions_enforce};
    const struct statement *kept = loader->files->record->definitions.items;
    for (uint32_t i = 0; i < loader->files->record->definitions.count; i++) {
        if (i > 0 && kept[i].definition != kept[i - 1].definition)
            project.visited = (struct names){0};
        if (kept[i].topic == TOPIC_INCLUDE)
            want_files(&project, kept[i].entry.value);
        else
            definitions_enforce(definitions, kept[i].topic, kept[i].entry);
        take_wanted_files(&project);
    }
}
