/* Fits short minimum-phase filters to wanted levels.
 *
 * The error of a fit is weighted by frequency, roughly as hearing weighs it. A filter is given as
 * coordinates in which that error is plain distance, so that filters can be compared and
 * approximated with no further regard to frequency. The first coordinate alone is an impulse. */
#pragma once

#include "dsp/fft.h"

struct short_filters {
    struct fft fft; /* Levels are given at the bins of this transform. */
    uint32_t taps;  /* A filter has this many taps, and as many coordinates. */
    float *weights; /* Each bin's squared error counts this much. */
    /* Row n of `axes` is the filter of coordinate n. `transposed` is the same matrix by columns. */
    float *axes, *transposed;
};

/* `taps` is a multiple of SUBBLOCK. The arena must have `on_exhaustion` set. */
struct short_filters short_filters_create(struct arena *arena, uint32_t rate, uint32_t taps);

/* The levels are natural logarithms of gains. */
void short_filter_fit(const struct short_filters *filters, const float *levels, float *coordinates);

void short_filter_taps(const struct short_filters *filters, const float *coordinates, float *taps);
