/* The vector operations for AVX2, with eight lanes. */
#pragma once

#include <immintrin.h>
#include <stdint.h>

#include "dsp/simd/inline.h"

#define PICK_VECTORS 1
enum { WIDTH = 8 };

typedef float floats __attribute__((vector_size(32)));
typedef uint32_t words __attribute__((vector_size(32)));

INLINE floats load_once(const float *from)
{
    floats value = _mm256_loadu_ps(from);
/* The empty statement hides where the value came from, or GCC would load it again. */
#ifndef __clang__
    __asm__("" : "+x"(value));
#endif
    return value;
}

INLINE floats compute_now(floats value)
{
#ifndef __clang__
    __asm__ volatile("" : "+x"(value));
#endif
    return value;
}

INLINE floats lesser(floats a, floats b)
{
    return _mm256_min_ps(a, b);
}

INLINE floats greater(floats a, floats b)
{
    return _mm256_max_ps(a, b);
}

INLINE floats evens(floats a, floats b)
{
    return (floats)_mm256_permute4x64_pd((__m256d)_mm256_shuffle_ps(a, b, 0x88), 0xD8);
}

INLINE floats odds(floats a, floats b)
{
    return (floats)_mm256_permute4x64_pd((__m256d)_mm256_shuffle_ps(a, b, 0xDD), 0xD8);
}

INLINE floats load_quads(const float *const *addresses, int64_t offset)
{
    floats low = _mm256_castps128_ps256(_mm_loadu_ps(addresses[0] + offset));
    return _mm256_insertf128_ps(low, _mm_loadu_ps(addresses[4] + offset), 1);
}

INLINE void transpose_quads(floats rows[4])
{
    floats a = _mm256_unpacklo_ps(rows[0], rows[1]), b = _mm256_unpackhi_ps(rows[0], rows[1]);
    floats c = _mm256_unpacklo_ps(rows[2], rows[3]), d = _mm256_unpackhi_ps(rows[2], rows[3]);
    rows[0] = _mm256_shuffle_ps(a, c, 0x44);
    rows[1] = _mm256_shuffle_ps(a, c, 0xEE);
    rows[2] = _mm256_shuffle_ps(b, d, 0x44);
    rows[3] = _mm256_shuffle_ps(b, d, 0xEE);
}

INLINE void transpose(floats rows[WIDTH])
{
    transpose_quads(rows);
    transpose_quads(rows + 4);
    UNROLLED
    for (int k = 0; k < 4; k++) {
        floats a = rows[k], b = rows[k + 4];
        rows[k] = _mm256_permute2f128_ps(a, b, 0x20);
        rows[k + 4] = _mm256_permute2f128_ps(a, b, 0x31);
    }
}

INLINE void load_deinterleaved(const float *from, floats x[4])
{
    x[0] = _mm256_loadu2_m128(from + 16, from);
    x[1] = _mm256_loadu2_m128(from + 20, from + 4);
    x[2] = _mm256_loadu2_m128(from + 24, from + 8);
    x[3] = _mm256_loadu2_m128(from + 28, from + 12);
    transpose_quads(x);
}

INLINE void store_interleaved(float *to, const floats x[4])
{
    floats rows[4] = {x[0], x[1], x[2], x[3]};
    transpose_quads(rows);
    _mm256_storeu_ps(to, _mm256_permute2f128_ps(rows[0], rows[1], 0x20));
    _mm256_storeu_ps(to + 8, _mm256_permute2f128_ps(rows[2], rows[3], 0x20));
    _mm256_storeu_ps(to + 16, _mm256_permute2f128_ps(rows[0], rows[1], 0x31));
    _mm256_storeu_ps(to + 24, _mm256_permute2f128_ps(rows[2], rows[3], 0x31));
}

INLINE void store_interleaved_eight(float *to, floats x[8])
{
    transpose(x);
    UNROLLED
    for (int k = 0; k < WIDTH; k++)
        _mm256_storeu_ps(to + k * WIDTH, x[k]);
}

INLINE floats pick(const float *from, words index, int vectors)
{
    (void)vectors;
    return _mm256_permutevar8x32_ps(_mm256_loadu_ps(from), (__m256i)index);
}
