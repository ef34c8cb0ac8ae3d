#include "model/modulation.h"

#include "base/names.h"
#include "base/units.h"

const struct kind built_in_kinds[MODULATED_COUNT] = {
    [PROPERTY_VOLUME] = {"volume", "dB", KIND_VOLUME, SILENCE_DB, 0, 1, 1, NULL, NO_ID},
    [PROPERTY_PITCH] = {"pitch", "semitones", KIND_BIPOLAR, -24, 24, 0.5f, 0.5f, NULL, NO_ID},
    [PROPERTY_LOWPASS] = {"lowpass", "Hz", KIND_LOWPASS, HIGHPASS_OFF, LOWPASS_OFF, 1, 1, NULL,
                          NO_ID},
    [PROPERTY_HIGHPASS] = {"highpass", "Hz", KIND_HIGHPASS, HIGHPASS_OFF, LOWPASS_OFF, 0, 0, NULL,
                           NO_ID},
};

float patch_input_shape(const struct patch_input *input, float x)
{
    switch (input->shape) {
    case PATCH_LINEAR:
        return x;
    case PATCH_INVERSE:
        return 1 - x;
    case PATCH_EXP:
        return x * x;
    case PATCH_EXP_INVERSE:
        return 1 - (1 - x) * (1 - x);
    case PATCH_LOG:
        return log10f(1 + 9 * x);
    case PATCH_SIN:
        return sinf(x * (float)(PI / 2));
    case PATCH_S_CURVE:
        return 0.5f - 0.5f * cosf(x * (float)PI);
    case PATCH_POINTS:
        break;
    }
    return curve_at(&input->points, x);
}
