#include "load/project/subtitles.h"

#include <ctype.h>

#include "base/spelling.h"
#include "base/text.h"
#include "load/files/json.h"
#include "load/project/text_files.h"
#include "load/variables/selector_path.h"
#include "load/yaml/document.h"
#include "load/yaml/examples.h"
#include "model/subtitle.h"

/* One file while it is being read. */
struct file_reader {
    struct loader *loader;
    const struct subtitle_file *file;
    struct names *with_text; /* These events have a text in some file of the same path. */
    const char *line;        /* The line of this number begins here. */
    uint32_t line_number;
    struct examples unknown; /* These names are no events. */
    struct location first_unknown;
};

/* An empty text is one that has yet to be translated. YAML takes "Null" for an empty one too, but
 * that is German for zero. A block of text ends in a newline, which is no part of it. */
static size_t text_length_of(const struct value *value)
{
    const char *text = value_as_written(value);
    size_t length = strlen(text);
    while (length > 0 && strchr("\r\n", text[length - 1]))
        length--;
    return value->is_null && (strcmp(text, "null") == 0 || strcmp(text, "~") == 0) ? 0 : length;
}

static bool is_for_same_labels(const struct subtitle_file *a, const struct subtitle_file *b)
{
    bool is_same = a->bank == b->bank && a->combination == b->combination;
    for (uint32_t i = 0; i < MAX_PATH_SELECTORS; i++)
        is_same &= a->selectors->defs[i] == b->selectors->defs[i];
    return is_same;
}

static void add_text(const struct file_reader *reader, uint32_t event, const struct entry *entry,
                     size_t length)
{
    struct model *model = reader->loader->model;
    struct arena *arena = &model->storage->arena;
    const struct subtitle *others = shared_array_get(&model->subtitles, event);
    for (const struct subtitle *other = others; other; other = other->next) {
        if (is_for_same_labels(other->file, reader->file))
            mistake(reader->loader->yaml, entry->key->location,
                    "\"%s\" has a text in \"%s\" already", entry->key->text, other->file->path);
    }
    if (symbol_first_namesake(reader->loader, event))
        names_intern(reader->with_text, &reader->loader->yaml->scratch, entry->key->text);
    struct subtitle *subtitle = arena_alloc(arena, 1, sizeof *subtitle + length + 1);
    subtitle->file = reader->file;
    subtitle->next = others;
    memcpy(subtitle->text, value_as_written(entry->value), length);
    shared_array_set(&model->subtitles, arena, event, subtitle);
}

/* YAML takes the end of "We are #1" for a comment, which a writer would not expect. */
static void warn_if_cut_short(struct file_reader *reader, const struct value *value)
{
    for (; reader->line && reader->line_number < value->location.line; reader->line_number++) {
        const char *end = strchr(reader->line, '\n');
        reader->line = end ? end + 1 : NULL;
    }
    const char *text = value_as_written(value), *line = reader->line;
    size_t length = strlen(text), at = 0;
    for (; line && at < MAX_TEXT_BYTES && line[at] && line[at] != '\n'; at++) {
        if (at >= length && line[at] == ' ' && line[at + 1] == '#' &&
            isalnum((unsigned char)line[at + 2]) && memcmp(line + at - length, text, length) == 0)
            warning(reader->loader->yaml, value->location,
                    "this text ends before the #, which begins a comment; put it in quotes");
    }
}

/* A name that is no event keeps its text, since a client may define the event later. */
static void read_entry(struct file_reader *reader, const struct entry *entry)
{
    struct loader *loader = reader->loader;
    const struct value *text = entry->value;
    uint32_t event = loader_intern(loader, NAMES_EVENT, entry->key->text);
    if (!symbol_first_namesake(loader, event)) {
        if (reader->unknown.count == 0)
            reader->first_unknown = entry->key->location;
        examples_add(&reader->unknown, entry->key->text);
    }
    size_t length = text->type == VALUE_TEXT ? text_length_of(text) : 0;
    if (text->type != VALUE_TEXT)
        value_refuse(loader->yaml, text, "a text, in quotes if it begins with a bracket");
    else if (length > MAX_SUBTITLE_BYTES)
        mistake(loader->yaml, text->location, "this text has %zu bytes; the most is %d", length,
                MAX_SUBTITLE_BYTES);
    else if (length > 0)
        add_text(reader, event, entry, length);
    if (length > 0 && reader->line)
        warn_if_cut_short(reader, text);
}

static void warn_of_unknown(const struct file_reader *reader)
{
    struct yaml_context *yaml = reader->loader->yaml;
    const struct symbol_table *events = &reader->loader->tables[TABLE_EVENTS];
    if (reader->unknown.count > 1) {
        warning(yaml, reader->first_unknown, "%u names in this file are no events: %s",
                reader->unknown.count, examples_list(yaml, &reader->unknown));
        return;
    }
    warning(yaml, reader->first_unknown, "\"%s\" is no event", reader->unknown.first[0]);
    struct spelling *spelling = suggest(yaml, reader->unknown.first[0], events->names.count);
    for (uint32_t i = 0; spelling && i < events->names.count; i++)
        spelling_offer(spelling, symbol_at(events, i)->name);
}

static void read_file(struct loader *loader, const struct value *name, struct subtitle_file found,
                      struct names *with_text)
{
    struct subtitle_file *file = MODEL_NEW(loader, struct subtitle_file, 1);
    *file = found;
    file->path = loader_keep_text(loader, found.path);
    struct wanted_file wanted = text_file_want(loader, name, file->path, file->bank);
    struct recorded_bytes contents = text_file_read(loader, wanted, &(struct names){0});
    if (!contents.bytes)
        return;
    const char *dot = strrchr(file->path, '.');
    bool is_json = dot && ascii_casecmp(dot, ".json") == 0;
    if (is_json)
        contents = json_join_surrogates(loader->yaml, contents);
    const struct value *map = document_parse(loader->yaml, wanted.file,
                                             (const unsigned char *)contents.bytes, contents.size);
    uint32_t count =
        value_entry_count(loader->yaml, map, "events and texts, as in {vo/halt: Stop!}");
    struct file_reader reader = {loader, file, with_text, is_json ? NULL : contents.bytes,
                                 .line_number = 1};
    for (uint32_t i = 0; i < count; i++)
        read_entry(&reader, &map->entries[i]);
    if (reader.unknown.count > 0 && !loader->incomplete && !loader->lacks_members)
        warn_of_unknown(&reader);
}

/* Paths */

/* Tells a translator which of the texts that other labels have are missing for these. */
static void warn_of_untranslated(struct loader *loader, const struct selector_path *path,
                                 const struct subtitle_file *like, const struct names *with_text)
{
    struct examples lacking = {0};
    for (uint32_t i = 0; i < with_text->count; i++) {
        const struct subtitle *each = shared_array_get(
            &loader->model->subtitles, loader_intern(loader, NAMES_EVENT, with_text->texts[i]));
        while (each && !is_for_same_labels(each->file, like))
            each = each->next;
        if (!each)
            examples_add(&lacking, with_text->texts[i]);
    }
    if (lacking.count > 0)
        warning(loader->yaml, path->written->location, "\"%s\" lacks %u text%s: %s",
                selector_path_fill(loader, path, like->combination)->text, lacking.count,
                lacking.count == 1 ? "" : "s", examples_list(loader->yaml, &lacking));
}

static void read_files(struct loader *loader, const struct value *name)
{
    struct selector_path path;
    size_t before = mistake_count(loader->yaml);
    if (!selector_path_read(loader, name, PATH_OF_ANY_FILES, &path))
        return;
    struct path_selectors *selectors = MODEL_NEW(loader, struct path_selectors, 1);
    *selectors = path.selectors;
    struct subtitle_file file = {.selectors = selectors, .bank = name->location.file->bank};
    struct names with_text = {0};
    for (; file.combination < selectors->combination_count; file.combination++) {
        struct array files =
            selectors->count > 0 ? path.files[file.combination] : glob_expand(loader->files, name);
        for (uint32_t i = 0; i < files.count; i++) {
            file.path = ((const char **)files.items)[i];
            read_file(loader, name, file, &with_text);
        }
    }
    bool is_translated = selectors->count > 0 && mistake_count(loader->yaml) == before;
    for (file.combination = 0; is_translated && file.combination < selectors->combination_count;
         file.combination++) {
        if (path.files[file.combination].count > 0)
            warn_of_untranslated(loader, &path, &file, &with_text);
    }
}

void subtitles_read(struct definitions *definitions)
{
    const struct value *names = definitions_map(definitions, TOPIC_SUBTITLES, (struct location){0});
    for (uint32_t i = 0; i < names->count; i++)
        read_files(definitions->loader, names->entries[i].value);
}
