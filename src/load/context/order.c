#include "load/context/order.h"

#include "load/context/loader.h"

enum { NAMES_SHOWN = 8 };

/* The state of a depth-first search for one symbol. */
struct visit {
    enum { UNSEEN, OPEN, CLOSED } state;
    uint32_t next_need;
    uint32_t depth; /* The symbol's index on the stack, while it is open. */
    uint32_t chain; /* The longest chain of needs below the symbol. */
};

struct search {
    struct loader *loader;
    unsigned types;
    bool by_posts, lenient;
    const char *links;
    struct visit *visits; /* The visits are by symbol serial. */
    struct symbol **stack, **order;
    uint32_t depth, ordered;
};

static void enter(struct search *search, struct symbol *symbol)
{
    search->visits[symbol->serial] = (struct visit){OPEN, .depth = search->depth};
    search->stack[search->depth++] = symbol;
}

static void refuse_cycle(struct search *search, const struct need *need)
{
    uint32_t first = search->visits[need->symbol->serial].depth;
    const char *path = search->stack[search->depth - 1]->name;
    for (uint32_t i = first; i < search->depth; i++) {
        if (i - first < NAMES_SHOWN || i == search->depth - 1)
            path = scratch_format(search->loader->yaml, "%s -> %s", path, search->stack[i]->name);
        else if (i - first == NAMES_SHOWN)
            path = scratch_format(search->loader->yaml, "%s -> ...", path);
        else
            i = search->depth - 2;
    }
    mistake(search->loader->yaml, need->location, "%s form a cycle: %s", search->links, path);
}

/* Accounts for a need whose symbol has been visited. */
static void follow(struct search *search, struct symbol *from, const struct need *need)
{
    struct visit *visit = &search->visits[from->serial];
    const struct visit *needed = &search->visits[need->symbol->serial];
    if (needed->state == OPEN) {
        refuse_cycle(search, need);
        from->faulty = true;
    } else if (need->symbol->faulty) {
        from->faulty = true;
    } else if (needed->chain == MAX_CHAIN) {
        mistake(search->loader->yaml, need->location, "%s form a chain of more than %d",
                search->links, MAX_CHAIN);
        from->faulty = true;
    } else {
        visit->chain = MAX(visit->chain, needed->chain + 1);
    }
}

/* The search keeps its own stack, since nothing bounds the depth until it has been measured. */
static void search_from(struct search *search, struct symbol *start)
{
    enter(search, start);
    while (search->depth > 0) {
        struct symbol *top = search->stack[search->depth - 1];
        struct visit *visit = &search->visits[top->serial];
        const struct array *needs = search->by_posts ? &top->posts : &top->needs;
        if (visit->next_need == needs->count) {
            visit->state = CLOSED;
            search->order[search->ordered++] = top;
            search->depth--;
            continue;
        }
        const struct need *need = (const struct need *)needs->items + visit->next_need;
        if (!(search->types & SYMBOL_BIT(need->symbol->type)) ||
            (need->delayed && !search->lenient)) {
            visit->next_need++;
        } else if (search->visits[need->symbol->serial].state == UNSEEN) {
            enter(search, need->symbol);
        } else {
            if (!search->lenient)
                follow(search, top, need);
            visit->next_need++;
        }
    }
}

static struct ordering search_all(struct search search)
{
    struct loader *loader = search.loader;
    struct symbol **all = loader->symbols.items;
    uint32_t count = loader->symbols.count;
    search.visits = SCRATCH_NEW(loader->yaml, struct visit, count);
    search.stack = SCRATCH_NEW(loader->yaml, struct symbol *, count);
    search.order = SCRATCH_NEW(loader->yaml, struct symbol *, count);
    for (uint32_t i = 0; i < count; i++) {
        if ((search.types & SYMBOL_BIT(all[i]->type)) && search.visits[i].state == UNSEEN)
            search_from(&search, all[i]);
    }
    return (struct ordering){search.order, search.ordered};
}

struct ordering order_by_needs(struct loader *loader, unsigned types, const char *links)
{
    return search_all((struct search){loader, types, .links = links});
}

struct ordering order_by_posts(struct loader *loader)
{
    return search_all((struct search){loader, SYMBOL_BIT(SYMBOL_EVENT), .by_posts = true,
                                      .links = "posts with no delay"});
}

struct ordering order_by_all_posts(struct loader *loader)
{
    return search_all(
        (struct search){loader, SYMBOL_BIT(SYMBOL_EVENT), .by_posts = true, .lenient = true});
}

struct id_order order_ids(struct loader *loader, struct ordering order, unsigned types,
                          bool reversed)
{
    uint32_t *ids = MODEL_NEW(loader, uint32_t, order.count), count = 0;
    for (uint32_t i = 0; i < order.count; i++) {
        const struct symbol *item = order.items[reversed ? order.count - 1 - i : i];
        if (types & SYMBOL_BIT(item->type))
            ids[count++] = item->id;
    }
    return (struct id_order){ids, count};
}

bool order_leads_to(struct loader *loader, const struct symbol *from, const struct symbol *to,
                    const struct symbol **queue)
{
    uint32_t count = 0;
    seen_clear(loader->yaml);
    seen_add(loader->yaml, from->serial);
    queue[count++] = from;
    for (uint32_t i = 0; i < count; i++) {
        if (queue[i] == to)
            return true;
        const struct need *needs = queue[i]->needs.items;
        for (uint32_t j = 0; j < queue[i]->needs.count; j++) {
            if (needs[j].symbol->type == to->type &&
                seen_add(loader->yaml, needs[j].symbol->serial))
                queue[count++] = needs[j].symbol;
        }
    }
    return false;
}
