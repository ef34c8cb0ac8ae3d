/* Tells an output that keeps running dry from one that has had a mishap. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { UNDERRUNS_TOLERATED = 3 };

/* All zeros for a stream that has just opened. */
struct underruns {
    uint32_t count;                    /* as it was at the last look */
    uint32_t looks;                    /* that have found it changed */
    int64_t when[UNDERRUNS_TOLERATED]; /* the latest of those, as a ring */
};

/* Call this regularly, with the stream's count of underruns. However many there were between two
 * calls, they are taken as one. True at the fourth within ten seconds. */
bool underruns_persist(struct underruns *underruns, uint32_t count, int64_t now);
