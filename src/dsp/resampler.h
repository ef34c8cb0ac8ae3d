/* Reads one channel at any speed. The resampler keeps no state between calls, so a voice can go
 * virtual, seek or loop without telling it. */
#pragma once

#include <stdint.h>

#include "dsp/simd/kernels.h"
#include "dsp/simd/read_path.h"

struct lowpass;

/* `high` is flat within 0.1 dB up to a third of the output's rate (or 0.36 of the input's, if that
 * is less), and takes at least 74 dB off all that would alias. `fast` is Catmull-Rom. */
enum quality { QUALITY_HIGH, QUALITY_FAST };

/* The input that a call may touch: in[-before] up to, but not including, in[after]. */
struct read_window {
    uint32_t before, after;
};

static inline uint32_t read_window_length(struct read_window window)
{
    return window.before + window.after;
}

/* The filters that one step needs. */
struct filter_chain {
    uint32_t halvings, phases;
    /* This is the next narrower design. The one before it in memory is the next wider. */
    const struct lowpass *lowpass;
    float wider; /* The wider design has this share in the blend. */
};

/* A plan says how to read one block, and serves every channel of a voice. */
struct read_plan {
    struct read_window window;

    /* The remaining members are private to the resampler. */
    uint32_t frames;
    struct read_path path; /* This path runs through the interpolator's own input. */
    struct filter_chain chain;
    uint32_t lead, count; /* The low-pass runs at `count` samples, from `lead` before the start. */
    uint32_t skip;        /* The low-pass writes this many samples before `path` starts. */
};

/* No window is longer than this. */
enum { WINDOW_MAX = 64 * BLOCK_MAX + 8192 };

/* Returns NULL if memory runs out. The other calls are for the audio thread. A resampler holds
 * scratch space, so it serves any number of voices but only one thread. */
struct resampler *resampler_create(const struct kernels *kernels, enum quality quality);
void resampler_free(struct resampler *resampler);

void resampler_plan(const struct resampler *resampler, const struct read_path *path,
                    uint32_t frames, struct read_plan *plan);

/* Returns how many input frames to either side a sample is heard, at this step. */
uint32_t resampler_reach(const struct resampler *resampler, int64_t step);

/* Writes a block; `out` must not overlap the window. */
void resampler_run(struct resampler *resampler, const struct read_plan *plan, const float *in,
                   float *out, struct prefetch_range next);
