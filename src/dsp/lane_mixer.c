#include "dsp/lane_mixer.h"

static bool is_pair(const struct mix_target *targets, uint32_t count)
{
    return count == 2 && targets[0].out != targets[1].out;
}

void lane_mixer_add(struct lane_mixer *mixer, const float *lane, const struct mix_target *targets,
                    uint32_t target_count, const float *next)
{
    if (is_pair(targets, target_count)) {
        lane_mixer_add_pair(mixer, lane, targets[0], targets[1], next);
        return;
    }
    lane_mixer_flush(mixer);
    mixer->kernels->mix(lane, targets, target_count, mixer->frames, next);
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
