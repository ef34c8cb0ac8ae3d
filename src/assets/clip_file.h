/* One audio file on its way to becoming a clip: what is wanted of it, and how loading went. */
#pragma once

#include <stdbool.h>

#include "assets/clip.h"
#include "assets/stamp.h"
#include "os/files.h"

/* When two nodes want different things of one file, the later value here wins. */
enum streaming { STREAM_IF_LONG, STREAM_ALWAYS, STREAM_NEVER };

enum { LONG_CLIP_SECONDS = 20, FLAW_BYTES = 80 };

/* A point at which a voice may start without notice, so a stream keeps it in memory. */
struct entry_point {
    const struct entry_point *next;
    double seconds;
    uint32_t frame; /* The frame is added to the seconds. */
};

/* What a later load must know of a clip's file, to tell whether it can reuse the clip. */
struct clip_stamp {
    struct stamp file;
    bool cache_failed; /* The clip should be streamed, but had to be made resident. */
};

struct clip_file {
    /* The caller fills in these members. */
    uint32_t id;
    const char *name; /* The clip takes this id and this name. */
    const char *path;
    enum streaming streaming;
    const struct entry_point *entry_points; /* The file's start and its own loop are implied. */
    bool has_changed; /* The file changed so soon after a read that the cache may not notice. */

    /* Loading fills in these members. */
    struct clip *clip; /* The caller owns the reference. After a fault there is no clip. */
    struct file_status status;
    struct clip_stamp stamp;
    char fault[120]; /* This says why the file cannot be read, and is empty if it can. */
    bool is_missing, ran_out_of_memory;
    const char *flaw; /* A warning puts this after the file's name, as in "is truncated". */
    char cached_flaw[FLAW_BYTES]; /* `flaw` points here if it came from the cache. */
    int cache_error;              /* This errno kept the clip from being streamed. */
};
