/* Symmetric FIR filters along time. They read consecutive samples, so they need no shuffles. */
#pragma once

#include <stdbool.h>

#include "dsp/kernels.h"
#include "dsp/simd/vector.h"

/* Vectors in flight: they share each weight, and hide each other's latency. */
enum { TILE = 4 };

INLINE void convolve_tile(const float *in, const float *weights, int64_t pairs, float *out,
                          int vectors, bool twice)
{
    floats sum[TILE] = {0}, difference[TILE] = {0};
    for (int64_t j = 0; j < pairs; j++) {
        UNROLLED
        for (int v = 0; v < vectors; v++) {
            floats later = load(in + v * WIDTH + 1 + j), earlier = load(in + v * WIDTH - j);
            sum[v] += (later + earlier) * weights[twice ? 2 * j : j];
            if (twice)
                difference[v] += (later - earlier) * weights[2 * j + 1];
        }
    }
    UNROLLED
    for (int v = 0; v < vectors; v++) {
        if (twice) {
            floats first = sum[v] - difference[v], second = sum[v] + difference[v];
            store(out + 2 * v * WIDTH, zip_low(first, second));
            store(out + (2 * v + 1) * WIDTH, zip_high(first, second));
        } else {
            store(out + v * WIDTH, sum[v]);
        }
    }
}

INLINE void convolve_tiles(const float *in, const float *weights, uint32_t pairs, float *out,
                           uint32_t count, bool twice)
{
    size_t i = 0;
    for (; i + TILE * WIDTH <= count; i += TILE * WIDTH)
        convolve_tile(in + i, weights, pairs, out + (twice ? 2 * i : i), TILE, twice);
    for (; i < count; i += BLOCK_GRAIN)
        convolve_tile(in + i, weights, pairs, out + (twice ? 2 * i : i), BLOCK_GRAIN / WIDTH,
                      twice);
}

static inline void convolve(const float *in, const float *weights, uint32_t pairs, float *out,
                            uint32_t count)
{
    convolve_tiles(in, weights, pairs, out, count, false);
}

static inline void convolve_twice(const float *in, const float *weights, uint32_t pairs, float *out,
                                  uint32_t count)
{
    convolve_tiles(in, weights, pairs, out, count, true);
}

/* But for its middle tap, a half-band filter sees only the odd samples, so they are set apart. */
static inline void halve(const float *in, const float *weights, float *out, uint32_t count,
                         float *spare)
{
    for (size_t i = 0; i < count + BLOCK_GRAIN; i += WIDTH)
        store(spare + i, odds(load(in + 2 * i), load(in + 2 * i + WIDTH)));

    for (size_t i = 0; i < count; i += WIDTH) {
        const float *middle = in + 2 * (i + HALF_BAND_PAIRS), *odd = spare + i + HALF_BAND_PAIRS;
        floats sum = evens(load(middle), load(middle + WIDTH)) * 0.5f;
        UNROLLED
        for (int j = 0; j < HALF_BAND_PAIRS; j++)
            sum += (load(odd + j) + load(odd - 1 - j)) * weights[j];
        store(out + i, sum);
    }
}
