/* Repeats each channel in its own speaker. */
#include "dsp/effects/blend.h"
#include "dsp/effects/echo.h"

enum { TIME, FEEDBACK, WET, DRY, SETTING_COUNT };

static const struct foleyd_setting settings[SETTING_COUNT] = {
    [TIME] = {"time", FOLEYD_UNIT_SECONDS, 0.001f, 4, 0.25f, NULL},
    [FEEDBACK] = {"feedback", FOLEYD_UNIT_NONE, 0, 0.99f, 0, NULL},
    [WET] = LEVEL_SETTING("wet", -6),
    [DRY] = LEVEL_SETTING("dry", 0),
};

struct delay {
    struct effect_format format;
    struct echo echo;
    struct glide feedback;
    struct blend blend;
    _Alignas(DSP_ALIGN) float memory[];
};

static size_t size(const struct effect_format *format)
{
    return sizeof(struct delay) + echo_size(format->channels, settings[TIME].max, format->rate);
}

static void start(void *state, const struct effect_format *format)
{
    struct delay *delay = state;
    delay->format = *format;
    delay->feedback = glide_over(GLIDE_SECONDS, format->rate);
    delay->blend = blend_at(format->rate);
    echo_start(&delay->echo, delay->memory, format->channels, settings[TIME].max, format->rate);
}

static void run_grain(struct delay *delay, float *samples)
{
    float repeats[EFFECT_MAX_CHANNELS][SUBBLOCK], fed[EFFECT_MAX_CHANNELS][SUBBLOCK];
    struct stroke feedback = glide_step(&delay->feedback);
    echo_read(&delay->echo, repeats);
    for (uint32_t channel = 0; channel < delay->format.channels; channel++) {
        const float *input = samples + channel * delay->format.frames;
        for (int i = 0; i < SUBBLOCK; i++)
            fed[channel][i] = input[i] + repeats[channel][i] * stroke_at(feedback, i);
    }
    echo_write(&delay->echo, fed);
    blend_grain(&delay->blend, &delay->format, samples, repeats);
}

static void process(void *state, const struct effect_block *block)
{
    struct delay *delay = state;
    echo_aim(&delay->echo, block->settings[TIME], block->at_once);
    glide_aim(&delay->feedback, block->settings[FEEDBACK], block->at_once);
    blend_aim(&delay->blend, block->settings[WET], block->settings[DRY], block->at_once);
    for (uint32_t at = 0; at < delay->format.frames; at += SUBBLOCK)
        run_grain(delay, block->samples + at);
}

static bool rings(const void *state)
{
    const struct delay *delay = state;
    return echo_rings(&delay->echo);
}

const struct effect_type delay_effect = {
    .name = "delay",
    .settings = settings,
    .setting_count = SETTING_COUNT,
    .size = size,
    .start = start,
    .process = process,
    .rings = rings,
};
