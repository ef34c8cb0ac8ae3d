#include "dsp/lane_mixer.h"

static bool is_pair(const struct mix_target *taps, uint32_t count)
{
    return count == 2 && taps[0].out != taps[1].out;
}

void lane_mixer_add(struct lane_mixer *queue, const float *lane, const struct mix_target *taps,
                    uint32_t tap_count, const float *next)
{
    struct mix_group *group = &queue->group;
    if (!is_pair(taps, tap_count)) {
        lane_mixer_flush(queue);
        queue->kernels->mix(lane, taps, tap_count, queue->frames, next);
        return;
    }
    if (taps[0].out != group->out[0] || taps[1].out != group->out[1]) {
        lane_mixer_flush(queue);
        group->out[0] = taps[0].out;
        group->out[1] = taps[1].out;
    }
    group->is_ramped =
        (queue->count > 0 && group->is_ramped) || taps[0].slope != 0 || taps[1].slope != 0;
    group->lanes[queue->count++] = (struct grouped_lane){
        lane, next ? next : lane, {taps[0].gain, taps[1].gain}, {taps[0].slope, taps[1].slope}};
    if (queue->count == MIX_GROUP) {
        queue->kernels->mix_group(group, queue->frames);
        queue->count = 0;
    }
}

void lane_mixer_flush(struct lane_mixer *queue)
{
    const struct mix_group *group = &queue->group;
    for (const struct grouped_lane *lane = group->lanes; queue->count > 0; queue->count--, lane++) {
        struct mix_target taps[] = {{group->out[0], lane->gains[0], lane->slopes[0]},
                                    {group->out[1], lane->gains[1], lane->slopes[1]}};
        queue->kernels->mix(lane->samples, taps, 2, queue->frames, lane->next);
    }
}
