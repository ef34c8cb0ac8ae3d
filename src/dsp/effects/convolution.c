/* The convolution effect delays its input, and convolves that with a response. */
#include <stdlib.h>
#include <string.h>

#include "dsp/convolution/convolver.h"
#include "dsp/effects/crossfade_delay.h"
#include "dsp/effects/wet_dry.h"

enum { WET, DRY, PREDELAY, NORMALIZE, SETTING_COUNT };

static const struct foleyd_setting settings[SETTING_COUNT] = {
    [WET] = LEVEL_SETTING("wet", -12),
    [DRY] = LEVEL_SETTING("dry", 0),
    [PREDELAY] = {"predelay", FOLEYD_UNIT_SECONDS, 0, 0.5f, 0, NULL},
    [NORMALIZE] = {"normalize", FOLEYD_UNIT_FLAG, 0, 1, 1, NULL},
};

static const char *const setting_help[SETTING_COUNT] = {
    [WET] = "The level of the convolved sound, in dB.",
    [DRY] = "The level of the sound itself, in dB.",
    [PREDELAY] = "The silence before the response starts.",
    [NORMALIZE] = "Scales the response to unit energy.",
};

struct convolution {
    struct effect_format format;
    /* The response is always normalised, so that `normalize` is only a gain and can be set live. */
    const struct convolution_response *response;
    struct convolver *convolver;
    struct crossfade_delay predelay;
    struct wet_dry wet_dry;
    _Alignas(DSP_ALIGN) float wet[]; /* The predelay's memory follows this one block. */
};

/* The line is read after it has been written, which takes a subblock off its delay. So it is set to
 * that much more, and the predelay can be 0. */
static float line_seconds(const struct effect_format *format, float predelay)
{
    return predelay + SUBBLOCK / (float)format->rate;
}

static size_t block_samples(const struct effect_format *format)
{
    return (size_t)format->channels * format->frames;
}

static size_t size(const struct effect_format *format)
{
    return sizeof(struct convolution) + block_samples(format) * sizeof(float) +
           crossfade_delay_size(format->channels, line_seconds(format, settings[PREDELAY].max),
                                format->rate);
}

static bool load(void *state, const struct effect_format *format, const struct impulse *impulse)
{
    struct convolution *convolution = state;
    const struct convolution_response *response =
        convolution_response_create(impulse, format, true);
    void *memory =
        response ? aligned_alloc(DSP_ALIGN, convolver_size(format, response->frames)) : NULL;
    if (!memory) {
        convolution_response_free(response);
        return false;
    }
    convolution->response = response;
    convolution->convolver = convolver_init(memory, format, response->frames);
    return true;
}

static void unload(void *state)
{
    struct convolution *convolution = state;
    free(convolution->convolver);
    convolution_response_free(convolution->response);
}

static void start(void *state, const struct effect_format *format)
{
    struct convolution *convolution = state;
    convolution->format = *format;
    convolution->wet_dry = wet_dry_create(format->rate);
    convolver_start(convolution->convolver, convolution->response);
    crossfade_delay_start(&convolution->predelay, convolution->wet + block_samples(format),
                          format->channels, line_seconds(format, settings[PREDELAY].max),
                          format->rate);
}

static void copy_subblock(const struct effect_format *format, const float *samples,
                          float subblocks[][SUBBLOCK])
{
    for (size_t channel = 0; channel < format->channels; channel++)
        memcpy(subblocks[channel], samples + channel * format->frames, sizeof subblocks[0]);
}

static void delay_input(struct convolution *convolution, const float *samples)
{
    const struct effect_format *format = &convolution->format;
    float subblocks[EFFECT_MAX_CHANNELS][SUBBLOCK];
    for (uint32_t at = 0; at < format->frames; at += SUBBLOCK) {
        copy_subblock(format, samples + at, subblocks);
        crossfade_delay_write(&convolution->predelay, subblocks);
        crossfade_delay_read(&convolution->predelay, subblocks);
        for (size_t channel = 0; channel < format->channels; channel++)
            memcpy(convolution->wet + channel * format->frames + at, subblocks[channel],
                   sizeof subblocks[0]);
    }
}

static void apply_settings(struct convolution *convolution, const struct effect_block *block)
{
    const float *values = block->settings;
    float gain = values[NORMALIZE] != 0 ? 1 : convolution->response->original_gain;
    crossfade_delay_set(&convolution->predelay,
                        line_seconds(&convolution->format, values[PREDELAY]), block->at_once);
    smoother_set(&convolution->wet_dry.wet, gain * gain_from_db(values[WET]), block->at_once);
    smoother_set(&convolution->wet_dry.dry, gain_from_db(values[DRY]), block->at_once);
}

static void process(void *state, const struct effect_block *block)
{
    struct convolution *convolution = state;
    const struct effect_format *format = &convolution->format;
    apply_settings(convolution, block);
    delay_input(convolution, block->samples);
    convolver_run(convolution->convolver, convolution->wet);
    float subblocks[EFFECT_MAX_CHANNELS][SUBBLOCK];
    for (uint32_t at = 0; at < format->frames; at += SUBBLOCK) {
        copy_subblock(format, convolution->wet + at, subblocks);
        wet_dry_mix(&convolution->wet_dry, format, block->samples + at, subblocks);
    }
}

static bool rings(const void *state)
{
    const struct convolution *convolution = state;
    return crossfade_delay_rings(&convolution->predelay) || convolver_rings(convolution->convolver);
}

const struct effect_type convolution_effect = {
    .name = "convolution",
    .settings = settings,
    .setting_help = setting_help,
    .setting_count = SETTING_COUNT,
    .size = size,
    .load = load,
    .unload = unload,
    .start = start,
    .process = process,
    .rings = rings,
};
