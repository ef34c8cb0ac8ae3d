/* A voice's own ramps usually smooth its placement. They cannot while something else in the play is
 * gliding, since that keeps them short. Nor can they when another listener becomes the loudest,
 * since the timbre then needs longer. In those cases the placement itself is smoothed. */
#pragma once

#include "engine/scene/source.h"

/* An environmental source slews by itself. */
static inline bool source_can_be_smoothed(const struct source *source)
{
    return !source->event->environmental && event_has_one_placement(source->event);
}

/* Spreads the change of position that has just come until that frame. */
static inline void source_smooth_until(struct source *source, int64_t frame)
{
    source->smoothing.position_end = frame;
}

/* Replaces the target placement with the one that has been reached. Call it once in each block. */
void source_smooth(struct source *source, const struct engine_clock *clock, bool is_new,
                   struct placement *placement);
