#include "control/feedback/changes.h"

#include <stdlib.h>

enum { MAX_CHANGES = 1 << 18 };

/* If a client has more changes than this in one tick, all of them come less often. */
enum { CHANGES_PER_TICK = 1024 };

struct change {
    struct table_entry entry;
    struct list link;
    const struct changes *owner;
    bool is_unsent; /* The client does not know the present value. */
    int64_t sent_at;
    char address[];
};

void change_table_init(struct change_table *table, struct arena *arena)
{
    table_init(&table->by_address, arena, MAX_CHANGES / 16);
}

void changes_init(struct changes *changes, struct change_table *table)
{
    *changes = (struct changes){.table = table};
    list_init(&changes->changed);
    list_init(&changes->queried);
    list_init(&changes->throttled);
}

static uint64_t key_of(const struct changes *changes, const char *address)
{
    return (uintptr_t)changes + text_hash(address, strlen(address));
}

static struct change *find(const struct changes *changes, const char *address)
{
    struct table_entry *entry = table_find(&changes->table->by_address, key_of(changes, address));
    for (; entry; entry = table_find_next(entry)) {
        struct change *change = (struct change *)entry;
        if (change->owner == changes && strcmp(change->address, address) == 0)
            return change;
    }
    return NULL;
}

static struct change *create(struct changes *changes, const char *address)
{
    struct change_table *table = changes->table;
    size_t size = strlen(address) + 1;
    struct change *change = table->count < MAX_CHANGES ? calloc(1, sizeof *change + size) : NULL;
    if (!change) {
        table->lost++;
        return NULL;
    }
    change->owner = changes;
    memcpy(change->address, address, size);
    table_add(&table->by_address, &change->entry, key_of(changes, address));
    list_append(&changes->changed, &change->link);
    table->count++;
    return change;
}

static void discard(struct change_table *table, struct change *change)
{
    table_remove(&table->by_address, &change->entry);
    list_remove(&change->link);
    table->count--;
    free(change);
}

static void move(struct change *change, struct list *list)
{
    list_remove(&change->link);
    list_append(list, &change->link);
}

void changes_clear(struct changes *changes)
{
    list_prepend_all(&changes->changed, &changes->queried);
    list_prepend_all(&changes->changed, &changes->throttled);
    LIST_EACH(struct change, change, &changes->changed, link)
        discard(changes->table, change);
}

void changes_mark(struct changes *changes, const struct subscriptions *subscriptions,
                  const char *address, const char *keyword, bool is_own_set)
{
    struct change *change = find(changes, address);
    if (!change && !is_own_set && subscriptions_match(subscriptions, address, keyword))
        change = create(changes, address);
    if (change)
        change->is_unsent = !is_own_set;
}

void changes_tick(struct changes *changes)
{
    changes->budget = CHANGES_PER_TICK;
}

void changes_query(struct changes *changes, struct dispatcher *dispatcher,
                   const struct client *client, int64_t now)
{
    LIST_EACH(struct change, change, &changes->throttled, link) {
        if ((now - change->sent_at) * FEEDBACK_PER_SECOND < dispatcher->host->link->rate)
            break;
        move(change, &changes->changed);
    }
    LIST_EACH(struct change, change, &changes->changed, link) {
        if (change->is_unsent && changes->budget == 0)
            break;
        changes->budget -= change->is_unsent;
        move(change, &changes->queried);
        if (!change->is_unsent ||
            !dispatch_for(dispatcher, client, REQUESTER_CHANGE, AT_ONCE, change->address))
            discard(changes->table, change);
    }
}

bool changes_take_answer(struct changes *changes, const char *address, int64_t now)
{
    struct change *change = find(changes, address);
    if (!change)
        return false;
    bool is_unsent = change->is_unsent;
    change->is_unsent = false;
    change->sent_at = now;
    move(change, &changes->throttled);
    return is_unsent;
}
