/* The format of the mixer's signals, and the buffers that they are summed in. A buffer holds one
 * block, one channel after another. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "dsp/filter.h"
#include "dsp/simd/kernels.h"
#include "mix/signal/ramp.h"

enum { MIX_MAX_CHANNELS = 64 };

/* No gain exceeds this, however many boosts add up. */
#define GAIN_MAX 1e6f

/* The format never changes, so any thread may read it. */
struct mix_format {
    const struct kernels *kernels;
    const struct panner *panner;
    uint32_t rate, block, channels;
    uint32_t lfe;              /* The LFE's channel is UINT32_MAX if there is none. */
    uint32_t crossfade_blocks; /* A change of routing is spread over this many blocks. */
    struct filter_setup filters;
};

/* A buffer that several signals are added to. It is cleared only when the first one arrives. */
struct mix_input {
    float *samples;
    bool has_signal; /* Something has been added in this block. */
};

static inline size_t buffer_bytes(const struct mix_format *format)
{
    return (size_t)format->channels * format->block * sizeof(float);
}

/* Rounds an address up to the alignment that the kernels need. */
static inline void *buffer_align(void *memory)
{
    return (char *)memory + (-(uintptr_t)memory & (DSP_ALIGN - 1));
}

/* Returns zeroed, aligned samples. The arena must have `on_exhaustion` set. */
float *buffer_create(struct arena *arena, size_t samples);

/* Returns the samples, which are cleared if nothing has been added in this block. */
float *input_open(const struct mix_format *format, struct mix_input *input);

/* Describes one channel of the input, and a gain that moves over the block, for a mix kernel. */
struct mix_target input_target(const struct mix_format *format, struct mix_input *input,
                               uint32_t channel, float from, float to);

/* Adds a buffer to the input, at a gain that moves over the block. */
void input_add(const struct mix_format *format, struct mix_input *input, const float *samples,
               float from, float to);

/* Adds one channel's block to another. */
static inline void channel_add(const struct mix_format *format, float *out, const float *samples,
                               struct block_gain gain)
{
    struct mix_target target = {out, gain.from, (gain.to - gain.from) / (float)format->block};
    format->kernels->mix(samples, &target, 1, format->block, NULL);
}

/* Runs the first few channels of a buffer through a filter each. */
void buffer_filter(const struct mix_format *format, float *samples, struct filter *filters,
                   uint32_t channels, enum filter_type type);

/* These zero any sample so large that a later gain or filter could take it to infinity. */
void samples_remove_overflow(float *samples, size_t count);
void input_remove_overflow(const struct mix_format *format, struct mix_input *input);
