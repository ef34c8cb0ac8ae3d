#include "dsp/reference.h"

#include <math.h>
#include <stddef.h>

static void halve(const float *in, const float *weights, float *out, uint32_t count, float *spare)
{
    for (uint32_t i = 0; i < count; i++) {
        const float *middle = in + 2 * (i + HALF_BAND_PAIRS);
        double sum = middle[0] / 2.0;
        for (int j = 0; j < HALF_BAND_PAIRS; j++)
            sum += weights[j] * ((double)middle[2 * j + 1] + middle[-2 * j - 1]);
        spare[i] = (float)sum;
    }
    for (uint32_t i = 0; i < count; i++)
        out[i] = spare[i];
}

static void blend(const float *from, const float *to, float share, float *out, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        out[i] = (float)(from[i] * (1.0 - share) + (double)to[i] * share);
}

static void convolve(const float *in, const float *weights, uint32_t pairs, float *out,
                     uint32_t count, __attribute__((unused)) float *spare)
{
    for (uint32_t i = 0; i < count; i++) {
        const float *middle = in + i + pairs;
        double sum = 0;
        for (int j = 0; j < (int)pairs; j++)
            sum += weights[j] * ((double)middle[j] + middle[-1 - j]);
        out[i] = (float)sum;
    }
}

static void convolve_twice(const float *in, const float *weights, uint32_t pairs, float *out,
                           uint32_t count, __attribute__((unused)) float *spare)
{
    for (uint32_t i = 0; i < count; i++) {
        const float *middle = in + i + pairs;
        double sum = 0, difference = 0;
        for (int j = 0; j < (int)pairs; j++) {
            sum += weights[2 * j] * ((double)middle[j] + middle[-1 - j]);
            difference += weights[2 * j + 1] * ((double)middle[j] - middle[-1 - j]);
        }
        out[2 * i] = (float)(sum - difference);
        out[2 * i + 1] = (float)(sum + difference);
    }
}

static double polynomial(const float *terms, double z)
{
    double sum = 0;
    for (int k = FARROW_TERMS - 1; k >= 0; k--)
        sum = sum * z + terms[k];
    return sum;
}

static void interpolate(const float *in, const struct read_path *path, const struct farrow *farrow,
                        float *out, uint32_t frames,
                        __attribute__((unused)) struct prefetch_range next)
{
    for (uint32_t i = 0; i < frames; i++) {
        int64_t position = read_path_position(*path, i);
        const float *x = in + position / STEP_ONE;
        double z = (double)(position % STEP_ONE) / STEP_ONE - 0.5, sum = 0;
        for (int j = 0; j < FARROW_PAIRS; j++)
            sum += x[1 + j] * polynomial(farrow->terms[j], z) +
                   x[-j] * polynomial(farrow->terms[j], -z);
        out[i] = (float)sum;
    }
}

static double catmull_rom(double distance)
{
    double d = fabs(distance);
    return d < 1 ? (1.5 * d - 2.5) * d * d + 1 : ((-0.5 * d + 2.5) * d - 4) * d + 2;
}

static void interpolate_cubic(const float *in, const struct read_path *path, float *out,
                              uint32_t frames, __attribute__((unused)) struct prefetch_range next)
{
    for (uint32_t i = 0; i < frames; i++) {
        int64_t position = read_path_position(*path, i);
        double sum = 0;
        for (int64_t n = position / STEP_ONE - 1; n <= position / STEP_ONE + 2; n++)
            sum += in[n] * catmull_rom((double)(position - n * STEP_ONE) / STEP_ONE);
        out[i] = (float)sum;
    }
}

static void ease(struct filter_bank *bank, uint32_t lane)
{
    float moved = bank->cutoff[lane] * bank->glide[lane], goal = bank->goal[lane];
    bank->cutoff[lane] = bank->glide[lane] > 1 ? fminf(moved, goal) : fmaxf(moved, goal);
    bank->wet[lane] = fminf(fmaxf(bank->wet[lane] + bank->fade[lane], 0), 1);
}

/* The filter follows Zavalishin's "The Art of VA Filter Design". */
static void filter(struct filter_bank *bank, uint32_t frames)
{
    for (uint32_t lane = 0; lane < bank->count; lane++) {
        double first = bank->state[0][lane], second = bank->state[1][lane];
        for (uint32_t i = 0; i < frames; i++) {
            if (bank->easing)
                ease(bank, lane);
            double in = bank->samples[lane][i], g = bank->cutoff[lane];
            double high = (in - (sqrt(2) + g) * first - second) / (1 + sqrt(2) * g + g * g);
            double band = g * high + first, low = g * band + second;
            first = band + g * high;
            second = low + g * band;
            double wet = bank->easing ? bank->wet[lane] : 1;
            bank->samples[lane][i] = (float)(wet * (bank->highpass ? high : low) + (1 - wet) * in);
        }
        bank->state[0][lane] = (float)first;
        bank->state[1][lane] = (float)second;
    }
}

static void mix(const float *lane, const struct mix_target *targets, uint32_t target_count,
                uint32_t frames, __attribute__((unused)) const float *next)
{
    for (uint32_t t = 0; t < target_count; t++) {
        for (uint32_t i = 0; i < frames; i++)
            targets[t].out[i] +=
                (float)(lane[i] * (targets[t].gain + (double)i * targets[t].slope));
    }
}

static void mix_group(const struct mix_group *group, uint32_t frames)
{
    for (const struct grouped_lane *lane = group->lanes; lane < group->lanes + MIX_GROUP; lane++) {
        for (int t = 0; t < 2; t++)
            mix(lane->samples, &(struct mix_target){group->out[t], lane->gains[t], lane->slopes[t]},
                1, frames, NULL);
    }
}

static void fir(const float *in, const float *taps, uint32_t tap_count, float *out, uint32_t frames)
{
    for (uint32_t i = 0; i < frames; i++) {
        double sum = out[i];
        for (uint32_t k = 0; k < tap_count; k++)
            sum += (double)taps[k] * *(in + i - k);
        out[i] = (float)sum;
    }
}

static void sum_rows(const float *in, uint32_t stride, const float *weights, uint32_t rows,
                     float *out, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        double sum = 0;
        for (uint32_t k = 0; k < rows; k++)
            sum += (double)weights[k] * in[k * stride + i];
        out[i] = (float)sum;
    }
}

static void mix_matrix(const struct matrix_input *inputs, uint32_t count, float *out,
                       uint32_t stride, uint32_t frames)
{
    for (uint32_t row = 0; row < MATRIX_OUTPUTS; row++) {
        for (uint32_t i = 0; i < frames; i++) {
            double sum = out[row * stride + i];
            for (uint32_t k = 0; k < count; k++)
                sum += (double)inputs[k].gains[row] * inputs[k].samples[i];
            out[row * stride + i] = (float)sum;
        }
    }
}

const struct kernels kernels_reference = {
    .name = "reference",
    .halve = halve,
    .blend = blend,
    .convolve = convolve,
    .convolve_twice = convolve_twice,
    .interpolate = interpolate,
    .interpolate_cubic = interpolate_cubic,
    .filter = filter,
    .mix = mix,
    .mix_group = mix_group,
    .fir = fir,
    .sum_rows = sum_rows,
    .mix_matrix = mix_matrix,
};
