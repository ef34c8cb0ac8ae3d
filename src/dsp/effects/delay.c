/* The delay effect repeats each channel in its own speaker. */
#include "dsp/effects/crossfade_delay.h"
#include "dsp/effects/wet_dry.h"

enum { TIME, FEEDBACK, WET, DRY, SETTING_COUNT };

static const struct foleyd_setting settings[SETTING_COUNT] = {
    [TIME] = {"time", FOLEYD_UNIT_SECONDS, 0.001f, 4, 0.25f, NULL},
    [FEEDBACK] = {"feedback", FOLEYD_UNIT_NONE, 0, 0.99f, 0, NULL},
    [WET] = LEVEL_SETTING("wet", -6),
    [DRY] = LEVEL_SETTING("dry", 0),
};

static const char *const setting_help[SETTING_COUNT] = {
    [TIME] = "The time between repeats.",
    [FEEDBACK] = "The gain from each repeat to the next.",
    [WET] = "The level of the first repeat, in dB.",
    [DRY] = "The level of the sound itself, in dB.",
};

struct delay {
    struct effect_format format;
    struct crossfade_delay line;
    struct smoother feedback;
    struct wet_dry wet_dry;
    _Alignas(DSP_ALIGN) float memory[];
};

static size_t size(const struct effect_format *format)
{
    return sizeof(struct delay) +
           crossfade_delay_size(format->channels, settings[TIME].max, format->rate);
}

static void start(void *state, const struct effect_format *format)
{
    struct delay *delay = state;
    delay->format = *format;
    delay->feedback = smoother_create(SMOOTHING_SECONDS, format->rate);
    delay->wet_dry = wet_dry_create(format->rate);
    crossfade_delay_start(&delay->line, delay->memory, format->channels, settings[TIME].max,
                          format->rate);
}

static void run_subblock(struct delay *delay, float *samples)
{
    float repeats[EFFECT_MAX_CHANNELS][SUBBLOCK], fed[EFFECT_MAX_CHANNELS][SUBBLOCK];
    struct linear_ramp feedback = smoother_step(&delay->feedback);
    crossfade_delay_read(&delay->line, repeats);
    for (uint32_t channel = 0; channel < delay->format.channels; channel++) {
        const float *input = samples + channel * delay->format.frames;
        for (int i = 0; i < SUBBLOCK; i++)
            fed[channel][i] = input[i] + repeats[channel][i] * ramp_value(feedback, i);
    }
    crossfade_delay_write(&delay->line, fed);
    wet_dry_mix(&delay->wet_dry, &delay->format, samples, repeats);
}

static void process(void *state, const struct effect_block *block)
{
    struct delay *delay = state;
    crossfade_delay_set(&delay->line, block->settings[TIME], block->at_once);
    smoother_set(&delay->feedback, block->settings[FEEDBACK], block->at_once);
    wet_dry_set(&delay->wet_dry, block->settings[WET], block->settings[DRY], block->at_once);
    for (uint32_t at = 0; at < delay->format.frames; at += SUBBLOCK)
        run_subblock(delay, block->samples + at);
}

static bool rings(const void *state)
{
    const struct delay *delay = state;
    return crossfade_delay_rings(&delay->line);
}

const struct effect_type delay_effect = {
    .name = "delay",
    .settings = settings,
    .setting_help = setting_help,
    .setting_count = SETTING_COUNT,
    .size = size,
    .start = start,
    .process = process,
    .rings = rings,
};
