/* Symmetric FIR filters along time.
 *
 * Loading each tap's samples afresh would take longer than the arithmetic. So the input is first
 * dealt into four piles, like cards, and a vector holds every fourth sample. Four such vectors of
 * output are made together: the samples that one needs for a tap, its neighbour needs for the next,
 * and they stay in registers meanwhile. */
#pragma once

#include <stdbool.h>

#include "base/macros.h"
#include "dsp/kernels.h"
#include "dsp/simd/vector.h"

enum { PILES = 4, TILE = PILES * WIDTH, PILE_LENGTH = CONVOLVE_SPARE / PILES };

INLINE void deal(const float *in, size_t count, float *piles)
{
    for (size_t i = 0; i < count; i += TILE) {
        size_t at = MIN(i, count - TILE);
        floats x[PILES];
        load_dealt(in + at, x);
        UNROLLED
        for (int p = 0; p < PILES; p++)
            store(piles + p * PILE_LENGTH + at / PILES, x[p]);
    }
}

/* The samples at `offset`, `offset` + 4 and so on from a place in the first pile. */
INLINE floats draw(const float *place, int offset)
{
    int pile = (offset + PILES) % PILES;
    return load_once(place + pile * PILE_LENGTH + (offset - pile) / PILES);
}

/* Weighs the sums, or the differences, of the pairs of samples round a tile's places. */
INLINE void weigh_tile(const float *middle, const float *weights, int spacing, size_t pairs,
                       bool differences, floats total[PILES])
{
    floats later[PILES], earlier[PILES]; /* rings, by offset */
    UNROLLED
    for (int p = 0; p < PILES; p++) {
        later[p] = earlier[p] = draw(middle, p);
        total[p] = splat(0);
    }
    for (size_t round = 0; round < pairs / PILES; round++) {
        UNROLLED
        for (int j = 0; j < PILES; j++, weights += spacing) {
            later[(j + PILES - 1) % PILES] = draw(middle + round, j + PILES - 1);
            earlier[PILES - 1 - j] = draw(middle - round, -1 - j);
            UNROLLED
            for (int p = 0; p < PILES; p++) {
                floats a = later[(p + j) % PILES], b = earlier[(p + PILES - 1 - j) % PILES];
                total[p] += (differences ? a - b : a + b) * *weights;
            }
        }
    }
}

static inline void convolve(const float *in, const float *weights, uint32_t pairs, float *out,
                            uint32_t count, float *spare)
{
    deal(in, count + 2 * pairs, spare);
    for (size_t i = 0; i < count; i += TILE) {
        floats sum[PILES];
        weigh_tile(spare + (i + pairs) / PILES, weights, 1, pairs, false, sum);
        store_dealt(out + i, sum);
    }
}

static inline void convolve_twice(const float *in, const float *weights, uint32_t pairs, float *out,
                                  uint32_t count, float *spare)
{
    deal(in, count + 2 * pairs, spare);
    for (size_t i = 0; i < count; i += TILE) {
        floats sum[PILES], difference[PILES], low[PILES], high[PILES];
        weigh_tile(spare + (i + pairs) / PILES, weights, 2, pairs, false, sum);
        weigh_tile(spare + (i + pairs) / PILES, weights + 1, 2, pairs, true, difference);
        UNROLLED
        for (int p = 0; p < PILES; p++) {
            float sign = p % 2 ? 1 : -1;
            floats a = sum[p / 2] + sign * difference[p / 2];
            floats b = sum[p / 2 + 2] + sign * difference[p / 2 + 2];
            low[p] = zip_low(a, b);
            high[p] = zip_high(a, b);
        }
        store_dealt(out + 2 * i, low);
        store_dealt(out + 2 * i + TILE, high);
    }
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
