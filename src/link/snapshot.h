/* All that /hear needs of the engine, at one moment. The control side allocates a snapshot, and
 * works out what reaches the point when it comes back. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vec3.h"

/* How many plays that have ended are remembered. */
enum { MAX_RECENTLY_ENDED = 256 };

/* A play at one position. */
struct emission {
    uint32_t play, event;
    uint32_t emitter; /* a handle, or NO_ID */
    float loudness;
    struct vec3 position;
    bool ended;     /* so its key and handle mean only what they did at its REPORT_RECENTLY_ENDED */
    bool same_play; /* as the one before it */
};

struct snapshot {
    struct vec3 point;
    float *openings;       /* by id */
    uint32_t portal_count; /* that there is room for; the engine may lower it */
    uint32_t count, capacity;
    uint32_t charge; /* against the listings that may be on their way */
    bool overflowed;
    struct emission emissions[];
};
