/* Trapezoidal state-variable filters. Each frame needs the one before, so a vector holds one frame
 * of many lanes, and the samples are transposed on their way in and out. */
#pragma once

#include <stdbool.h>

#include "dsp/simd/kernels.h"
#include "dsp/simd/vector.h"

#define BUTTERWORTH_DAMPING 1.41421356f

/* This many sections run at once, to hide the latency of the recursion. */
enum { SECTIONS = WIDTH > 8 ? 2 : 4 };

/* A vector of filters. */
struct section {
    floats band, low; /* These are the two integrators. */
    /* The integrators feed themselves and each other by these gains. */
    floats keep, couple, follow;
    floats direct, drain; /* These gains make the high-pass output. */
    floats cutoff, glide, lowest, highest, wet, fade;
};

INLINE void section_tune(struct section *section)
{
    floats g = section->cutoff, scale = 1 / (1 + g * (g + BUTTERWORTH_DAMPING));
    section->keep = 2 * scale - 1;
    section->couple = (g + g) * scale;
    section->follow = g * section->couple;
    section->direct = scale;
    section->drain = (g + BUTTERWORTH_DAMPING) * scale;
}

INLINE void section_load(struct section *section, const struct filter_bank *bank, size_t lane,
                         bool easing)
{
    section->band = load(bank->state[0] + lane);
    section->low = load(bank->state[1] + lane);
    section->cutoff = load(bank->cutoff + lane);
    section_tune(section);
    if (easing) {
        section->glide = load(bank->glide + lane);
        section->lowest = lesser(section->cutoff, load(bank->goal + lane));
        section->highest = greater(section->cutoff, load(bank->goal + lane));
        section->wet = load(bank->wet + lane);
        section->fade = load(bank->fade + lane);
    }
}

INLINE void section_store(const struct section *section, struct filter_bank *bank, size_t lane,
                          bool easing)
{
    store(bank->state[0] + lane, section->band);
    store(bank->state[1] + lane, section->low);
    if (easing) {
        store(bank->cutoff + lane, section->cutoff);
        store(bank->wet + lane, section->wet);
    }
}

INLINE floats section_step(struct section *section, floats in, bool highpass)
{
    floats band = section->band, low = section->low, rest = in - low;
    section->band = section->couple * rest + section->keep * band;
    section->low = section->follow * rest + (section->couple * band + low);
    return highpass ? section->direct * rest - section->drain * band : (low + section->low) * 0.5f;
}

INLINE floats section_ease(struct section *section, floats in, bool highpass)
{
    section->cutoff =
        lesser(greater(section->cutoff * section->glide, section->lowest), section->highest);
    section->wet = lesser(greater(section->wet + section->fade, splat(0)), splat(1));
    section_tune(section);
    return in + (section_step(section, in, highpass) - in) * section->wet;
}

/* Filters WIDTH frames of each section, in turns, so that their recursions overlap. */
INLINE void sections_step(struct section *sections, int count, float *const *lanes, int64_t frame,
                          bool highpass, bool easing)
{
    floats x[SECTIONS][WIDTH];
    UNROLLED
    for (int s = 0; s < count; s++) {
        UNROLLED
        for (int k = 0; k < WIDTH; k++)
            x[s][k] = load_once(lanes[s * WIDTH + k] + frame);
        transpose(x[s]);
    }
    UNROLLED
    for (int k = 0; k < WIDTH; k++) {
        UNROLLED
        for (int s = 0; s < count; s++)
            x[s][k] = easing ? section_ease(&sections[s], x[s][k], highpass)
                             : section_step(&sections[s], x[s][k], highpass);
    }
    UNROLLED
    for (int s = 0; s < count; s++) {
        transpose(x[s]);
        UNROLLED
        for (int k = 0; k < WIDTH; k++)
            store(lanes[s * WIDTH + k] + frame, x[s][k]);
    }
}

INLINE void sections_run(struct filter_bank *bank, size_t lane, int count, uint32_t frames,
                         bool highpass, bool easing)
{
    struct section sections[SECTIONS];
    UNROLLED
    for (int s = 0; s < count; s++)
        section_load(&sections[s], bank, lane + s * WIDTH, easing);
    for (int64_t frame = 0; frame < frames; frame += WIDTH)
        sections_step(sections, count, bank->samples + lane, frame, highpass, easing);
    UNROLLED
    for (int s = 0; s < count; s++)
        section_store(&sections[s], bank, lane + s * WIDTH, easing);
}

/* Runs `count` sections at a time while each would hold a lane, and returns the first lane left.
 * Repeats of the last lane within a section are harmless, as they write the same samples, but a
 * further section would filter it twice. */
INLINE size_t sections_run_from(struct filter_bank *bank, size_t lane, int count, uint32_t frames,
                                bool highpass, bool easing)
{
    for (; lane + (size_t)(count - 1) * WIDTH < bank->count; lane += (size_t)count * WIDTH)
        sections_run(bank, lane, count, frames, highpass, easing);
    return lane;
}

INLINE void filter_bank_run_as(struct filter_bank *bank, uint32_t frames, bool highpass,
                               bool easing)
{
    size_t lane = 0;
    if (!easing) { /* Easing has enough other work to hide the latency. */
        lane = sections_run_from(bank, lane, SECTIONS, frames, highpass, easing);
        if (SECTIONS > 2)
            lane = sections_run_from(bank, lane, 2, frames, highpass, easing);
    }
    sections_run_from(bank, lane, 1, frames, highpass, easing);
}

static inline void filter_bank_run(struct filter_bank *bank, uint32_t frames)
{
    if (bank->highpass && bank->easing)
        filter_bank_run_as(bank, frames, true, true);
    else if (bank->highpass)
        filter_bank_run_as(bank, frames, true, false);
    else if (bank->easing)
        filter_bank_run_as(bank, frames, false, true);
    else
        filter_bank_run_as(bank, frames, false, false);
}
