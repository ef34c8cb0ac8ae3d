/* A clip with its loop unrolled: frames run on from the start, through every pass, to the end.
 * Before and after there is silence. So a position never wraps, and a resampler that reads across
 * a seam finds what really comes next. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "assets/pages.h"
#include "model/node.h"

#define TRACK_ENDLESS (INT64_MAX / 2)

struct track {
    const struct clip *clip;
    uint32_t first, loop_first, loop_end;
    int64_t repeated; /* frames that the passes after the first add, or TRACK_ENDLESS */
};

struct track track_of(const struct clip_def *def, uint32_t passes);

static inline int64_t track_end(const struct track *track)
{
    return track->clip->frames + track->repeated;
}

/* Makes the pass that holds this frame the last. */
void track_end_loop(struct track *track, int64_t frame);

/* As many frames as follow each other in the file, or in silence. */
struct run {
    bool silent;
    int64_t in_file, count;
};

struct run track_run(const struct track *track, int64_t frame);

/* Where the first channel of these frames is, if they lie together in memory; else NULL. */
const float *track_peek(const struct track *track, int64_t from, uint32_t count);

/* A page of a stream that is not in memory reads as silence. */
void track_copy(const struct track *track, uint32_t channel, int64_t from, uint32_t count,
                float *out);
