/* What each container last played on each emitter. When it is full, the stalest is forgotten. */
#pragma once

#include <stdint.h>

#include "base/list.h"
#include "base/pool.h"
#include "base/table.h"

struct memory {
    struct table_entry entry;
    struct list recency;
    uint32_t era;
    uint32_t turns; /* 0 in one that is new */
    uint32_t last;
};

struct history {
    struct pool pool;
    struct table table;
    struct list by_recency;
    uint32_t era; /* memories of an earlier one count as new */
};

void history_init(struct history *history, struct arena *arena);

static inline void history_forget(struct history *history)
{
    history->era++;
}

/* Never NULL. It lasts until the next call. */
struct memory *history_recall(struct history *history, uint32_t emitter_serial, uint32_t node);
