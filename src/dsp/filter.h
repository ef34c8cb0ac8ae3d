/* Two-pole Butterworth filters, run side by side across SIMD lanes. A voice is filtered after it
 * has been resampled, and before it is mixed. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "dsp/simd/kernels.h"

enum filter_type { FILTER_LOWPASS, FILTER_HIGHPASS };

/* One channel's filter. A filter of all zeroes is off. */
struct filter {
    bool on;
    uint16_t easing; /* The cutoff reaches `hz` after this many frames. */
    float hz;        /* This is the cutoff last asked for, or 0 for off. */
    float state[2];
    float cutoff, goal, glide, wet; /* struct filter_bank describes these members. */
};

/* The settings that all of an engine's filters share. */
struct filter_setup {
    const struct kernels *kernels;
    uint32_t rate, frames; /* `frames` is the length of a block. */
    uint16_t ease_frames;
};

struct filter_job {
    struct filter *filter;
    float *samples; /* One block is filtered in place. */
};

void filter_setup_init(struct filter_setup *setup, const struct kernels *kernels, uint32_t rate,
                       uint32_t frames);

/* Eases to the cutoff over about 20 ms, or sets it from the next sample if `at_once`. The call is
 * cheap when nothing changes. LOWPASS_OFF, HIGHPASS_OFF and cutoffs beyond them turn the filter off
 * without a click, and so does a low-pass at or above half the rate. */
void filter_tune(const struct filter_setup *setup, struct filter *filter, enum filter_type type,
                 float hz, bool at_once);

/* A filter that is not on needs no job, so its lane passes bit for bit. */
static inline bool filter_is_on(const struct filter *filter)
{
    return filter->on;
}

/* Returns a copy with the same tuning and easing, but with no stored signal. */
static inline struct filter filter_cleared(const struct filter *filter)
{
    struct filter empty = *filter;
    empty.state[0] = empty.state[1] = 0;
    return empty;
}

/* Returns whether the filter would still be heard (above -120 dBFS) if its input fell silent. */
bool filter_rings(const struct filter *filter);

/* Runs one block of any number of filters of one type; multiples of FILTER_GROUP are fastest.
 * Blocks that lie a power of two apart evict each other from the cache, so leave a gap of SUBBLOCK
 * floats between them. */
void filter_run(const struct filter_setup *setup, enum filter_type type,
                const struct filter_job *jobs, uint32_t count);
