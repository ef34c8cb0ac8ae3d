/* Remembers where a play has left the cases of its switches, for `enter: resume`. A bookmark
 * outlasts its switch's node, which a seek or a loop replaces. */
#pragma once

#include <stdint.h>

#include "base/list.h"
#include "base/pool.h"

struct play;

enum entry_kind {
    ENTRY_AT_START,
    ENTRY_AFTER_TIME,  /* The case is as it would be after so long, loops and all. */
    ENTRY_AT_POSITION, /* A timeline's cursor lands there, whatever loops lie before it. */
    ENTRY_AT_MARKER,
};

/* What one node had chosen. */
struct choice {
    uint32_t index; /* This child was playing. */
    uint32_t turn;
    uint64_t seed;
};

enum { MAX_CHOICES = 8 };

/* Where a case is entered. The choices lead from the case's own node down to one part. The seconds
 * count from the start of that part's pickup, at the case's own pitch. */
struct entry_point {
    enum entry_kind kind;
    double seconds;
    uint32_t marker;
    uint32_t choice_count;
    struct choice choices[MAX_CHOICES];
};

void bookmarks_init(struct pool *pool, struct arena *arena);

/* `id` is that of the switch's definition. ENTRY_AT_START stands for having no bookmark. */
struct entry_point bookmark_get(const struct play *play, uint32_t id, uint32_t index);
void bookmark_set(struct play *play, uint32_t id, uint32_t index, struct entry_point point);

void bookmarks_free(struct play *play);
