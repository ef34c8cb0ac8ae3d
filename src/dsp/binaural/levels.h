/* Works out the level that each ear should get from each direction, frequency by frequency.
 *
 * A measurement also holds the colour of the loudspeaker, the microphone and the ear canal. All
 * directions share that colour, so dividing by the mean power over the sphere takes it out. This is
 * diffuse-field equalisation. */
#pragma once

#include "dsp/binaural/grid.h"

/* Loudspeakers give too little bass to measure with, and a head hardly changes it anyway. */
#define FLAT_BELOW_HZ 100.0f
#define MEASURED_FROM_HZ 200.0f

/* Little is heard above this frequency, and measurements there are mostly noise. */
#define HIGHEST_MEASURED_HZ 18000.0f

/* Returns the natural logarithms of the gains, with a row for each ear of each of the grid's
 * directions. A row has `bins` values, `bin_hz` apart. On average an ear gets half the power, as a
 * speaker does in stereo. The arena must have `on_exhaustion` set. */
float *levels_create(struct arena *arena, const struct measurements *measurements,
                     const struct grid *grid, uint32_t bins, float bin_hz);
