/* Symmetric FIR filters along time.
 *
 * Loading each tap's samples afresh would take longer than the arithmetic. So the input is first
 * split into four phases, and a vector holds every fourth sample. Four such vectors of output are
 * made together: the samples that one needs for a tap, its neighbour needs for the next, and they
 * stay in registers meanwhile. */
#pragma once

#include <stddef.h>

#include "base/macros.h"
#include "dsp/simd/kernels.h"
#include "dsp/simd/vector.h"

enum { PHASES = 4, TILE = PHASES * WIDTH, PHASE_LENGTH = CONVOLVE_SPARE / PHASES };

static inline void blend(const float *from, const float *to, float share, float *out,
                         uint32_t count)
{
    for (size_t i = 0; i < count; i += WIDTH)
        store(out + i, load(from + i) + (load(to + i) - load(from + i)) * share);
}

INLINE void split_phases(const float *in, size_t count, float *split)
{
    for (size_t i = 0; i < count; i += TILE) {
        size_t at = MIN(i, count - TILE);
        floats x[PHASES];
        load_deinterleaved(in + at, x);
        UNROLLED
        for (int p = 0; p < PHASES; p++)
            store(split + p * PHASE_LENGTH + at / PHASES, x[p]);
    }
}

/* Loads the samples at `offset`, `offset` + 4 and so on from `base`, which is in the first
 * phase. */
INLINE floats load_phase(const float *base, int offset)
{
    int phase = (offset + PHASES) % PHASES;
    return load_once(base + phase * PHASE_LENGTH + (offset - phase) / PHASES);
}

/* Weighs the sums of the pairs of samples round a tile and, unless `differences` is NULL, their
 * differences too. Together they are enough to keep the multipliers from waiting. */
INLINE void weigh_tile(const float *middle, const float *weights, size_t pairs, floats sums[PHASES],
                       floats *differences)
{
    floats later[PHASES], earlier[PHASES]; /* Both arrays are rings, indexed by offset. */
    UNROLLED
    for (int p = 0; p < PHASES; p++)
        later[p] = earlier[p] = load_phase(middle, p);
    for (size_t round = 0; round < pairs / PHASES; round++) {
        UNROLLED
        for (int j = 0; j < PHASES; j++, weights += differences ? 2 : 1) {
            earlier[PHASES - 1 - j] = load_phase(middle - round, -1 - j);
            UNROLLED
            for (int p = 0; p < PHASES; p++) {
                /* The load waits until here, where a register has come free. */
                if (p == PHASES - 1)
                    later[(p + j) % PHASES] = load_phase(middle + round, p + j);
                floats a = later[(p + j) % PHASES], b = earlier[(p + PHASES - 1 - j) % PHASES];
                sums[p] = compute_now(sums[p] + (a + b) * weights[0]);
                if (differences)
                    differences[p] = compute_now(differences[p] + (a - b) * weights[1]);
            }
        }
    }
}

static inline void convolve(const float *in, const float *weights, uint32_t pairs, float *out,
                            uint32_t count, float *spare)
{
    split_phases(in, count + 2 * pairs, spare);
    for (size_t i = 0; i < count; i += TILE) {
        floats sums[PHASES] = {0};
        weigh_tile(spare + (i + pairs) / PHASES, weights, pairs, sums, NULL);
        store_interleaved(out + i, sums);
    }
}

static inline void convolve_twice(const float *in, const float *weights, uint32_t pairs, float *out,
                                  uint32_t count, float *spare)
{
    split_phases(in, count + 2 * pairs, spare);
    for (size_t i = 0; i < count; i += TILE) {
        floats sums[PHASES] = {0}, differences[PHASES] = {0}, outputs[2 * PHASES];
        weigh_tile(spare + (i + pairs) / PHASES, weights, pairs, sums, differences);
        UNROLLED
        for (int p = 0; p < PHASES; p++) {
            outputs[2 * p] = sums[p] - differences[p];
            outputs[2 * p + 1] = sums[p] + differences[p];
        }
        store_interleaved_eight(out + 2 * i, outputs);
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
