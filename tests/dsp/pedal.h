/* One effect, with a recording that it treats in place. */
#pragma once

#include "dsp/effects/effect.h"
#include "support/measure.h"

#define STEREO ((struct effect_format){48000, 2, 64, UINT32_MAX})

struct pedal {
    const struct effect_type *type;
    struct effect_format format;
    void *state;
    float settings[FOLEYD_MAX_SETTINGS];
    const float *key;
    float *samples;        /* one channel after another */
    size_t frames, played; /* of each channel */
};

/* With default settings, a silent recording, and memory that was full of NaNs before it started. */
struct pedal pedal_open(const char *type, struct effect_format format, double seconds);
void pedal_close(struct pedal *pedal);

void pedal_set(struct pedal *pedal, const char *setting, float value);

float *pedal_channel(const struct pedal *pedal, uint32_t channel);

/* These fill every channel. A tone of 0 Hz is a steady level; noise differs between channels. */
void pedal_tone(struct pedal *pedal, double hz, double amplitude, double until);
void pedal_noise(struct pedal *pedal, double amplitude, double until);

/* Treats one block, or returns false at the end. */
bool pedal_step(struct pedal *pedal);
void pedal_run(struct pedal *pedal, double until);
void pedal_finish(struct pedal *pedal);

struct signal pedal_span(const struct pedal *pedal, uint32_t channel, double from, double to);
