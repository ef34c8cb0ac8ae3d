#include "support/measure.h"

#include <complex.h>
#include <math.h>
#include <stdlib.h>

#define TURN 6.283185307179586

static double sample(struct signal signal, size_t i)
{
    return signal.samples[i * signal.stride];
}

double decibels(double amplitude)
{
    return 20 * log10(fmax(fabs(amplitude), 1e-12));
}

double signal_peak(struct signal signal)
{
    double peak = 0;
    for (size_t i = 0; i < signal.count; i++)
        peak = isnan(sample(signal, i)) ? INFINITY : fmax(peak, fabs(sample(signal, i)));
    return peak;
}

double signal_rms(struct signal signal)
{
    double sum = 0;
    for (size_t i = 0; i < signal.count; i++)
        sum += sample(signal, i) * sample(signal, i);
    return sqrt(sum / (double)signal.count);
}

/* The window is Blackman-Harris, whose side lobes stay below -92 dB. */
static double window(size_t i, size_t count)
{
    double c = cos(TURN * ((double)i + 0.5) / (double)count);
    return 0.35875 - 0.48829 * c + 0.14128 * (2 * c * c - 1) - 0.01168 * (4 * c * c - 3) * c;
}

/* Returns the tone's amplitude and its phase at sample 0, seen through samples `from` to `to`. */
static double complex phasor(struct signal signal, size_t from, size_t to, double hz)
{
    double complex sum = 0, turn = cexp(-I * TURN * hz / signal.rate);
    double complex probe = cexp(-I * TURN * hz / signal.rate * (double)from);
    for (size_t i = from; i < to; i++, probe *= turn)
        sum += probe * window(i - from, to - from) * sample(signal, i);
    return 2 * sum / (0.35875 * (double)(to - from));
}

double signal_tone(struct signal signal, double hz)
{
    return cabs(phasor(signal, 0, signal.count, hz));
}

/* Transforms in place, and leaves the bins in bit-reversed order. */
static void fourier(double complex *x, size_t size)
{
    for (size_t half = size / 2; half > 0; half /= 2) {
        for (size_t k = 0; k < half; k++) {
            double complex twiddle = cexp(-I * TURN * (double)k / (double)(2 * half));
            for (size_t i = k; i < size; i += 2 * half) {
                double complex difference = x[i] - x[i + half];
                x[i] += x[i + half];
                x[i + half] = difference * twiddle;
            }
        }
    }
}

static double strongest_bin(struct signal signal)
{
    size_t size = 2, best = 0, bin = 0;
    while (size < signal.count)
        size *= 2;
    double complex *x = calloc(size, sizeof *x);
    for (size_t i = 0; i < signal.count; i++)
        x[i] = window(i, signal.count) * sample(signal, i);
    fourier(x, size);
    for (size_t i = 0; i < size; i += 2) /* The even indices hold the positive frequencies. */
        best = cabs(x[i]) > cabs(x[best]) ? i : best;
    free(x);
    for (size_t bit = 1; bit < size; bit *= 2)
        bin = bin << 1 | ((best & bit) != 0);
    return (double)bin * signal.rate / (double)size;
}

double signal_frequency(struct signal signal)
{
    /* What is left of the error shows as a phase that turns between the two halves. */
    double hz = strongest_bin(signal);
    size_t half = signal.count / 2;
    for (int round = 0; round < 2; round++) {
        double turned =
            carg(phasor(signal, half, 2 * half, hz) * conj(phasor(signal, 0, half, hz)));
        hz += turned / TURN * signal.rate / (double)half;
    }
    return hz;
}

double signal_residue(struct signal signal)
{
    double hz = signal_frequency(signal), rest = 0;
    double complex tone = phasor(signal, 0, signal.count, hz);
    for (size_t i = 0; i < signal.count; i++) {
        double error =
            sample(signal, i) - creal(tone * cexp(I * TURN * hz / signal.rate * (double)i));
        rest += error * error;
    }
    return cabs(tone) > 0 ? decibels(sqrt(2 * rest / (double)signal.count) / cabs(tone)) : 0;
}
