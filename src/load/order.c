#include "load/order.h"

#include "load/loader.h"

enum { NAMES_SHOWN = 8 };

/* Where a depth-first search stands with one declaration. */
struct visit {
    enum { UNSEEN, OPEN, CLOSED } state;
    uint32_t next_need;
    uint32_t depth; /* its place on the stack, while it is open */
    uint32_t chain; /* the longest run of needs below it */
};

struct search {
    struct loader *loader;
    enum catalog_id id;
    const char *links;
    struct visit *visits; /* by index in the catalog */
    struct declaration **stack, **order;
    uint32_t depth, ordered;
};

static void enter(struct search *search, struct declaration *declaration)
{
    search->visits[declaration->index] = (struct visit){OPEN, .depth = search->depth};
    search->stack[search->depth++] = declaration;
}

static void refuse_cycle(struct search *search, const struct need *need)
{
    uint32_t first = search->visits[need->declaration->index].depth;
    const char *path = search->stack[search->depth - 1]->name;
    for (uint32_t i = first; i < search->depth; i++) {
        if (i - first < NAMES_SHOWN || i == search->depth - 1)
            path = loader_text(search->loader, "%s -> %s", path, search->stack[i]->name);
        else if (i - first == NAMES_SHOWN)
            path = loader_text(search->loader, "%s -> ...", path);
        else
            i = search->depth - 2;
    }
    mistake(search->loader, need->place, "%s form a cycle: %s", search->links, path);
}

/* Takes in a need that is open or closed. */
static void follow(struct search *search, struct declaration *from, const struct need *need)
{
    struct visit *visit = &search->visits[from->index];
    const struct visit *needed = &search->visits[need->declaration->index];
    if (needed->state == OPEN) {
        refuse_cycle(search, need);
        from->faulty = true;
    } else if (need->declaration->faulty) {
        from->faulty = true;
    } else if (needed->chain == MAX_CHAIN) {
        mistake(search->loader, need->place, "%s form a chain of more than %d", search->links,
                MAX_CHAIN);
        from->faulty = true;
    } else {
        visit->chain = MAX(visit->chain, needed->chain + 1);
    }
}

/* A loop with its own stack, since nothing bounds the depth until the search has measured it. */
static void search_from(struct search *search, struct declaration *start)
{
    enter(search, start);
    while (search->depth > 0) {
        struct declaration *top = search->stack[search->depth - 1];
        struct visit *visit = &search->visits[top->index];
        if (visit->next_need == top->needs.count) {
            visit->state = CLOSED;
            search->order[search->ordered++] = top;
            search->depth--;
            continue;
        }
        const struct need *need = (const struct need *)top->needs.items + visit->next_need;
        if (catalog_of(need->declaration->sort) != search->id) {
            visit->next_need++;
        } else if (search->visits[need->declaration->index].state == UNSEEN) {
            enter(search, need->declaration);
        } else {
            follow(search, top, need);
            visit->next_need++;
        }
    }
}

struct declaration **order_catalog(struct loader *loader, enum catalog_id id, const char *links)
{
    const struct catalog *catalog = &loader->catalogs[id];
    uint32_t count = catalog->names.count;
    struct search search = {
        .loader = loader,
        .id = id,
        .links = links,
        .visits = SCRATCH_NEW(loader, struct visit, count),
        .stack = SCRATCH_NEW(loader, struct declaration *, count),
        .order = SCRATCH_NEW(loader, struct declaration *, count),
    };
    for (uint32_t i = 0; i < count; i++) {
        if (search.visits[i].state == UNSEEN)
            search_from(&search, catalog_at(catalog, i));
    }
    return search.order;
}

struct id_order order_ids(struct loader *loader, unsigned sorts, const char *links, bool reversed)
{
    enum catalog_id id = catalog_of((enum sort)__builtin_ctz(sorts));
    struct declaration **order = order_catalog(loader, id, links);
    uint32_t total = loader->catalogs[id].names.count, count = 0;
    uint32_t *ids = MODEL_NEW(loader, uint32_t, total);
    for (uint32_t i = 0; i < total; i++) {
        const struct declaration *declaration = order[reversed ? total - 1 - i : i];
        if (sorts & SORT_BIT(declaration->sort))
            ids[count++] = declaration->id;
    }
    return (struct id_order){ids, count};
}
