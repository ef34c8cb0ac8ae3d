#include "dsp/fft.h"

#include <stdbool.h>

static kiss_fftr_cfg plan(struct arena *arena, uint32_t size, bool is_inverse)
{
    size_t bytes = 0;
    kiss_fftr_alloc((int)size, is_inverse, NULL, &bytes);
    return kiss_fftr_alloc((int)size, is_inverse, arena_alloc(arena, bytes, 1), &bytes);
}

struct fft fft_create(struct arena *arena, uint32_t least_size)
{
    struct fft fft = {.size = 4};
    while (fft.size < least_size)
        fft.size *= 2;
    fft.bins = fft.size / 2 + 1;
    fft.samples = ARENA_NEW(arena, float, fft.size);
    fft.spectrum = ARENA_NEW(arena, kiss_fft_cpx, fft.bins);
    fft.forward = plan(arena, fft.size, false);
    fft.inverse = plan(arena, fft.size, true);
    return fft;
}
