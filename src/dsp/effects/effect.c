#include "dsp/effects/effect.h"

extern const struct effect_type eq_effect, compressor_effect, delay_effect, reverb_effect,
    chorus_effect, bitcrusher_effect;

const struct effect_type *const effect_types[EFFECT_TYPE_COUNT] = {
    &eq_effect,     &compressor_effect, &delay_effect,
    &reverb_effect, &chorus_effect,     &bitcrusher_effect,
};
