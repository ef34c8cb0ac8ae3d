/* The portable vector operations, with four lanes. Compilers turn each into a single SSE2 or NEON
 * instruction. */
#pragma once

#include <stdint.h>
#include <string.h>

#include "dsp/simd/inline.h"

#define PICK_VECTORS 0
enum { WIDTH = 4 };

typedef float floats __attribute__((vector_size(16)));
typedef uint32_t words __attribute__((vector_size(16)));

INLINE floats load_once(const float *from)
{
    floats value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE floats compute_now(floats value)
{
    return value;
}

INLINE floats lesser(floats a, floats b)
{
    words first = (words)(a < b);
    return (floats)(((words)a & first) | ((words)b & ~first));
}

INLINE floats greater(floats a, floats b)
{
    words first = (words)(a > b);
    return (floats)(((words)a & first) | ((words)b & ~first));
}

INLINE floats zip_low(floats a, floats b)
{
    return (floats){a[0], b[0], a[1], b[1]};
}

INLINE floats zip_high(floats a, floats b)
{
    return (floats){a[2], b[2], a[3], b[3]};
}

INLINE floats evens(floats a, floats b)
{
    return (floats){a[0], a[2], b[0], b[2]};
}

INLINE floats odds(floats a, floats b)
{
    return (floats){a[1], a[3], b[1], b[3]};
}

INLINE floats load_quads(const float *const *addresses, int64_t offset)
{
    return load_once(addresses[0] + offset);
}

INLINE void transpose_quads(floats rows[4])
{
    floats a = zip_low(rows[0], rows[2]), b = zip_high(rows[0], rows[2]);
    floats c = zip_low(rows[1], rows[3]), d = zip_high(rows[1], rows[3]);
    rows[0] = zip_low(a, c);
    rows[1] = zip_high(a, c);
    rows[2] = zip_low(b, d);
    rows[3] = zip_high(b, d);
}

INLINE void transpose(floats rows[WIDTH])
{
    transpose_quads(rows);
}

INLINE void load_deinterleaved(const float *from, floats x[4])
{
    x[0] = load_once(from);
    x[1] = load_once(from + 4);
    x[2] = load_once(from + 8);
    x[3] = load_once(from + 12);
    transpose_quads(x);
}

INLINE void store_interleaved(float *to, const floats x[4])
{
    floats rows[4] = {x[0], x[1], x[2], x[3]};
    transpose_quads(rows);
    memcpy(to, &rows[0], sizeof(floats));
    memcpy(to + 4, &rows[1], sizeof(floats));
    memcpy(to + 8, &rows[2], sizeof(floats));
    memcpy(to + 12, &rows[3], sizeof(floats));
}

INLINE void store_interleaved_eight(float *to, floats x[8])
{
    transpose_quads(x);
    transpose_quads(x + 4);
    UNROLLED
    for (int k = 0; k < 8; k++)
        memcpy(to + k * WIDTH, &x[k / 2 + k % 2 * 4], sizeof(floats));
}
