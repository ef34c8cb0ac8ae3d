/* Short interpolators, for a vector of consecutive frames at a time. Most of their work is to
 * bring each frame's samples into that frame's lane, for which gather instructions are too slow. */
#pragma once

#include <stddef.h>

#include "base/macros.h"
#include "dsp/simd/kernels.h"
#include "dsp/simd/vector.h"

/* At steps up to n, the samples for a tap all lie within n vectors of the input, from which they
 * can be picked. Where that would be slow, they are fetched apart: each frame loads its own. */
enum { APART = 0 };

/* The samples round each frame's read position, in order, and its fraction past the middle one. */
struct neighbours {
    floats samples[8];
    floats fraction;
};

/* A read path at the first frame of a vector. */
struct cursor {
    int64_t position, step, bend;
};

/* Returns each lane's distance from the sample before the cursor, in 32 bits of which the top
 * `shift` count whole samples. The rounding never takes a lane before that sample, or past the peak
 * step. */
INLINE words cursor_lanes(struct cursor cursor, int shift)
{
    words lane = lane_numbers(), bends = lane * (lane - 1) / 2;
    return ((uint32_t)cursor.position >> shift) + lane * (uint32_t)(cursor.step >> shift) +
           bends * (uint32_t)(cursor.bend / (1 << shift));
}

INLINE void cursor_advance(struct cursor *cursor, int64_t frames)
{
    cursor->position += frames * cursor->step + frames * (frames - 1) / 2 * cursor->bend;
    cursor->step += frames * cursor->bend;
}

INLINE void fetch_apart(struct neighbours *near, const float *in, struct cursor cursor, int taps)
{
    near->fraction = to_floats(cursor_lanes(cursor, 0) >> 1) * 0x1p-31f;

    const float *addresses[WIDTH];
    UNROLLED
    for (int lane = 0; lane < WIDTH; lane++) {
        addresses[lane] = in + (cursor.position >> 32);
        cursor_advance(&cursor, 1);
    }
    UNROLLED
    for (int tap = 0; tap < taps; tap += 4) {
        UNROLLED
        for (int row = 0; row < 4; row++)
            near->samples[tap + row] = load_quads(addresses + row, tap);
        transpose_quads(near->samples + tap);
    }
}

#if PICK_VECTORS
INLINE void fetch_together(struct neighbours *near, const float *in, struct cursor cursor, int taps,
                           int vectors)
{
    words offset = cursor_lanes(cursor, 6), index = offset >> 26;
    near->fraction = to_floats(offset & ((1 << 26) - 1)) * 0x1p-26f;

    /* In n vectors the index stops n - 1 short of the end, so n taps can share their loads. */
    in += cursor.position >> 32;
    UNROLLED
    for (int tap = 0; tap < taps; tap++)
        near->samples[tap] =
            pick(in + tap - tap % vectors, index + (uint32_t)(tap % vectors), vectors);
}
#endif

INLINE void fetch(struct neighbours *near, const float *in, struct cursor cursor, int taps,
                  int vectors)
{
    in -= taps / 2 - 1;
#if PICK_VECTORS
    if (vectors != APART) {
        fetch_together(near, in, cursor, taps, vectors);
        return;
    }
#endif
    (void)vectors;
    fetch_apart(near, in, cursor, taps);
}

INLINE floats weigh_cubic(const struct neighbours *near)
{
    const floats *x = near->samples;
    floats t = near->fraction, rise = x[2] - x[1];
    floats slope = (x[2] - x[0]) * 0.5f, excess = slope - rise;
    floats cube = (x[3] - x[1]) * 0.5f + (excess - rise);
    return ((cube * t - (cube + excess)) * t + slope) * t + x[1];
}

/* Returns the even or the odd powers of one pair's polynomial, less the factor z of the odd. */
INLINE floats farrow_weight(const struct farrow *farrow, int pair, int is_odd, floats z_squared)
{
    const float *terms = farrow->terms[pair] + is_odd;
    return (terms[4] * z_squared + terms[2]) * z_squared + terms[0];
}

/* By symmetry, even powers need only the sum of each pair of samples and odd ones its difference.
 * The inner pair gives a straight line, and the others add only how far they lie off that line.
 * The weights do not wait for the samples, which keeps the chain of dependent steps short. */
INLINE floats weigh_farrow(const struct neighbours *near, const struct farrow *farrow)
{
    const floats *later = near->samples + FARROW_PAIRS, *earlier = later - 1;
    floats z = near->fraction - 0.5f, z_squared = z * z;
    floats sum = *later + *earlier, rise = *later - *earlier, even = sum * 0.5f, odd = rise;
    UNROLLED
    for (int j = 1; j < FARROW_PAIRS; j++) {
        even += (later[j] + earlier[-j] - sum) * farrow_weight(farrow, j, 0, z_squared);
        odd += (later[j] - earlier[-j] - rise * (float)(2 * j + 1)) *
               farrow_weight(farrow, j, 1, z_squared);
    }
    return even + odd * z;
}

/* The interpolation is cubic if `farrow` is NULL. */
INLINE void interpolate_block(const float *in, struct cursor cursor, const struct farrow *farrow,
                              float *restrict out, uint32_t frames, struct prefetch_range next,
                              int vectors)
{
    /* Prefetches are spread over the block, since a burst of them would stall. Two for each line of
     * output keep up with a step of 2, and the processor follows longer runs by itself. */
    enum { PREFETCHES = (2 * WIDTH + LINE_FLOATS - 1) / LINE_FLOATS };
    size_t stride = MIN(CACHE_LINE, next.count * sizeof(float) * WIDTH / (frames * PREFETCHES));
    const char *ahead = (const char *)(next.count ? next.samples : in);
    __builtin_prefetch(ahead);

    for (size_t i = 0; i < frames; i += WIDTH) {
        UNROLLED
        for (int k = 0; k < PREFETCHES; k++)
            __builtin_prefetch(ahead += stride);

        struct neighbours near;
        fetch(&near, in, cursor, farrow ? 2 * FARROW_PAIRS : 4, vectors);
        store(out + i, farrow ? weigh_farrow(&near, farrow) : weigh_cubic(&near));
        cursor_advance(&cursor, WIDTH);
    }
}

INLINE void interpolate_by(const float *in, const struct read_path *path,
                           const struct farrow *farrow, float *out, uint32_t frames,
                           struct prefetch_range next, int vectors)
{
    struct cursor straight = {path->fraction, path->step, 0};
    struct cursor bent = {path->fraction, path->step, path->bend};
    if (path->bend == 0)
        interpolate_block(in, straight, farrow, out, frames, next, vectors);
    else
        interpolate_block(in, bent, farrow, out, frames, next, vectors);
}

INLINE void interpolate_any(const float *in, const struct read_path *path,
                            const struct farrow *farrow, float *out, uint32_t frames,
                            struct prefetch_range next)
{
    int64_t peak = read_path_peak(*path, frames);
    if (peak > PICK_VECTORS * STEP_ONE || !PICK_VECTORS)
        interpolate_by(in, path, farrow, out, frames, next, APART);
    else if (peak > 2 * STEP_ONE)
        interpolate_by(in, path, farrow, out, frames, next, 3);
    else if (peak > STEP_ONE)
        interpolate_by(in, path, farrow, out, frames, next, 2);
    else
        interpolate_by(in, path, farrow, out, frames, next, 1);
}

static inline void interpolate(const float *in, const struct read_path *path,
                               const struct farrow *farrow, float *out, uint32_t frames,
                               struct prefetch_range next)
{
    struct farrow copy = *farrow; /* No store can alias a local copy, so it stays in registers. */
    interpolate_any(in, path, &copy, out, frames, next);
}

static inline void interpolate_cubic(const float *in, const struct read_path *path, float *out,
                                     uint32_t frames, struct prefetch_range next)
{
    interpolate_any(in, path, NULL, out, frames, next);
}
