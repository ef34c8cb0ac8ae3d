/* Decodes an audio file with libsndfile. Any number of threads may each decode their own file. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "assets/clip_file.h"

/* A sink receives the decoded samples. */
struct sink {
    /* The samples are interleaved, and follow the clip's `frames` so far. False stops decoding. */
    bool (*take)(struct sink *sink, struct clip_file *file, const float *samples, size_t frames);
    uint64_t claimed_frames; /* The file's header gives this length, which may be wrong, or 0. */
};

/* Fills in the file's `status`, which the other functions need. Returns false after a fault. */
bool clip_file_examine(struct clip_file *file);

/* Fills in all of the clip but its samples. Returns false after a fault, or if the sink stops. */
bool clip_file_decode_to(struct clip_file *file, struct sink *sink);

/* Makes the clip resident, unless there is a fault or it seems longer than `most_seconds`. */
bool clip_file_decode(struct clip_file *file, double most_seconds);
