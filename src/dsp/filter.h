/* Stage two: two-pole Butterworth filters, run side by side across lanes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "dsp/kernels.h"

/* How many lanes it pays to filter in one call. */
enum { FILTER_GROUP = 32 };

enum filter_type { FILTER_LOWPASS, FILTER_HIGHPASS };

/* One channel's filter. All zeroes is one that is off. */
struct filter {
    bool on;
    float state[2];
};

/* What all of an engine's filters share. */
struct filter_setup {
    const struct kernels *kernels;
    uint32_t rate, frames; /* frames in a block */
};

struct filter_job {
    struct filter *filter;
    float *samples; /* a block, filtered in place */
};

void filter_setup_init(struct filter_setup *setup, const struct kernels *kernels, uint32_t rate,
                       uint32_t frames);

/* Eases to the cutoff over about 20 ms, or has it from the next sample if `at_once`. Cheap when
 * nothing changes. LOWPASS_OFF, HIGHPASS_OFF and beyond turn it off, without a click. */
void filter_tune(const struct filter_setup *setup, struct filter *filter, enum filter_type type,
                 float hz, bool at_once);

/* A filter that is not on needs no job, so its lane passes bit for bit. */
static inline bool filter_is_on(const struct filter *filter)
{
    return filter->on;
}

/* Whether it would still be heard (above -120 dBFS) if its input fell silent. */
bool filter_rings(const struct filter *filter);

/* Runs one block of any number of filters of one type. */
void filter_run(const struct filter_setup *setup, enum filter_type type,
                const struct filter_job *jobs, uint32_t count);
