/* What each container last played, and when each event was last posted, on each emitter.
 * When it is full, the stalest is forgotten. */
#pragma once

#include <stdint.h>

#include "base/list.h"
#include "base/pool.h"
#include "base/random.h"
#include "base/table.h"
#include "model/node.h"

struct play;

/* Added to an event's id, tells it from any node's. */
#define HISTORY_OF_EVENT (UINT32_C(1) << 31)

struct memory {
    struct table_entry entry;
    struct list recency;
    uint32_t era;
    uint32_t turns; /* 0 in one that is new */
    uint64_t seed;  /* of the order of a round of shuffling */
    double at;      /* on the engine's clock: when it rested, or when its cooldown ends */
    uint32_t recent[MAX_AVOID_REPEAT]; /* latest first */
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

/* For the play's emitter. Never NULL. It lasts until the next call. */
struct memory *history_recall(const struct play *play, uint32_t node);

/* Notes a pick. */
void memory_add(struct memory *memory, uint32_t index);

/* Picks each of `count` once before any repeats, and never the same twice running. */
uint32_t memory_shuffle(struct memory *memory, struct random *random, uint32_t count);

/* Where `index` goes in the order of `count` things that the seed stands for. */
uint32_t shuffled(uint32_t index, uint32_t count, uint64_t seed);
