/* The vector operations for AVX-512, with sixteen lanes. */
#pragma once

#include <immintrin.h>
#include <stdint.h>

#include "dsp/simd/inline.h"

#define PICK_VECTORS 3
enum { WIDTH = 16 };

typedef float floats __attribute__((vector_size(64)));
typedef uint32_t words __attribute__((vector_size(64)));

INLINE floats load_once(const float *from)
{
    floats value = _mm512_loadu_ps(from);
/* The empty statement hides where the value came from, or GCC would load it again. */
#ifndef __clang__
    __asm__("" : "+v"(value));
#endif
    return value;
}

INLINE floats compute_now(floats value)
{
#ifndef __clang__
    __asm__ volatile("" : "+v"(value));
#endif
    return value;
}

INLINE floats lesser(floats a, floats b)
{
    return _mm512_min_ps(a, b);
}

INLINE floats greater(floats a, floats b)
{
    return _mm512_max_ps(a, b);
}

INLINE floats shuffle(floats a, floats b, words index)
{
    return _mm512_permutex2var_ps(a, (__m512i)index, b);
}

INLINE floats zip_low(floats a, floats b)
{
    return shuffle(a, b, (words){0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23});
}

INLINE floats zip_high(floats a, floats b)
{
    return shuffle(a, b, (words){8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31});
}

INLINE floats evens(floats a, floats b)
{
    return shuffle(a, b, (words){0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30});
}

INLINE floats odds(floats a, floats b)
{
    return shuffle(a, b, (words){1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31});
}

INLINE floats load_quads(const float *const *addresses, int64_t offset)
{
    floats value = _mm512_castps128_ps512(_mm_loadu_ps(addresses[0] + offset));
    value = _mm512_insertf32x4(value, _mm_loadu_ps(addresses[4] + offset), 1);
    value = _mm512_insertf32x4(value, _mm_loadu_ps(addresses[8] + offset), 2);
    return _mm512_insertf32x4(value, _mm_loadu_ps(addresses[12] + offset), 3);
}

INLINE void transpose_quads(floats rows[4])
{
    floats a = _mm512_unpacklo_ps(rows[0], rows[1]), b = _mm512_unpackhi_ps(rows[0], rows[1]);
    floats c = _mm512_unpacklo_ps(rows[2], rows[3]), d = _mm512_unpackhi_ps(rows[2], rows[3]);
    rows[0] = _mm512_shuffle_ps(a, c, 0x44);
    rows[1] = _mm512_shuffle_ps(a, c, 0xEE);
    rows[2] = _mm512_shuffle_ps(b, d, 0x44);
    rows[3] = _mm512_shuffle_ps(b, d, 0xEE);
}

INLINE void transpose(floats rows[WIDTH])
{
    UNROLLED
    for (int k = 0; k < WIDTH; k += 4)
        transpose_quads(rows + k);
    UNROLLED
    for (int k = 0; k < 4; k++) {
        floats a = _mm512_shuffle_f32x4(rows[k], rows[k + 4], 0x88);
        floats b = _mm512_shuffle_f32x4(rows[k], rows[k + 4], 0xDD);
        floats c = _mm512_shuffle_f32x4(rows[k + 8], rows[k + 12], 0x88);
        floats d = _mm512_shuffle_f32x4(rows[k + 8], rows[k + 12], 0xDD);
        rows[k] = _mm512_shuffle_f32x4(a, c, 0x88);
        rows[k + 4] = _mm512_shuffle_f32x4(b, d, 0x88);
        rows[k + 8] = _mm512_shuffle_f32x4(a, c, 0xDD);
        rows[k + 12] = _mm512_shuffle_f32x4(b, d, 0xDD);
    }
}

INLINE void load_deinterleaved(const float *from, floats x[4])
{
    floats a = load_once(from), b = load_once(from + 16);
    floats c = load_once(from + 32), d = load_once(from + 48);
    x[0] = evens(evens(a, b), evens(c, d));
    x[1] = evens(odds(a, b), odds(c, d));
    x[2] = odds(evens(a, b), evens(c, d));
    x[3] = odds(odds(a, b), odds(c, d));
}

INLINE void store_interleaved(float *to, const floats x[4])
{
    floats a = zip_low(x[0], x[2]), b = zip_high(x[0], x[2]);
    floats c = zip_low(x[1], x[3]), d = zip_high(x[1], x[3]);
    _mm512_storeu_ps(to, zip_low(a, c));
    _mm512_storeu_ps(to + 16, zip_high(a, c));
    _mm512_storeu_ps(to + 32, zip_low(b, d));
    _mm512_storeu_ps(to + 48, zip_high(b, d));
}

INLINE void store_interleaved_eight(float *to, floats x[8])
{
    floats low[4], high[4];
    UNROLLED
    for (int k = 0; k < 4; k++) {
        low[k] = zip_low(x[k], x[k + 4]);
        high[k] = zip_high(x[k], x[k + 4]);
    }
    store_interleaved(to, low);
    store_interleaved(to + 4 * WIDTH, high);
}

INLINE floats pick(const float *from, words index, int vectors)
{
    if (vectors == 1)
        return _mm512_permutexvar_ps((__m512i)index, _mm512_loadu_ps(from));
    floats picked = shuffle(load_once(from), load_once(from + WIDTH), index);
    if (vectors == 2)
        return picked;
    __mmask16 in_third = _mm512_test_epi32_mask((__m512i)index, _mm512_set1_epi32(2 * WIDTH));
    return _mm512_mask_permutexvar_ps(picked, in_third, (__m512i)index,
                                      load_once(from + 2 * WIDTH));
}
