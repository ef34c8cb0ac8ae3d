/* Adds lanes to their buffers. Most lanes go to the same two buffers, and adding several of those
 * in one pass saves reading and writing the buffers for each. The order of the additions is kept,
 * so the sum is bit for bit what kernels.mix would have made. */
#pragma once

#include <stdint.h>

#include "dsp/simd/kernels.h"

struct lane_mixer {
    const struct kernels *kernels;
    uint32_t frames;
    uint32_t count; /* This many lanes are waiting in the group. */
    struct mix_group group;
};

/* Works as kernels.mix does, but the lane must not change, nor may its buffers be used, until the
 * next flush. */
void lane_mixer_add(struct lane_mixer *mixer, const float *lane, const struct mix_target *targets,
                    uint32_t target_count, const float *next);
void lane_mixer_flush(struct lane_mixer *mixer);

/* This is lane_mixer_add() for two targets in different buffers. */
static inline void lane_mixer_add_pair(struct lane_mixer *mixer, const float *lane,
                                       struct mix_target first, struct mix_target second,
                                       const float *next)
{
    struct mix_group *group = &mixer->group;
    if (first.out != group->out[0] || second.out != group->out[1]) {
        lane_mixer_flush(mixer);
        group->out[0] = first.out;
        group->out[1] = second.out;
    }
    group->is_ramped =
        (mixer->count > 0 && group->is_ramped) || first.slope != 0 || second.slope != 0;
    group->lanes[mixer->count++] = (struct grouped_lane){
        lane, next ? next : lane, {first.gain, second.gain}, {first.slope, second.slope}};
    if (mixer->count == MIX_GROUP) {
        mixer->kernels->mix_group(group, mixer->frames);
        mixer->count = 0;
    }
}
