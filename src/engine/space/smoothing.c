#include "engine/space/smoothing.h"

#define TIMBRE_SECONDS 0.1

/* Returns the share of the remaining way that this block goes. */
static float share_of_block(struct source *source, const struct engine_clock *clock, int64_t end)
{
    source_keep_moving(source, end);
    int64_t blocks = (end - clock->now) / clock->block;
    return blocks > 1 ? 1 / (float)blocks : 1;
}

void source_smooth(struct source *source, const struct engine_clock *clock, bool is_new,
                   struct placement *placement)
{
    struct placement_smoothing *smoothing = &source->smoothing;
    if (!source->is_real || !smoothing->current.panning.is_spatial || is_new)
        smoothing->position_end = smoothing->timbre_end = 0;
    else if (placement->listener != smoothing->current.listener)
        smoothing->timbre_end = clock->now + (int64_t)clock_frames(clock, TIMBRE_SECONDS);

    struct placement target = *placement;
    if (clock->now < smoothing->position_end)
        *placement = placement_blend(&smoothing->current, target,
                                     share_of_block(source, clock, smoothing->position_end));
    if (clock->now < smoothing->timbre_end) {
        target = placement_blend(&smoothing->current, target,
                                 share_of_block(source, clock, smoothing->timbre_end));
        placement->lowpass = target.lowpass;
        placement->doppler = target.doppler;
        placement->panning.spread = target.panning.spread;
    }
    smoothing->current = *placement;
}
