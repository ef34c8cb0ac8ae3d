/* Remembers, for each emitter, what each container last played and when each event's cooldown ends.
 * When it is full, the entry that was used longest ago is dropped. */
#pragma once

#include "base/random.h"
#include "engine/scene/emitters.h"

/* Added to an event's id, this tells it from any node's. */
#define HISTORY_OF_EVENT (UINT32_C(1) << 31)

struct history_entry {
    struct table_entry entry;
    struct list by_use;
    uint32_t generation;
    uint32_t picks; /* A new entry has 0. */
    uint64_t seed;  /* This decides the order of the current round of shuffling. */
    double frame;   /* A sequence's step ended, or a cooldown ends, at this engine frame. */
    uint32_t recent[MAX_AVOID_REPEAT]; /* The latest pick is first. */
};

struct history {
    struct pool pool;
    struct table table;
    struct list by_use;
    uint32_t generation; /* An entry of an earlier generation has no picks. */
};

void history_init(struct history *history, struct arena *arena);

static inline void history_forget_picks(struct history *history)
{
    history->generation++;
}

/* The emitter may be NULL. The entry is made if need be, and lasts until the next call. */
struct history_entry *history_find(struct history *history, const struct emitter *emitter,
                                   uint32_t id);

void history_add_pick(struct history_entry *entry, uint32_t index);

/* Picks each of `count` once before any repeats, and never the same one twice running. */
uint32_t history_pick_shuffled(struct history_entry *entry, struct random *random, uint32_t count);

/* Returns where `index` goes in the order of `count` things that the seed stands for. */
uint32_t shuffled(uint32_t index, uint32_t count, uint64_t seed);
