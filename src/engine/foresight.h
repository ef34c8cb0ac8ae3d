/* Walks over many plays mostly wait for memory, since mixing has pushed it out of the caches. */
#pragma once

#include <stddef.h>

#include "base/list.h"

/* Has the processor fetch what the next plays in a list will need. `member` is the list's link in a
 * play, and `play` the one that the walk has come to. */
#define FORESEE(list, play, member) foresee(list, &(play)->member, offsetof(struct play, member))

void foresee(const struct list *list, const struct list *link, size_t offset);
