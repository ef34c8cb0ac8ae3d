/* The vectors that the kernels are written in. Arithmetic uses the compiler's own operators. What
 * they cannot say, each instruction set's header supplies:
 *
 *   WIDTH, floats, words     the lanes in a vector, and its types
 *   load_once                a load that the compiler does not repeat for each use
 *   compute_now              a result that the compiler does not put off while holding registers
 *   lesser, greater          the minimum and the maximum, lane by lane
 *   evens, odds              every other lane of a, then of b
 *   load_quads               four floats at an offset from addresses[0], then from addresses[4]...
 *   transpose_quads          a transpose of four vectors, within each run of four lanes
 *   transpose                a transpose of WIDTH vectors
 *   load_deinterleaved       four vectors' worth of memory, as every fourth float in each vector
 *   store_interleaved        the reverse of load_deinterleaved
 *   store_interleaved_eight  an interleaved store of eight vectors, which may be overwritten
 *   pick                     floats by index, from up to PICK_VECTORS vectors' worth of memory
 */
#pragma once

#include <stdint.h>
#include <string.h>

#include "dsp/simd/inline.h"

#if defined(VECTOR_AVX512)
#include "dsp/simd/vector_avx512.h"
#elif defined(VECTOR_AVX2)
#include "dsp/simd/vector_avx2.h"
#else
#include "dsp/simd/vector_portable.h"
#endif

enum { CACHE_LINE = 64, LINE_FLOATS = CACHE_LINE / sizeof(float) };

INLINE floats load(const float *from)
{
    floats value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void store(float *to, floats value)
{
    memcpy(to, &value, sizeof value);
}

INLINE floats splat(float value)
{
    return value - (floats){0};
}

/* Returns 0, 1, 2 and so on. */
INLINE words lane_numbers(void)
{
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    words value;
    memcpy(&value, numbers, sizeof value);
    return value;
}

/* The values must be below 2^31, as only the signed conversion is one instruction everywhere. */
INLINE floats to_floats(words value)
{
    typedef int32_t signed_words __attribute__((vector_size(sizeof(words))));
    return __builtin_convertvector((signed_words)value, floats);
}
