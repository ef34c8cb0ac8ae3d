/* Fetches plays into the processor's caches ahead of a walk, since mixing has pushed them out. This
 * has nothing to do with nodes/prefetch.h, which asks for the pages of streams. */
#pragma once

#include "engine/plays/play.h"

/* Has the processor fetch what the next few plays in the list will need. `member` is the list's
 * link in a play, and `play` is the one that the walk has come to. */
#define PREFETCH_NEXT_PLAYS(list, play, member) \
    prefetch_next_plays(list, &(play)->member, offsetof(struct play, member))

void prefetch_next_plays(const struct list *list, const struct list *link, size_t offset);

/* How much of each play a walk reads. */
enum play_use { USE_VERSION, USE_DEFINITIONS, USE_ALL };

/* Does the same for a walk through the pool that has come to that index. */
void prefetch_plays_in_pool(const struct plays *plays, uint32_t index, enum play_use use);
