#include "model/modulation.h"

#include "base/units.h"

#define PITCH_SPAN 24.0f
#define FREQUENCY_RATIO (LOWPASS_OFF / HIGHPASS_OFF)

static float n_from_db(float db)
{
    return fminf(gain_from_db(db), 1);
}

static float semitones_from_n(float n)
{
    return (2 * n - 1) * PITCH_SPAN;
}

static float n_from_semitones(float semitones)
{
    return clampf((semitones / PITCH_SPAN + 1) / 2, 0, 1);
}

static float hz_from_n(float n)
{
    return HIGHPASS_OFF * powf(FREQUENCY_RATIO, n);
}

static float n_from_hz(float hz)
{
    return clampf(logf(hz / HIGHPASS_OFF) / logf(FREQUENCY_RATIO), 0, 1);
}

static float product(float a, float b)
{
    return a * b;
}

static float sum_about_middle(float a, float b)
{
    return a + b - 0.5f;
}

const struct kind built_in_kinds[MODULATED_COUNT] = {
    [PROPERTY_VOLUME] = {"volume", SILENCE_DB, 0, 1, db_from_gain, n_from_db, product},
    [PROPERTY_PITCH] = {"pitch", -PITCH_SPAN, PITCH_SPAN, 0.5f, semitones_from_n, n_from_semitones,
                        sum_about_middle},
    [PROPERTY_LOWPASS] = {"lowpass", HIGHPASS_OFF, LOWPASS_OFF, 1, hz_from_n, n_from_hz, fminf},
    [PROPERTY_HIGHPASS] = {"highpass", HIGHPASS_OFF, LOWPASS_OFF, 0, hz_from_n, n_from_hz, fmaxf},
};
