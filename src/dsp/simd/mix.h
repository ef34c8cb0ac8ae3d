/* Adds lanes to their buffers, two buffers at a time so that a stereo pan is one pass. */
#pragma once

#include <stdbool.h>

#include "dsp/simd/kernels.h"
#include "dsp/simd/vector.h"

INLINE void mix_pass(const float *lane, const struct mix_target *targets, int count,
                     uint32_t frames, const float *next, bool ramped)
{
    struct mix_target target[2] = {targets[0], targets[count - 1]};
    floats frame = to_floats(lane_numbers());
    for (size_t line = 0; line < frames; line += LINE_FLOATS) {
        __builtin_prefetch(next + line + LINE_FLOATS - 1);
        UNROLLED
        for (int v = 0; v < LINE_FLOATS / WIDTH; v++) {
            size_t i = line + v * WIDTH;
            floats samples = load(lane + i);
            UNROLLED
            for (int t = 0; t < count; t++) {
                floats gain =
                    ramped ? target[t].gain + frame * target[t].slope : splat(target[t].gain);
                store(target[t].out + i, load(target[t].out + i) + samples * gain);
            }
            frame += (float)WIDTH;
        }
    }
}

INLINE void mix_to_targets(const float *lane, const struct mix_target *targets, int count,
                           uint32_t frames, const float *next)
{
    if (targets[0].slope == 0 && targets[count - 1].slope == 0)
        mix_pass(lane, targets, count, frames, next, false);
    else
        mix_pass(lane, targets, count, frames, next, true);
}

static inline void mix(const float *lane, const struct mix_target *targets, uint32_t target_count,
                       uint32_t frames, const float *next)
{
    next = next ? next : lane;
    /* The passes prefetch by the ends of cache lines, so they miss the first line. */
    __builtin_prefetch(next);
    for (; target_count >= 2; target_count -= 2, targets += 2)
        mix_to_targets(lane, targets, 2, frames, next);
    if (target_count)
        mix_to_targets(lane, targets, 1, frames, next);
}

INLINE void mix_group_vector(const struct mix_group *group, size_t i, floats frame, bool ramped)
{
    floats sums[2] = {load(group->out[0] + i), load(group->out[1] + i)};
    UNROLLED
    for (int k = 0; k < MIX_GROUP; k++) {
        const struct grouped_lane *lane = &group->lanes[k];
        floats samples = load_once(lane->samples + i);
        UNROLLED
        for (int t = 0; t < 2; t++)
            sums[t] += samples *
                       (ramped ? lane->gains[t] + frame * lane->slopes[t] : splat(lane->gains[t]));
    }
    store(group->out[0] + i, sums[0]);
    store(group->out[1] + i, sums[1]);
}

INLINE void mix_group_pass(const struct mix_group *shared, uint32_t frames, bool ramped)
{
    /* No store can alias a local copy, so it stays in registers. */
    struct mix_group group = *shared;
    floats frame = to_floats(lane_numbers());
    for (size_t line = 0; line < frames; line += LINE_FLOATS) {
        UNROLLED
        for (int k = 0; k < MIX_GROUP; k++)
            __builtin_prefetch(group.lanes[k].next + line + LINE_FLOATS - 1);
        UNROLLED
        for (int v = 0; v < LINE_FLOATS / WIDTH; v++) {
            mix_group_vector(&group, line + v * WIDTH, frame, ramped);
            frame += (float)WIDTH;
        }
    }
}

static inline void mix_group(const struct mix_group *group, uint32_t frames)
{
    UNROLLED
    for (int k = 0; k < MIX_GROUP; k++)
        __builtin_prefetch(group->lanes[k].next);
    if (group->is_ramped)
        mix_group_pass(group, frames, true);
    else
        mix_group_pass(group, frames, false);
}
