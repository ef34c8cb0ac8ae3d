#include "dsp/convolution/stepped_fft.h"

#include <math.h>
#include <stdbool.h>

#include "base/macros.h"
#include "base/units.h"

enum { MIN_BINS = 2 * GROUP_BINS, MAX_STEP_BUTTERFLIES = 1024 };

struct fft_shape fft_shape_for(uint32_t least_bins)
{
    struct fft_shape shape = {.bins = MIN_BINS};
    while (shape.bins < least_bins)
        shape.bins *= 2;
    shape.band_bins = MIN(shape.bins, MAX_BAND_BINS);
    shape.bands = shape.bins / shape.band_bins;
    shape.step_butterflies = MIN(shape.bins / 2, MAX_STEP_BUTTERFLIES);
    shape.split_steps = (uint32_t)ilogb(shape.bands) * (shape.bins / 2 / shape.step_butterflies);
    return shape;
}

/* Setup */

static size_t plan_size(struct fft_shape shape)
{
    size_t size = 0;
    kiss_fft_alloc((int)shape.band_bins, false, NULL, &size);
    return ROUND_UP(size, _Alignof(max_align_t));
}

size_t stepped_fft_size(struct fft_shape shape)
{
    return 2 * (size_t)shape.bins * sizeof(float) +
           shape.bins / GROUP_BINS * sizeof(struct bin_group) + 2 * plan_size(shape) +
           (shape.bands + 2 * (size_t)shape.band_bins) * sizeof(kiss_fft_cpx);
}

/* A node of the heap holds a polynomial modulo z^n - w, and this is the angle of w. The node's two
 * halves have the two square roots of w. */
static double angle_of(uint32_t node)
{
    return node == 1 ? PI / 2 : angle_of(node / 2) / 2 + node % 2 * PI;
}

static void make_tables(const struct stepped_fft *fft)
{
    struct fft_shape shape = fft->shape;
    for (uint32_t node = 1; node < shape.bands; node++) {
        double angle = angle_of(node) / 2;
        fft->roots[node] = (kiss_fft_cpx){(float)cos(angle), (float)sin(angle)};
    }
    for (uint32_t i = 0; i < shape.bins; i++) {
        double angle =
            angle_of(shape.bands + i / shape.band_bins) * (i % shape.band_bins) / shape.band_bins;
        fft->twists[i / GROUP_BINS].real[i % GROUP_BINS] = (float)cos(angle);
        fft->twists[i / GROUP_BINS].imaginary[i % GROUP_BINS] = (float)sin(angle);
    }
}

struct stepped_fft stepped_fft_init(void *memory, struct fft_shape shape)
{
    struct stepped_fft fft = {shape, .samples = memory};
    fft.twists = (void *)(fft.samples + 2 * (size_t)shape.bins);
    char *plans = (char *)(fft.twists + shape.bins / GROUP_BINS);
    size_t size = plan_size(shape);
    fft.forward = kiss_fft_alloc((int)shape.band_bins, false, plans, &(size_t){size});
    fft.inverse = kiss_fft_alloc((int)shape.band_bins, true, plans + size, &(size_t){size});
    fft.roots = (void *)(plans + 2 * size);
    fft.scratch = fft.roots + shape.bands;
    make_tables(&fft);
    return fft;
}

/* Butterflies. Each function takes the real and imaginary parts of a node's two halves. */

typedef void butterflies(float *restrict low_r, float *restrict low_i, float *restrict high_r,
                         float *restrict high_i, kiss_fft_cpx root, size_t groups);

static void split(float *restrict low_r, float *restrict low_i, float *restrict high_r,
                  float *restrict high_i, kiss_fft_cpx root, size_t groups)
{
    for (size_t i = 0; i < groups * GROUP_BINS; i++) {
        float real = high_r[i] * root.r - high_i[i] * root.i;
        float imaginary = high_r[i] * root.i + high_i[i] * root.r;
        high_r[i] = low_r[i] - real;
        high_i[i] = low_i[i] - imaginary;
        low_r[i] += real;
        low_i[i] += imaginary;
    }
}

static void join(float *restrict low_r, float *restrict low_i, float *restrict high_r,
                 float *restrict high_i, kiss_fft_cpx root, size_t groups)
{
    for (size_t i = 0; i < groups * GROUP_BINS; i++) {
        float real = low_r[i] - high_r[i], imaginary = low_i[i] - high_i[i];
        low_r[i] += high_r[i];
        low_i[i] += high_i[i];
        high_r[i] = real * root.r + imaginary * root.i;
        high_i[i] = imaginary * root.r - real * root.i;
    }
}

/* A pass splits every node of one depth, and takes one or more steps. */
static void run_step(const struct stepped_fft *fft, uint32_t step, butterflies *run)
{
    uint32_t bins = fft->shape.bins, count = fft->shape.step_butterflies;
    uint32_t pass = step * count / (bins / 2), first = step * count % (bins / 2);
    uint32_t half = bins / 2 >> pass;
    for (uint32_t at = first; at < first + count; at += half) {
        float *low = fft->samples + 2 * (size_t)(at / half) * half + at % half;
        run(low, low + bins, low + half, low + bins + half, fft->roots[(1u << pass) + at / half],
            MIN(half, count) / GROUP_BINS);
    }
}

void stepped_fft_split(const struct stepped_fft *fft, uint32_t step)
{
    run_step(fft, step, split);
}

void stepped_fft_join(const struct stepped_fft *fft, uint32_t step)
{
    run_step(fft, fft->shape.split_steps - 1 - step, join);
}

/* Bands */

static void twist(const float *restrict real, const float *restrict imaginary,
                  const struct bin_group *restrict by, kiss_fft_cpx *restrict out)
{
    for (int i = 0; i < GROUP_BINS; i++) {
        out[i].r = real[i] * by->real[i] - imaginary[i] * by->imaginary[i];
        out[i].i = real[i] * by->imaginary[i] + imaginary[i] * by->real[i];
    }
}

static void untwist(const kiss_fft_cpx *restrict in, const struct bin_group *restrict by,
                    float *restrict real, float *restrict imaginary)
{
    for (int i = 0; i < GROUP_BINS; i++) {
        real[i] = in[i].r * by->real[i] + in[i].i * by->imaginary[i];
        imaginary[i] = in[i].i * by->real[i] - in[i].r * by->imaginary[i];
    }
}

static void store_group(const kiss_fft_cpx *restrict bins, struct bin_group *restrict group)
{
    for (int i = 0; i < GROUP_BINS; i++) {
        group->real[i] = bins[i].r;
        group->imaginary[i] = bins[i].i;
    }
}

static void fetch_group(const struct bin_group *restrict group, kiss_fft_cpx *restrict bins)
{
    for (int i = 0; i < GROUP_BINS; i++)
        bins[i] = (kiss_fft_cpx){group->real[i], group->imaginary[i]};
}

/* kissfft would allocate if its input were its output, so both of these keep them apart. */

void stepped_fft_forward(const struct stepped_fft *fft, uint32_t band, struct bin_group *spectrum)
{
    kiss_fft_cpx *in = fft->scratch, *out = in + fft->shape.band_bins;
    size_t count = fft->shape.band_bins, first = band * count;
    const float *real = fft->samples + first, *imaginary = real + fft->shape.bins;
    for (size_t i = 0; i < count; i += GROUP_BINS)
        twist(real + i, imaginary + i, &fft->twists[(first + i) / GROUP_BINS], in + i);
    kiss_fft(fft->forward, in, out);
    for (size_t i = 0; i < count; i += GROUP_BINS)
        store_group(out + i, spectrum++);
}

void stepped_fft_inverse(const struct stepped_fft *fft, uint32_t band,
                         const struct bin_group *spectrum)
{
    kiss_fft_cpx *in = fft->scratch, *out = in + fft->shape.band_bins;
    size_t count = fft->shape.band_bins, first = band * count;
    float *real = fft->samples + first, *imaginary = real + fft->shape.bins;
    for (size_t i = 0; i < count; i += GROUP_BINS)
        fetch_group(spectrum++, in + i);
    kiss_fft(fft->inverse, in, out);
    for (size_t i = 0; i < count; i += GROUP_BINS)
        untwist(out + i, &fft->twists[(first + i) / GROUP_BINS], real + i, imaginary + i);
}
