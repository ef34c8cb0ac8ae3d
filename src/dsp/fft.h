/* Fourier transforms of real signals, by kissfft. A transform itself never allocates. */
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

/* Each of these takes the least power of two that is large enough as the size. */
uint32_t fft_size_for(uint32_t least_size);
size_t fft_bytes(uint32_t least_size);
/* The memory has fft_bytes() bytes, and is aligned for any type. */
struct fft fft_init(void *memory, uint32_t least_size);
/* The arena must have `on_exhaustion` set. */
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
