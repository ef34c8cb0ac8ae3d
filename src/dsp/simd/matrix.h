/* Weighted sums of rows of samples: many rows into one, and many into MATRIX_OUTPUTS. */
#pragma once

#include <stddef.h>

#include "dsp/simd/kernels.h"
#include "dsp/simd/vector.h"

enum { SUM_TILE = 8 };

/* The sums of this many outputs, two vectors of each, leave registers enough for the rest. */
enum { OUTPUTS_TOGETHER = WIDTH > 8 ? 8 : 4 };

/* Makes that many vectors of output at a time while they fit, and returns the first index left. */
INLINE size_t sum_tiles(const float *in, size_t stride, const float *weights, size_t rows,
                        float *out, size_t at, size_t count, int vectors)
{
    for (; at + (size_t)vectors * WIDTH <= count; at += (size_t)vectors * WIDTH) {
        floats sums[SUM_TILE] = {0};
        for (size_t row = 0; row < rows; row++) {
            UNROLLED
            for (int v = 0; v < vectors; v++)
                sums[v] += load(in + row * stride + at + v * WIDTH) * weights[row];
        }
        UNROLLED
        for (int v = 0; v < vectors; v++)
            store(out + at + v * WIDTH, sums[v]);
    }
    return at;
}

static inline void sum_rows(const float *in, uint32_t stride, const float *weights, uint32_t rows,
                            float *out, uint32_t count)
{
    size_t at = sum_tiles(in, stride, weights, rows, out, 0, count, SUM_TILE);
    at = sum_tiles(in, stride, weights, rows, out, at, count, SUM_TILE / 2);
    sum_tiles(in, stride, weights, rows, out, at, count, 1);
}

INLINE void matrix_tile(const struct matrix_input *inputs, size_t count, size_t first, float *out,
                        size_t stride, size_t at, int vectors)
{
    floats sums[OUTPUTS_TOGETHER][2];
    out += first * stride + at;
    UNROLLED
    for (int k = 0; k < OUTPUTS_TOGETHER * vectors; k++)
        sums[k / vectors][k % vectors] = load(out + k / vectors * stride + k % vectors * WIDTH);
    for (const struct matrix_input *input = inputs; input < inputs + count; input++) {
        floats samples[2];
        UNROLLED
        for (int v = 0; v < vectors; v++)
            samples[v] = load_once(input->samples + at + v * WIDTH);
        UNROLLED
        for (int k = 0; k < OUTPUTS_TOGETHER * vectors; k++)
            sums[k / vectors][k % vectors] +=
                samples[k % vectors] * input->gains[first + k / vectors];
    }
    UNROLLED
    for (int k = 0; k < OUTPUTS_TOGETHER * vectors; k++)
        store(out + k / vectors * stride + k % vectors * WIDTH, sums[k / vectors][k % vectors]);
}

static inline void mix_matrix(const struct matrix_input *inputs, uint32_t count, float *out,
                              uint32_t stride, uint32_t frames)
{
    for (size_t at = 0; at < frames; at += 2 * WIDTH) {
        for (size_t first = 0; first < MATRIX_OUTPUTS; first += OUTPUTS_TOGETHER) {
            if (at + 2 * WIDTH <= frames)
                matrix_tile(inputs, count, first, out, stride, at, 2);
            else
                matrix_tile(inputs, count, first, out, stride, at, 1);
        }
    }
}
