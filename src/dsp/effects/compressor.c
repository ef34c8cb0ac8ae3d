/* The compressor turns all channels down together, by the peak of the loudest. Levels here are in
 * octaves of amplitude, which are proportional to decibels. */
#include "base/macros.h"
#include "dsp/effects/effect.h"
#include "dsp/effects/smoothing.h"

#define OCTAVES_PER_DB 0.16609640474f
#define RECOVERED 1e-5 /* A jump of this many octaves cannot be heard. */

enum { THRESHOLD, RATIO, ATTACK, RELEASE, MAKEUP, SETTING_COUNT };

static const struct foleyd_setting settings[SETTING_COUNT] = {
    [THRESHOLD] = {"threshold", FOLEYD_UNIT_DB, -80, 0, -20, NULL},
    [RATIO] = {"ratio", FOLEYD_UNIT_NONE, 1, 100, 4, NULL},
    [ATTACK] = {"attack", FOLEYD_UNIT_SECONDS, 0.0001f, 2, 0.01f, NULL},
    [RELEASE] = {"release", FOLEYD_UNIT_SECONDS, 0.001f, 10, 0.1f, NULL},
    [MAKEUP] = {"makeup", FOLEYD_UNIT_DB, -24, 48, 0, NULL},
};

static const char *const setting_help[SETTING_COUNT] = {
    [THRESHOLD] = "The level above which it turns the sound down, in dBFS.",
    [RATIO] = "Above the threshold, this many dB go in for each dB that comes out.",
    [ATTACK] = "The time to make 63% of a cut.",
    [RELEASE] = "The time to undo 63% of a cut.",
    [MAKEUP] = "A gain after the cut, in dB.",
};

struct compressor {
    struct effect_format format;
    struct smoother threshold, makeup;
    struct smoother slope;           /* This share of the level above the threshold is taken off. */
    struct smoother attack, release; /* Both are logarithms of times in frames. */

    /* `envelope` jumps to each peak and is released from there, so it bridges a wave's troughs.
     * `reduction` attacks up to the envelope and falls with it. In floats, a slow release would
     * stall. */
    double envelope, reduction;
};

static size_t size(const struct effect_format *format)
{
    (void)format;
    return sizeof(struct compressor);
}

static void start(void *state, const struct effect_format *format)
{
    struct smoother smoother = smoother_create(SMOOTHING_SECONDS, format->rate);
    *(struct compressor *)state =
        (struct compressor){*format, smoother, smoother, smoother, smoother, smoother, 0, 0};
}

static void find_peaks(const struct effect_format *format, const float *restrict key,
                       float *restrict peaks)
{
    for (int i = 0; i < SUBBLOCK; i++)
        peaks[i] = 0;
    for (uint32_t channel = 0; channel < format->channels; channel++, key += format->frames) {
        for (int i = 0; i < SUBBLOCK; i++)
            peaks[i] = MAX(peaks[i], fabsf(key[i]));
    }
}

/* Returns the share of the remaining distance that one frame covers. */
static double coefficient_of(struct smoother *time)
{
    return -expm1f(-exp2f(-smoother_step(time).from));
}

static void find_gains(struct compressor *compressor, const float *peaks, float *gains)
{
    struct linear_ramp threshold = smoother_step(&compressor->threshold);
    struct linear_ramp slope = smoother_step(&compressor->slope),
                       makeup = smoother_step(&compressor->makeup);
    double attack = coefficient_of(&compressor->attack),
           release = coefficient_of(&compressor->release);
    float knee = exp2f(MIN(threshold.from, compressor->threshold.now));

    double envelope = compressor->envelope, reduction = compressor->reduction;
    for (int i = 0; i < SUBBLOCK; i++) {
        float over = peaks[i] > knee ? log2f(peaks[i]) - ramp_value(threshold, i) : 0;
        double needed = MAX(over, 0) * ramp_value(slope, i);
        envelope = MAX(needed, envelope + (needed - envelope) * release);
        reduction = MIN(envelope, reduction + (envelope - reduction) * attack);
        gains[i] = exp2f(ramp_value(makeup, i) - (float)reduction);
    }
    compressor->envelope = envelope < RECOVERED ? 0 : envelope;
    compressor->reduction = envelope < RECOVERED ? 0 : reduction;
}

static void process(void *state, const struct effect_block *block)
{
    struct compressor *compressor = state;
    const struct effect_format *format = &compressor->format;
    const float *values = block->settings, *key = block->key ? block->key : block->samples;
    smoother_set(&compressor->threshold, values[THRESHOLD] * OCTAVES_PER_DB, block->at_once);
    smoother_set(&compressor->makeup, values[MAKEUP] * OCTAVES_PER_DB, block->at_once);
    smoother_set(&compressor->slope, 1 - 1 / values[RATIO], block->at_once);
    smoother_set(&compressor->attack, log2f(values[ATTACK] * (float)format->rate), block->at_once);
    smoother_set(&compressor->release, log2f(values[RELEASE] * (float)format->rate),
                 block->at_once);

    for (uint32_t at = 0; at < format->frames; at += SUBBLOCK) {
        float peaks[SUBBLOCK], gains[SUBBLOCK];
        find_peaks(format, key + at, peaks);
        find_gains(compressor, peaks, gains);
        for (uint32_t channel = 0; channel < format->channels; channel++) {
            float *subblock = block->samples + channel * format->frames + at;
            for (int i = 0; i < SUBBLOCK; i++)
                subblock[i] *= gains[i];
        }
    }
}

static bool rings(const void *state)
{
    const struct compressor *compressor = state;
    return compressor->envelope > 0;
}

const struct effect_type compressor_effect = {
    .name = "compressor",
    .settings = settings,
    .setting_help = setting_help,
    .setting_count = SETTING_COUNT,
    .has_sidechain = true,
    .rings_silently = true,
    .size = size,
    .start = start,
    .process = process,
    .rings = rings,
};
