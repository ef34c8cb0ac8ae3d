#include "dsp/convolution/response.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/macros.h"
#include "dsp/convolution/rate_conversion.h"

/* The spectra also take out the gain of the inverse transform. */
static void transform_channel(const struct stepped_fft *fft, const struct partition_level *level,
                              const float *samples, double gain, struct bin_group *spectra)
{
    gain /= fft->shape.bins;
    for (uint32_t partition = 0; partition < level->count; partition++) {
        uint32_t first = level->first + partition * level->frames;
        uint32_t count = MIN(level->frames, level->end - first);
        for (uint32_t i = 0; i < 2 * fft->shape.bins; i++)
            fft->samples[i] = i < count ? (float)(gain * samples[first + i]) : 0;
        for (uint32_t step = 0; step < fft->shape.split_steps; step++)
            stepped_fft_split(fft, step);
        for (uint32_t band = 0; band < fft->shape.bands; band++)
            stepped_fft_forward(fft, band, spectra + level_group_index(level, band, partition));
    }
}

/* Returns false if memory runs out. */
static bool transform_level(struct convolution_response *response, uint32_t index,
                            const struct impulse *impulse, double gain)
{
    const struct partition_level *level = &response->partitioning.levels[index];
    struct bin_group *spectra = response->spectra[index] =
        malloc(response->channels * level_group_count(level) * sizeof *spectra);
    void *memory = spectra ? malloc(stepped_fft_size(level->shape)) : NULL;
    if (!memory)
        return false;
    struct stepped_fft fft = stepped_fft_init(memory, level->shape);
    for (size_t channel = 0; channel < response->channels; channel++)
        transform_channel(&fft, level, impulse->samples + channel * impulse->frames, gain,
                          spectra + channel * level_group_count(level));
    free(memory);
    return true;
}

static void free_response(struct convolution_response *response)
{
    for (uint32_t i = 0; i < response->partitioning.count; i++)
        free(response->spectra[i]);
    free(response);
}

/* The impulse is at the format's rate. */
static const struct convolution_response *
transform(const struct impulse *impulse, const struct effect_format *format, bool normalizes)
{
    struct convolution_response *response = calloc(1, sizeof *response);
    if (!response)
        return NULL;
    double energy = normalizes ? impulse_energy(impulse) : 0;
    double original_gain = energy > 0 ? sqrt(energy) : 1;
    response->frames = impulse->frames;
    response->channels = MIN(impulse->channels, format->channels);
    response->original_gain = (float)original_gain;
    response->partitioning = partitioning_for(format, impulse->frames);
    for (uint32_t i = 0; i < response->partitioning.count; i++) {
        if (!transform_level(response, i, impulse, 1 / original_gain)) {
            free_response(response);
            return NULL;
        }
    }
    return response;
}

const struct convolution_response *convolution_response_create(const struct impulse *impulse,
                                                               const struct effect_format *format,
                                                               bool normalizes)
{
    const struct impulse *converted = impulse_at_rate(impulse, format->rate);
    const struct convolution_response *response =
        converted ? transform(converted, format, normalizes) : NULL;
    impulse_release(converted);
    return response;
}

void convolution_response_free(const struct convolution_response *response)
{
    if (response)
        free_response((struct convolution_response *)response);
}
