/* Reports tell the control side what has happened in the engine, in order. */
#pragma once

#include <stdint.h>

#include "link/command.h"

/* Room is kept for the first five, so they are never lost. Every post that made a play gets
 * exactly one REPORT_ENDED or REPORT_DROPPED. */
enum report_type {
    REPORT_BATCH,   /* A part is back, `detail` frames after the first. What it caused follows. */
    REPORT_POSTED,  /* An action has posted a play that the control side has not heard of. */
    REPORT_RETIRED, /* The engine is done with `version`. */
    REPORT_ENDED,
    REPORT_DROPPED,
    REPORT_STARTED,
    REPORT_SUBTITLE, /* The play says `text`. It will last `detail` frames, or NO_ID if unknown. */
    REPORT_CLIP,
    REPORT_MARKER, /* The play has passed a timeline's marker or a file's cue, called `text`. */
    REPORT_BEAT,
    REPORT_RECENTLY_ENDED, /* /hear may still name the play. `detail` is its emitter's handle. */
    REPORT_EXHAUSTED,      /* A play is virtual because of `max_players`. */
    REPORT_LATE, /* `page` was missed in a block, whose number ends in the bits of `detail`. */
    REPORT_UNREADABLE, /* The play has skipped the clip `detail`, whose file has failed. */
    /* These four are sent only while a client follows the trace. */
    REPORT_STAMP,     /* The next report is of this play, on the frame that ends in `detail`. */
    REPORT_STATE,     /* The play's state has become `detail`. */
    REPORT_EXPLAINED, /* An explanation of the play's level waits on the link's other ring. */
    REPORT_VOICES,    /* `voices` are the most since the last such report. `detail` is a stamp's. */
    /* The rest report changes that no client made. `play` caused the change, or is NO_ID. */
    REPORT_MIX,      /* A mix has become active or inactive. */
    REPORT_VARIABLE, /* A variable has been set globally, or on `emitter`. */
    REPORT_PAUSED,   /* The play itself has been paused or resumed. */
};

enum end_reason { END_FINISHED, END_STOPPED, END_STOLEN, END_RUNAWAY };
enum drop_reason { DROP_NONE, DROP_LIMIT, DROP_COOLDOWN, DROP_POOL, DROP_PAUSED, DROP_EXPIRED };

struct report {
    enum report_type type;
    uint32_t play, event;
    uint32_t detail; /* This is a reason, an id, or the posting play. */
    union {
        struct batch *batch;
        struct model_version *version;
        const struct event_def *def; /* The play runs by this definition. */
        struct page *page;
        struct {
            int32_t bar, beat;
        } beat;
        const char *text;    /* The text belongs to a version that has not been retired. */
        int64_t block_start; /* A post happened in the block that starts here. */
        uint32_t emitter;    /* This is a handle, or NO_ID. */
        int64_t posted_at;
        struct {
            uint32_t serial, emitter;
        } stamp;
        struct {
            uint32_t real, all;
        } voices;
    };
};
