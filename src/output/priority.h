/* Real-time priority for whichever thread renders. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* After each block, with how much longer it took to make than it lasts; that is normally negative.
 * The first call on a thread takes priority, or leaves a request for RealtimeKit. False if it can
 * do neither. A thread that falls far behind gives it up until it has caught up, or it would starve
 * the one that could tell it to stop. So does one that nears its RLIMIT_RTTIME. */
bool priority_review(int64_t overrun);
