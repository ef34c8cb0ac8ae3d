/* The filters of the `high` resampler. Each passes a constant and a ramp exactly. Designing them
 * takes too long for the audio thread. */
#pragma once

#include <stdint.h>

#include "dsp/simd/kernels.h"

/* The interpolator's step is at most STRIDE_MAX. Its input is band-limited for a step of at least
 * half that, which leaves enough room between the signal and its images. */
enum { STRIDE_MAX = 3, LOWPASS_PAIRS_MIN = 12, LOWPASS_WEIGHTS = 3 * SUBBLOCK };

/* The weights for kernels.convolve or kernels.convolve_twice, padded with zeroes. */
struct lowpass {
    float weights[LOWPASS_WEIGHTS];
    uint32_t pairs;
};

void design_half_band(float weights[HALF_BAND_PAIRS]);
void design_farrow(struct farrow *farrow);

/* Designs a low-pass that writes `phases` samples, 1 or 2, for each that it reads. Interpolated at
 * a step of `stride`, they are flat to a third of the output's rate and hold nothing above half of
 * it. */
void design_lowpass(struct lowpass *lowpass, uint32_t phases, double stride);
