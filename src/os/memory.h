/* Tells the system which memory is about to be used and which is done with. The calls are only
 * hints, and none is for the audio thread. */
#pragma once

#include <stddef.h>

#include "base/pool.h"

/* Maps the pages at once, so that their first use is no page fault. No byte changes, so another
 * thread may be using them. */
void memory_warm(void *bytes, size_t size);

/* Maps the pages that a pool will need next, so that a burst costs the audio thread no page faults.
 * One thread calls it, often. */
void memory_warm_pool(struct pool *pool, size_t expected);

/* Returns freed memory to the system. malloc() would otherwise keep it, separately for each thread
 * that has loaded files. */
void memory_give_back(void);

/* Keeps malloc() from holding more and more freed memory for each thread. Call it at the start. */
void memory_limit_slack(void);
