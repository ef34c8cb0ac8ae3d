/* Turns all channels down together, by the peak of the loudest. Levels here are in octaves of
 * amplitude, which are decibels but for a factor. */
#include "base/macros.h"
#include "dsp/effects/effect.h"
#include "dsp/effects/grain.h"

#define OCTAVES_PER_DB 0.16609640474f
#define RECOVERED 1e-5 /* octaves: too little for a jump to be heard */

enum { THRESHOLD, RATIO, ATTACK, RELEASE, MAKEUP, SETTING_COUNT };

static const struct foleyd_setting settings[SETTING_COUNT] = {
    [THRESHOLD] = {"threshold", FOLEYD_UNIT_DB, -80, 0, -20, NULL},
    [RATIO] = {"ratio", FOLEYD_UNIT_NONE, 1, 100, 4, NULL},
    [ATTACK] = {"attack", FOLEYD_UNIT_SECONDS, 0.0001f, 2, 0.01f, NULL},
    [RELEASE] = {"release", FOLEYD_UNIT_SECONDS, 0.001f, 10, 0.1f, NULL},
    [MAKEUP] = {"makeup", FOLEYD_UNIT_DB, -24, 48, 0, NULL},
};

struct compressor {
    struct effect_format format;
    struct glide threshold, makeup;
    struct glide share;           /* of the level above the threshold, which is taken off */
    struct glide attack, release; /* the logarithms of their times in frames */

    /* `wanted` jumps to each peak and is released from there, so it bridges a wave's troughs.
     * `cut` attacks up to it and falls with it. In floats, a slow release would stall. */
    double wanted, cut;
};

static size_t size(const struct effect_format *format)
{
    (void)format;
    return sizeof(struct compressor);
}

static void start(void *state, const struct effect_format *format)
{
    struct glide glide = glide_over(GLIDE_SECONDS, format->rate);
    *(struct compressor *)state =
        (struct compressor){*format, glide, glide, glide, glide, glide, 0, 0};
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

/* The share of the way that one frame goes. */
static double pace_of(struct glide *time)
{
    return -expm1f(-exp2f(-glide_step(time).from));
}

static void find_gains(struct compressor *compressor, const float *peaks, float *gains)
{
    struct stroke threshold = glide_step(&compressor->threshold);
    struct stroke share = glide_step(&compressor->share), makeup = glide_step(&compressor->makeup);
    double attack = pace_of(&compressor->attack), release = pace_of(&compressor->release);
    float knee = exp2f(MIN(threshold.from, compressor->threshold.now));

    double wanted = compressor->wanted, cut = compressor->cut;
    for (int i = 0; i < SUBBLOCK; i++) {
        float over = peaks[i] > knee ? log2f(peaks[i]) - stroke_at(threshold, i) : 0;
        double needed = MAX(over, 0) * stroke_at(share, i);
        wanted = MAX(needed, wanted + (needed - wanted) * release);
        cut = MIN(wanted, cut + (wanted - cut) * attack);
        gains[i] = exp2f(stroke_at(makeup, i) - (float)cut);
    }
    compressor->wanted = wanted < RECOVERED ? 0 : wanted;
    compressor->cut = wanted < RECOVERED ? 0 : cut;
}

static void process(void *state, const struct effect_block *block)
{
    struct compressor *compressor = state;
    const struct effect_format *format = &compressor->format;
    const float *values = block->settings, *key = block->key ? block->key : block->samples;
    glide_aim(&compressor->threshold, values[THRESHOLD] * OCTAVES_PER_DB, block->at_once);
    glide_aim(&compressor->makeup, values[MAKEUP] * OCTAVES_PER_DB, block->at_once);
    glide_aim(&compressor->share, 1 - 1 / values[RATIO], block->at_once);
    glide_aim(&compressor->attack, log2f(values[ATTACK] * (float)format->rate), block->at_once);
    glide_aim(&compressor->release, log2f(values[RELEASE] * (float)format->rate), block->at_once);

    for (uint32_t at = 0; at < format->frames; at += SUBBLOCK) {
        float peaks[SUBBLOCK], gains[SUBBLOCK];
        find_peaks(format, key + at, peaks);
        find_gains(compressor, peaks, gains);
        for (uint32_t channel = 0; channel < format->channels; channel++) {
            float *grain = block->samples + channel * format->frames + at;
            for (int i = 0; i < SUBBLOCK; i++)
                grain[i] *= gains[i];
        }
    }
}

static bool rings(const void *state)
{
    const struct compressor *compressor = state;
    return compressor->wanted > 0;
}

const struct effect_type compressor_effect = {
    .name = "compressor",
    .settings = settings,
    .setting_count = SETTING_COUNT,
    .has_sidechain = true,
    .rings_silently = true,
    .size = size,
    .start = start,
    .process = process,
    .rings = rings,
};
