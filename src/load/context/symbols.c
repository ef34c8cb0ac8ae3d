#include "load/context/symbols.h"

#include "base/text.h"
#include "load/context/loader.h"

static const struct {
    const char *article, *noun;
    enum symbol_table_id table;
    bool may_have_folders;
    size_t size;
    const char *reserved;
} symbol_types[SYMBOL_TYPE_COUNT] = {
    [SYMBOL_PARAMETER] = {"a", "parameter", TABLE_VARIABLES, true, sizeof(struct variable_def),
                          "timeline"},
    [SYMBOL_SELECTOR] = {"a", "selector", TABLE_VARIABLES, false, sizeof(struct variable_def),
                         "timeline"},
    [SYMBOL_KIND] = {"a", "kind", TABLE_KINDS, false, sizeof(struct kind), NULL},
    [SYMBOL_CONTROL] = {"a", "control", TABLE_MODULATORS, true, sizeof(struct modulator_def),
                        "disable"},
    [SYMBOL_PATCH] = {"a", "patch", TABLE_MODULATORS, false, sizeof(struct modulator_def),
                      "disable"},
    [SYMBOL_GENERATOR] = {"a", "generator", TABLE_MODULATORS, false, sizeof(struct modulator_def),
                          "disable"},
    [SYMBOL_MIX] = {"a", "mix", TABLE_MIXES, false, sizeof(struct mix_def), NULL},
    [SYMBOL_BUS] = {"a", "bus", TABLE_BUSES, false, sizeof(struct bus_def), NULL},
    [SYMBOL_ATTENUATION] = {"an", "attenuation", TABLE_ATTENUATIONS, false,
                            sizeof(struct attenuation), NULL},
    [SYMBOL_CLASS] = {"a", "class", TABLE_CLASSES, false, sizeof(struct event_def), NULL},
    [SYMBOL_SOUND] = {"a", "sound", TABLE_SOUNDS, false, sizeof(struct node_def), NULL},
    [SYMBOL_EVENT] = {"an", "event", TABLE_EVENTS, true, sizeof(struct event_def), NULL},
    [SYMBOL_FAMILY] = {"a", "family", TABLE_FAMILIES, true, sizeof(struct event_def), NULL},
    [SYMBOL_GROUP] = {"a", "group", TABLE_GROUPS, false, sizeof(struct group_def), NULL},
    [SYMBOL_PRESET] = {"a", "preset", TABLE_PRESETS, false, sizeof(struct preset_def), NULL},
    [SYMBOL_ZONE] = {"a", "zone", TABLE_ZONES, false, sizeof(struct zone_def), "outside"},
    [SYMBOL_PORTAL] = {"a", "portal", TABLE_PORTALS, false, sizeof(struct portal_def), NULL},
    [SYMBOL_BANK] = {"a", "bank", TABLE_BANKS, false, sizeof(struct bank_def), NULL},
};

#define NO_NAME_SPACE NAME_SPACE_COUNT

static const enum name_space name_spaces[SYMBOL_TABLE_COUNT] = {
    [TABLE_VARIABLES] = NAMES_VARIABLE,
    [TABLE_KINDS] = NO_NAME_SPACE,
    [TABLE_MODULATORS] = NAMES_MODULATOR,
    [TABLE_MIXES] = NAMES_MIX,
    [TABLE_BUSES] = NAMES_BUS,
    [TABLE_ATTENUATIONS] = NO_NAME_SPACE,
    [TABLE_CLASSES] = NO_NAME_SPACE,
    [TABLE_SOUNDS] = NO_NAME_SPACE,
    [TABLE_EVENTS] = NAMES_EVENT,
    [TABLE_FAMILIES] = NO_NAME_SPACE,
    [TABLE_GROUPS] = NAMES_GROUP,
    [TABLE_PRESETS] = NO_NAME_SPACE,
    [TABLE_ZONES] = NAMES_ZONE,
    [TABLE_PORTALS] = NAMES_PORTAL,
    [TABLE_BANKS] = NAMES_BANK,
};

enum symbol_table_id symbol_table_of(enum symbol_type type)
{
    return symbol_types[type].table;
}

const char *name_read(struct yaml_context *yaml, const struct value *value, const char *noun,
                      bool may_have_folders)
{
    const char *name = value_text(yaml, value, "a name");
    const char *fault = name ? name_fault(name, strlen(name), may_have_folders) : NULL;
    if (fault)
        mistake(yaml, value->location, "the %s \"%s\" %s", noun, name, fault);
    return fault ? NULL : name;
}

/* No name has a control character, so no key of a bank's can be one of the main project's. */
static const char *key_of(struct loader *loader, uint32_t bank, const char *name)
{
    return bank == MAIN_PROJECT ? name : scratch_format(loader->yaml, "%u\n%s", bank, name);
}

struct symbol *symbol_find(const struct loader *loader, enum symbol_table_id id, const char *name)
{
    const struct symbol_table *table = &loader->tables[id];
    uint32_t index = names_find(&table->names, name, strlen(name));
    return index == NO_ID ? NULL : symbol_at(table, index);
}

struct symbol *symbol_find_in_bank(struct loader *loader, enum symbol_table_id id, uint32_t bank,
                                   const char *name)
{
    struct symbol *symbol = symbol_find(loader, id, key_of(loader, bank, name));
    return symbol && symbol->bank == bank ? symbol : NULL;
}

struct symbol *symbol_first_namesake(const struct loader *loader, uint32_t id)
{
    return (struct symbol *)shared_array_get(&loader->namesakes, id);
}

struct symbol *symbol_add(struct loader *loader, enum symbol_type type, const char *name,
                          struct location location)
{
    struct symbol_table *table = &loader->tables[symbol_table_of(type)];
    enum name_space space = name_spaces[symbol_table_of(type)];
    struct arena *scratch = &loader->yaml->scratch;
    uint32_t bank = location.file ? location.file->bank : MAIN_PROJECT;
    struct symbol *symbol = SCRATCH_NEW(loader->yaml, struct symbol, 1);
    *symbol = (struct symbol){
        .type = type,
        .name = name,
        .bank = bank,
        .order = loader->symbols.count,
        .index = names_intern(&table->names, scratch, key_of(loader, bank, name)),
        .serial = loader->symbols.count,
        .id = space == NO_NAME_SPACE ? NO_ID : loader_intern(loader, space, name),
        .location = location,
        .definition = arena_alloc(&loader->model->storage->arena, 1, symbol_types[type].size),
    };
    *SCRATCH_PUSH(loader->yaml, &table->symbols, struct symbol *) = symbol;
    *SCRATCH_PUSH(loader->yaml, &loader->symbols, struct symbol *) = symbol;
    if (type == SYMBOL_EVENT) {
        symbol->namesake = symbol_first_namesake(loader, symbol->id);
        shared_array_set(&loader->namesakes, scratch, symbol->id, symbol);
    }
    return symbol;
}

void symbol_refuse_duplicate(struct yaml_context *yaml, struct location first,
                             const struct value *key)
{
    struct location earlier = first, later = key->location;
    if (location_compare(earlier, later) > 0) {
        earlier = key->location;
        later = first;
    }
    mistake(yaml, later, "\"%s\" is defined twice; the first is at %s:%u:%u", key->text,
            earlier.file->display_path, earlier.line, earlier.column);
}

bool name_is_of_family(const char *name)
{
    const char *slash = strrchr(name, '/');
    return strcmp(slash ? slash + 1 : name, "*") == 0;
}

/* A family's name is good if that of its shortest member would be. */
static void check_family_name(struct loader *loader, const struct value *key)
{
    char *shortest = scratch_format(loader->yaml, "%s", key->text);
    shortest[strlen(shortest) - 1] = 'a';
    const char *fault = name_fault(shortest, strlen(shortest), true);
    if (fault)
        mistake(loader->yaml, key->location, "before its *, the family \"%s\" %s", key->text,
                fault);
}

void symbol_check_name(struct loader *loader, enum symbol_type type, const struct value *key)
{
    if (type == SYMBOL_FAMILY) {
        check_family_name(loader, key);
        return;
    }
    const char *noun = symbol_types[type].noun, *reserved = symbol_types[type].reserved;
    if (type == SYMBOL_EVENT && strchr(key->text, '*'))
        mistake(loader->yaml, key->location,
                "the event \"%s\" holds a *, but a family's name is just * or ends in /*",
                key->text);
    else
        name_read(loader->yaml, key, noun, symbol_types[type].may_have_folders);
    if (reserved && strcmp(key->text, reserved) == 0)
        mistake(loader->yaml, key->location, "\"%s\" is reserved, and cannot name a %s", reserved,
                noun);
}

void symbol_declare(struct loader *loader, enum symbol_type type, struct entry entry)
{
    /* A bad name is declared all the same, so that its uses are not reported too. */
    const struct value *key = entry.key;
    size_t before = mistake_count(loader->yaml);
    symbol_check_name(loader, type, key);
    bool spoils_members = type == SYMBOL_FAMILY && mistake_count(loader->yaml) > before;
    uint32_t bank = key->location.file->bank;
    struct symbol *symbol = symbol_find(loader, symbol_table_of(type), key->text);
    if (symbol && symbol->body && bank != MAIN_PROJECT && type != SYMBOL_EVENT &&
        type != SYMBOL_FAMILY)
        mistake(loader->yaml, key->location,
                "the main project has the %s \"%s\" too, at %s:%u:%u; a bank can share only the "
                "names of events",
                symbol_types[type].noun, key->text, symbol->location.file->display_path,
                symbol->location.line, symbol->location.column);
    symbol = symbol_find(loader, symbol_table_of(type), key_of(loader, bank, key->text));
    if (symbol && symbol->body) {
        symbol_refuse_duplicate(loader->yaml, symbol->location, key);
        symbol->faulty = true;
        return;
    }
    if (!symbol)
        symbol = symbol_add(loader, type, key->text, key->location);
    symbol->location = key->location;
    symbol->body = entry.value;
    symbol->faulty |= spoils_members;
}

void symbols_publish(struct loader *loader)
{
    struct model *model = loader->model;
    for (int id = 0; id < SYMBOL_TABLE_COUNT; id++) {
        const struct symbol_table *table = &loader->tables[id];
        enum name_space space = name_spaces[id];
        if (space == NO_NAME_SPACE || id == TABLE_EVENTS || id == TABLE_ZONES ||
            id == TABLE_PORTALS)
            continue;
        model->definitions[space] = MODEL_NEW(loader, const void *, model->names[space].count);
        for (uint32_t i = 0; i < table->names.count; i++) {
            const struct symbol *symbol = symbol_at(table, i);
            model->definitions[space][symbol->id] = symbol->definition;
        }
    }
}

void symbol_read(struct loader *loader, struct symbol *symbol,
                 void (*read)(struct loader *loader, struct symbol *symbol))
{
    size_t before = mistake_count(loader->yaml);
    loader->current = symbol;
    loader->loading = (struct loading){0};
    read(loader, symbol);
    symbol->faulty |= mistake_count(loader->yaml) > before;
}

void symbols_read_each(struct loader *loader, enum symbol_type type,
                       void (*read)(struct loader *loader, struct symbol *symbol))
{
    const struct symbol_table *table = &loader->tables[symbol_table_of(type)];
    for (uint32_t i = 0; i < table->names.count; i++) {
        if (symbol_at(table, i)->type == type)
            symbol_read(loader, symbol_at(table, i), read);
    }
}

/* Returns false unless some bank has the name. */
static bool refuse_other_banks(struct loader *loader, const struct value *name,
                               enum symbol_type type)
{
    const struct symbol_table *banks = &loader->tables[TABLE_BANKS];
    for (uint32_t i = 0; i < banks->names.count; i++) {
        const struct symbol *bank = symbol_at(banks, i);
        if (!symbol_find_in_bank(loader, symbol_table_of(type), bank->id, name->text))
            continue;
        mistake(loader->yaml, name->location,
                "the %s \"%s\" belongs to the bank \"%s\", and only that can use it",
                symbol_types[type].noun, name->text, bank->name);
        return true;
    }
    return false;
}

static void refuse_unknown(struct loader *loader, const struct value *name, unsigned types,
                           enum symbol_type first)
{
    const struct symbol_table *table = &loader->tables[symbol_table_of(first)];
    const char *nouns = symbol_types[first].noun;
    for (enum symbol_type type = first + 1; types >> type; type++) {
        if (types & SYMBOL_BIT(type))
            nouns = scratch_format(loader->yaml, "%s%s %s", nouns,
                                   types >> (type + 1) ? "," : " or", symbol_types[type].noun);
    }
    mistake(loader->yaml, name->location, "unknown %s \"%s\"", nouns, name->text);
    struct spelling *spelling = suggest(loader->yaml, name->text, table->names.count);
    for (uint32_t i = 0; spelling && i < table->names.count; i++) {
        const struct symbol *each = symbol_at(table, i);
        if (types & SYMBOL_BIT(each->type) &&
            (each->bank == MAIN_PROJECT || each->bank == name->location.file->bank))
            spelling_offer(spelling, each->name);
    }
}

struct symbol *symbol_resolve(struct loader *loader, const struct value *name, unsigned types)
{
    if (!value_text(loader->yaml, name, "a name"))
        return NULL;
    enum symbol_type first = (enum symbol_type)__builtin_ctz(types);
    struct symbol *found =
        symbol_find_in_bank(loader, symbol_table_of(first), name->location.file->bank, name->text);
    if (!found)
        found = symbol_find_in_bank(loader, symbol_table_of(first), MAIN_PROJECT, name->text);
    if (found && (types & SYMBOL_BIT(found->type)))
        return found;
    if (found ? found->faulty
              : loader->incomplete || (first == SYMBOL_EVENT && loader->lacks_members))
        mistake_again(loader->yaml);
    else if (found)
        mistake(loader->yaml, name->location, "\"%s\" is %s %s, not %s %s", name->text,
                symbol_types[found->type].article, symbol_types[found->type].noun,
                symbol_types[first].article, symbol_types[first].noun);
    else if (!refuse_other_banks(loader, name, first))
        refuse_unknown(loader, name, types, first);
    return NULL;
}

struct symbol *symbol_need(struct loader *loader, const struct value *name, unsigned types)
{
    struct symbol *found = symbol_resolve(loader, name, types);
    if (found)
        *SCRATCH_PUSH(loader->yaml, &loader->current->needs, struct need) =
            (struct need){found, .location = name->location};
    return found;
}

uint32_t symbol_id_of(struct loader *loader, const struct value *name, enum symbol_type type)
{
    const struct symbol *named = symbol_resolve(loader, name, SYMBOL_BIT(type));
    return named ? named->id : NO_ID;
}
