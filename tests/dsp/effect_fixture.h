/* One effect, with a buffer of samples that it processes in place. */
#pragma once

#include "dsp/effects/effect.h"
#include "support/measure.h"

#define STEREO ((struct effect_format){48000, 2, 64, UINT32_MAX})

struct effect_fixture {
    const struct effect_type *type;
    struct effect_format format;
    void *state;
    float settings[FOLEYD_MAX_SETTINGS];
    const float *key;
    float *samples;        /* The channels lie one after another. */
    size_t frames, played; /* Both count the frames of one channel. */
};

/* The effect has default settings, a silent buffer, and memory that was full of NaNs before it
 * started. */
struct effect_fixture fixture_open(const char *type, struct effect_format format, double seconds);
void fixture_close(struct effect_fixture *fixture);

void fixture_set(struct effect_fixture *fixture, const char *setting, float value);

float *fixture_channel(const struct effect_fixture *fixture, uint32_t channel);

/* Both functions fill every channel. A tone of 0 Hz is a steady level, and noise differs between
 * channels. */
void fixture_tone(struct effect_fixture *fixture, double hz, double amplitude, double until);
void fixture_noise(struct effect_fixture *fixture, double amplitude, double until);

/* Processes one block, or returns false at the end. */
bool fixture_step(struct effect_fixture *fixture);
void fixture_run(struct effect_fixture *fixture, double until);
void fixture_finish(struct effect_fixture *fixture);

struct signal fixture_span(const struct effect_fixture *fixture, uint32_t channel, double from,
                           double to);
