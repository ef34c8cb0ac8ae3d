#include "dsp/fft.h"

#include <stdbool.h>
#include <stddef.h>

#include "base/macros.h"

uint32_t fft_size_for(uint32_t least_size)
{
    uint32_t size = 4;
    while (size < least_size)
        size *= 2;
    return size;
}

static size_t plan_bytes(uint32_t size)
{
    size_t bytes = 0;
    kiss_fftr_alloc((int)size, false, NULL, &bytes);
    return ROUND_UP(bytes, _Alignof(max_align_t));
}

size_t fft_bytes(uint32_t least_size)
{
    uint32_t size = fft_size_for(least_size);
    return 2 * plan_bytes(size) + size * sizeof(float) + (size / 2 + 1) * sizeof(kiss_fft_cpx);
}

struct fft fft_init(void *memory, uint32_t least_size)
{
    struct fft fft = {.size = fft_size_for(least_size)};
    size_t bytes = plan_bytes(fft.size), forward_bytes = bytes, inverse_bytes = bytes;
    fft.bins = fft.size / 2 + 1;
    fft.forward = kiss_fftr_alloc((int)fft.size, false, memory, &forward_bytes);
    fft.inverse = kiss_fftr_alloc((int)fft.size, true, (char *)memory + bytes, &inverse_bytes);
    fft.samples = (void *)((char *)memory + 2 * bytes);
    fft.spectrum = (void *)(fft.samples + fft.size);
    return fft;
}

struct fft fft_create(struct arena *arena, uint32_t least_size)
{
    return fft_init(arena_alloc(arena, fft_bytes(least_size), 1), least_size);
}
