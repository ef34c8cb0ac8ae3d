/* Measurements on one channel of audio. */
#pragma once

#include <stddef.h>

struct signal {
    const float *samples;
    size_t count;
    size_t stride; /* from one sample to the next: the channel count, if interleaved */
    double rate;
};

double decibels(double amplitude);

double signal_peak(struct signal signal);
double signal_rms(struct signal signal);

/* The amplitude of one tone. Others must lie at least 4 / duration Hz away. */
double signal_tone(struct signal signal, double hz);

/* The frequency of the strongest tone. */
double signal_frequency(struct signal signal);

/* All that is not the strongest tone, in dB against that tone: clicks, aliases, noise. */
double signal_residue(struct signal signal);
