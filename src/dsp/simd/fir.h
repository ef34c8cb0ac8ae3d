/* FIR filters of any shape, along time.
 *
 * Most of a filter's loads are unaligned, and slower than its arithmetic. Taps that lie WIDTH apart
 * need the same vectors of input, for neighbouring vectors of output. So several such taps are
 * applied together, and each load serves them all. */
#pragma once

#include <stddef.h>

#include "dsp/simd/kernels.h"
#include "dsp/simd/vector.h"

enum { FIR_TAPS_TOGETHER = FIR_MULTIPLE / SUBBLOCK, FIR_TILE = 8 };

INLINE void fir_apply_taps(const float *in, const float *taps, floats *sums, int vectors)
{
    floats weights[FIR_TAPS_TOGETHER];
    UNROLLED
    for (int k = 0; k < FIR_TAPS_TOGETHER; k++)
        weights[k] = splat(taps[k * WIDTH]);
    UNROLLED
    for (int v = 1 - FIR_TAPS_TOGETHER; v < vectors; v++) {
        floats samples = load_once(in + v * WIDTH);
        UNROLLED
        for (int k = 0; k < FIR_TAPS_TOGETHER; k++) {
            if (v + k >= 0 && v + k < vectors)
                sums[v + k] = compute_now(sums[v + k] + samples * weights[k]);
        }
    }
}

/* Makes that many vectors of output at a time while they fit, and returns the first frame left. */
INLINE size_t fir_tiles(const float *in, const float *taps, size_t tap_count, float *out, size_t at,
                        size_t frames, int vectors)
{
    for (; at + (size_t)vectors * WIDTH <= frames; at += (size_t)vectors * WIDTH) {
        floats sums[FIR_TILE];
        UNROLLED
        for (int v = 0; v < vectors; v++)
            sums[v] = load(out + at + v * WIDTH);
        for (size_t first = 0; first < tap_count; first += FIR_TAPS_TOGETHER * WIDTH) {
            for (size_t tap = first; tap < first + WIDTH; tap++)
                fir_apply_taps(in + at - tap, taps + tap, sums, vectors);
        }
        UNROLLED
        for (int v = 0; v < vectors; v++)
            store(out + at + v * WIDTH, sums[v]);
    }
    return at;
}

static inline void fir(const float *in, const float *taps, uint32_t tap_count, float *out,
                       uint32_t frames)
{
    size_t at = fir_tiles(in, taps, tap_count, out, 0, frames, FIR_TILE);
    at = fir_tiles(in, taps, tap_count, out, at, frames, FIR_TILE / 2);
    fir_tiles(in, taps, tap_count, out, at, frames, 1);
}
