/* Fourier transforms of real signals, by kissfft, with their memory in an arena. */
#pragma once

#include <kiss_fftr.h>
#include <stdint.h>

#include "base/arena.h"

struct fft {
    uint32_t size, bins;
    float *samples;
    kiss_fft_cpx *spectrum;
    kiss_fftr_cfg forward, inverse;
};

/* The size is the least power of two that is large enough. The arena must have `on_exhaustion` set.
 */
struct fft fft_create(struct arena *arena, uint32_t least_size);

/* Turns the samples into the spectrum. */
static inline void fft_forward(const struct fft *fft)
{
    kiss_fftr(fft->forward, fft->samples, fft->spectrum);
}

/* Turns the spectrum into samples, which come out `size` times too large. */
static inline void fft_inverse(const struct fft *fft)
{
    kiss_fftri(fft->inverse, fft->spectrum, fft->samples);
}
