/* Makes a head from measurements, in these steps:
 *
 *     grid.h           chooses the measurements, and relates them to the points of the table
 *     levels.h         takes out the colour that all directions share
 *     short_filters.h  turns each ear's levels into a minimum-phase filter
 *     components.h     finds the shared filters, whose sums come closest to all of those
 *     delay_meter.h    finds the interaural delay that the filters lack
 *
 * Only the portable kernels are used, so that a head does not depend on the instruction set. */
#pragma once

#include "base/arena.h"
#include "dsp/binaural/measurements.h"

/* Designs a head for the engine's rate, in the arena, which must not have `on_exhaustion` set.
 * Returns NULL if memory runs out. It takes about a tenth of a second. */
const struct head *head_design(struct arena *arena, const struct measurements *measurements,
                               uint32_t rate);
