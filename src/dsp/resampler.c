/* `high` does the work of one long windowed sinc in three cheaper passes:
 *
 *   1. While the step is over 3, a half-band filter halves the rate.
 *   2. A low-pass removes what would alias. Below a step of 1.5 it also doubles the rate.
 *   3. That leaves the signal oversampled, so six taps are enough to interpolate it.
 *
 * The long filters then have fixed weights and read consecutive samples, which suits any vector
 * unit. Only the short one follows the path. */
#include "dsp/resampler.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <threads.h>

#include "base/macros.h"
#include "dsp/resampler_design.h"

/* A low-pass is designed for every 1/32 of the interpolator's step, which is called its stride. */
enum {
    BAND_BITS = 27,
    BANDS_PER_STRIDE = 1 << (32 - BAND_BITS),
    BAND_FIRST = BANDS_PER_STRIDE * STRIDE_MAX / 2,
    BAND_LAST = BANDS_PER_STRIDE * STRIDE_MAX,
    /* Slower steps than about 44.1 / 48 cannot alias, and share the filter that stops images. */
    BAND_WIDEST = 58,
};

struct resampler {
    const struct kernels *kernels;
    enum quality quality;

    float half_band[HALF_BAND_PAIRS];
    /* The designs are indexed by phases and band. */
    struct lowpass lowpasses[2][BAND_LAST - BAND_FIRST + 1];
    struct farrow farrow;

    _Alignas(DSP_ALIGN) float oversampled[CONVOLVE_MAX + CONVOLVE_TILE];
    _Alignas(DSP_ALIGN) float halved[WINDOW_MAX / 2];
    _Alignas(DSP_ALIGN) float spare[WINDOW_MAX / 2];
};

/* The design takes milliseconds and is always the same, so it is made once and copied. The
 * pointer is atomic because ThreadSanitizer cannot see the order that call_once() gives. */
static _Atomic(const struct resampler *) finished_design;

static void design(void)
{
    static struct resampler designed;
    design_half_band(designed.half_band);
    design_farrow(&designed.farrow);
    for (uint32_t phases = 1; phases <= 2; phases++) {
        for (int band = phases == 1 ? BAND_FIRST : BAND_WIDEST; band <= BAND_LAST; band++)
            design_lowpass(&designed.lowpasses[phases - 1][band - BAND_FIRST], phases,
                           (double)band / BANDS_PER_STRIDE);
    }
    atomic_store(&finished_design, &designed);
}

struct resampler *resampler_create(const struct kernels *kernels, enum quality quality)
{
    struct resampler *resampler = aligned_alloc(DSP_ALIGN, sizeof *resampler);
    if (!resampler)
        return NULL;
    static once_flag once = ONCE_FLAG_INIT;
    call_once(&once, design);
    *resampler = *atomic_load(&finished_design);
    resampler->kernels = kernels;
    resampler->quality = quality;
    return resampler;
}

void resampler_free(struct resampler *resampler)
{
    free(resampler);
}

static inline struct filter_chain chain_for(const struct resampler *resampler, int64_t step)
{
    struct filter_chain chain = {0};
    for (; step > STRIDE_MAX * STEP_ONE; step = (step + 1) / 2)
        chain.halvings++;
    chain.phases = 2 * step > STRIDE_MAX * STEP_ONE ? 1 : 2;

    int64_t stride = step * chain.phases;
    if (chain.phases == 2)
        stride = MAX(stride, ((int64_t)BAND_WIDEST << BAND_BITS) + 1);
    int64_t band = ((stride - 1) >> BAND_BITS) + 1;
    chain.lowpass = &resampler->lowpasses[chain.phases - 1][band - BAND_FIRST];
    chain.wider = (float)((band << BAND_BITS) - stride) / (1 << BAND_BITS);
    return chain;
}

static uint32_t round_up(uint32_t count, uint32_t multiple)
{
    return (count + multiple - 1) / multiple * multiple;
}

static void plan_passes(const struct read_path *path, struct read_plan *plan)
{
    uint32_t halvings = plan->chain.halvings, phases = plan->chain.phases, doublings = phases - 1;

    /* The low-pass has an even length, so its output lies half a sample late. */
    plan->lead = FARROW_PAIRS - doublings;
    int64_t start = ((int64_t)path->fraction >> halvings) + plan->lead * STEP_ONE;
    start = start * phases - STEP_ONE / 2;
    plan->skip = (uint32_t)(start >> 32);
    plan->path = (struct read_path){
        .fraction = (uint32_t)start,
        .step = (path->step >> halvings) * phases,
        .bend = halvings ? path->bend / (1 << halvings) : path->bend * phases,
    };

    /* One sample is spare, as a kernel may round a read position up. */
    uint32_t last = plan->skip + (uint32_t)(read_path_position(plan->path, plan->frames - 1) >> 32);
    uint32_t count = ((last + FARROW_PAIRS + 1) >> doublings) + 1;
    plan->count = round_up(MAX(count, CONVOLVE_TILE - 2 * LOWPASS_PAIRS_MIN), CONVOLVE_MULTIPLE);
}

/* Returns what the low-pass reads, traced back through some of the halvings. */
static inline struct read_window plan_window(const struct read_plan *plan, uint32_t halvings)
{
    uint32_t pairs = plan->chain.lowpass->pairs;
    uint32_t before = plan->lead + pairs - 1, length = plan->count + 2 * pairs;
    for (; halvings > 0; halvings--) {
        before = 2 * (before + HALF_BAND_PAIRS);
        length = 2 * (round_up(length, SUBBLOCK) + SUBBLOCK);
    }
    return (struct read_window){before, length - before};
}

void resampler_plan(const struct resampler *resampler, const struct read_path *path,
                    uint32_t frames, struct read_plan *plan)
{
    plan->frames = frames;
    if (resampler->quality == QUALITY_FAST) {
        uint32_t last = (uint32_t)(read_path_position(*path, frames - 1) >> 32);
        plan->path = (struct read_path){path->fraction, path->step, path->bend};
        plan->window = (struct read_window){1, last + INTERPOLATE_SPAN};
        return;
    }
    plan->chain = chain_for(resampler, read_path_peak(*path, frames));
    plan_passes(path, plan);
    plan->window = plan_window(plan, plan->chain.halvings);
}

uint32_t resampler_reach(const struct resampler *resampler, int64_t step)
{
    if (resampler->quality == QUALITY_FAST)
        return 2;
    struct filter_chain chain = chain_for(resampler, step);
    uint32_t reach = chain.lowpass->pairs + FARROW_PAIRS;
    for (uint32_t i = 0; i < chain.halvings; i++)
        reach = 2 * (reach + HALF_BAND_PAIRS) - 1;
    return reach;
}

/* Returns the start of what the low-pass reads. */
static const float *halve_window(struct resampler *resampler, const struct read_plan *plan,
                                 const float *in)
{
    const float *start = in - plan->window.before;
    for (uint32_t left = plan->chain.halvings; left > 0; left--) {
        struct read_window window = plan_window(plan, left - 1);
        resampler->kernels->halve(start, resampler->half_band, resampler->halved,
                                  round_up(window.before + window.after, SUBBLOCK),
                                  resampler->spare);
        start = resampler->halved;
    }
    return start;
}

/* The two nearest designs are blended, so that the response follows the step without jumps. */
static void oversample(struct resampler *resampler, const struct read_plan *plan, const float *in)
{
    const struct kernels *kernels = resampler->kernels;
    const struct lowpass *narrow = plan->chain.lowpass, *wide = narrow - 1;
    _Alignas(DSP_ALIGN) float weights[LOWPASS_WEIGHTS];
    kernels->blend(narrow->weights, wide->weights, plan->chain.wider, weights, LOWPASS_WEIGHTS);
    (plan->chain.phases == 2 ? kernels->convolve_twice : kernels->convolve)(
        in, weights, narrow->pairs, resampler->oversampled, plan->count, resampler->spare);
}

void resampler_run(struct resampler *resampler, const struct read_plan *plan, const float *in,
                   float *out, struct prefetch_range next)
{
    const struct kernels *kernels = resampler->kernels;
    if (resampler->quality == QUALITY_FAST) {
        kernels->interpolate_cubic(in, &plan->path, out, plan->frames, next);
        return;
    }
    oversample(resampler, plan, halve_window(resampler, plan, in));
    kernels->interpolate(resampler->oversampled + plan->skip, &plan->path, &resampler->farrow, out,
                         plan->frames, next);
}
