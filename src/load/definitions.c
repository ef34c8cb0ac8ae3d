#include "load/definitions.h"

#include <ctype.h>

#include "load/loader.h"

static struct statement *statement_at(const struct array *list, uint32_t index)
{
    return (struct statement *)list->items + index;
}

/* An empty value is a null too, but it defines the name with every default. */
static bool removes(const struct statement *statement)
{
    return value_is_written_null(statement->entry.value);
}

/* Statements have one key if they cannot both stand. */
static const char *key_of(struct loader *loader, unsigned topic, const char *name)
{
    bool is_sort = topic < SORT_COUNT;
    unsigned group = is_sort ? catalog_of((enum sort)topic) : CATALOG_COUNT + topic;
    char *key = loader_text(loader, "%u %s", group, name);
    for (char *at = key; !is_sort && topic != TOPIC_INCLUDE && *at; at++)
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
    uint32_t known = list->keys.count, id = names_intern(&list->keys, &loader->scratch, key);
    uint32_t *latest = ARRAY_REACH(&list->latest, &loader->scratch, uint32_t, id);
    struct statement *earlier = id < known ? statement_at(&list->all, *latest) : NULL;
    if (earlier && earlier->definition == statement.definition && !removes(earlier)) {
        if (!removes(&statement) && !statement.entry.merged && statement.topic != TOPIC_INCLUDE)
            catalog_refuse_second(loader, earlier->entry.key->place, statement.entry.key);
        return;
    }
    if (earlier)
        earlier->is_void = statement.hides = true;
    *latest = list->all.count;
    *SCRATCH_PUSH(loader, &list->all, struct statement) = statement;
}

static struct source *source_of(struct loader *loader, uint32_t definition)
{
    struct source *source = source_create(loader, "");
    source->shown = "/define";
    source->definition = definition;
    return source;
}

const struct source *definitions_inherit(struct loader *loader)
{
    const struct load_options *options = loader->options;
    const struct origin *previous = options->previous ? options->previous->origin : NULL;
    if (previous && options->mode != LOAD_NO_DEFINITIONS) {
        loader->origin->definition_count = previous->definition_count;
        for (uint32_t i = 0; i < previous->definitions.count; i++) {
            if (!statement_at(&previous->definitions, i)->is_void)
                put(loader, &loader->definitions.sent, *statement_at(&previous->definitions, i));
        }
    }
    if (options->mode != LOAD_DEFINITION)
        return NULL;
    return source_of(loader, ++loader->origin->definition_count);
}

/* Gives up once it is past the limit, as aliases can make a tree vast. */
static size_t weigh(const struct value *value)
{
    size_t bytes = strlen(", ") + (value->type == VALUE_TEXT ? strlen(value->text) : 0);
    for (uint32_t i = 0; i < value->count && bytes <= MAX_DEFINITION_BYTES; i++) {
        if (value->type == VALUE_LIST)
            bytes += weigh(value->items[i]);
        else if (value->type == VALUE_MAP)
            bytes += weigh(value->entries[i].key) + weigh(value->entries[i].value);
    }
    return bytes;
}

static struct statement statement_of(unsigned topic, struct entry entry)
{
    return (struct statement){topic, entry, .definition = entry.key->place.source->definition};
}

void definitions_add(struct loader *loader, unsigned topic, struct entry entry)
{
    struct statement statement = statement_of(topic, entry);
    statement.bytes = weigh(entry.key) + weigh(entry.value);
    put(loader, &loader->definitions.sent, statement);
}

static struct entry copy_entry(struct loader *loader, struct entry entry,
                               const struct source *source);

static const struct value *copy_value(struct loader *loader, const struct value *value,
                                      const struct source *source)
{
    struct value *copy = MODEL_NEW(loader, struct value, 1);
    *copy = *value;
    copy->place.source = source;
    if (value->type == VALUE_TEXT) {
        copy->text = arena_text(&loader->model->arena, value->text, strlen(value->text));
    } else if (value->type == VALUE_LIST) {
        const struct value **items = MODEL_NEW(loader, const struct value *, value->count);
        for (uint32_t i = 0; i < value->count; i++)
            items[i] = copy_value(loader, value->items[i], source);
        copy->items = items;
    } else if (value->type == VALUE_MAP) {
        struct entry *entries = MODEL_NEW(loader, struct entry, value->count);
        for (uint32_t i = 0; i < value->count; i++)
            entries[i] = copy_entry(loader, value->entries[i], source);
        copy->entries = entries;
    }
    return copy;
}

static struct entry copy_entry(struct loader *loader, struct entry entry,
                               const struct source *source)
{
    return (struct entry){copy_value(loader, entry.key, source),
                          copy_value(loader, entry.value, source), entry.merged};
}

void definitions_refuse_size(struct loader *loader, const struct source *source)
{
    loader_fail(loader, FAULT_LIMIT);
    mistake(loader, (struct place){.source = source},
            "the definitions would take more than 16 MiB; remove some with null, or send /reset");
}

static bool is_new(const struct loader *loader, const struct statement *statement)
{
    return loader->options->mode == LOAD_DEFINITION &&
           statement->definition == loader->origin->definition_count;
}

bool definitions_keep(struct loader *loader, const struct source *newest)
{
    const struct array *sent = &loader->definitions.sent.all;
    size_t bytes = 0;
    for (uint32_t i = 0; i < sent->count; i++)
        bytes += statement_at(sent, i)->is_void ? 0 : statement_at(sent, i)->bytes;
    if (bytes > MAX_DEFINITION_BYTES) {
        definitions_refuse_size(loader, newest);
        return false;
    }

    const struct source *source = NULL;
    for (uint32_t i = 0; i < sent->count; i++) {
        struct statement statement = *statement_at(sent, i);
        if (statement.is_void)
            continue;
        bool is_counted = is_new(loader, &statement); /* by the parser */
        if (!source || source->definition != statement.definition)
            source = is_counted ? newest : source_of(loader, statement.definition);
        if (!is_counted && !loader_count_values(loader, (struct place){.source = source},
                                                1 + statement.entry.value->size))
            return false;
        statement.entry = copy_entry(loader, statement.entry, source);
        *ARRAY_PUSH(&loader->origin->definitions, &loader->model->arena, struct statement) =
            statement;
    }
    return true;
}

void definitions_enforce(struct loader *loader, unsigned topic, struct entry entry)
{
    put(loader, &loader->definitions.in_force, statement_of(topic, entry));
}

static void declare(struct loader *loader, unsigned topic, struct entry entry)
{
    if (topic < SORT_COUNT)
        catalog_declare(loader, (enum sort)topic, entry);
    else
        *SCRATCH_PUSH(loader, &loader->definitions.stated[topic - SORT_COUNT], struct entry) =
            entry;
}

static void declare_once(struct loader *loader, struct statement *statement)
{
    if (!statement->is_declared && !statement->is_void && !removes(statement))
        declare(loader, statement->topic, statement->entry);
    statement->is_declared = true;
}

bool definitions_hide(struct loader *loader, unsigned topic, const char *name)
{
    struct statement *statement = find(loader, &loader->definitions.in_force, topic, name);
    if (statement) {
        statement->hides = true;
        declare_once(loader, statement); /* here, so that it has the same place in the order */
    }
    return statement != NULL;
}

void definitions_declare(struct loader *loader, unsigned topic, struct entry entry)
{
    if (!definitions_hide(loader, topic, entry.key->text))
        declare(loader, topic, entry);
}

void definitions_finish(struct loader *loader)
{
    const struct statements *in_force = &loader->definitions.in_force;
    for (uint32_t i = 0; i < in_force->all.count; i++)
        declare_once(loader, statement_at(&in_force->all, i));

    for (uint32_t i = 0; i < loader->origin->definitions.count; i++) {
        struct statement *kept = statement_at(&loader->origin->definitions, i);
        if (is_new(loader, kept) && removes(kept)) {
            const struct statement *removal =
                find(loader, in_force, kept->topic, kept->entry.key->text);
            kept->is_void = !removal || !removal->hides;
        }
        loader->model->has_definitions |= !kept->is_void;
    }
}

const struct value *definitions_map(struct loader *loader, unsigned topic, struct place place)
{
    const struct array *entries = &loader->definitions.stated[topic - SORT_COUNT];
    struct value *map = SCRATCH_NEW(loader, struct value, 1);
    *map = (struct value){VALUE_MAP, .count = entries->count, .place = place,
                          .entries = entries->items};
    return map;
}
