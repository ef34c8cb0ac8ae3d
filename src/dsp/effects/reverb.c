/* The reverb mixes the channels down to a tank's two inputs, and gives each speaker its own
 * output. */
#include <string.h>

#include "base/macros.h"
#include "base/units.h"
#include "dsp/effects/crossfade_delay.h"
#include "dsp/effects/tank.h"
#include "dsp/effects/wet_dry.h"

enum { DECAY, PREDELAY, DAMPING, WET, DRY, SETTING_COUNT };

static const struct foleyd_setting settings[SETTING_COUNT] = {
    [DECAY] = {"decay", FOLEYD_UNIT_SECONDS, 0.1f, 30, 1.5f, NULL},
    [PREDELAY] = {"predelay", FOLEYD_UNIT_SECONDS, 0, 0.5f, 0.02f, NULL},
    [DAMPING] = {"damping", FOLEYD_UNIT_HZ, 100, 20000, 8000, NULL},
    [WET] = LEVEL_SETTING("wet", -12),
    [DRY] = LEVEL_SETTING("dry", 0),
};

static const char *const setting_help[SETTING_COUNT] = {
    [DECAY] = "The time to fall by 60 dB.",
    [PREDELAY] = "The silence before the reverb starts.",
    [DAMPING] = "The frequency that dies about twice as fast.",
    [WET] = "The level of the reverb, in dB.",
    [DRY] = "The level of the sound itself, in dB.",
};

/* Further channels feed the reverb but get none of it, as they have no position in the room. */
enum { MAX_SPEAKERS = 8 };

struct reverb {
    struct effect_format format;
    struct crossfade_delay predelay;
    struct tank tank;
    struct wet_dry wet_dry;
    float gain; /* At the default decay, this gain makes the energy out equal the energy in. */
    uint32_t tail_frames; /* Nothing more can be heard after this many frames. */
    _Alignas(DSP_ALIGN) float memory[];
};

static size_t size(const struct effect_format *format)
{
    return sizeof(struct reverb) +
           crossfade_delay_size(TANK_INPUTS, settings[PREDELAY].max, format->rate) +
           tank_size(format->rate);
}

static uint32_t speaker_count(const struct effect_format *format)
{
    return MIN(format->channels, MAX_SPEAKERS) - (format->lfe < format->channels);
}

static void prepare(void *state, const struct effect_format *format)
{
    struct reverb *reverb = state;
    uint32_t speakers = speaker_count(format);
    reverb->gain = 1 / sqrtf((float)speakers * tank_energy(format->rate, settings[DECAY].initial));
}

static void start(void *state, const struct effect_format *format)
{
    struct reverb *reverb = state;
    *reverb = (struct reverb){
        .format = *format, .gain = reverb->gain, .wet_dry = wet_dry_create(format->rate)};
    void *rest = crossfade_delay_start(&reverb->predelay, reverb->memory, TANK_INPUTS,
                                       settings[PREDELAY].max, format->rate);
    tank_start(&reverb->tank, rest, format->rate);
}

static void downmix(const struct reverb *reverb, const float *restrict samples,
                    float inputs[restrict TANK_INPUTS][SUBBLOCK])
{
    const struct effect_format *format = &reverb->format;
    for (uint32_t channel = 0; channel < format->channels; channel++, samples += format->frames) {
        float gain = channel == format->lfe ? 0 : reverb->gain;
        for (int i = 0; i < SUBBLOCK; i++)
            inputs[channel % TANK_INPUTS][i] += gain * samples[i];
    }
}

/* Moves the tails' energy to the first two channels, which then get what stereo would give. */
static void narrow_to_stereo(const struct effect_format *format, struct stereo_share stereo,
                             uint32_t at, float tails[][SUBBLOCK])
{
    float boost = sqrtf((float)speaker_count(format) / 2);
    for (uint32_t channel = 0; channel < MIN(format->channels, MAX_SPEAKERS); channel++) {
        for (uint32_t i = 0; i < SUBBLOCK; i++) {
            float share = lerpf(stereo.from, stereo.to, (float)(at + i) / (float)format->frames);
            tails[channel][i] *= lerpf(1, channel < 2 ? boost : 0, share);
        }
    }
}

static void run_subblock(struct reverb *reverb, const struct effect_block *block, uint32_t at)
{
    const struct effect_format *format = &reverb->format;
    float *samples = block->samples + at;
    float inputs[TANK_INPUTS][SUBBLOCK] = {0}, delayed[TANK_INPUTS][SUBBLOCK];
    downmix(reverb, samples, inputs);
    crossfade_delay_read(&reverb->predelay, delayed);
    crossfade_delay_write(&reverb->predelay, inputs);

    _Alignas(DSP_ALIGN) float tails[EFFECT_MAX_CHANNELS][SUBBLOCK];
    tank_run(&reverb->tank, delayed, tails);
    if (crossfade_delay_rings(&reverb->predelay) || subblock_is_audible(tails[0]) ||
        subblock_is_audible(tails[1]))
        reverb->tail_frames = tank_longest_path(&reverb->tank);
    else
        reverb->tail_frames -= MIN(reverb->tail_frames, SUBBLOCK);

    if (format->lfe < format->channels)
        memset(tails[format->lfe], 0, sizeof tails[0]);
    for (uint32_t channel = MAX_SPEAKERS; channel < format->channels; channel++)
        memset(tails[channel], 0, sizeof tails[0]);
    if (format->channels > 2 && (block->stereo.from > 0 || block->stereo.to > 0))
        narrow_to_stereo(format, block->stereo, at, tails);
    wet_dry_mix(&reverb->wet_dry, format, samples, tails);
}

static void process(void *state, const struct effect_block *block)
{
    struct reverb *reverb = state;
    crossfade_delay_set(&reverb->predelay, block->settings[PREDELAY], block->at_once);
    tank_set(&reverb->tank, block->settings[DECAY], block->settings[DAMPING], block->at_once);
    wet_dry_set(&reverb->wet_dry, block->settings[WET], block->settings[DRY], block->at_once);
    for (uint32_t at = 0; at < reverb->format.frames; at += SUBBLOCK)
        run_subblock(reverb, block, at);
}

static bool rings(const void *state)
{
    const struct reverb *reverb = state;
    return reverb->tail_frames > 0;
}

const struct effect_type reverb_effect = {
    .name = "reverb",
    .settings = settings,
    .setting_help = setting_help,
    .setting_count = SETTING_COUNT,
    .size = size,
    .prepare = prepare,
    .start = start,
    .process = process,
    .rings = rings,
};
