/* The chorus adds a copy whose delay, and so its pitch, follows an LFO. Each channel has its own
 * phase. */
#include "base/macros.h"
#include "dsp/effects/delay_lines.h"
#include "dsp/effects/wet_dry.h"
#include "dsp/simd/vector.h"

#define SHORTEST_SECONDS 0.01f
/* The depth is smoothed slowly, since a change of delay is heard as pitch. */
#define DEPTH_SMOOTHING_SECONDS 0.05f

enum { RATE, DEPTH, WET, DRY, SETTING_COUNT };

/* At the highest rate and depth, a subblock's reads must stay within DELAY_LINE_SPAN. */
static const struct foleyd_setting settings[SETTING_COUNT] = {
    [RATE] = {"rate", FOLEYD_UNIT_HZ, 0.01f, 20, 1, NULL},
    [DEPTH] = {"depth", FOLEYD_UNIT_SECONDS, 0, 0.02f, 0.003f, NULL},
    [WET] = LEVEL_SETTING("wet", -6),
    [DRY] = LEVEL_SETTING("dry", 0),
};

static const char *const setting_help[SETTING_COUNT] = {
    [RATE] = "How often the delay sways, in Hz.",
    [DEPTH] = "How far the delay sways, in seconds.",
    [WET] = "The level of the copy, in dB.",
    [DRY] = "The level of the sound itself, in dB.",
};

struct chorus {
    struct effect_format format;
    struct delay_lines lines;
    /* The step is in radians a subblock, and the depth is in frames. */
    struct smoother phase_step, depth;
    struct wet_dry wet_dry;
    double phase;
    float lfo_values[EFFECT_MAX_CHANNELS]; /* Each value lies between 0 and 1. */
    uint32_t tail_frames; /* The lines hold nothing audible after this many frames. */
    _Alignas(DSP_ALIGN) float memory[];
};

static uint32_t longest_delay(const struct effect_format *format)
{
    return (uint32_t)((SHORTEST_SECONDS + settings[DEPTH].max) * (float)format->rate) + SUBBLOCK;
}

static size_t size(const struct effect_format *format)
{
    return sizeof(struct chorus) + delay_lines_size(format->channels, longest_delay(format));
}

/* The two speakers of a pair are a quarter of a cycle apart, which is wide but not hollow in
 * mono. */
static float lfo_value(const struct chorus *chorus, uint32_t channel)
{
    static const float turns[EFFECT_MAX_CHANNELS] = {0,      0.25f,  0.5f,   0.75f,
                                                     0.625f, 0.875f, 0.125f, 0.375f};
    return 0.5f + 0.5f * sinf((float)chorus->phase + 2 * (float)PI * turns[channel]);
}

static void start(void *state, const struct effect_format *format)
{
    struct chorus *chorus = state;
    *chorus = (struct chorus){
        .format = *format,
        .phase_step = smoother_create(SMOOTHING_SECONDS, format->rate),
        .depth = smoother_create(DEPTH_SMOOTHING_SECONDS, format->rate),
        .wet_dry = wet_dry_create(format->rate),
    };
    for (uint32_t channel = 0; channel < format->channels; channel++)
        chorus->lfo_values[channel] = lfo_value(chorus, channel);
    delay_lines_start(&chorus->lines, chorus->memory, format->channels, longest_delay(format));
}

/* Reads a subblock through a Catmull-Rom spline, while its delay moves between two values. */
static void read_moving(const struct delay_lines *lines, uint32_t line, float from, float to,
                        float *restrict subblock)
{
    uint32_t back = (uint32_t)MAX(from, to - SUBBLOCK) + 2;
    const float *past = delay_line_read(lines, line, back + 1);
    struct linear_ramp read_offset = ramp_between((float)back - from, (float)back - to + SUBBLOCK);

    float fractions[SUBBLOCK];
    int wholes[SUBBLOCK];
    for (int i = 0; i < SUBBLOCK; i++) {
        wholes[i] = (int)ramp_value(read_offset, i);
        fractions[i] = ramp_value(read_offset, i) - (float)wholes[i];
    }
    for (int i = 0; i < SUBBLOCK; i += WIDTH) {
        floats x[4];
        UNROLLED
        for (int k = 0; k < 4; k++)
            x[k] = load(past + wholes[i + k]);
        transpose_quads(x);
        floats t = load(fractions + i);
        floats cubic = 3 * (x[1] - x[2]) + x[3] - x[0];
        floats square = x[0] - 2 * x[1] + x[2] - cubic;
        store(subblock + i, x[1] + 0.5f * t * (x[2] - x[0] + t * (square + t * cubic)));
    }
}

static void run_subblock(struct chorus *chorus, float *samples)
{
    const struct effect_format format = chorus->format;
    chorus->phase += smoother_step(&chorus->phase_step).from;
    if (chorus->phase > PI)
        chorus->phase -= 2 * PI;
    float shortest = SHORTEST_SECONDS * (float)format.rate;
    float depth = smoother_step(&chorus->depth).from;

    float copies[EFFECT_MAX_CHANNELS][SUBBLOCK];
    bool heard = false;
    for (uint32_t channel = 0; channel < format.channels; channel++) {
        float from = shortest + depth * chorus->lfo_values[channel];
        chorus->lfo_values[channel] = lfo_value(chorus, channel);
        float to = shortest + chorus->depth.now * chorus->lfo_values[channel];
        read_moving(&chorus->lines, channel, from, to, copies[channel]);

        const float *input = samples + channel * format.frames;
        memcpy(delay_line_head(&chorus->lines, channel), input, sizeof copies[channel]);
        heard = heard || subblock_is_audible(input);
    }
    delay_lines_advance(&chorus->lines);
    chorus->tail_frames =
        heard ? chorus->lines.length : MAX(chorus->tail_frames, SUBBLOCK) - SUBBLOCK;
    wet_dry_mix(&chorus->wet_dry, &format, samples, copies);
}

static void process(void *state, const struct effect_block *block)
{
    struct chorus *chorus = state;
    float rate = (float)chorus->format.rate;
    smoother_set(&chorus->phase_step, 2 * (float)PI * SUBBLOCK * block->settings[RATE] / rate,
                 block->at_once);
    smoother_set(&chorus->depth, block->settings[DEPTH] * rate, block->at_once);
    wet_dry_set(&chorus->wet_dry, block->settings[WET], block->settings[DRY], block->at_once);
    for (uint32_t at = 0; at < chorus->format.frames; at += SUBBLOCK)
        run_subblock(chorus, block->samples + at);
}

static bool rings(const void *state)
{
    const struct chorus *chorus = state;
    return chorus->tail_frames > 0;
}

const struct effect_type chorus_effect = {
    .name = "chorus",
    .settings = settings,
    .setting_help = setting_help,
    .setting_count = SETTING_COUNT,
    .suits_plays = true,
    .size = size,
    .start = start,
    .process = process,
    .rings = rings,
};
