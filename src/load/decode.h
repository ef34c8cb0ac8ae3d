/* One audio file to one clip. Any number of threads may each decode their own. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

#include "load/stamp.h"
#include "model/clip.h"

/* Of two nodes' wishes for one file, the later here wins. */
enum streaming { STREAM_IF_LONG, STREAM_ALWAYS, STREAM_NEVER };

enum { LONG_CLIP_SECONDS = 20, FLAW_BYTES = 80 };

/* A place where a voice may come in without warning. */
struct entry_point {
    const struct entry_point *next;
    double seconds;
    uint32_t frame; /* added to the seconds */
};

/* What a model remembers of a clip's file. */
struct clip_stamp {
    struct stamp file;
    bool cache_failed; /* so the clip is resident, though it should be streamed */
};

struct clip_file {
    uint32_t id;       /* in NAMES_CLIP */
    struct clip *clip; /* its samples come from malloc(), and are NULL after a fault */
    const char *path;  /* for the system */
    enum streaming streaming;
    const struct entry_point *entry_points; /* besides the file's start and its own loop's */

    struct stat status;
    struct clip_stamp stamp;
    bool has_changed; /* so soon after it was last read that the cache may not tell */
    char fault[120];  /* why it cannot be read; empty if it can */
    bool is_missing, ran_out_of_memory;
    const char *flaw;             /* worth a warning, to follow its name: "is truncated"; or NULL */
    char cached_flaw[FLAW_BYTES]; /* where `flaw` points if the cache told it */
    int cache_error;              /* the errno that keeps it from being streamed */
};

/* Where decoded sound goes. */
struct sink {
    /* The samples are interleaved, and follow the clip's `frames` so far. False stops decoding. */
    bool (*take)(struct sink *sink, struct clip_file *file, const float *samples, size_t frames);
    uint64_t claimed_frames; /* by the file's header, which may be wrong; 0 if it does not say */
};

static inline bool clip_is_long(const struct clip *clip)
{
    return clip->frames > (uint64_t)LONG_CLIP_SECONDS * clip->rate;
}

/* Fills in `status`, which the others need. False after a fault. */
bool clip_file_examine(struct clip_file *file);

/* Fills in all of the clip but its samples. False after a fault, or if the sink stopped it. */
bool clip_file_decode_to(struct clip_file *file, struct sink *sink);

/* Makes the clip resident, unless there is a fault or it seems to be longer than this. */
bool clip_file_decode(struct clip_file *file, double most_seconds);
