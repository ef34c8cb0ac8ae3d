/* Symmetric FIR filters along time.
 *
 * Loading each tap's samples afresh would take longer than the arithmetic. So the input is first
 * dealt into four piles, like cards, and a vector holds every fourth sample. Four such vectors of
 * output are made together: the samples that one needs for a tap, its neighbour needs for the next,
 * and they stay in registers meanwhile. */
#pragma once

#include <stddef.h>

#include "base/macros.h"
#include "dsp/kernels.h"
#include "dsp/simd/vector.h"

enum { PILES = 4, TILE = PILES * WIDTH, PILE_LENGTH = CONVOLVE_SPARE / PILES };

static inline void blend(const float *from, const float *to, float share, float *out,
                         uint32_t count)
{
    for (size_t i = 0; i < count; i += WIDTH)
        store(out + i, load(from + i) + (load(to + i) - load(from + i)) * share);
}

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

/* Weighs the sums of the pairs of samples round a tile's places and, unless `differences` is NULL,
 * their differences too. Together they are enough to keep the multipliers from waiting. */
INLINE void weigh_tile(const float *middle, const float *weights, size_t pairs, floats sums[PILES],
                       floats *differences)
{
    floats later[PILES], earlier[PILES]; /* rings, by offset */
    UNROLLED
    for (int p = 0; p < PILES; p++)
        later[p] = earlier[p] = draw(middle, p);
    for (size_t round = 0; round < pairs / PILES; round++) {
        UNROLLED
        for (int j = 0; j < PILES; j++, weights += differences ? 2 : 1) {
            earlier[PILES - 1 - j] = draw(middle - round, -1 - j);
            UNROLLED
            for (int p = 0; p < PILES; p++) {
                if (p == PILES - 1) /* not before, as a register has only now come free */
                    later[(p + j) % PILES] = draw(middle + round, p + j);
                floats a = later[(p + j) % PILES], b = earlier[(p + PILES - 1 - j) % PILES];
                sums[p] = in_turn(sums[p] + (a + b) * weights[0]);
                if (differences)
                    differences[p] = in_turn(differences[p] + (a - b) * weights[1]);
            }
        }
    }
}

static inline void convolve(const float *in, const float *weights, uint32_t pairs, float *out,
                            uint32_t count, float *spare)
{
    deal(in, count + 2 * pairs, spare);
    for (size_t i = 0; i < count; i += TILE) {
        floats sums[PILES] = {0};
        weigh_tile(spare + (i + pairs) / PILES, weights, pairs, sums, NULL);
        store_dealt(out + i, sums);
    }
}

static inline void convolve_twice(const float *in, const float *weights, uint32_t pairs, float *out,
                                  uint32_t count, float *spare)
{
    deal(in, count + 2 * pairs, spare);
    for (size_t i = 0; i < count; i += TILE) {
        floats sums[PILES] = {0}, differences[PILES] = {0}, phases[2 * PILES];
        weigh_tile(spare + (i + pairs) / PILES, weights, pairs, sums, differences);
        UNROLLED
        for (int p = 0; p < PILES; p++) {
            phases[2 * p] = sums[p] - differences[p];
            phases[2 * p + 1] = sums[p] + differences[p];
        }
        store_dealt_eight(out + 2 * i, phases);
    }
}

/* But for its middle tap, a half-band filter sees only the odd samples, so they are set apart. */
static inline void halve(const float *in, const float *weights, float *out, uint32_t count,
                         float *spare)
{
    for (size_t i = 0; i < count + SUBBLOCK; i += WIDTH)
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
