#include "engine/history.h"

#include <string.h>

#include "engine/state.h"

enum { CAPACITY = CAPACITY_OF(65536), SHUFFLE_ROUNDS = 24 };

void history_init(struct history *history, struct arena *arena)
{
    pool_init(&history->pool, arena, CAPACITY, sizeof(struct memory));
    table_init(&history->table, arena, CAPACITY / 4);
    list_init(&history->by_recency);
}

static void forget_stalest(struct history *history)
{
    struct memory *memory = CONTAINER_OF(history->by_recency.next, struct memory, recency);
    list_remove(&memory->recency);
    table_remove(&history->table, &memory->entry);
    pool_give(&history->pool, memory);
}

struct memory *history_recall(const struct play *play, uint32_t node)
{
    struct history *history = &play->engine->history;
    uint64_t key = table_key(play->emitter ? play->emitter->serial : 0, node);
    struct memory *memory = (struct memory *)table_find(&history->table, key);
    if (memory) {
        list_remove(&memory->recency);
    } else {
        if (pool_room(&history->pool) == 0)
            forget_stalest(history);
        memory = pool_take(&history->pool);
        table_add(&history->table, &memory->entry, key);
    }
    list_append(&history->by_recency, &memory->recency);
    if (memory->era != history->era)
        memory->turns = 0;
    memory->era = history->era;
    return memory;
}

void memory_add(struct memory *memory, uint32_t index)
{
    memmove(memory->recent + 1, memory->recent, sizeof memory->recent - sizeof *memory->recent);
    memory->recent[0] = index;
    memory->turns++;
}

/* The swap-or-not shuffle, which needs no list, whatever the count. */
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

uint32_t memory_shuffle(struct memory *memory, struct random *random, uint32_t count)
{
    uint32_t place = memory->turns % count;
    if (place == 0) {
        /* A try fails one time in `count`, so this takes two on average at worst. */
        do
            memory->seed = random_bits(random);
        while (memory->turns > 0 && count > 1 &&
               shuffled(0, count, memory->seed) == memory->recent[0]);
    }
    memory_add(memory, shuffled(place, count, memory->seed));
    return memory->recent[0];
}
