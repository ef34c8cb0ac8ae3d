#include "dsp/lane_mixer.h"

static bool is_pair(const struct mix_target *targets, uint32_t count)
{
    return count == 2 && targets[0].out != targets[1].out;
}

void lane_mixer_add(struct lane_mixer *mixer, const float *lane, const struct mix_target *targets,
                    uint32_t target_count, const float *next)
{
    struct mix_group *group = &mixer->group;
    if (!is_pair(targets, target_count)) {
        lane_mixer_flush(mixer);
        mixer->kernels->mix(lane, targets, target_count, mixer->frames, next);
        return;
    }
    if (targets[0].out != group->out[0] || targets[1].out != group->out[1]) {
        lane_mixer_flush(mixer);
        group->out[0] = targets[0].out;
        group->out[1] = targets[1].out;
    }
    group->is_ramped =
        (mixer->count > 0 && group->is_ramped) || targets[0].slope != 0 || targets[1].slope != 0;
    group->lanes[mixer->count++] = (struct grouped_lane){lane,
                                                         next ? next : lane,
                                                         {targets[0].gain, targets[1].gain},
                                                         {targets[0].slope, targets[1].slope}};
    if (mixer->count == MIX_GROUP) {
        mixer->kernels->mix_group(group, mixer->frames);
        mixer->count = 0;
    }
}

void lane_mixer_flush(struct lane_mixer *mixer)
{
    const struct mix_group *group = &mixer->group;
    for (const struct grouped_lane *lane = group->lanes; mixer->count > 0; mixer->count--, lane++) {
        struct mix_target targets[] = {{group->out[0], lane->gains[0], lane->slopes[0]},
                                       {group->out[1], lane->gains[1], lane->slopes[1]}};
        mixer->kernels->mix(lane->samples, targets, 2, mixer->frames, lane->next);
    }
}
