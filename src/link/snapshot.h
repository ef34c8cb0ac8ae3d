/* A snapshot holds all that /hear needs of the engine at one moment. The control side allocates
 * it, and when it comes back works out what reaches the point. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vec3.h"

/* The engine remembers this many plays that have ended. */
enum { MAX_RECENTLY_ENDED = 256 };

/* An emission is a play at one position. */
struct emission {
    uint32_t play, event;
    uint32_t emitter; /* This is a handle, or NO_ID. */
    float loudness;
    struct vec3 position;
    uint32_t zone;  /* This is the zone that a game has named, or NO_ID. */
    bool ended;     /* The key and the handle mean what they did at REPORT_RECENTLY_ENDED. */
    bool same_play; /* The emission before this one is of the same play. */
};

struct snapshot {
    struct vec3 point;
    float *openings;       /* The portals' openings are indexed by id. */
    uint32_t portal_count; /* There is room for this many. The engine may lower the count. */
    uint32_t count, capacity;
    bool overflowed;
    struct emission emissions[];
};
