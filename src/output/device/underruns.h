/* Tells an output whose underruns persist from one that has had a mishap. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { UNDERRUNS_TOLERATED = 3 };

/* This is all zeroes for a stream that has just opened. */
struct underruns {
    uint32_t count;                    /* The stream had so many underruns at the last call. */
    uint32_t burst_count;              /* So many calls have found the count changed. */
    int64_t when[UNDERRUNS_TOLERATED]; /* This ring holds the times of the latest bursts. */
};

/* Call this regularly, with the stream's count of underruns. All those between two calls count as
 * one burst. Returns true at the fourth burst within ten seconds. */
bool underruns_persist(struct underruns *underruns, uint32_t count, int64_t now);
