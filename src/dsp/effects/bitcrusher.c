/* The bitcrusher holds and rounds samples. It has no filter or dither, as the dirt is the point. */
#include "base/macros.h"
#include "dsp/effects/effect.h"
#include "dsp/effects/smoothing.h"

enum { BITS, RATE, SETTING_COUNT };

/* At or above the engine's rate, nothing is held. */
static const struct foleyd_setting settings[SETTING_COUNT] = {
    [BITS] = {"bits", FOLEYD_UNIT_NONE, 1, 24, 8, NULL},
    [RATE] = {"rate", FOLEYD_UNIT_HZ, 20, FULL_RATE, FULL_RATE, NULL},
};

static const char *const setting_help[SETTING_COUNT] = {
    [BITS] = "The bits that each sample is rounded to.",
    [RATE] = "The rate at which it takes new samples, in Hz.",
};

struct bitcrusher {
    struct effect_format format;
    struct smoother bits, sample_ratio; /* The ratio is in new samples for each frame. */
    float countdown; /* A frame takes a new sample when the countdown has run out. */
    float held[EFFECT_MAX_CHANNELS];
};

static size_t size(const struct effect_format *format)
{
    (void)format;
    return sizeof(struct bitcrusher);
}

static void start(void *state, const struct effect_format *format)
{
    struct smoother smoother = smoother_create(SMOOTHING_SECONDS, format->rate);
    *(struct bitcrusher *)state =
        (struct bitcrusher){*format, .bits = smoother, .sample_ratio = smoother};
}

static void run_subblock(struct bitcrusher *crusher, float *samples)
{
    float steps = exp2f(smoother_step(&crusher->bits).from - 1), step = 1 / steps;
    float sample_ratio = smoother_step(&crusher->sample_ratio).from;
    bool samples_anew[SUBBLOCK];
    for (int i = 0; i < SUBBLOCK; i++) {
        samples_anew[i] = crusher->countdown <= 0;
        crusher->countdown += (float)samples_anew[i] - sample_ratio;
    }
    for (uint32_t channel = 0; channel < crusher->format.channels; channel++) {
        float *subblock = samples + channel * crusher->format.frames, held = crusher->held[channel];
        for (int i = 0; i < SUBBLOCK; i++) {
            if (samples_anew[i])
                held = rintf(subblock[i] * steps) * step;
            subblock[i] = held;
        }
        crusher->held[channel] = held;
    }
}

static void process(void *state, const struct effect_block *block)
{
    struct bitcrusher *crusher = state;
    float sample_ratio = block->settings[RATE] / (float)crusher->format.rate;
    smoother_set(&crusher->bits, block->settings[BITS], block->at_once);
    smoother_set(&crusher->sample_ratio, MIN(sample_ratio, 1), block->at_once);
    if (block->at_once)
        crusher->countdown = 0;
    for (uint32_t at = 0; at < crusher->format.frames; at += SUBBLOCK)
        run_subblock(crusher, block->samples + at);
}

static bool rings(const void *state)
{
    const struct bitcrusher *crusher = state;
    for (uint32_t channel = 0; channel < crusher->format.channels; channel++) {
        if (crusher->held[channel] != 0)
            return true;
    }
    return false;
}

const struct effect_type bitcrusher_effect = {
    .name = "bitcrusher",
    .settings = settings,
    .setting_help = setting_help,
    .setting_count = SETTING_COUNT,
    .suits_plays = true,
    .size = size,
    .start = start,
    .process = process,
    .rings = rings,
};
