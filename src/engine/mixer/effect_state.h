/* Memory for an effect that keeps its state, and so its tail, from one version to the next. It
 * lasts until each who has shared it has freed it. Not for the audio thread. */
#pragma once

#include "base/arena.h"
#include "dsp/effects/effect.h"

/* Started, and written all over, so that the audio thread meets no page faults in it. If memory
 * runs out it jumps, as the arena would. */
void *effect_state_create(const struct effect_type *type, const struct effect_format *format,
                          const struct arena *arena);
void *effect_state_share(void *state);
void effect_state_free(void *state);
