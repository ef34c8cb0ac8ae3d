/* Translates the effects and sends of a bus or an event into what the mixer takes. */
#pragma once

#include "engine/modulation/modulators.h"
#include "model/effect.h"

/* Each writes one spec for each of the strip's effects or sends, and returns the array. */
const struct effect_spec *strip_effect_specs(const struct channel_strip *strip,
                                             struct effect_spec specs[MAX_EFFECTS]);
const struct send_spec *strip_send_specs(const struct channel_strip *strip,
                                         struct send_spec specs[MAX_SENDS]);

/* Applies the effect's modulators to all of its settings. A bus passes NULL for the samples. */
void effect_modulate(struct modulators *modulators, const struct effect_def *def,
                     const float *settings, struct patch_samples *samples, float *modulated);
