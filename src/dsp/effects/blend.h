/* The `wet` and `dry` levels that several effects end in. */
#pragma once

#include "dsp/effects/effect.h"
#include "dsp/effects/grain.h"

#define LEVEL_SETTING(name, initial)                           \
    {                                                          \
        name, FOLEYD_UNIT_LEVEL, SILENCE_DB, 12, initial, NULL \
    }

struct blend {
    struct glide wet, dry;
};

static inline struct blend blend_at(uint32_t rate)
{
    return (struct blend){glide_over(GLIDE_SECONDS, rate), glide_over(GLIDE_SECONDS, rate)};
}

static inline void blend_aim(struct blend *blend, float wet_db, float dry_db, bool at_once)
{
    glide_aim(&blend->wet, gain_from_db(wet_db), at_once);
    glide_aim(&blend->dry, gain_from_db(dry_db), at_once);
}

/* Mixes a grain of each channel of `treated` into a block, at `samples`. */
static inline void blend_grain(struct blend *blend, const struct effect_format *format,
                               float *restrict samples, float treated[restrict][SUBBLOCK])
{
    struct stroke wet = glide_step(&blend->wet), dry = glide_step(&blend->dry);
    for (uint32_t channel = 0; channel < format->channels; channel++, samples += format->frames) {
        for (int i = 0; i < SUBBLOCK; i++)
            samples[i] = samples[i] * stroke_at(dry, i) + treated[channel][i] * stroke_at(wet, i);
    }
}
