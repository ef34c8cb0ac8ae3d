/* Folds the channels into a tank's two feeds, and gives each speaker an output of its own. */
#include <string.h>

#include "base/macros.h"
#include "dsp/effects/blend.h"
#include "dsp/effects/echo.h"
#include "dsp/effects/tank.h"

enum { DECAY, PREDELAY, DAMPING, WET, DRY, SETTING_COUNT };

static const struct foleyd_setting settings[SETTING_COUNT] = {
    [DECAY] = {"decay", FOLEYD_UNIT_SECONDS, 0.1f, 30, 1.5f, NULL},
    [PREDELAY] = {"predelay", FOLEYD_UNIT_SECONDS, 0, 0.5f, 0.02f, NULL},
    [DAMPING] = {"damping", FOLEYD_UNIT_HZ, 100, 20000, 8000, NULL},
    [WET] = LEVEL_SETTING("wet", -12),
    [DRY] = LEVEL_SETTING("dry", 0),
};

/* Further channels are heard in it, but get none of it: they have no place in the room. */
enum { MOST_SPEAKERS = 8 };

struct reverb {
    struct effect_format format;
    struct echo predelay;
    struct tank tank;
    struct blend blend;
    float gain;       /* at the default decay, as much energy comes out as goes in */
    uint32_t ringing; /* frames until nothing more could be heard */
    _Alignas(DSP_ALIGN) float memory[];
};

static size_t size(const struct effect_format *format)
{
    return sizeof(struct reverb) + echo_size(TANK_FEEDS, settings[PREDELAY].max, format->rate) +
           tank_size(format->rate);
}

static void start(void *state, const struct effect_format *format)
{
    struct reverb *reverb = state;
    *reverb = (struct reverb){.format = *format, .blend = blend_at(format->rate)};
    void *rest = echo_start(&reverb->predelay, reverb->memory, TANK_FEEDS, settings[PREDELAY].max,
                            format->rate);
    tank_start(&reverb->tank, rest, format->rate);
    uint32_t speakers = MIN(format->channels, MOST_SPEAKERS) - (format->lfe < format->channels);
    reverb->gain = 1 / sqrtf((float)speakers * tank_energy(&reverb->tank, settings[DECAY].initial));
}

static void fold(const struct reverb *reverb, const float *restrict samples,
                 float feeds[restrict TANK_FEEDS][SUBBLOCK])
{
    const struct effect_format *format = &reverb->format;
    for (uint32_t channel = 0; channel < format->channels; channel++, samples += format->frames) {
        float gain = channel == format->lfe ? 0 : reverb->gain;
        for (int i = 0; i < SUBBLOCK; i++)
            feeds[channel % TANK_FEEDS][i] += gain * samples[i];
    }
}

static void run_grain(struct reverb *reverb, float *samples)
{
    const struct effect_format *format = &reverb->format;
    float feeds[TANK_FEEDS][SUBBLOCK] = {0}, delayed[TANK_FEEDS][SUBBLOCK];
    fold(reverb, samples, feeds);
    echo_read(&reverb->predelay, delayed);
    echo_write(&reverb->predelay, feeds);

    _Alignas(DSP_ALIGN) float tails[EFFECT_MAX_CHANNELS][SUBBLOCK];
    tank_run(&reverb->tank, delayed, tails);
    if (echo_rings(&reverb->predelay) || grain_is_heard(tails[0]) || grain_is_heard(tails[1]))
        reverb->ringing = tank_reach(&reverb->tank);
    else
        reverb->ringing -= MIN(reverb->ringing, SUBBLOCK);

    if (format->lfe < format->channels)
        memset(tails[format->lfe], 0, sizeof tails[0]);
    for (uint32_t channel = MOST_SPEAKERS; channel < format->channels; channel++)
        memset(tails[channel], 0, sizeof tails[0]);
    blend_grain(&reverb->blend, format, samples, tails);
}

static void process(void *state, const struct effect_block *block)
{
    struct reverb *reverb = state;
    echo_aim(&reverb->predelay, block->settings[PREDELAY], block->at_once);
    tank_aim(&reverb->tank, block->settings[DECAY], block->settings[DAMPING], block->at_once);
    blend_aim(&reverb->blend, block->settings[WET], block->settings[DRY], block->at_once);
    for (uint32_t at = 0; at < reverb->format.frames; at += SUBBLOCK)
        run_grain(reverb, block->samples + at);
}

static bool rings(const void *state)
{
    const struct reverb *reverb = state;
    return reverb->ringing > 0;
}

const struct effect_type reverb_effect = {
    .name = "reverb",
    .settings = settings,
    .setting_count = SETTING_COUNT,
    .size = size,
    .start = start,
    .process = process,
    .rings = rings,
};
