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
};

/* Where a case is entered. The seconds count from the start of its pickup, at its own pitch. */
struct entry_point {
    enum entry_kind kind;
    double seconds;
};

void bookmarks_init(struct pool *pool, struct arena *arena);

/* `id` is that of the switch's definition. ENTRY_AT_START stands for having no bookmark. */
struct entry_point bookmark_get(const struct play *play, uint32_t id, uint32_t index);
void bookmark_set(struct play *play, uint32_t id, uint32_t index, struct entry_point point);

void bookmarks_free(struct play *play);
