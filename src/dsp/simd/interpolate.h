/* Short interpolators, for a vector of consecutive frames at a time. Most of their work is to
 * bring each frame's samples into that frame's lane, for which gather instructions are too slow. */
#pragma once

#include <stddef.h>

#include "base/macros.h"
#include "dsp/kernels.h"
#include "dsp/simd/vector.h"

enum fetch {
    FETCH_NARROW, /* steps up to 1: a tap's samples all lie within one vector of the input */
    FETCH_WIDE,   /* steps up to 2: within two */
    FETCH_APART,  /* any step: each frame loads its own */
};

/* The samples round each frame's place, in order, and how far past the middle one it lies. */
struct neighbours {
    floats samples[8];
    floats fraction;
};

/* A read path at the first frame of a vector. */
struct cursor {
    int64_t position, step, bend;
};

/* Each lane's distance from the sample before the cursor, in 32 bits of which the top `shift` count
 * whole samples. The rounding never takes a lane before that sample, or past the peak step. */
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

    const float *places[WIDTH];
    UNROLLED
    for (int lane = 0; lane < WIDTH; lane++) {
        places[lane] = in + (cursor.position >> 32);
        cursor_advance(&cursor, 1);
    }
    UNROLLED
    for (int tap = 0; tap < taps; tap += 4) {
        UNROLLED
        for (int row = 0; row < 4; row++)
            near->samples[tap + row] = load_quads(places + row, tap);
        transpose_quads(near->samples + tap);
    }
}

#if CAN_PICK
INLINE void fetch_together(struct neighbours *near, const float *in, struct cursor cursor, int taps,
                           bool wide)
{
    words place = cursor_lanes(cursor, 5), index = place >> 27;
    near->fraction = to_floats(place & ((1 << 27) - 1)) * 0x1p-27f;

    /* A wide index stops one short of the end, so two taps can share their loads. */
    in += cursor.position >> 32;
    UNROLLED
    for (int tap = 0; tap < taps; tap += 2) {
        near->samples[tap] = wide ? pick_wide(in + tap, index) : pick(in + tap, index);
        near->samples[tap + 1] = wide ? pick_wide(in + tap, index + 1) : pick(in + tap + 1, index);
    }
}
#endif

INLINE void fetch(struct neighbours *near, const float *in, struct cursor cursor, int taps,
                  enum fetch how)
{
    in -= taps / 2 - 1;
#if CAN_PICK
    if (how != FETCH_APART) {
        fetch_together(near, in, cursor, taps, how == FETCH_WIDE);
        return;
    }
#endif
    (void)how;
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

/* By symmetry, even powers need only the sum of each pair of samples and odd ones its difference.
 */
INLINE floats weigh_farrow(const struct neighbours *near, const struct farrow *farrow)
{
    floats terms[FARROW_TERMS];
    UNROLLED
    for (int j = 0; j < FARROW_PAIRS; j++) {
        floats later = near->samples[FARROW_PAIRS + j];
        floats earlier = near->samples[FARROW_PAIRS - 1 - j];
        UNROLLED
        for (int k = 0; k < FARROW_TERMS; k++) {
            floats term = (k % 2 ? later - earlier : later + earlier) * farrow->terms[j][k];
            terms[k] = j ? terms[k] + term : term;
        }
    }
    floats z = near->fraction - 0.5f, sum = terms[FARROW_TERMS - 1];
    UNROLLED
    for (int k = FARROW_TERMS - 2; k >= 0; k--)
        sum = sum * z + terms[k];
    return sum;
}

/* Cubic if `farrow` is NULL. */
INLINE void interpolate_block(const float *in, struct cursor cursor, const struct farrow *farrow,
                              float *restrict out, uint32_t frames, struct upcoming next,
                              enum fetch how)
{
    /* Prefetches are spread over the block, since a burst of them would stall. Two for each line of
     * output keep up with a step of 2, and the processor follows longer runs by itself. */
    enum { PREFETCHES = (2 * WIDTH + LINE_FLOATS - 1) / LINE_FLOATS };
    size_t stride = MIN(LINE_FLOATS, next.count * WIDTH / (frames * PREFETCHES));

    for (size_t i = 0; i < frames; i += WIDTH) {
        UNROLLED
        for (int k = 0; k < PREFETCHES; k++)
            __builtin_prefetch(next.samples += stride);

        struct neighbours near;
        fetch(&near, in, cursor, farrow ? 2 * FARROW_PAIRS : 4, how);
        store(out + i, farrow ? weigh_farrow(&near, farrow) : weigh_cubic(&near));
        cursor_advance(&cursor, WIDTH);
    }
}

INLINE void interpolate_by(const float *in, const struct read_path *path,
                           const struct farrow *farrow, float *out, uint32_t frames,
                           struct upcoming next, enum fetch how)
{
    struct cursor straight = {path->fraction, path->step, 0};
    struct cursor bent = {path->fraction, path->step, path->bend};
    if (path->bend == 0)
        interpolate_block(in, straight, farrow, out, frames, next, how);
    else
        interpolate_block(in, bent, farrow, out, frames, next, how);
}

INLINE void interpolate_any(const float *in, const struct read_path *path,
                            const struct farrow *farrow, float *out, uint32_t frames,
                            struct upcoming next)
{
    int64_t peak = read_path_peak(*path, frames);
    if (peak > 2 * STEP_ONE || !CAN_PICK)
        interpolate_by(in, path, farrow, out, frames, next, FETCH_APART);
    else if (peak > STEP_ONE)
        interpolate_by(in, path, farrow, out, frames, next, FETCH_WIDE);
    else
        interpolate_by(in, path, farrow, out, frames, next, FETCH_NARROW);
}

static inline void interpolate(const float *in, const struct read_path *path,
                               const struct farrow *farrow, float *out, uint32_t frames,
                               struct upcoming next)
{
    struct farrow copy = *farrow; /* which no store can alias, so that it stays in registers */
    interpolate_any(in, path, &copy, out, frames, next);
}

static inline void interpolate_cubic(const float *in, const struct read_path *path, float *out,
                                     uint32_t frames, struct upcoming next)
{
    interpolate_any(in, path, NULL, out, frames, next);
}
