/* Filters and a room, which change a sound in place. */
#pragma once

#include "sound.h"

enum pass { LOW_PASS, BAND_PASS, HIGH_PASS };

/* A two-pole state-variable filter, which may be retuned at every sample. Zeroed, it is at rest. */
struct two_pole {
    double slope, damping;
    double band, low;
};

void two_pole_tune(struct two_pole *filter, double hz, double q, int rate);
double two_pole_step(struct two_pole *filter, enum pass pass, double input);

void shape_lowpass(struct sound sound, double hz);
void shape_highpass(struct sound sound, double hz);
void shape_band(struct sound sound, double low_hz, double high_hz);

/* Raises the band around `hz` by `db`, as a pipe or a hollow body does. */
void shape_resonance(struct sound sound, double hz, double q, float db);

/* Filters at `hz`, moved by `octaves` times the samples of `control`. */
void shape_sweep(struct sound sound, enum pass pass, double hz, double q, struct sound control,
                 double octaves);

/* Adds reverberation that takes `decay` seconds to fall by 60 dB. */
void shape_room(struct sound sound, double decay, float wet_db);
