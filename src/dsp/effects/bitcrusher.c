/* Holds samples and rounds them, with neither filter nor dither: the dirt is the point. */
#include "base/macros.h"
#include "dsp/effects/effect.h"
#include "dsp/effects/grain.h"

enum { BITS, RATE, SETTING_COUNT };

/* At or above the engine's rate, nothing is held. */
static const struct foleyd_setting settings[SETTING_COUNT] = {
    [BITS] = {"bits", FOLEYD_UNIT_NONE, 1, 24, 8, NULL},
    [RATE] = {"rate", FOLEYD_UNIT_HZ, 20, FULL_RATE, FULL_RATE, NULL},
};

struct bitcrusher {
    struct effect_format format;
    struct glide bits, pace; /* the pace is in new samples a frame */
    float due;               /* frames take a new sample when this has run out */
    float held[EFFECT_MAX_CHANNELS];
};

static size_t size(const struct effect_format *format)
{
    (void)format;
    return sizeof(struct bitcrusher);
}

static void start(void *state, const struct effect_format *format)
{
    struct glide glide = glide_over(GLIDE_SECONDS, format->rate);
    *(struct bitcrusher *)state = (struct bitcrusher){*format, .bits = glide, .pace = glide};
}

static void run_grain(struct bitcrusher *crusher, float *samples)
{
    float steps = exp2f(glide_step(&crusher->bits).from - 1), step = 1 / steps;
    float pace = glide_step(&crusher->pace).from;
    bool takes[SUBBLOCK];
    for (int i = 0; i < SUBBLOCK; i++) {
        takes[i] = crusher->due <= 0;
        crusher->due += (float)takes[i] - pace;
    }
    for (uint32_t channel = 0; channel < crusher->format.channels; channel++) {
        float *grain = samples + channel * crusher->format.frames, held = crusher->held[channel];
        for (int i = 0; i < SUBBLOCK; i++) {
            if (takes[i])
                held = rintf(grain[i] * steps) * step;
            grain[i] = held;
        }
        crusher->held[channel] = held;
    }
}

static void process(void *state, const struct effect_block *block)
{
    struct bitcrusher *crusher = state;
    float pace = block->settings[RATE] / (float)crusher->format.rate;
    glide_aim(&crusher->bits, block->settings[BITS], block->at_once);
    glide_aim(&crusher->pace, MIN(pace, 1), block->at_once);
    if (block->at_once)
        crusher->due = 0;
    for (uint32_t at = 0; at < crusher->format.frames; at += SUBBLOCK)
        run_grain(crusher, block->samples + at);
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
    .setting_count = SETTING_COUNT,
    .suits_plays = true,
    .size = size,
    .start = start,
    .process = process,
    .rings = rings,
};
