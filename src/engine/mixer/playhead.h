/* A position that moves through a sound at a speed. It is anchor + step x elapsed, in fixed point,
 * so it never drifts, and costs nothing while nobody looks at it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct position {
    int64_t frame;
    uint32_t fraction;
};

/* Steps are source frames for each output frame, in 32.32 fixed point. */
struct playhead {
    struct position position; /* at `anchor` */
    int64_t anchor;
    int64_t step; /* its mean over this block */
    int64_t bend; /* its growth from one frame to the next within this block */
    int64_t reached, target;
    uint32_t blocks_left;
};

/* Clamped to what the resampler can do. */
int64_t step_from_speed(double speed);

/* Passes through `frame` at the time `at`, which may lie between two output frames. At a step of
 * exactly 1 it takes the nearest, so that samples pass unchanged; returns by how much it is early.
 */
double playhead_start(struct playhead *playhead, int64_t frame, double at, int64_t step);

/* Motions, which have no position: one at a steady step, and another's at a multiple of its speed.
 */
struct playhead playhead_steady(int64_t step);
struct playhead playhead_scaled(const struct playhead *playhead, double ratio);
void playhead_take_motion(struct playhead *playhead, const struct playhead *motion, int64_t now);

struct position playhead_position(const struct playhead *playhead, int64_t now);

/* When it reaches this frame, if its step stays as it is. */
double playhead_time_of(const struct playhead *playhead, int64_t frame);

/* Call at the start of a block, and of each later one while it is turning. The step moves in a
 * straight line to `target` over that many blocks. Returns whether this block's step is new. */
bool playhead_turn(struct playhead *playhead, int64_t target, uint32_t blocks, int64_t now,
                   uint32_t block);

/* For one that nobody turns any more: it keeps turning for one block, in which its last samples
 * may still have to meet the next clip's first, and then holds its speed. */
void playhead_coast(struct playhead *playhead, int64_t now, uint32_t block);

static inline bool playhead_is_turning(const struct playhead *playhead)
{
    return playhead->step != playhead->target || playhead->reached != playhead->target;
}

static inline double position_frames(struct position position)
{
    return (double)position.frame + position.fraction * 0x1p-32;
}
