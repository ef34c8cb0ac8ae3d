/* Real-time priority for whichever thread renders. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* After each block, with how much longer it took to make than it lasts; that is normally negative.
 * The first call on a thread asks for priority. A thread that falls far behind gives it up until it
 * has caught up, or it would starve the one that could tell it to stop. False if it is refused. */
bool priority_review(int64_t overrun);
