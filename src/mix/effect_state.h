/* Reference-counted memory for an effect, so that its tail can outlast the bus graph that it was
 * made for. Only effect_format_of() is for the audio thread. */
#pragma once

#include "dsp/effects/effect.h"
#include "mix/signal/buffer.h"

static inline struct effect_format effect_format_of(const struct mix_format *format)
{
    return (struct effect_format){format->rate, format->channels, format->block, format->lfe};
}

/* Returns a state that is prepared and started. All of it has been written, so that the audio
 * thread meets no page faults. If memory runs out, it calls longjmp() on the arena's
 * `on_exhaustion`. The impulse is NULL unless the type needs one. */
void *effect_state_create(const struct effect_type *type, const struct impulse *impulse,
                          const struct mix_format *format, const struct arena *arena);

void *effect_state_retain(void *state);

/* NULL is ignored. */
void effect_state_release(void *state);
