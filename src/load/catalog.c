#include "load/catalog.h"

#include "base/text.h"
#include "load/loader.h"

static const struct {
    const char *article, *noun;
    enum catalog_id catalog;
    bool may_have_folders;
    size_t size;
    const char *reserved;
} sort_table[SORT_COUNT] = {
    [SORT_PARAMETER] = {"a", "parameter", CATALOG_VARIABLES, true, sizeof(struct variable_def),
                        "timeline"},
    [SORT_SELECTOR] = {"a", "selector", CATALOG_VARIABLES, false, sizeof(struct variable_def),
                       "timeline"},
    [SORT_KIND] = {"a", "kind", CATALOG_KINDS, false, sizeof(struct kind), NULL},
    [SORT_CONTROL] = {"a", "control", CATALOG_MODULATORS, true, sizeof(struct modulator_def),
                      "disable"},
    [SORT_PATCH] = {"a", "patch", CATALOG_MODULATORS, false, sizeof(struct modulator_def),
                    "disable"},
    [SORT_GENERATOR] = {"a", "generator", CATALOG_MODULATORS, false, sizeof(struct modulator_def),
                        "disable"},
    [SORT_MIX] = {"a", "mix", CATALOG_MIXES, false, sizeof(struct mix_def), NULL},
    [SORT_BUS] = {"a", "bus", CATALOG_BUSES, false, sizeof(struct bus_def), NULL},
    [SORT_ATTENUATION] = {"an", "attenuation", CATALOG_ATTENUATIONS, false,
                          sizeof(struct attenuation), NULL},
    [SORT_CLASS] = {"a", "class", CATALOG_CLASSES, false, sizeof(struct event_def), NULL},
    [SORT_SOUND] = {"a", "sound", CATALOG_SOUNDS, false, sizeof(struct node_def), NULL},
    [SORT_EVENT] = {"an", "event", CATALOG_EVENTS, true, sizeof(struct event_def), NULL},
    [SORT_PRESET] = {"a", "preset", CATALOG_PRESETS, false, sizeof(struct preset_def), NULL},
    [SORT_ZONE] = {"a", "zone", CATALOG_ZONES, false, sizeof(struct zone_def), "outside"},
    [SORT_PORTAL] = {"a", "portal", CATALOG_PORTALS, false, sizeof(struct portal_def), NULL},
};

#define NO_NAME_SPACE NAME_SPACE_COUNT

static const enum name_space name_spaces[CATALOG_COUNT] = {
    [CATALOG_VARIABLES] = NAMES_VARIABLE,
    [CATALOG_KINDS] = NO_NAME_SPACE,
    [CATALOG_MODULATORS] = NAMES_MODULATOR,
    [CATALOG_MIXES] = NAMES_MIX,
    [CATALOG_BUSES] = NAMES_BUS,
    [CATALOG_ATTENUATIONS] = NO_NAME_SPACE,
    [CATALOG_CLASSES] = NO_NAME_SPACE,
    [CATALOG_SOUNDS] = NO_NAME_SPACE,
    [CATALOG_EVENTS] = NAMES_EVENT,
    [CATALOG_PRESETS] = NO_NAME_SPACE,
    [CATALOG_ZONES] = NAMES_ZONE,
    [CATALOG_PORTALS] = NAMES_PORTAL,
};

enum catalog_id catalog_of(enum sort sort)
{
    return sort_table[sort].catalog;
}

const char *name_read(struct loader *loader, const struct value *value, const char *noun,
                      bool may_have_folders)
{
    const char *name = value_text(loader, value, "a name");
    const char *fault = name ? name_fault(name, strlen(name), may_have_folders) : NULL;
    if (fault)
        mistake(loader, value->place, "the %s \"%s\" %s", noun, name, fault);
    return fault ? NULL : name;
}

struct declaration *catalog_find(const struct loader *loader, enum catalog_id id, const char *name)
{
    const struct catalog *catalog = &loader->catalogs[id];
    uint32_t index = names_find(&catalog->names, name, strlen(name));
    return index == NO_ID ? NULL : catalog_at(catalog, index);
}

struct declaration *catalog_add(struct loader *loader, enum sort sort, const char *name,
                                struct place place)
{
    struct catalog *catalog = &loader->catalogs[catalog_of(sort)];
    enum name_space space = name_spaces[catalog_of(sort)];
    struct declaration *declaration = SCRATCH_NEW(loader, struct declaration, 1);
    *declaration = (struct declaration){
        .sort = sort,
        .name = name,
        .index = names_intern(&catalog->names, &loader->scratch, name),
        .serial = loader->declarations.count,
        .id = space == NO_NAME_SPACE ? NO_ID : loader_intern(loader, space, name),
        .place = place,
        .definition = arena_alloc(&loader->model->arena, 1, sort_table[sort].size),
    };
    *SCRATCH_PUSH(loader, &catalog->declarations, struct declaration *) = declaration;
    *SCRATCH_PUSH(loader, &loader->declarations, struct declaration *) = declaration;
    return declaration;
}

void catalog_refuse_second(struct loader *loader, struct place first, const struct value *key)
{
    struct place earlier = first, later = key->place;
    if (place_compare(earlier, later) > 0) {
        earlier = key->place;
        later = first;
    }
    mistake(loader, later, "\"%s\" is defined twice; the first is at %s:%u:%u", key->text,
            earlier.source->shown, earlier.line, earlier.column);
}

void catalog_declare(struct loader *loader, enum sort sort, struct entry entry)
{
    const char *noun = sort_table[sort].noun, *reserved = sort_table[sort].reserved;
    /* A bad name is declared all the same, so that its uses are not mistakes too. */
    const struct value *key = entry.key;
    name_read(loader, key, noun, sort_table[sort].may_have_folders);
    if (reserved && strcmp(key->text, reserved) == 0)
        mistake(loader, key->place, "\"%s\" is reserved, and cannot name a %s", reserved, noun);

    struct declaration *declaration = catalog_find(loader, catalog_of(sort), key->text);
    if (declaration && declaration->body) {
        catalog_refuse_second(loader, declaration->place, key);
        declaration->faulty = true;
        return;
    }
    if (!declaration)
        declaration = catalog_add(loader, sort, key->text, key->place);
    declaration->place = key->place;
    declaration->body = entry.value;
}

void catalog_publish(struct loader *loader)
{
    struct model *model = loader->model;
    for (int id = 0; id < CATALOG_COUNT; id++) {
        const struct catalog *catalog = &loader->catalogs[id];
        enum name_space space = name_spaces[id];
        if (space == NO_NAME_SPACE)
            continue;
        model->definitions[space] = MODEL_NEW(loader, const void *, model->names[space].count);
        for (uint32_t i = 0; i < catalog->names.count; i++) {
            const struct declaration *declaration = catalog_at(catalog, i);
            model->definitions[space][declaration->id] = declaration->definition;
        }
    }
}

void catalog_read(struct loader *loader, struct declaration *declaration,
                  void (*read)(struct loader *loader, struct declaration *declaration))
{
    size_t before = loader->diagnostics.mistake_count;
    loader->reading = declaration;
    read(loader, declaration);
    declaration->faulty |= loader->diagnostics.mistake_count > before;
}

void catalog_read_each(struct loader *loader, enum sort sort,
                       void (*read)(struct loader *loader, struct declaration *declaration))
{
    const struct catalog *catalog = &loader->catalogs[catalog_of(sort)];
    for (uint32_t i = 0; i < catalog->names.count; i++) {
        if (catalog_at(catalog, i)->sort == sort)
            catalog_read(loader, catalog_at(catalog, i), read);
    }
}

static void refuse_unknown(struct loader *loader, const struct value *name, unsigned sorts,
                           enum sort first)
{
    const struct catalog *catalog = &loader->catalogs[catalog_of(first)];
    const char *nouns = sort_table[first].noun;
    for (enum sort sort = first + 1; sorts >> sort; sort++) {
        if (sorts & SORT_BIT(sort))
            nouns = loader_text(loader, "%s%s %s", nouns, sorts >> (sort + 1) ? "," : " or",
                                sort_table[sort].noun);
    }
    mistake(loader, name->place, "unknown %s \"%s\"", nouns, name->text);
    struct spelling *spelling = suggest(loader, name->text, catalog->names.count);
    for (uint32_t i = 0; spelling && i < catalog->names.count; i++) {
        if (sorts & SORT_BIT(catalog_at(catalog, i)->sort))
            spelling_offer(spelling, catalog->names.texts[i]);
    }
}

struct declaration *catalog_resolve(struct loader *loader, const struct value *name, unsigned sorts)
{
    if (!value_text(loader, name, "a name"))
        return NULL;
    enum sort first = (enum sort)__builtin_ctz(sorts);
    struct declaration *found = catalog_find(loader, catalog_of(first), name->text);
    if (found && (sorts & SORT_BIT(found->sort)))
        return found;
    if (found ? found->faulty : loader->incomplete)
        mistake_again(loader);
    else if (found)
        mistake(loader, name->place, "\"%s\" is %s %s, not %s %s", name->text,
                sort_table[found->sort].article, sort_table[found->sort].noun,
                sort_table[first].article, sort_table[first].noun);
    else
        refuse_unknown(loader, name, sorts, first);
    return NULL;
}

struct declaration *catalog_need(struct loader *loader, const struct value *name, unsigned sorts)
{
    struct declaration *found = catalog_resolve(loader, name, sorts);
    if (found)
        *SCRATCH_PUSH(loader, &loader->reading->needs, struct need) =
            (struct need){found, .place = name->place};
    return found;
}

uint32_t catalog_id_of(struct loader *loader, const struct value *name, enum sort sort)
{
    const struct declaration *named = catalog_resolve(loader, name, SORT_BIT(sort));
    return named ? named->id : NO_ID;
}
