#include "mix/playhead.h"

#include <math.h>

#include "base/macros.h"
#include "dsp/simd/kernels.h"

/* This margin keeps a ramp within the resampler's range, whichever way its steps round. */
enum { STEP_SLACK = 4 * BLOCK_MAX };

int64_t step_from_speed(double speed)
{
    double step = speed * (double)STEP_ONE + 0.5;
    return (int64_t)MIN(MAX(step, (double)STEP_SLACK), (double)(STEP_MAX - STEP_SLACK));
}

struct playhead playhead_constant_speed(int64_t step)
{
    return (struct playhead){.step = step, .reached = step, .target = step};
}

static int64_t scale_step(int64_t step, double ratio)
{
    return step_from_speed((double)step / (double)STEP_ONE * ratio);
}

struct playhead playhead_scaled_speed(const struct playhead *playhead, double ratio)
{
    struct playhead scaled = *playhead;
    int64_t block_start_step = 2 * playhead->step - playhead->reached;
    int64_t change = playhead->reached - block_start_step;
    scaled.reached = scale_step(playhead->reached, ratio);
    scaled.target = scale_step(playhead->target, ratio);
    /* Both ends of this block's ramp are scaled, so that neither passes a limit. */
    int64_t scaled_change = scaled.reached - scale_step(block_start_step, ratio);
    scaled.step = scaled.reached - scaled_change / 2;
    scaled.slope =
        change ? (int64_t)((double)playhead->slope * (double)scaled_change / (double)change) : 0;
    return scaled;
}

void playhead_set_speed(struct playhead *playhead, const struct playhead *speed, int64_t now)
{
    struct read_position position = playhead_position(playhead, now);
    *playhead = *speed;
    playhead->position = position;
    playhead->anchor = now;
}

double playhead_start(struct playhead *playhead, int64_t frame, double at, int64_t step)
{
    double anchor = step == STEP_ONE ? floor(at + 0.5) : ceil(at);
    uint64_t ahead = step == STEP_ONE ? 0 : (uint64_t)((anchor - at) * (double)step);
    *playhead = playhead_constant_speed(step);
    playhead->position = (struct read_position){frame + (int64_t)(ahead >> 32), (uint32_t)ahead};
    playhead->anchor = (int64_t)anchor;
    return step == STEP_ONE ? at - anchor : 0;
}

double playhead_time_of(const struct playhead *playhead, int64_t frame)
{
    double left =
        (double)(frame - playhead->position.frame) - playhead->position.fraction * 0x1p-32;
    return (double)playhead->anchor + left * (double)STEP_ONE / (double)playhead->step;
}

bool playhead_ramp(struct playhead *playhead, int64_t target, uint32_t blocks, int64_t now,
                   uint32_t block)
{
    if (target != playhead->target) {
        playhead->target = target;
        playhead->blocks_left = blocks;
    }
    if (!playhead_is_ramping(playhead))
        return false;

    playhead->position = playhead_position(playhead, now);
    playhead->anchor = now;
    int64_t change = target - playhead->reached;
    if (playhead->blocks_left > 1)
        change /= playhead->blocks_left--;
    playhead->step = playhead->reached + change / 2;
    playhead->slope = change / block;
    playhead->reached += change;
    return true;
}

void playhead_coast(struct playhead *playhead, int64_t now, uint32_t block)
{
    int64_t target = playhead->reached;
    /* A steep fall in pitch must not stop the playhead, or it would never reach its end. */
    if (playhead->blocks_left > 0)
        target = scale_step(MAX(target + playhead->slope * block, target / 2), 1);
    playhead->target = target;
    playhead->blocks_left = 0;
    playhead_ramp(playhead, target, 0, now, block);
}
