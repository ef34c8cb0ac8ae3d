#include "dsp/effects/effect.h"

const struct effect_type *const effect_types[EFFECT_TYPE_COUNT] = {
    &eq_effect,     &compressor_effect, &delay_effect,       &reverb_effect,
    &chorus_effect, &bitcrusher_effect, &convolution_effect,
};
