#include "load/project/partial_load.h"

#include "load/events/families.h"
#include "load/project/project_file.h"
#include "load/project/symbol_index.h"

/* Only a whole load frees the definitions that partial loads have replaced. One is forced when the
 * partial loads have grown as large as the project, which keeps the mean cost proportional. */
enum { FREE_BYTES = CAPACITY_OF(1 << 20) };

bool partial_load_is_possible(const struct load_options *options)
{
    const struct model *previous = options->previous;
    return options->mode == LOAD_DEFINITION && previous && previous->record->index &&
           previous->storage->bytes_between < previous->storage->base->arena.size + FREE_BYTES;
}

struct selection {
    struct loader *loader;
    const struct symbol_index *index;
    struct names *names;
};

static void select_name(struct selection *selection, const char *name)
{
    names_intern(selection->names, &selection->loader->yaml->scratch, name);
}

static const struct indexed_symbol *symbols_named(const struct symbol_index *index,
                                                  const char *name)
{
    return shared_array_get(&index->symbols, symbol_index_word(index, name));
}

static void select_if_named(void *context, const char *text)
{
    struct selection *selection = context;
    if (symbols_named(selection->index, text))
        select_name(selection, text);
}

static void select_users(struct selection *selection)
{
    const struct symbol_index *index = selection->index;
    for (uint32_t i = 0; i < selection->names->count; i++) {
        uint32_t word = symbol_index_word(index, selection->names->texts[i]);
        for (const struct mention *mention = shared_array_get(&index->mentions, word); mention;
             mention = mention->next)
            select_name(selection, index->words.texts[mention->word]);
    }
}

/* Selects what the first `count` names use, as `index` has them. The count may grow meanwhile. */
static void select_used(struct selection *selection, const struct symbol_index *index,
                        const uint32_t *count)
{
    for (uint32_t i = 0; i < *count; i++) {
        const struct indexed_symbol *symbol = symbols_named(index, selection->names->texts[i]);
        for (; symbol; symbol = symbol->next) {
            value_each_text(symbol->body, select_if_named, selection);
            if (symbol->family)
                select_name(selection, symbol->family);
        }
    }
}

struct member {
    struct symbol *event;
    const char *family;
};

static void declare(struct loader *loader, const struct indexed_symbol *kept, struct array *members)
{
    struct symbol *symbol = symbol_add(loader, kept->type, kept->name, kept->location);
    symbol->order = kept->order;
    symbol->body = kept->body;
    symbol->labels = kept->labels;
    if (kept->body)
        return;
    if (kept->type != SYMBOL_EVENT) {
        symbol->definition = kept->definition;
        return;
    }
    const struct event_def *old = kept->definition;
    ((struct event_def *)symbol->definition)->root = old->root;
    symbol->audio = old->audio;
    if (kept->family)
        *SCRATCH_PUSH(loader->yaml, members, struct member) = (struct member){symbol, kept->family};
}

/* A member keeps its nodes. Its family is read again, for the parameters and posts of those. */
static void declare_all(const struct selection *selection)
{
    struct loader *loader = selection->loader;
    struct array members = {0};
    for (uint32_t i = 0; i < selection->names->count; i++) {
        const struct indexed_symbol *kept =
            symbols_named(selection->index, selection->names->texts[i]);
        for (; kept; kept = kept->next)
            declare(loader, kept, &members);
    }
    for (uint32_t i = 0; i < members.count; i++) {
        struct member member = ((struct member *)members.items)[i];
        family_add_member(
            loader, symbol_find_in_bank(loader, TABLE_FAMILIES, member.event->bank, member.family),
            member.event);
    }
}

/* A change to what a family uses changes all of its members. */
static bool has_selected_a_family(const struct selection *selection)
{
    for (uint32_t i = 0; i < selection->names->count; i++) {
        if (name_is_of_family(selection->names->texts[i]))
            return true;
    }
    return false;
}

/* A name that a bank has too may clash with it, which only a whole load reports. */
static bool can_be_applied(const struct symbol_index *index, const struct statement *statement)
{
    const char *name = statement->entry.key->text;
    bool can = symbol_can_be_compiled_alone(statement->topic) && strcmp(name, "outside") != 0;
    for (const struct indexed_symbol *each = symbols_named(index, name); each; each = each->next)
        can &= each->type != statement->topic || each->type == SYMBOL_EVENT ||
               each->location.file->bank == MAIN_PROJECT;
    return can;
}

static void apply(struct loader *loader, struct symbol_index *index, struct statement *statement)
{
    struct model *model = loader->model;
    const struct value *key = statement->entry.key;
    bool removes = value_is_written_null(statement->entry.value);
    if (!removes)
        symbol_check_name(loader, (enum symbol_type)statement->topic, key);
    statement->is_obsolete = !symbol_index_apply(index, loader, statement) && removes;
    model->has_definitions |= !statement->is_obsolete;
    uint32_t id = names_find(&model->names[NAMES_EVENT], key->text, strlen(key->text));
    if (statement->topic == SYMBOL_EVENT && id != NO_ID)
        model_set_event(model, MAIN_PROJECT, id, NULL);
}

bool partial_load_declare(struct definitions *definitions, struct names *touched)
{
    struct loader *loader = definitions->loader;
    struct load_record *record = loader->files->record;
    const struct symbol_index *before = record->index;
    struct symbol_index *index = MODEL_NEW(loader, struct symbol_index, 1);
    struct selection selection = {loader, index, touched};
    uint32_t first = record->definitions.count;
    *index = *before;
    record->index = index;
    loader->yaml->value_count = index->value_count;
    loader->yaml->units_per_meter = loader->model->settings.units_per_meter;
    if (!project_definitions_read(definitions) || mistake_count(loader->yaml) > 0)
        return false;
    index->value_count = loader->yaml->value_count;

    for (uint32_t i = first; i < record->definitions.count; i++) {
        struct statement *statement = (struct statement *)record->definitions.items + i;
        if (!can_be_applied(index, statement))
            return false;
        apply(loader, index, statement);
        select_name(&selection, statement->entry.key->text);
    }
    uint32_t defined = touched->count;
    select_users(&selection);
    if (has_selected_a_family(&selection))
        return false;
    /* What a replaced event referred to may have relied on its tempo. */
    select_used(&selection, before, &defined);
    select_used(&selection, index, &touched->count);
    declare_all(&selection);
    return true;
}
