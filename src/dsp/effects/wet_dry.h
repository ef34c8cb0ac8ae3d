/* Mixes an effect's output with its input, by the effect's `wet` and `dry` settings. */
#pragma once

#include "dsp/effects/effect.h"
#include "dsp/effects/smoothing.h"

#define LEVEL_SETTING(name, initial)                           \
    {                                                          \
        name, FOLEYD_UNIT_LEVEL, SILENCE_DB, 12, initial, NULL \
    }

struct wet_dry {
    struct smoother wet, dry;
};

static inline struct wet_dry wet_dry_create(uint32_t rate)
{
    return (struct wet_dry){smoother_create(SMOOTHING_SECONDS, rate),
                            smoother_create(SMOOTHING_SECONDS, rate)};
}

static inline void wet_dry_set(struct wet_dry *wet_dry, float wet_db, float dry_db, bool at_once)
{
    smoother_set(&wet_dry->wet, gain_from_db(wet_db), at_once);
    smoother_set(&wet_dry->dry, gain_from_db(dry_db), at_once);
}

/* Mixes one subblock of each channel of `processed` into the block at `samples`. */
static inline void wet_dry_mix(struct wet_dry *wet_dry, const struct effect_format *format,
                               float *restrict samples, float processed[restrict][SUBBLOCK])
{
    struct linear_ramp wet = smoother_step(&wet_dry->wet), dry = smoother_step(&wet_dry->dry);
    for (uint32_t channel = 0; channel < format->channels; channel++, samples += format->frames) {
        for (int i = 0; i < SUBBLOCK; i++)
            samples[i] =
                samples[i] * ramp_value(dry, i) + processed[channel][i] * ramp_value(wet, i);
    }
}
