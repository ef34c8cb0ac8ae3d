/* Converts an impulse response to another rate, with a windowed sinc. The voices' resampler would
 * take off its top octave, and so dull all that goes through it. */
#pragma once

#include "dsp/convolution/impulse.h"

/* Returns a new reference, or NULL if memory runs out. Frequencies up to 0.44 of the lower rate
 * keep their gain and their time. */
const struct impulse *impulse_at_rate(const struct impulse *impulse, uint32_t rate);
