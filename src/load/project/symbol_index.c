#include "load/project/symbol_index.h"

#include <stdio.h>

#include "base/text.h"
#include "load/yaml/value_copy.h"

bool symbol_can_be_compiled_alone(unsigned type)
{
    return type == SYMBOL_ATTENUATION || type == SYMBOL_CLASS || type == SYMBOL_SOUND ||
           type == SYMBOL_EVENT || type == SYMBOL_PRESET || type == SYMBOL_ZONE ||
           type == SYMBOL_PORTAL;
}

uint32_t symbol_index_word(const struct symbol_index *index, const char *text)
{
    return names_find(&index->words, text, strlen(text));
}

static void each_name_in_brackets(const char *text, text_visitor *visit, void *context)
{
    size_t length = 0;
    for (const char *at = text; (at = text_find_bracketed(at, &length));) {
        char name[NAME_MAX_BYTES + 1];
        snprintf(name, sizeof name, "%.*s", (int)length, at);
        visit(context, name);
    }
}

void value_each_text(const struct value *value, text_visitor *visit, void *context)
{
    if (value_is(value, VALUE_TEXT)) {
        visit(context, value->text);
        each_name_in_brackets(value->text, visit, context);
    }
    for (uint32_t i = 0; value_is(value, VALUE_LIST) && i < value->count; i++)
        value_each_text(value->items[i], visit, context);
    for (uint32_t i = 0; value_is(value, VALUE_MAP) && i < value->count; i++) {
        value_each_text(value->entries[i].key, visit, context);
        value_each_text(value->entries[i].value, visit, context);
    }
}

struct indexer {
    struct symbol_index *index;
    struct loader *loader;
    struct arena *arena;
    uint32_t word;      /* This is the name of the symbol that is being added. */
    struct array files; /* Holds the copy of each struct input_file, by its order. */
};

static void add_mention(void *context, const char *text)
{
    struct indexer *indexer = context;
    struct symbol_index *index = indexer->index;
    uint32_t word = names_intern(&index->words, indexer->arena, text);
    const struct mention *latest = shared_array_get(&index->mentions, word);
    if (latest && latest->word == indexer->word)
        return;
    struct mention *mention = ARENA_NEW(indexer->arena, struct mention, 1);
    *mention = (struct mention){indexer->word, latest};
    shared_array_set(&index->mentions, indexer->arena, word, mention);
}

static const struct input_file *copy_of(struct indexer *indexer, const struct input_file *file)
{
    const struct input_file **copy = ARRAY_REACH(&indexer->files, &indexer->loader->yaml->scratch,
                                                 const struct input_file *, file->order);
    if (!*copy)
        *copy = input_file_copy(indexer->arena, file);
    return *copy;
}

static void prepend(struct indexer *indexer, uint32_t word, struct indexed_symbol symbol)
{
    struct indexed_symbol *kept = ARENA_NEW(indexer->arena, struct indexed_symbol, 1);
    *kept = symbol;
    kept->next = shared_array_get(&indexer->index->symbols, word);
    shared_array_set(&indexer->index->symbols, indexer->arena, word, kept);
}

/* Copies what the symbol points to, except for its definition. */
static void add(struct indexer *indexer, struct indexed_symbol symbol)
{
    struct names labels = symbol.labels;
    indexer->word = names_intern(&indexer->index->words, indexer->arena, symbol.name);
    symbol.name = indexer->index->words.texts[indexer->word];
    if (symbol.family) {
        uint32_t word = names_intern(&indexer->index->words, indexer->arena, symbol.family);
        symbol.family = indexer->index->words.texts[word];
    }
    symbol.location.file = copy_of(indexer, symbol.location.file);
    symbol.labels = (struct names){0};
    for (uint32_t i = 0; i < labels.count; i++)
        names_intern(&symbol.labels, indexer->arena, labels.texts[i]);
    if (symbol.body)
        symbol.body = value_copy(indexer->arena, symbol.body, symbol.location.file);
    value_each_text(symbol.body, add_mention, indexer);
    prepend(indexer, indexer->word, symbol);
}

static const char *override_key(struct loader *loader, const struct statement *statement)
{
    return scratch_format(loader->yaml, "%u %s", statement->topic, statement->entry.key->text);
}

const struct symbol_index *symbol_index_build(struct definitions *definitions)
{
    struct loader *loader = definitions->loader;
    struct symbol_index *index = MODEL_NEW(loader, struct symbol_index, 1);
    struct indexer indexer = {index, loader, .arena = &loader->model->storage->arena};
    struct symbol *const *symbols = loader->symbols.items;
    /* The events of a folder of sounds have no body, so they can all lie in the project's file. */
    struct location nowhere = symbols[0]->location;
    for (uint32_t i = 0; i < loader->symbols.count; i++) {
        const struct symbol *symbol = symbols[i];
        bool has_body = symbol_can_be_compiled_alone(symbol->type) || symbol->type == SYMBOL_FAMILY;
        const struct value *body = has_body ? symbol->body : NULL;
        bool is_written = body || symbol->family || (symbol->body && symbol->bank == MAIN_PROJECT);
        add(&indexer, (struct indexed_symbol){symbol->type, symbol->order, symbol->name,
                                              is_written ? symbol->location : nowhere, body,
                                              symbol->family ? symbol->family->name : NULL,
                                              symbol->definition, .labels = symbol->labels});
    }
    const struct statement *in_force = definitions->in_force.all.items;
    for (uint32_t i = 0; i < definitions->in_force.all.count; i++) {
        if (in_force[i].overrides)
            names_intern(&index->overridden, indexer.arena, override_key(loader, &in_force[i]));
    }
    index->next_order = loader->symbols.count;
    index->value_count = loader->yaml->value_count;
    return index;
}

/* Returns the symbol that was taken out, or NULL. */
static const struct indexed_symbol *take_out(struct indexer *indexer, enum symbol_type type,
                                             const char *name)
{
    uint32_t word = symbol_index_word(indexer->index, name);
    const struct indexed_symbol *all = shared_array_get(&indexer->index->symbols, word);
    const struct indexed_symbol *found = all;
    while (found && (found->type != type || found->location.file->bank != MAIN_PROJECT))
        found = found->next;
    if (!found)
        return NULL;
    shared_array_set(&indexer->index->symbols, indexer->arena, word, NULL);
    for (const struct indexed_symbol *each = all; each; each = each->next) {
        if (each != found)
            prepend(indexer, word, *each);
    }
    return found;
}

bool symbol_index_apply(struct symbol_index *index, struct loader *loader,
                        const struct statement *statement)
{
    struct indexer indexer = {index, loader, .arena = &loader->model->storage->arena};
    const struct value *key = statement->entry.key;
    enum symbol_type type = (enum symbol_type)statement->topic;
    const struct indexed_symbol *old = take_out(&indexer, type, key->text);
    const char *overridden = override_key(loader, statement);
    if (old && (old->family || old->location.file->definition == 0 || old->location.file->path[0]))
        names_intern(&index->overridden, indexer.arena, overridden);
    bool overrides = names_find(&index->overridden, overridden, strlen(overridden)) != NO_ID;
    if (!value_is_written_null(statement->entry.value))
        add(&indexer,
            (struct indexed_symbol){type, old && overrides ? old->order : index->next_order++,
                                    key->text, key->location, .body = statement->entry.value});
    return overrides;
}
