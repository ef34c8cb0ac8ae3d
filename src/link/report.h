/* What the engine tells the control side, in the order in which it happened. */
#pragma once

#include <stdint.h>

#include "link/command.h"

/* Room is kept for the first three, so they are never lost. Every post that made a play gets
 * exactly one REPORT_ENDED or REPORT_DROPPED. */
enum report_type {
    REPORT_BATCH, /* it comes back; what its commands caused follows */
    REPORT_ENDED,
    REPORT_DROPPED,
    REPORT_STARTED,
    REPORT_CLIP,
};

enum end_reason { END_FINISHED, END_STOPPED, END_RUNAWAY };
enum drop_reason { DROP_POOL };

struct report {
    enum report_type type;
    uint32_t play, event;
    uint32_t detail; /* a reason, or a clip's id */
    struct batch *batch;
};
