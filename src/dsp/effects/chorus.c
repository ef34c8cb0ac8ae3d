/* Adds a copy whose delay sways, and so its pitch. Each channel sways at a phase of its own. */
#include "base/macros.h"
#include "dsp/effects/blend.h"
#include "dsp/effects/lines.h"
#include "dsp/simd/vector.h"

#define SHORTEST_SECONDS 0.01f
#define DEPTH_GLIDE_SECONDS 0.05f /* slow, since a change of delay is heard as pitch */

enum { RATE, DEPTH, WET, DRY, SETTING_COUNT };

/* The fastest and deepest sway must keep a grain's reads within LINE_SPAN. */
static const struct foleyd_setting settings[SETTING_COUNT] = {
    [RATE] = {"rate", FOLEYD_UNIT_HZ, 0.01f, 20, 1, NULL},
    [DEPTH] = {"depth", FOLEYD_UNIT_SECONDS, 0, 0.02f, 0.003f, NULL},
    [WET] = LEVEL_SETTING("wet", -6),
    [DRY] = LEVEL_SETTING("dry", 0),
};

struct chorus {
    struct effect_format format;
    struct lines lines;
    struct glide turn, depth; /* in radians a grain, and in frames */
    struct blend blend;
    double phase;
    float sways[EFFECT_MAX_CHANNELS]; /* 0...1 */
    uint32_t ringing;                 /* frames until the lines hold nothing that could be heard */
    _Alignas(DSP_ALIGN) float memory[];
};

static uint32_t longest_delay(const struct effect_format *format)
{
    return (uint32_t)((SHORTEST_SECONDS + settings[DEPTH].max) * (float)format->rate) + SUBBLOCK;
}

static size_t size(const struct effect_format *format)
{
    return sizeof(struct chorus) + lines_size(format->channels, longest_delay(format));
}

/* A pair of speakers is a quarter of a turn apart: wide, and yet not hollow in mono. */
static float sway_of(const struct chorus *chorus, uint32_t channel)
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
        .turn = glide_over(GLIDE_SECONDS, format->rate),
        .depth = glide_over(DEPTH_GLIDE_SECONDS, format->rate),
        .blend = blend_at(format->rate),
    };
    for (uint32_t channel = 0; channel < format->channels; channel++)
        chorus->sways[channel] = sway_of(chorus, channel);
    lines_start(&chorus->lines, chorus->memory, format->channels, longest_delay(format));
}

/* Reads a grain through a Catmull-Rom spline, while its delay moves between two values. */
static void read_moving(const struct lines *lines, uint32_t line, float from, float to,
                        float *restrict grain)
{
    uint32_t back = (uint32_t)MAX(from, to - SUBBLOCK) + 2;
    const float *past = line_past(lines, line, back + 1);
    struct stroke place = stroke_between((float)back - from, (float)back - to + SUBBLOCK);

    float fractions[SUBBLOCK];
    int wholes[SUBBLOCK];
    for (int i = 0; i < SUBBLOCK; i++) {
        wholes[i] = (int)stroke_at(place, i);
        fractions[i] = stroke_at(place, i) - (float)wholes[i];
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
        store(grain + i, x[1] + 0.5f * t * (x[2] - x[0] + t * (square + t * cubic)));
    }
}

static void run_grain(struct chorus *chorus, float *samples)
{
    const struct effect_format format = chorus->format;
    chorus->phase += glide_step(&chorus->turn).from;
    if (chorus->phase > PI)
        chorus->phase -= 2 * PI;
    float shortest = SHORTEST_SECONDS * (float)format.rate;
    float depth = glide_step(&chorus->depth).from;

    float copies[EFFECT_MAX_CHANNELS][SUBBLOCK];
    bool heard = false;
    for (uint32_t channel = 0; channel < format.channels; channel++) {
        float from = shortest + depth * chorus->sways[channel];
        chorus->sways[channel] = sway_of(chorus, channel);
        float to = shortest + chorus->depth.now * chorus->sways[channel];
        read_moving(&chorus->lines, channel, from, to, copies[channel]);

        const float *input = samples + channel * format.frames;
        memcpy(line_head(&chorus->lines, channel), input, sizeof copies[channel]);
        heard = heard || grain_is_heard(input);
    }
    lines_advance(&chorus->lines);
    chorus->ringing = heard ? chorus->lines.length : MAX(chorus->ringing, SUBBLOCK) - SUBBLOCK;
    blend_grain(&chorus->blend, &format, samples, copies);
}

static void process(void *state, const struct effect_block *block)
{
    struct chorus *chorus = state;
    float rate = (float)chorus->format.rate;
    glide_aim(&chorus->turn, 2 * (float)PI * SUBBLOCK * block->settings[RATE] / rate,
              block->at_once);
    glide_aim(&chorus->depth, block->settings[DEPTH] * rate, block->at_once);
    blend_aim(&chorus->blend, block->settings[WET], block->settings[DRY], block->at_once);
    for (uint32_t at = 0; at < chorus->format.frames; at += SUBBLOCK)
        run_grain(chorus, block->samples + at);
}

static bool rings(const void *state)
{
    const struct chorus *chorus = state;
    return chorus->ringing > 0;
}

const struct effect_type chorus_effect = {
    .name = "chorus",
    .settings = settings,
    .setting_count = SETTING_COUNT,
    .suits_plays = true,
    .size = size,
    .start = start,
    .process = process,
    .rings = rings,
};
