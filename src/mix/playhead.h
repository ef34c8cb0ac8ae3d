/* A position that moves through a sound at some speed. The position is worked out on demand, as
 * anchor + step x elapsed in fixed point, so it never drifts and costs nothing while unused.
 *
 * A step is the number of source frames for each output frame, in 32.32 fixed point. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "dsp/simd/read_path.h"

struct read_position {
    int64_t frame;
    uint32_t fraction;
};

struct playhead {
    struct read_position position; /* This is where the playhead is at the frame `anchor`. */
    int64_t anchor;
    int64_t step;    /* This is the mean step over the current block. */
    int64_t slope;   /* The step grows by this much from frame to frame within the block. */
    int64_t reached; /* This is the step at the end of the block. */
    int64_t target;
    uint32_t blocks_left;
};

/* Clamps the speed to the resampler's range. */
int64_t step_from_speed(double speed);

/* Starts the playhead so that it passes `frame` at the time `at`, which may lie between two output
 * frames. A step of exactly 1 starts on the nearest frame instead, so that samples pass unchanged.
 * Returns how many frames early that makes the playhead. */
double playhead_start(struct playhead *playhead, int64_t frame, double at, int64_t step);

/* These two return a speed with no position: a constant one, or a multiple of another playhead's,
 * with its ramp. playhead_set_speed() gives such a speed to a playhead. */
struct playhead playhead_constant_speed(int64_t step);
struct playhead playhead_scaled_speed(const struct playhead *playhead, double ratio);
void playhead_set_speed(struct playhead *playhead, const struct playhead *speed, int64_t now);

static inline struct read_position playhead_position(const struct playhead *playhead, int64_t now)
{
    /* The product is taken in halves, since the whole would overflow within a day. */
    int64_t elapsed = now - playhead->anchor;
    uint32_t part = (uint32_t)playhead->step;
    uint64_t low = (uint64_t)part * (uint32_t)elapsed + playhead->position.fraction;
    int64_t frames =
        (playhead->step >> 32) * elapsed + part * (elapsed >> 32) + (int64_t)(low >> 32);
    return (struct read_position){playhead->position.frame + frames, (uint32_t)low};
}

/* Returns when the playhead reaches the frame, if its step stays as it is. */
double playhead_time_of(const struct playhead *playhead, int64_t frame);

/* Ramps the step to `target` over that many blocks. Call it at the start of every block for as long
 * as the playhead is ramping. Returns whether this block has a new step. */
bool playhead_ramp(struct playhead *playhead, int64_t target, uint32_t blocks, int64_t now,
                   uint32_t block);

/* Stands in for playhead_ramp() once nobody sets the target any more. The ramp runs for one more
 * block, in which the last samples may have to meet the next clip's first. Then the speed holds. */
void playhead_coast(struct playhead *playhead, int64_t now, uint32_t block);

static inline bool playhead_is_ramping(const struct playhead *playhead)
{
    return playhead->step != playhead->target || playhead->reached != playhead->target;
}

static inline double read_position_frames(struct read_position position)
{
    return (double)position.frame + position.fraction * 0x1p-32;
}
