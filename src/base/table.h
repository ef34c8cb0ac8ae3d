/* An intrusive hash table with 64-bit keys. It never grows, so the audio thread may use it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

struct table_entry {
    struct table_entry *next;
    uint64_t key;
};

struct table {
    struct table_entry **buckets;
    uint32_t mask;
};

/* The table is quick up to about `expected` entries, and correct beyond. Returns false if the arena
 * has run out. */
bool table_init(struct table *table, struct arena *arena, uint32_t expected);

/* Returns the latest entry that was added with this key, or NULL. */
struct table_entry *table_find(const struct table *table, uint64_t key);
/* Returns the entry that was added with the same key before `entry`, or NULL. */
struct table_entry *table_find_next(const struct table_entry *entry);

void table_add(struct table *table, struct table_entry *entry, uint64_t key);
/* Does nothing to an entry that is not in the table. */
void table_remove(struct table *table, struct table_entry *entry);

static inline uint64_t table_key(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}
