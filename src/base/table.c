#include "base/table.h"

#include "base/random.h"

bool table_init(struct table *table, struct arena *arena, uint32_t expected)
{
    uint32_t count = 16;
    while (count < expected)
        count *= 2;
    *table = (struct table){ARENA_NEW(arena, struct table_entry *, count), count - 1};
    return table->buckets != NULL;
}

/* Keys are often counted out and then used in order, so eight in a row share a cache line. */
static struct table_entry **bucket_of(const struct table *table, uint64_t key)
{
    return &table->buckets[(scramble(key / 8) ^ key % 8) & table->mask];
}

static struct table_entry *first_with(struct table_entry *entry, uint64_t key)
{
    while (entry && entry->key != key)
        entry = entry->next;
    return entry;
}

struct table_entry *table_find(const struct table *table, uint64_t key)
{
    return first_with(*bucket_of(table, key), key);
}

struct table_entry *table_find_next(const struct table_entry *entry)
{
    return first_with(entry->next, entry->key);
}

void table_add(struct table *table, struct table_entry *entry, uint64_t key)
{
    struct table_entry **bucket = bucket_of(table, key);
    *entry = (struct table_entry){*bucket, key};
    *bucket = entry;
}

void table_remove(struct table *table, struct table_entry *entry)
{
    for (struct table_entry **at = bucket_of(table, entry->key); *at; at = &(*at)->next) {
        if (*at == entry) {
            *at = entry->next;
            return;
        }
    }
}
