/* What the engine tells the control side, in the order in which it happened. */
#pragma once

#include <stdint.h>

#include "link/command.h"

/* Room is kept for the first five, so they are never lost. Every post that made a play gets
 * exactly one REPORT_ENDED or REPORT_DROPPED. */
enum report_type {
    REPORT_BATCH,   /* a part is back, `detail` frames after the first; what it caused follows */
    REPORT_POSTED,  /* by an action, so the control side has not heard of the play */
    REPORT_RETIRED, /* a version, which the engine is done with */
    REPORT_ENDED,
    REPORT_DROPPED,
    REPORT_STARTED,
    REPORT_CLIP,
    REPORT_MARKER,
    REPORT_BEAT,
    REPORT_RECENTLY_ENDED, /* /hear will name the play after its end; `detail` is its emitter's
                              handle */
    REPORT_EXHAUSTED,      /* a play is virtual for `max_players` */
    /* What no client has set itself has changed. `play` is the one that caused it, or NO_ID. */
    REPORT_MIX,      /* whether it is active */
    REPORT_VARIABLE, /* globally, or on `emitter` */
    REPORT_PAUSED,   /* whether the play itself is */
};

enum end_reason { END_FINISHED, END_STOPPED, END_STOLEN, END_RUNAWAY };
enum drop_reason { DROP_NONE, DROP_LIMIT, DROP_COOLDOWN, DROP_POOL, DROP_PAUSED };

struct report {
    enum report_type type;
    uint32_t play, event;
    uint32_t detail; /* a reason, an id, a beat counted from 0, or the play whose action posted */
    union {
        struct batch *batch;
        struct model_version *version;
        const struct model *model; /* the play's */
        int64_t block_start;       /* of a post */
        uint32_t emitter;          /* a handle, or NO_ID */
    };
};
