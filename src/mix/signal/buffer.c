#include "mix/signal/buffer.h"

#include <math.h>
#include <string.h>

float *buffer_create(struct arena *arena, size_t samples)
{
    return buffer_align(arena_alloc(arena, samples + DSP_ALIGN, sizeof(float)));
}

float *input_open(const struct mix_format *format, struct mix_input *input)
{
    if (!input->has_signal)
        memset(input->samples, 0, buffer_bytes(format));
    input->has_signal = true;
    return input->samples;
}

struct mix_target input_target(const struct mix_format *format, struct mix_input *input,
                               uint32_t channel, float from, float to)
{
    return (struct mix_target){input_open(format, input) + channel * format->block, from,
                               (to - from) / (float)format->block};
}

void input_add(const struct mix_format *format, struct mix_input *input, const float *samples,
               float from, float to)
{
    for (uint32_t i = 0; i < format->channels && (from != 0 || to != 0); i++) {
        struct mix_target target = input_target(format, input, i, from, to);
        format->kernels->mix(samples + i * format->block, &target, 1, format->block, NULL);
    }
}

void samples_remove_overflow(float *samples, size_t count)
{
    const float limit = 1e12f;
    for (const float *end = samples + count; samples < end; samples += SUBBLOCK) {
        for (int i = 0; i < SUBBLOCK; i++)
            samples[i] = fabsf(samples[i]) <= limit ? samples[i] : 0;
    }
}

void input_remove_overflow(const struct mix_format *format, struct mix_input *input)
{
    samples_remove_overflow(input->samples, (size_t)format->channels * format->block);
}

void buffer_filter(const struct mix_format *format, float *samples, struct filter *filters,
                   uint32_t channels, enum filter_type type)
{
    struct filter_job jobs[MIX_MAX_CHANNELS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < channels; i++) {
        if (filter_is_on(&filters[i]))
            jobs[count++] = (struct filter_job){&filters[i], samples + i * format->block};
    }
    if (count)
        filter_run(&format->filters, type, jobs, count);
}
