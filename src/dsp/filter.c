#include "dsp/filter.h"

#include <math.h>

#include "base/macros.h"
#include "base/units.h"

#define EASE_SECONDS 0.02
#define LOWEST_HZ 1.0f
/* The cutoff stays below half the rate, where its tangent is infinite. */
#define HIGHEST_SHARE 0.499f
#define INAUDIBLE 1e-6f

void filter_setup_init(struct filter_setup *setup, const struct kernels *kernels, uint32_t rate,
                       uint32_t frames)
{
    *setup = (struct filter_setup){kernels, rate, frames, (uint16_t)lround(EASE_SECONDS * rate)};
}

static bool turns_off(const struct filter_setup *setup, enum filter_type type, float hz)
{
    return type == FILTER_HIGHPASS ? !(hz > HIGHPASS_OFF)
                                   : !(hz < LOWPASS_OFF && 2 * hz < setup->rate);
}

static float cutoff_from_hz(const struct filter_setup *setup, float hz)
{
    return tanf((float)PI * clampf(hz / setup->rate, 0, HIGHEST_SHARE));
}

/* Even at the edge of hearing a filter shifts phase, so besides gliding from or to that edge it
 * fades in or out. */
static void retune(const struct filter_setup *setup, struct filter *filter, enum filter_type type,
                   float hz, bool at_once)
{
    float edge = type == FILTER_HIGHPASS ? HIGHPASS_OFF : MIN(LOWPASS_OFF, 0.45f * setup->rate);
    filter->hz = hz;
    filter->goal = cutoff_from_hz(setup, hz > 0 ? hz : edge);
    if (at_once) {
        filter->cutoff = filter->goal;
        filter->wet = 1;
        filter->easing = 0;
    } else {
        if (!filter->on)
            filter->cutoff = cutoff_from_hz(setup, edge);
        filter->glide = powf(filter->goal / filter->cutoff, 1.0f / setup->ease_frames);
        filter->easing = setup->ease_frames;
    }
    filter->on = true;
}

void filter_tune(const struct filter_setup *setup, struct filter *filter, enum filter_type type,
                 float hz, bool at_once)
{
    hz = turns_off(setup, type, hz) ? 0 : hz < LOWEST_HZ ? LOWEST_HZ : hz;
    if (hz == filter->hz && !(at_once && filter->easing))
        return;
    if (hz == 0 && at_once)
        *filter = (struct filter){0};
    else
        retune(setup, filter, type, hz, at_once);
}

static float stored_level(const struct filter *filter)
{
    return fabsf(filter->state[0]) + fabsf(filter->state[1]);
}

bool filter_rings(const struct filter *filter)
{
    return stored_level(filter) > INAUDIBLE;
}

static inline void bank_put(const struct filter_setup *setup, struct filter_bank *bank,
                            uint32_t lane, const struct filter_job *job)
{
    const struct filter *filter = job->filter;
    bank->samples[lane] = job->samples;
    bank->state[0][lane] = filter->state[0];
    bank->state[1][lane] = filter->state[1];
    bank->cutoff[lane] = filter->cutoff;
    if (bank->easing) {
        bank->goal[lane] = filter->goal;
        bank->glide[lane] = filter->glide;
        bank->wet[lane] = filter->wet;
        bank->fade[lane] = (filter->hz > 0 ? 1.0f : -1.0f) / setup->ease_frames;
    }
}

static void bank_take(const struct filter_setup *setup, const struct filter_bank *bank,
                      uint32_t lane, struct filter *filter)
{
    filter->state[0] = bank->state[0][lane];
    filter->state[1] = bank->state[1][lane];
    /* One bad sample would otherwise stay in the state for ever. */
    if (!isfinite(stored_level(filter)))
        filter->state[0] = filter->state[1] = 0;
    if (!bank->easing)
        return;

    if (filter->easing > setup->frames) {
        filter->easing -= setup->frames;
        filter->cutoff = bank->cutoff[lane];
        filter->wet = bank->wet[lane];
    } else if (filter->hz > 0) {
        filter->easing = 0;
        filter->cutoff = filter->goal;
        filter->wet = 1;
    } else {
        *filter = (struct filter){0};
    }
}

/* Jobs that wait for a bank to fill. */
struct queue {
    const struct filter_job *jobs[FILTER_GROUP];
    uint32_t count;
};

static void queue_run(const struct filter_setup *setup, enum filter_type type, struct queue *queue)
{
    if (queue->count == 0)
        return;
    struct filter_bank bank;
    bank.count = queue->count;
    bank.highpass = type == FILTER_HIGHPASS;
    bank.easing = queue->jobs[0]->filter->easing > 0;

    uint32_t lane = 0;
    for (; lane < queue->count; lane++)
        bank_put(setup, &bank, lane, queue->jobs[lane]);
    for (; lane % SUBBLOCK; lane++)
        bank_put(setup, &bank, lane, queue->jobs[queue->count - 1]);
    setup->kernels->filter(&bank, setup->frames);
    for (lane = 0; lane < queue->count; lane++)
        bank_take(setup, &bank, lane, queue->jobs[lane]->filter);
    queue->count = 0;
}

void filter_run(const struct filter_setup *setup, enum filter_type type,
                const struct filter_job *jobs, uint32_t count)
{
    struct queue steady, easing;
    steady.count = easing.count = 0;
    for (const struct filter_job *job = jobs; job < jobs + count; job++) {
        if (!job->filter->on)
            continue;
        struct queue *queue = job->filter->easing ? &easing : &steady;
        queue->jobs[queue->count++] = job;
        if (queue->count == FILTER_GROUP)
            queue_run(setup, type, queue);
    }
    queue_run(setup, type, &steady);
    queue_run(setup, type, &easing);
}
