#include "load/project/members.h"

#include <stdlib.h>

#include "load/events/families.h"

/* The family with the longer prefix has the first claim on a name. */
static int compare_claims(const void *first, const void *second)
{
    const struct symbol *a = *(struct symbol *const *)first, *b = *(struct symbol *const *)second;
    size_t a_length = strlen(a->name), b_length = strlen(b->name);
    if (a_length != b_length)
        return a_length > b_length ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

static void declare_family(struct definitions *definitions, struct symbol *family)
{
    struct loader *loader = definitions->loader;
    size_t before = mistake_count(loader->yaml);
    struct array names = family->faulty ? (struct array){0} : family_find_names(loader, family);
    family->faulty |= mistake_count(loader->yaml) > before;
    loader->lacks_members |= family->faulty && family->bank == MAIN_PROJECT;
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = ((const char **)names.items)[i];
        bool is_defined =
            family->bank == MAIN_PROJECT && definitions_override(definitions, SYMBOL_EVENT, name);
        if (!is_defined && !symbol_find_in_bank(loader, TABLE_EVENTS, family->bank, name))
            family_add_member(loader, family,
                              symbol_add(loader, SYMBOL_EVENT, name, family->location));
    }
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
}
