/* A track is a clip with its loop unrolled: its frames run from the start, through every pass, to
 * the end, with silence before and after. A position on a track therefore never wraps, and a
 * resampler that reads across a loop's seam finds what really comes next. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "assets/clip.h"
#include "assets/pages.h"

#define TRACK_ENDLESS (INT64_MAX / 2)

struct track {
    const struct clip *clip;
    uint32_t first, loop_first, loop_end; /* These are frames of the clip. */
    /* The last frame is repeated so often, or so many are left out if this is negative. */
    int32_t stretch : 31;
    bool is_followed : 1; /* Another track takes over where this one ends. */
    int64_t repeated;     /* The passes after the first add this many frames, or TRACK_ENDLESS. */
};

/* A stretch of a track that is all silence, or that lies in one piece in the clip. */
struct track_run {
    bool is_silent;
    int64_t in_clip, count;
};

/* Plays the loop that many times, or for ever with UINT32_MAX. */
struct track track_create(const struct clip *clip, uint32_t first, uint32_t loop_first,
                          uint32_t loop_end, uint32_t passes);

static inline int64_t track_end(const struct track *track)
{
    return track->clip->frames + track->repeated + track->stretch;
}

/* Returns the first end of a pass of the loop at or after the frame, or -1 if the track has none.
 */
int64_t track_next_seam(const struct track *track, int64_t frame);

/* Makes the pass that holds this frame the last. */
void track_end_loop(struct track *track, int64_t frame);

/* Adds that many frames to the end, or takes them away, so that it meets the track that follows. */
static inline void track_meet_next(struct track *track, int frames)
{
    track->is_followed = true;
    track->stretch += frames;
}

/* Ends the track at that frame, for another to follow. Returns false if its end is too far off. */
bool track_cut(struct track *track, int64_t frame);

/* Returns the longest run that begins at the frame. */
struct track_run track_run_at(const struct track *track, int64_t frame);

/* Returns the first channel of these frames if they lie together in memory, or else NULL. */
const float *track_peek(const struct track *track, int64_t from, uint32_t count);

/* A page that is not in memory reads as silence. */
void track_copy(const struct track *track, uint32_t channel, int64_t from, uint32_t count,
                float *out);

/* These ask for the pages that hold the frames, and return the first of them that is not ready, or
 * NULL. The engine's block starts at the frame `block`. */
void track_want_pages(const struct track *track, int64_t from, int64_t count, struct pages *pages,
                      int64_t block);
struct page *track_missing_page(const struct track *track, int64_t from, int64_t count,
                                struct pages *pages, int64_t block);
