/* Measurements of a made-up head, whose cues are known exactly. */
#pragma once

#include "dsp/binaural/measurements.h"

struct model_options {
    float rate;
    int lowest, highest, step; /* Rings and their azimuths lie `step` degrees apart. */
    bool has_delay_field;      /* Otherwise the delays are in the responses, in whole samples. */
    bool is_coloured;          /* Every response passes the same low-pass. */
};

/* The measurements last until the next call. */
const struct measurements *model_head(struct model_options options);

/* An azimuth of 90 degrees is to the left. */
struct vec3 direction_at(double azimuth, double elevation);

/* Returns the seconds by which the right ear lags. */
double model_delay(struct vec3 direction);
