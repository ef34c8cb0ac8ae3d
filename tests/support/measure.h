/* Measurements on one channel of audio. */
#pragma once

#include <stddef.h>

struct signal {
    const float *samples;
    size_t count;
    size_t stride; /* Samples lie this far apart. In interleaved audio that is the channel count. */
    double rate;
};

double decibels(double amplitude);

double signal_peak(struct signal signal);
double signal_rms(struct signal signal);

/* Returns the amplitude of one tone. Others must lie at least 4 / duration Hz away. */
double signal_tone(struct signal signal, double hz);

/* Returns the frequency of the strongest tone. */
double signal_frequency(struct signal signal);

/* Returns the level of all but the strongest tone (clicks, aliases, noise), in dB against it. */
double signal_residue(struct signal signal);
