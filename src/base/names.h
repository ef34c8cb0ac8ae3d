/* Interned names. Ids count from 0 in the order of first mention, and are never taken back. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"

#define NO_ID UINT32_MAX

/* All zeroes is an empty table. */
struct names {
    const char **texts; /* by id */
    uint32_t count;
    uint32_t *slots; /* open addressing: id + 1, or 0 */
    uint32_t slot_count;
};

/* The id of `text`, which is added if it is new. NO_ID if the arena has run out. */
uint32_t names_intern(struct names *names, struct arena *arena, const char *text);

/* NO_ID if there is no such name. `text` need not be terminated. */
uint32_t names_find(const struct names *names, const char *text, size_t length);
