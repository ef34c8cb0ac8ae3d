#include "load/project/definitions.h"

#include <ctype.h>

#include "load/yaml/value_copy.h"

static struct statement *statement_at(const struct array *list, uint32_t index)
{
    return (struct statement *)list->items + index;
}

/* An empty value is a null too, but it defines the name with every default. */
static bool removes(const struct statement *statement)
{
    return value_is_written_null(statement->entry.value);
}

static bool names_a_file(unsigned topic)
{
    return topic == TOPIC_INCLUDE || topic == TOPIC_SUBTITLES;
}

/* Two statements get the same key if one replaces the other. */
static const char *key_of(struct loader *loader, unsigned topic, const char *name)
{
    bool declares_symbols = topic < SYMBOL_TYPE_COUNT;
    unsigned group =
        declares_symbols ? symbol_table_of((enum symbol_type)topic) : SYMBOL_TABLE_COUNT + topic;
    char *key = scratch_format(loader->yaml, "%u %s", group, name);
    for (char *at = key; !declares_symbols && !names_a_file(topic) && *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return key;
}

static struct statement *find(struct loader *loader, const struct statements *list, unsigned topic,
                              const char *name)
{
    if (list->all.count == 0)
        return NULL;
    const char *key = key_of(loader, topic, name);
    uint32_t id = names_find(&list->keys, key, strlen(key));
    return id == NO_ID ? NULL : statement_at(&list->all, ((uint32_t *)list->latest.items)[id]);
}

static void put(struct loader *loader, struct statements *list, struct statement statement)
{
    const char *key = key_of(loader, statement.topic, statement.entry.key->text);
    uint32_t known = list->keys.count, id = names_intern(&list->keys, &loader->yaml->scratch, key);
    uint32_t *latest = ARRAY_REACH(&list->latest, &loader->yaml->scratch, uint32_t, id);
    struct statement *earlier = id < known ? statement_at(&list->all, *latest) : NULL;
    if (earlier && earlier->definition == statement.definition && !removes(earlier)) {
        if (!removes(&statement) && !statement.entry.merged && !names_a_file(statement.topic))
            symbol_refuse_duplicate(loader->yaml, earlier->entry.key->location,
                                    statement.entry.key);
        return;
    }
    if (earlier)
        earlier->is_obsolete = statement.overrides = true;
    *latest = list->all.count;
    *SCRATCH_PUSH(loader->yaml, &list->all, struct statement) = statement;
}

static struct input_file *file_of_definition(struct loader *loader, uint32_t definition)
{
    struct input_file *file = input_file_create(loader->yaml, "");
    file->display_path = "/define";
    file->definition = definition;
    return file;
}

const struct input_file *definitions_inherit(struct definitions *definitions)
{
    struct loader *loader = definitions->loader;
    const struct load_options *options = loader->options;
    const struct load_record *previous = options->previous ? options->previous->record : NULL;
    if (previous && options->mode != LOAD_NO_DEFINITIONS && !loader->is_partial) {
        loader->files->record->definition_count = previous->definition_count;
        /* An obsolete removal still replaces what came before it. */
        for (uint32_t i = 0; i < previous->definitions.count; i++)
            put(loader, &definitions->sent, *statement_at(&previous->definitions, i));
    }
    if (options->mode != LOAD_DEFINITION)
        return NULL;
    return file_of_definition(loader, ++loader->files->record->definition_count);
}

/* Estimates a value's size as text. It stops past the limit, as aliases can make a tree vast. */
static size_t estimate_size(const struct value *value)
{
    size_t bytes = strlen(", ") + (value->type == VALUE_TEXT ? strlen(value->text) : 0);
    for (uint32_t i = 0; i < value->count && bytes <= MAX_DEFINITION_BYTES; i++) {
        if (value->type == VALUE_LIST)
            bytes += estimate_size(value->items[i]);
        else if (value->type == VALUE_MAP)
            bytes += estimate_size(value->entries[i].key) + estimate_size(value->entries[i].value);
    }
    return bytes;
}

static struct statement statement_of(unsigned topic, struct entry entry)
{
    return (struct statement){topic, entry, .definition = entry.key->location.file->definition};
}

void definitions_add(struct definitions *definitions, unsigned topic, struct entry entry)
{
    struct statement statement = statement_of(topic, entry);
    statement.bytes = estimate_size(entry.key) + estimate_size(entry.value);
    put(definitions->loader, &definitions->sent, statement);
}

void definitions_refuse_size(struct definitions *definitions, const struct input_file *file)
{
    definitions->are_too_large = true;
    mistake(definitions->loader->yaml, (struct location){.file = file},
            "the definitions would take more than 16 MiB; remove some with null, or send /reset");
}

static bool is_new(const struct loader *loader, const struct statement *statement)
{
    return loader->options->mode == LOAD_DEFINITION &&
           statement->definition == loader->files->record->definition_count;
}

bool definitions_keep(struct definitions *definitions, const struct input_file *newest)
{
    struct loader *loader = definitions->loader;
    const struct array *sent = &definitions->sent.all;
    size_t bytes = loader->files->record->definition_bytes;
    for (uint32_t i = 0; i < sent->count; i++)
        bytes += statement_at(sent, i)->is_obsolete ? 0 : statement_at(sent, i)->bytes;
    if (bytes > MAX_DEFINITION_BYTES) {
        definitions_refuse_size(definitions, newest);
        return false;
    }
    loader->files->record->definition_bytes = bytes;

    const struct input_file *file = NULL;
    for (uint32_t i = 0; i < sent->count; i++) {
        struct statement statement = *statement_at(sent, i);
        if (statement.is_obsolete)
            continue;
        /* The parser has counted the values of the new definition. */
        bool is_counted = is_new(loader, &statement);
        if (!file || file->definition != statement.definition)
            file = is_counted ? newest : file_of_definition(loader, statement.definition);
        if (!is_counted && !count_values(loader->yaml, (struct location){.file = file},
                                         1 + statement.entry.value->size))
            return false;
        statement.entry = entry_copy(&loader->model->storage->arena, statement.entry, file);
        *ARRAY_PUSH(&loader->files->record->definitions, &loader->model->storage->arena,
                    struct statement) = statement;
    }
    return true;
}

void definitions_enforce(struct definitions *definitions, unsigned topic, struct entry entry)
{
    put(definitions->loader, &definitions->in_force, statement_of(topic, entry));
}

static void declare(struct definitions *definitions, unsigned topic, struct entry entry)
{
    struct loader *loader = definitions->loader;
    if (topic < SYMBOL_TYPE_COUNT)
        symbol_declare(loader, (enum symbol_type)topic, entry);
    else
        *SCRATCH_PUSH(loader->yaml, &definitions->stated[topic - SYMBOL_TYPE_COUNT], struct entry) =
            entry;
}

void definitions_declare_in_bank(struct definitions *definitions, unsigned topic,
                                 struct entry entry)
{
    declare(definitions, topic, entry);
}

static void declare_once(struct definitions *definitions, struct statement *statement)
{
    if (!statement->is_declared && !statement->is_obsolete && !removes(statement))
        declare(definitions, statement->topic, statement->entry);
    statement->is_declared = true;
}

bool definitions_override(struct definitions *definitions, unsigned topic, const char *name)
{
    struct statement *statement = find(definitions->loader, &definitions->in_force, topic, name);
    if (statement) {
        statement->overrides = true;
        /* Declaring the definition here gives it the order of what it overrides. */
        declare_once(definitions, statement);
    }
    return statement != NULL;
}

void definitions_declare(struct definitions *definitions, unsigned topic, struct entry entry)
{
    /* A path starts from its own file, so the same text elsewhere may mean another. */
    if (names_a_file(topic) || !definitions_override(definitions, topic, entry.key->text))
        declare(definitions, topic, entry);
}

void definitions_declare_rest(struct definitions *definitions)
{
    for (uint32_t i = 0; i < definitions->in_force.all.count; i++)
        declare_once(definitions, statement_at(&definitions->in_force.all, i));
}

void definitions_finish(struct definitions *definitions)
{
    struct loader *loader = definitions->loader;
    const struct statements *in_force = &definitions->in_force;
    for (uint32_t i = 0; i < loader->files->record->definitions.count; i++) {
        struct statement *kept = statement_at(&loader->files->record->definitions, i);
        if (is_new(loader, kept) && removes(kept)) {
            const struct statement *removal =
                find(loader, in_force, kept->topic, kept->entry.key->text);
            kept->is_obsolete = !removal || !removal->overrides;
        }
        loader->model->has_definitions |= !kept->is_obsolete;
    }
}

const struct value *definitions_map(struct definitions *definitions, unsigned topic,
                                    struct location location)
{
    const struct array *entries = &definitions->stated[topic - SYMBOL_TYPE_COUNT];
    struct value *map = SCRATCH_NEW(definitions->loader->yaml, struct value, 1);
    *map = (struct value){VALUE_MAP, .count = entries->count, .location = location,
                          .entries = entries->items};
    return map;
}
