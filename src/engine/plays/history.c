#include "engine/plays/history.h"

#include <string.h>

enum { CAPACITY = CAPACITY_OF(65536), SHUFFLE_ROUNDS = 24 };

void history_init(struct history *history, struct arena *arena)
{
    pool_init(&history->pool, arena, CAPACITY, sizeof(struct history_entry));
    table_init(&history->table, arena, CAPACITY / 4);
    list_init(&history->by_use);
}

static void drop_oldest(struct history *history)
{
    struct history_entry *oldest = CONTAINER_OF(history->by_use.next, struct history_entry, by_use);
    list_remove(&oldest->by_use);
    table_remove(&history->table, &oldest->entry);
    pool_give(&history->pool, oldest);
}

struct history_entry *history_find(struct history *history, const struct emitter *emitter,
                                   uint32_t id)
{
    uint64_t key = table_key(emitter ? emitter->serial : 0, id);
    struct history_entry *found = (struct history_entry *)table_find(&history->table, key);
    if (found) {
        list_remove(&found->by_use);
    } else {
        if (pool_room(&history->pool) == 0)
            drop_oldest(history);
        found = pool_take(&history->pool);
        table_add(&history->table, &found->entry, key);
    }
    list_append(&history->by_use, &found->by_use);
    if (found->generation != history->generation)
        found->picks = 0;
    found->generation = history->generation;
    return found;
}

void history_add_pick(struct history_entry *entry, uint32_t index)
{
    memmove(entry->recent + 1, entry->recent, sizeof entry->recent - sizeof *entry->recent);
    entry->recent[0] = index;
    entry->picks++;
}

/* This is the swap-or-not shuffle, which needs no list, whatever the count. */
uint32_t shuffled(uint32_t index, uint32_t count, uint64_t seed)
{
    struct random random = {seed};
    for (int round = 0; round < SHUFFLE_ROUNDS; round++) {
        uint32_t partner = (random_below(&random, count) + count - index) % count;
        if (scramble(random_bits(&random) + MAX(index, partner)) & 1)
            index = partner;
    }
    return index;
}

uint32_t history_pick_shuffled(struct history_entry *entry, struct random *random, uint32_t count)
{
    uint32_t turn = entry->picks % count;
    if (turn == 0) {
        /* A try fails one time in `count`, so this takes two tries on average at worst. */
        do
            entry->seed = random_bits(random);
        while (entry->picks > 0 && count > 1 &&
               shuffled(0, count, entry->seed) == entry->recent[0]);
    }
    history_add_pick(entry, shuffled(turn, count, entry->seed));
    return entry->recent[0];
}
