/* The mixer's inner loops, once for each instruction set. One set is chosen at start-up. They keep
 * no state, so any thread may call them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "dsp/read_path.h"

/* A block is a multiple of SUBBLOCK frames. Buffers that kernels write are DSP_ALIGN aligned. */
enum { SUBBLOCK = 16, BLOCK_MAX = 1024, DSP_ALIGN = 64 };

enum isa { ISA_PORTABLE, ISA_AVX2, ISA_AVX512, ISA_COUNT };

/* Frame i of a lane is added to out[i] at a gain of `gain + i * slope`. */
struct mix_target {
    float *out;
    float gain, slope;
};

enum { MIX_GROUP = 4 };

/* Lanes that are added, in order, to the same two different buffers. */
struct mix_group {
    float *out[2];
    bool is_ramped; /* some slope is not 0 */
    struct grouped_lane {
        const float *samples, *next; /* as for kernels.mix, but never NULL */
        float gains[2], slopes[2];
    } lanes[MIX_GROUP];
};

/* Memory that a later call will read, to be fetched into the cache meanwhile. It may be empty. */
struct prefetch_range {
    const float *samples;
    uint32_t count;
};

enum { HALF_BAND_PAIRS = 6, FARROW_PAIRS = 3, FARROW_TERMS = 6 };

/* A convolution's `pairs` and `count` are multiples of CONVOLVE_MULTIPLE. It reads from
 * CONVOLVE_TILE to CONVOLVE_MAX samples, and may go on writing until `count` is a multiple of
 * CONVOLVE_TILE. */
enum {
    CONVOLVE_MULTIPLE = 4,
    CONVOLVE_TILE = 64,
    CONVOLVE_MAX = 3 * BLOCK_MAX + 2 * CONVOLVE_TILE,
    CONVOLVE_SPARE =
        CONVOLVE_MAX + 2 * CONVOLVE_TILE, /* the floats of scratch space that it needs */
};

/* An interpolator whose taps are polynomials in z, the distance from the middle of two samples.
 * The sample j + 1/2 after that middle weighs the sum of terms[j][k] * z^k. The one as far before
 * it weighs the same with z negated. */
struct farrow {
    float terms[FARROW_PAIRS][FARROW_TERMS];
};

/* The interpolating kernels load whole vectors, so they may touch, but never use, this many
 * samples from the last frame's place on. */
enum { INTERPOLATE_SPAN = 52 };

/* How many lanes it pays to filter in one call. */
enum { FILTER_GROUP = 32 };

/* State-variable filters side by side. The last is repeated up to a multiple of SUBBLOCK. */
struct filter_bank {
    _Alignas(DSP_ALIGN) float state[2][FILTER_GROUP];
    float cutoff[FILTER_GROUP]; /* tan(pi * hz / rate) */

    /* Only if `easing`: before each frame, the cutoff is multiplied by `glide` until it meets
     * `goal`, and the filtered share of the output, `wet`, moves by `fade` within 0...1. */
    float goal[FILTER_GROUP], glide[FILTER_GROUP];
    float wet[FILTER_GROUP], fade[FILTER_GROUP];

    float *samples[FILTER_GROUP];
    uint32_t count;
    bool highpass, easing;
};

struct kernels {
    const char *name; /* as --isa spells it */

    /* Stage one. With m = in + 2 * (i + HALF_BAND_PAIRS), out[i] is m[0] / 2 plus the sum of
     * weights[j] * (m[2j + 1] + m[-2j - 1]). It touches 2 * (count + SUBBLOCK) samples of `in`,
     * which may be `out`, and half as many of `spare`. `count` is a multiple of SUBBLOCK. */
    void (*halve)(const float *in, const float *weights, float *out, uint32_t count, float *spare);
    /* Goes `share` of the way from one to the other. `count` is a multiple of SUBBLOCK. */
    void (*blend)(const float *from, const float *to, float share, float *out, uint32_t count);
    /* With m = in + i + pairs, out[i] is the sum of weights[j] * (m[j] + m[-1 - j]). It reads
     * count + 2 * pairs samples. */
    void (*convolve)(const float *in, const float *weights, uint32_t pairs, float *out,
                     uint32_t count, float *spare);
    /* Likewise, with s the sum of weights[2j] * (m[j] + m[-1 - j]), and d the sum of
     * weights[2j + 1] * (m[j] - m[-1 - j]), out[2i] is s - d and out[2i + 1] is s + d. */
    void (*convolve_twice)(const float *in, const float *weights, uint32_t pairs, float *out,
                           uint32_t count, float *spare);
    void (*interpolate)(const float *in, const struct read_path *path, const struct farrow *farrow,
                        float *out, uint32_t frames, struct prefetch_range next);
    /* Catmull-Rom. */
    void (*interpolate_cubic)(const float *in, const struct read_path *path, float *out,
                              uint32_t frames, struct prefetch_range next);

    /* Stage two. Filters each lane in place, and moves the bank on. */
    void (*filter)(struct filter_bank *bank, uint32_t frames);

    /* Stage three. `lane` need not be aligned. `next`, which may be NULL, is where a later call
     * will read as many frames, and is fetched into the cache meanwhile. */
    void (*mix)(const float *lane, const struct mix_target *taps, uint32_t tap_count,
                uint32_t frames, const float *next);
    void (*mix_group)(const struct mix_group *group, uint32_t frames);
};

/* NULL if this build or this processor lacks it. */
const struct kernels *kernels_for(enum isa isa);
const struct kernels *kernels_best(void);
const char *isa_name(enum isa isa);

/* Flushes denormals to zero on this thread, and returns the mode to put back afterwards. */
uint64_t denormals_flush(void);
void denormals_restore(uint64_t mode);
