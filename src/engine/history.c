#include "engine/history.h"

enum { CAPACITY = 65536 };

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

struct memory *history_recall(struct history *history, uint32_t emitter_serial, uint32_t node)
{
    uint64_t key = table_key(emitter_serial, node);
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
