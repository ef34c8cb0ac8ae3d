#include "load/project/members.h"

#include <stdlib.h>

#include "load/audio/lost_members.h"
#include "load/events/families.h"
#include "load/nodes/node_reader.h"
#include "load/schema/fields.h"

/* The family with the longer prefix has the first claim on a name. */
static int compare_claims(const void *first, const void *second)
{
    const struct symbol *a = *(struct symbol *const *)first, *b = *(struct symbol *const *)second;
    size_t a_length = strlen(a->name), b_length = strlen(b->name);
    if (a_length != b_length)
        return a_length > b_length ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

/* Returns whether the event is written with nothing but the keys of its faders. */
static bool is_member_entry(const struct symbol *event)
{
    if (event->type != SYMBOL_EVENT || !value_is(event->body, VALUE_MAP))
        return false;
    uint32_t count = 0;
    for (enum property property = 0; property < MODULATED_COUNT; property++)
        count += value_get(event->body, modulate_fields[property].key) != NULL;
    return count > 0 && count == event->body->count;
}

static void declare_member(struct definitions *definitions, struct symbol *family, const char *name)
{
    struct loader *loader = definitions->loader;
    bool is_defined =
        family->bank == MAIN_PROJECT && definitions_override(definitions, SYMBOL_EVENT, name);
    struct symbol *event = symbol_find_in_bank(loader, TABLE_EVENTS, family->bank, name);
    if (event ? !is_member_entry(event) : is_defined)
        return;
    if (!event)
        event = symbol_add(loader, SYMBOL_EVENT, name, family->location);
    event->member_entry = event->body;
    event->body = NULL;
    family_add_member(loader, family, event);
}

/* An entry whose file has gone is treated like any other use of a missing file. */
static void skip_unclaimed_entry(struct loader *loader, struct symbol *event,
                                 const struct symbol *family)
{
    if (!family->faulty)
        (loader->files->record->skips_missing ? warning : mistake)(
            loader->yaml, event->location, "the family \"%s\" has no file for the event \"%s\"",
            family->name, event->name);
    event->body = NULL;
    ((struct event_def *)event->definition)->root = node_def_create(loader, NODE_LAYERS);
}

static void skip_unclaimed_entries(struct loader *loader, struct symbol *const *families,
                                   uint32_t count)
{
    for (uint32_t i = 0; count > 0 && i < loader->symbols.count; i++) {
        struct symbol *event = ((struct symbol **)loader->symbols.items)[i];
        for (uint32_t j = 0; j < count && is_member_entry(event); j++) {
            const struct symbol *family = families[j];
            if (family->bank == event->bank &&
                strncmp(event->name, family->name, strlen(family->name) - 1) == 0)
                skip_unclaimed_entry(loader, event, family);
        }
    }
}

static void declare_family(struct definitions *definitions, struct symbol *family)
{
    struct loader *loader = definitions->loader;
    size_t before = mistake_count(loader->yaml);
    struct array names = family->faulty ? (struct array){0} : family_find_names(loader, family);
    family->faulty |= mistake_count(loader->yaml) > before;
    loader->lacks_members |= family->faulty && family->bank == MAIN_PROJECT;
    for (uint32_t i = 0; i < names.count; i++)
        declare_member(definitions, family, ((const char **)names.items)[i]);
}

void members_declare(struct definitions *definitions)
{
    const struct symbol_table *table = &definitions->loader->tables[TABLE_FAMILIES];
    uint32_t count = table->names.count;
    struct symbol **families = SCRATCH_NEW(definitions->loader->yaml, struct symbol *, count);
    for (uint32_t i = 0; i < count; i++)
        families[i] = symbol_at(table, i);
    qsort((void *)families, count, sizeof(struct symbol *), compare_claims);
    for (uint32_t i = 0; i < count; i++)
        declare_family(definitions, families[i]);
    skip_unclaimed_entries(definitions->loader, families, count);
    lost_members_note_families(definitions->loader);
}
