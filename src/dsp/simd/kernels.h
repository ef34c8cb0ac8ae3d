/* The mixer's inner loops, compiled once for each instruction set. One set is chosen at start-up.
 * The kernels keep no state, so any thread may call them. A lane is one channel of one voice. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "dsp/simd/read_path.h"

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
    bool is_ramped; /* At least one slope is not 0. */
    struct grouped_lane {
        /* kernels.mix describes both pointers, but neither may be NULL here. */
        const float *samples, *next;
        float gains[2], slopes[2];
    } lanes[MIX_GROUP];
};

/* Memory that a later call will read, and that is fetched into the cache meanwhile. It may be
 * empty. */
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
        /* A convolution needs this many floats of scratch space. */
    CONVOLVE_MAX + 2 * CONVOLVE_TILE,
};

/* An interpolator whose taps are polynomials in z, the distance from the middle of two samples.
 * The sample j + 1/2 after that middle weighs the sum of terms[j][k] * z^k. The one as far before
 * it weighs the same with z negated. The terms must pass a constant and a ramp exactly. */
struct farrow {
    float terms[FARROW_PAIRS][FARROW_TERMS];
};

/* The interpolating kernels load whole vectors, so they may touch, but never use, this many samples
 * from the last frame's read position on. */
enum { INTERPOLATE_SPAN = 52 };

/* Filtering is fastest with this many lanes in one call. */
enum { FILTER_GROUP = 32 };

/* State-variable filters side by side. The last is repeated up to a multiple of SUBBLOCK lanes. */
struct filter_bank {
    _Alignas(DSP_ALIGN) float state[2][FILTER_GROUP];
    float cutoff[FILTER_GROUP]; /* Each cutoff is tan(pi * hz / rate). */

    /* The next four arrays are used only if `easing`. Before each frame, the cutoff is multiplied
     * by `glide` until it meets `goal`, and `wet`, the filtered share of the output, moves by
     * `fade` between 0 and 1. */
    float goal[FILTER_GROUP], glide[FILTER_GROUP];
    float wet[FILTER_GROUP], fade[FILTER_GROUP];

    float *samples[FILTER_GROUP];
    uint32_t count;
    bool highpass, easing;
};

/* The taps of a FIR filter are a multiple of this number. */
enum { FIR_MULTIPLE = 4 * SUBBLOCK };

enum { MATRIX_OUTPUTS = 16 };

/* A signal, which need not be aligned, with its gain into each of the MATRIX_OUTPUTS. */
struct matrix_input {
    const float *samples, *gains;
};

struct kernels {
    const char *name; /* The name is spelt as for --isa. */

    /* Halves the sample rate. With m = in + 2 * (i + HALF_BAND_PAIRS), out[i] is m[0] / 2 plus the
     * sum of weights[j] * (m[2j + 1] + m[-2j - 1]). The kernel touches 2 * (count + SUBBLOCK)
     * samples of `in`, which may be `out`, and half as many of `spare`. `count` is a multiple of
     * SUBBLOCK. */
    void (*halve)(const float *in, const float *weights, float *out, uint32_t count, float *spare);
    /* Interpolates linearly between two arrays. `count` is a multiple of SUBBLOCK. */
    void (*blend)(const float *from, const float *to, float share, float *out, uint32_t count);
    /* Runs a symmetric FIR filter. With m = in + i + pairs, out[i] is the sum of weights[j] * (m[j]
     * + m[-1 - j]). The kernel reads count + 2 * pairs samples. */
    void (*convolve)(const float *in, const float *weights, uint32_t pairs, float *out,
                     uint32_t count, float *spare);
    /* Filters as `convolve` does, and doubles the rate. With s the sum of weights[2j] * (m[j] +
     * m[-1 - j]), and d the sum of weights[2j + 1] * (m[j] - m[-1 - j]), out[2i] is s - d and
     * out[2i + 1] is s + d. */
    void (*convolve_twice)(const float *in, const float *weights, uint32_t pairs, float *out,
                           uint32_t count, float *spare);
    void (*interpolate)(const float *in, const struct read_path *path, const struct farrow *farrow,
                        float *out, uint32_t frames, struct prefetch_range next);
    /* Interpolates with a Catmull-Rom spline. */
    void (*interpolate_cubic)(const float *in, const struct read_path *path, float *out,
                              uint32_t frames, struct prefetch_range next);

    /* Filters each lane in place, and advances the bank's state. */
    void (*filter)(struct filter_bank *bank, uint32_t frames);

    /* Adds a lane to each of its targets. `lane` need not be aligned. A later call will read as
     * many frames at `next`, so they are prefetched; `next` may be NULL. */
    void (*mix)(const float *lane, const struct mix_target *targets, uint32_t target_count,
                uint32_t frames, const float *next);
    void (*mix_group)(const struct mix_group *group, uint32_t frames);

    /* Adds the sum of taps[k] * in[i - k] to out[i]. `frames` is a multiple of SUBBLOCK. */
    void (*fir)(const float *in, const float *taps, uint32_t tap_count, float *out,
                uint32_t frames);
    /* Sets out[i] to the sum of weights[k] * in[k * stride + i]. The rows may overlap each other,
     * and nothing need be aligned. `count` is a multiple of SUBBLOCK. */
    void (*sum_rows)(const float *in, uint32_t stride, const float *weights, uint32_t rows,
                     float *out, uint32_t count);
    /* Adds every input to each of MATRIX_OUTPUTS rows, which lie `stride` floats apart. `frames` is
     * a multiple of SUBBLOCK. */
    void (*mix_matrix)(const struct matrix_input *inputs, uint32_t count, float *out,
                       uint32_t stride, uint32_t frames);
};

/* Returns NULL if this build or this processor lacks the instruction set. */
const struct kernels *kernels_for(enum isa isa);
const struct kernels *kernels_best(void);
const char *isa_name(enum isa isa);

/* Flushes denormals to zero on this thread, and returns the mode to put back afterwards. */
uint64_t denormals_flush(void);
void denormals_restore(uint64_t mode);
