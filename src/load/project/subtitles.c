#include "load/project/subtitles.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/spelling.h"
#include "base/text.h"
#include "load/project/text_files.h"
#include "load/variables/selector_path.h"
#include "load/yaml/document.h"
#include "load/yaml/examples.h"
#include "model/subtitle.h"

/* JSON */

enum { ESCAPE_BYTES = 6 };

/* Returns the code unit of a \uXXXX, or 0 if none begins here. */
static unsigned long escaped_unit(const char *at)
{
    char digits[5] = "";
    if (at[0] != '\\' || at[1] != 'u' || strspn(at + 2, DIGITS "abcdefABCDEF") < 4)
        return 0;
    return strtoul(memcpy(digits, at + 2, 4), NULL, 16);
}

/* JSON escapes an emoji or a rare kanji as a pair of surrogates, which YAML spells as one. */
static struct recorded_bytes join_surrogates(struct loader *loader, struct recorded_bytes json)
{
    char *joined = SCRATCH_NEW(loader->yaml, char, json.size + 1), *end = joined;
    for (const char *at = json.bytes; at < json.bytes + json.size;) {
        unsigned long high = escaped_unit(at) - 0xD800;
        unsigned long low = high < 0x400 ? escaped_unit(at + ESCAPE_BYTES) - 0xDC00 : 0x400;
        if (low < 0x400) {
            end +=
                snprintf(end, 2 * (size_t)ESCAPE_BYTES, "\\U%08lX", 0x10000 + (high << 10 | low));
            at += 2 * (size_t)ESCAPE_BYTES;
            continue;
        }
        if (at[0] == '\\' && at[1] == '\\')
            *end++ = *at++;
        *end++ = *at++;
    }
    return (struct recorded_bytes){joined, (size_t)(end - joined)};
}

static const struct value *parse(struct loader *loader, struct wanted_file wanted)
{
    struct recorded_bytes contents = text_file_read(loader, wanted, &(struct names){0});
    const char *dot = strrchr(wanted.file->path, '.');
    if (contents.bytes && dot && ascii_casecmp(dot, ".json") == 0)
        contents = join_surrogates(loader, contents);
    return contents.bytes ? document_parse(loader->yaml, wanted.file,
                                           (const unsigned char *)contents.bytes, contents.size)
                          : NULL;
}

/* Texts */

/* One file while it is being read. */
struct file_reader {
    struct loader *loader;
    const struct subtitle_file *file;
    struct examples unknown; /* These names are no events. */
    struct location first_unknown;
};

/* An empty text is one that has yet to be translated. YAML takes "Null" for an empty one too, but
 * that is German for zero. A block of text ends in a newline, which is no part of it. */
static size_t text_length_of(const struct value *value)
{
    const char *text = value_as_written(value);
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == '\n')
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
    struct subtitle *subtitle = arena_alloc(arena, 1, sizeof *subtitle + length + 1);
    subtitle->file = reader->file;
    subtitle->next = others;
    memcpy(subtitle->text, value_as_written(entry->value), length);
    shared_array_set(&model->subtitles, arena, event, subtitle);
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

static void read_file(struct loader *loader, const struct value *name, struct subtitle_file found)
{
    struct subtitle_file *file = MODEL_NEW(loader, struct subtitle_file, 1);
    *file = found;
    file->path = loader_keep_text(loader, found.path);
    const struct value *map = parse(loader, text_file_want(loader, name, file->path, file->bank));
    uint32_t count =
        value_entry_count(loader->yaml, map, "events and texts, as in {vo/halt: Stop!}");
    struct file_reader reader = {loader, .file = file};
    for (uint32_t i = 0; i < count; i++)
        read_entry(&reader, &map->entries[i]);
    if (reader.unknown.count > 0 && !loader->incomplete)
        warn_of_unknown(&reader);
}

static void read_files(struct loader *loader, const struct value *name)
{
    struct selector_path path;
    if (!selector_path_read(loader, name, PATH_OF_ANY_FILES, &path))
        return;
    struct path_selectors *selectors = MODEL_NEW(loader, struct path_selectors, 1);
    *selectors = path.selectors;
    for (uint32_t combination = 0; combination < selectors->combination_count; combination++) {
        struct array files =
            selectors->count > 0 ? path.files[combination] : glob_expand(loader->files, name);
        for (uint32_t i = 0; i < files.count; i++)
            read_file(loader, name,
                      (struct subtitle_file){((const char **)files.items)[i], selectors,
                                             combination, name->location.file->bank});
    }
}

void subtitles_read(struct definitions *definitions)
{
    const struct value *names = definitions_map(definitions, TOPIC_SUBTITLES, (struct location){0});
    for (uint32_t i = 0; i < names->count; i++)
        read_files(definitions->loader, names->entries[i].value);
}
