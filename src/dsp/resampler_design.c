/* Frequencies are in cycles per sample. */
#include "dsp/resampler_design.h"

#include <math.h>

#include "base/macros.h"
#include "base/units.h"
#include "dsp/least_squares.h"

#define LOWPASS_FRAMES 23 /* A low-pass spans at least this many frames of the output. */
#define PASS_EDGE (1.0 / 3)
#define STOP_EDGE 0.5

/* The resampler's whole response, by frequency in the output. Every low-pass is fitted to this one
 * curve, so that a gliding pitch passes from one to the next unheard. */
static double wanted_gain(double frequency)
{
    const double from = 0.315, to = 0.485;
    double x = fmin(fmax((frequency - from) / (to - from), 0), 1);
    return 1 - x + sin(2 * PI * x) / (2 * PI);
}

/* The interpolator's response. Six taps cannot both be flat and remove images, so they droop, by
 * about the curve that removes most, and the low-pass makes up for it. */
static double droop(double frequency)
{
    double x = 1.15 * PI * frequency;
    return pow(sin(x) / x, 6);
}

/* Sets row[j] to `gain` times the response of two samples that lie j + 1/2 to either side. */
static void pair_responses(double *row, size_t pairs, double frequency, double gain)
{
    double turn = 2 * cos(2 * PI * frequency), before = 2 * gain * cos(PI * frequency);
    row[0] = before;
    for (size_t j = 1; j < pairs; j++) {
        row[j] = turn * row[j - 1] - before;
        before = row[j - 1];
    }
}

/* Scales weights to a sum of `total`. */
static void normalise(double *weights, size_t count, double total)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += weights[i];
    for (size_t i = 0; i < count; i++)
        weights[i] *= total / sum;
}

/* A half-band filter stops just as well as it passes, so only its pass band is fitted. */
void design_half_band(float weights[HALF_BAND_PAIRS])
{
    enum { POINTS = 32 };
    const double edge = 0.45 / STRIDE_MAX; /* The low-pass removes what folds above this edge. */
    struct least_squares fit = {.unknowns = HALF_BAND_PAIRS};
    double row[HALF_BAND_PAIRS], x[HALF_BAND_PAIRS];
    for (int i = 0; i < POINTS; i++) {
        pair_responses(row, HALF_BAND_PAIRS, 2 * edge * i / POINTS, 1);
        least_squares_add(&fit, row, 0.5, i == 0 ? 100 : 1);
    }
    least_squares_solve(&fit, x);
    normalise(x, HALF_BAND_PAIRS, 0.25);
    for (int j = 0; j < HALF_BAND_PAIRS; j++)
        weights[j] = (float)x[j];
}

/* Asks that a tone be read rightly at z: its cosine by the even powers, its sine by the odd. */
static void fit_tone(struct least_squares *fit, double frequency, double z, double weight)
{
    double turn = 2 * PI * frequency;
    for (int odd = 0; odd < 2; odd++) {
        double row[FARROW_PAIRS * FARROW_TERMS] = {0}, phase = odd * PI / 2;
        for (int j = 0; j < FARROW_PAIRS; j++) {
            for (int k = odd; k < FARROW_TERMS; k += 2)
                row[j * FARROW_TERMS + k] = 2 * cos(turn * (j + 0.5) - phase) * pow(z, k);
        }
        least_squares_add(fit, row, droop(frequency) * cos(turn * z - phase), weight);
    }
}

/* Asks that tap j's weight start where the next one's ends, so that the output has no steps. */
static void fit_join(struct least_squares *fit, int j)
{
    double row[(FARROW_PAIRS + 1) * FARROW_TERMS] = {0};
    for (int k = 0; k < FARROW_TERMS; k++) {
        row[j * FARROW_TERMS + k] = pow(-0.5, k);
        row[(j + 1) * FARROW_TERMS + k] = -pow(0.5, k);
    }
    least_squares_add(fit, row, 0, 1000);
}

void design_farrow(struct farrow *farrow)
{
    enum { TONES = 32, OFFSETS = 8 };
    struct least_squares fit = {.unknowns = FARROW_PAIRS * FARROW_TERMS};
    for (int i = 0; i < TONES; i++) {
        double frequency = (i + 0.5) / TONES / STRIDE_MAX;
        double level = wanted_gain(frequency * STRIDE_MAX / 2) / droop(frequency);
        for (int offset = 0; offset < OFFSETS; offset++)
            fit_tone(&fit, frequency, (offset + 0.5) / OFFSETS / 2, level * (1 + 0.05 / frequency));
    }
    for (int j = 0; j < FARROW_PAIRS; j++)
        fit_join(&fit, j);
    double x[FARROW_PAIRS * FARROW_TERMS];
    least_squares_solve(&fit, x);

    /* The inner pair takes up what is left of the error on a constant and on a ramp. */
    for (int k = 0; k < FARROW_TERMS; k++) {
        x[k] = k == 0 ? 0.5 : k == 1;
        for (int j = 1; j < FARROW_PAIRS; j++)
            x[k] -= x[j * FARROW_TERMS + k] * (k % 2 ? 2 * j + 1 : 1);
        for (int j = 0; j < FARROW_PAIRS; j++)
            farrow->terms[j][k] = (float)x[j * FARROW_TERMS + k];
    }
}

/* Returns how much an error matters, by frequency in the output. */
static double importance(double frequency)
{
    if (frequency >= STOP_EDGE)
        return 2 * frequency;
    return frequency > PASS_EDGE ? 0.015 : 0.06 + 0.006 / frequency;
}

static void fit_gain(struct least_squares *fit, double frequency, double stride, double weight)
{
    double row[UNKNOWNS_MAX];
    pair_responses(row, fit->unknowns, frequency, droop(frequency));
    least_squares_add(fit, row, wanted_gain(frequency * stride), weight);
}

/* Turns a filter at twice the rate into what its two phases share and what they differ by. */
static void split_phases(double *taps, size_t pairs)
{
    double delay = 0;
    for (size_t j = 0; j < pairs; j++) {
        double nearer = taps[2 * j], farther = taps[2 * j + 1];
        taps[2 * j] = nearer + farther;
        taps[2 * j + 1] = nearer - farther;
        delay += taps[2 * j + 1] * (double)(2 * j + 1);
    }
    for (size_t j = 0; j < pairs; j++)
        taps[2 * j + 1] *= 0.25 / delay;
}

void design_lowpass(struct lowpass *lowpass, uint32_t phases, double stride)
{
    enum { POINTS = 96 };
    uint32_t multiples = (uint32_t)ceil(LOWPASS_FRAMES * stride / phases / 2 / CONVOLVE_MULTIPLE);
    *lowpass = (struct lowpass){.pairs = MAX(multiples * CONVOLVE_MULTIPLE, LOWPASS_PAIRS_MIN)};
    size_t count = lowpass->pairs * phases;
    struct least_squares fit = {.unknowns = count};
    double row[UNKNOWNS_MAX], taps[UNKNOWNS_MAX];

    for (int i = 0; i < POINTS; i++) {
        double frequency = (i + 0.5) / POINTS / 2;
        fit_gain(&fit, frequency, stride, importance(frequency * stride));
    }
    /* Without this equation, most of the error would gather at the stop edge. */
    fit_gain(&fit, STOP_EDGE / stride, stride, 2);
    if (phases == 2) { /* The images of the lowest tones decide whether a ramp stays straight. */
        pair_responses(row, count, 0.499, 1);
        least_squares_add(&fit, row, 0, 1000);
    }
    least_squares_solve(&fit, taps);
    normalise(taps, count, 0.5);
    if (phases == 2)
        split_phases(taps, lowpass->pairs);
    for (size_t i = 0; i < count; i++)
        lowpass->weights[i] = (float)taps[i];
}
