/* Interned names. Ids count from 0 in the order of first mention, and are never taken back. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"

#define NO_ID UINT32_MAX

/* All zeroes is an empty table. A copy of the struct may be added to, from another arena, while
 * other threads read the original: the two share their memory, and the original sees no change. */
struct names {
    const char **texts; /* An id is an index into this array. */
    uint32_t count;
    uint32_t slot_count;
    struct name_slots *slots;
};

/* Returns the id of `text`, which is added if it is new, or NO_ID if the arena has run out. */
uint32_t names_intern(struct names *names, struct arena *arena, const char *text);

/* Makes room for that many names in all, which spares the arena the tables on the way there.
 * Returns false if the arena has run out. */
bool names_reserve(struct names *names, struct arena *arena, uint32_t count);

/* Returns NO_ID if there is no such name. `text` need not be terminated. */
uint32_t names_find(const struct names *names, const char *text, size_t length);
