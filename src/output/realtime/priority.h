/* Gets real-time priority for whichever thread renders. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Call this after each block, with how many nanoseconds longer the block took to make than it
 * lasts, which is normally negative. The first call on a thread takes priority, or leaves a request
 * for RealtimeKit; it returns false if it can do neither. A thread that falls far behind gives up
 * priority until it has caught up, or it would starve the thread that could tell it to stop. So
 * does one that nears its RLIMIT_RTTIME. */
bool priority_review(int64_t overrun);
