/* The equaliser has one band: a trapezoidal state-variable filter, which stays stable however it is
 * swept. Each shape mixes that filter's lows, middle and highs differently, so a change of shape
 * can be smoothed like any number. */
#include "base/macros.h"
#include "dsp/effects/effect.h"
#include "dsp/effects/smoothing.h"

#define EQ_SMOOTHING_SECONDS 0.01f
/* The cutoff stays below half the rate, where its tangent is infinite. */
#define HIGHEST_SHARE 0.49f

enum { SHAPE, FREQUENCY, GAIN, Q, SETTING_COUNT };
enum { PEAK, LOW_SHELF, HIGH_SHELF };

static const char *const shapes[] = {"peak", "low_shelf", "high_shelf", NULL};

static const struct foleyd_setting settings[SETTING_COUNT] = {
    [SHAPE] = {"shape", FOLEYD_UNIT_WORD, PEAK, HIGH_SHELF, PEAK, shapes},
    [FREQUENCY] = {"frequency", FOLEYD_UNIT_HZ, 20, 20000, 1000, NULL},
    [GAIN] = {"gain", FOLEYD_UNIT_DB, -24, 24, 0, NULL},
    [Q] = {"q", FOLEYD_UNIT_NONE, 0.1f, 20, 0.707f, NULL},
};

static const char *const setting_help[SETTING_COUNT] = {
    [SHAPE] = "Whether it changes a band, all below it or all above it.",
    [FREQUENCY] = "The centre of a peak, or the middle of a shelf's slope.",
    [GAIN] = "The boost or the cut, in dB.",
    [Q] = "Higher is narrower.",
};

enum { CUTOFF, DAMPING, LOWS, MIDDLE, HIGHS, TERM_COUNT };

/* The coefficients for each frame of a subblock. */
struct tuning {
    float cutoff[SUBBLOCK], scale[SUBBLOCK], kept[SUBBLOCK];
    float of_input[SUBBLOCK], of_band[SUBBLOCK], of_low[SUBBLOCK];
};

struct integrators {
    float band, low;
};

struct eq {
    struct effect_format format;
    struct smoother terms[TERM_COUNT]; /* The terms are smoothed as logarithms. */
    struct tuning tuning;
    bool tuned; /* The tuning is steady, and matches the present terms. */
    struct integrators channels[EFFECT_MAX_CHANNELS];
};

static size_t size(const struct effect_format *format)
{
    (void)format;
    return sizeof(struct eq);
}

static void start(void *state, const struct effect_format *format)
{
    struct eq *eq = state;
    *eq = (struct eq){.format = *format};
    for (int i = 0; i < TERM_COUNT; i++)
        eq->terms[i] = smoother_create(EQ_SMOOTHING_SECONDS, format->rate);
}

static void set_targets(struct eq *eq, const float *values, bool at_once)
{
    float share = MIN(values[FREQUENCY] / (float)eq->format.rate, HIGHEST_SHARE);
    float cutoff = log2f(tanf((float)PI * share)), damping = -log2f(values[Q]);
    float gain = log2f(gain_from_db(values[GAIN]));
    const float targets[][TERM_COUNT] = {
        [PEAK] = {cutoff, damping - gain / 2, 0, gain, 0},
        [LOW_SHELF] = {cutoff - gain / 4, damping, gain, gain / 2, 0},
        [HIGH_SHELF] = {cutoff + gain / 4, damping, 0, gain / 2, gain},
    };
    for (int i = 0; i < TERM_COUNT; i++) {
        float target = targets[lrintf(values[SHAPE])][i];
        eq->tuned = eq->tuned && target == eq->terms[i].target;
        smoother_set(&eq->terms[i], target, at_once);
    }
}

static void retune(struct eq *eq)
{
    struct linear_ramp terms[TERM_COUNT];
    eq->tuned = true;
    for (int i = 0; i < TERM_COUNT; i++) {
        eq->tuned = eq->tuned && !smoother_is_moving(&eq->terms[i]);
        float from = smoother_step(&eq->terms[i]).from;
        terms[i] = ramp_between(exp2f(from), exp2f(eq->terms[i].now));
    }
    struct tuning *tuning = &eq->tuning;
    float widening = MAX(terms[DAMPING].slope, 0);
    for (int i = 0; i < SUBBLOCK; i++) {
        float cutoff = ramp_value(terms[CUTOFF], i), damping = ramp_value(terms[DAMPING], i);
        float highs = ramp_value(terms[HIGHS], i);
        tuning->cutoff[i] = cutoff;
        tuning->scale[i] = 1 / (1 + cutoff * (cutoff + damping));
        /* A narrow band stores far more energy than it gives out, and widening must not release
         * it. */
        float narrowness = damping / (damping + widening);
        tuning->kept[i] = narrowness * narrowness;
        tuning->of_input[i] = highs;
        tuning->of_band[i] = (ramp_value(terms[MIDDLE], i) - highs) * damping;
        tuning->of_low[i] = ramp_value(terms[LOWS], i) - highs;
    }
}

static inline float filter_frame(const struct tuning *tuning, int i, struct integrators *stored,
                                 float input)
{
    float cutoff = tuning->cutoff[i], scale = tuning->scale[i];
    float band = scale * stored->band + scale * cutoff * (input - stored->low);
    float low = stored->low + cutoff * band;
    stored->band = tuning->kept[i] * (2 * band - stored->band);
    stored->low = 2 * low - stored->low;
    return tuning->of_input[i] * input + tuning->of_band[i] * band + tuning->of_low[i] * low;
}

/* Each frame waits for the one before, so two channels take little longer than one. */
static void filter_pair(const struct tuning *tuning, struct integrators stored[2], float *left,
                        float *right)
{
    struct integrators first = stored[0], second = stored[1];
    for (int i = 0; i < SUBBLOCK; i++) {
        left[i] = filter_frame(tuning, i, &first, left[i]);
        right[i] = filter_frame(tuning, i, &second, right[i]);
    }
    stored[0] = first;
    stored[1] = second;
}

static void process(void *state, const struct effect_block *block)
{
    struct eq *eq = state;
    uint32_t frames = eq->format.frames;
    float silence[SUBBLOCK] = {0}; /* An odd channel is paired with silence. */
    set_targets(eq, block->settings, block->at_once);
    for (uint32_t at = 0; at < frames; at += SUBBLOCK) {
        if (!eq->tuned)
            retune(eq);
        for (uint32_t channel = 0; channel < eq->format.channels; channel += 2) {
            float *left = block->samples + channel * frames + at;
            float *right = channel + 1 < eq->format.channels ? left + frames : silence;
            filter_pair(&eq->tuning, &eq->channels[channel], left, right);
        }
    }
}

static bool rings(const void *state)
{
    const struct eq *eq = state;
    for (uint32_t i = 0; i < eq->format.channels; i++) {
        if (fabsf(eq->channels[i].band) + fabsf(eq->channels[i].low) > TAIL_FLOOR / 16)
            return true; /* The margin allows for the highest gain. */
    }
    return false;
}

const struct effect_type eq_effect = {
    .name = "eq",
    .settings = settings,
    .setting_help = setting_help,
    .setting_count = SETTING_COUNT,
    .size = size,
    .start = start,
    .process = process,
    .rings = rings,
};
