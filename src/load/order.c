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
    unsigned sorts;
    bool by_posts, lenient;
    const char *links;
    struct visit *visits; /* by serial */
    struct declaration **stack, **order;
    uint32_t depth, ordered;
};

static void enter(struct search *search, struct declaration *declaration)
{
    search->visits[declaration->serial] = (struct visit){OPEN, .depth = search->depth};
    search->stack[search->depth++] = declaration;
}

static void refuse_cycle(struct search *search, const struct need *need)
{
    uint32_t first = search->visits[need->declaration->serial].depth;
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
    struct visit *visit = &search->visits[from->serial];
    const struct visit *needed = &search->visits[need->declaration->serial];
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
        struct visit *visit = &search->visits[top->serial];
        const struct array *needs = search->by_posts ? &top->posts : &top->needs;
        if (visit->next_need == needs->count) {
            visit->state = CLOSED;
            search->order[search->ordered++] = top;
            search->depth--;
            continue;
        }
        const struct need *need = (const struct need *)needs->items + visit->next_need;
        if (!(search->sorts & SORT_BIT(need->declaration->sort)) ||
            (need->delayed && !search->lenient)) {
            visit->next_need++;
        } else if (search->visits[need->declaration->serial].state == UNSEEN) {
            enter(search, need->declaration);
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
    struct declaration **all = loader->declarations.items;
    uint32_t count = loader->declarations.count;
    search.visits = SCRATCH_NEW(loader, struct visit, count);
    search.stack = SCRATCH_NEW(loader, struct declaration *, count);
    search.order = SCRATCH_NEW(loader, struct declaration *, count);
    for (uint32_t i = 0; i < count; i++) {
        if ((search.sorts & SORT_BIT(all[i]->sort)) && search.visits[i].state == UNSEEN)
            search_from(&search, all[i]);
    }
    return (struct ordering){search.order, search.ordered};
}

struct ordering order_by_needs(struct loader *loader, unsigned sorts, const char *links)
{
    return search_all((struct search){loader, sorts, .links = links});
}

struct ordering order_by_posts(struct loader *loader)
{
    return search_all((struct search){loader, SORT_BIT(SORT_EVENT), .by_posts = true,
                                      .links = "posts with no delay"});
}

struct ordering order_by_all_posts(struct loader *loader)
{
    return search_all(
        (struct search){loader, SORT_BIT(SORT_EVENT), .by_posts = true, .lenient = true});
}

struct id_order order_ids(struct loader *loader, struct ordering order, unsigned sorts,
                          bool reversed)
{
    uint32_t *ids = MODEL_NEW(loader, uint32_t, order.count), count = 0;
    for (uint32_t i = 0; i < order.count; i++) {
        const struct declaration *item = order.items[reversed ? order.count - 1 - i : i];
        if (sorts & SORT_BIT(item->sort))
            ids[count++] = item->id;
    }
    return (struct id_order){ids, count};
}

bool order_leads_to(struct loader *loader, const struct declaration *from,
                    const struct declaration *to, const struct declaration **queue)
{
    uint32_t count = 0;
    marks_clear(loader);
    marks_add(loader, from->serial);
    queue[count++] = from;
    for (uint32_t i = 0; i < count; i++) {
        if (queue[i] == to)
            return true;
        const struct need *needs = queue[i]->needs.items;
        for (uint32_t j = 0; j < queue[i]->needs.count; j++) {
            if (needs[j].declaration->sort == to->sort &&
                marks_add(loader, needs[j].declaration->serial))
                queue[count++] = needs[j].declaration;
        }
    }
    return false;
}
