/* Stage one: reads one channel at any speed. It keeps no state between calls, so a voice can go
 * virtual, seek or loop without it knowing. */
#pragma once

#include <stdint.h>

#include "dsp/kernels.h"
#include "dsp/read_path.h"

/* `high` is flat within 0.1 dB up to a third of the output's rate (or 0.36 of the input's, if that
 * is less), and takes at least 74 dB off all that would alias. `fast` is Catmull-Rom. */
enum quality { QUALITY_HIGH, QUALITY_FAST };

/* The input that a call may touch: in[-before] up to, but not including, in[after]. */
struct read_window {
    uint32_t before, after;
};

/* No window is longer than this. */
enum { WINDOW_MAX = 64 * BLOCK_MAX + 8192 };

/* NULL if memory runs out. The other calls are for the audio thread. A resampler holds scratch
 * space, so it serves any number of voices but only one thread. */
struct resampler *resampler_create(const struct kernels *kernels, enum quality quality);
void resampler_free(struct resampler *resampler);

struct read_window resampler_window(const struct resampler *resampler, struct read_path path,
                                    uint32_t frames);

/* How many input frames before and after its own place a sample is heard, at this step. */
uint32_t resampler_reach(const struct resampler *resampler, int64_t step);

/* Writes a block; `out` must not overlap the window. `next`, which may be NULL, is the start of a
 * later call's window, `next_length` samples long, and is fetched into the cache meanwhile. */
void resampler_run(struct resampler *resampler, const float *in, struct read_path path, float *out,
                   uint32_t frames, const float *next, uint32_t next_length);
