#include "dsp/convolution/response.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/macros.h"
#include "dsp/convolution/rate_conversion.h"

/* The spectra also take out the gain of the inverse transform. Returns false if memory runs out. */
static bool transform_level(struct convolution_response *response, uint32_t index,
                            const struct impulse *impulse, double gain)
{
    const struct partition_level *level = &response->partitioning.levels[index];
    struct bin_group *spectrum = response->spectra[index] =
        malloc((size_t)response->channels * level->count * level->groups * sizeof *spectrum);
    void *memory = spectrum ? malloc(fft_bytes(2 * level->frames)) : NULL;
    if (!memory)
        return false;
    struct fft fft = fft_init(memory, 2 * level->frames);
    gain /= fft.size;
    for (size_t channel = 0; channel < response->channels; channel++) {
        const float *samples = impulse->samples + channel * impulse->frames;
        for (uint32_t first = level->first; first < level->end; first += level->frames) {
            uint32_t count = MIN(level->frames, level->end - first);
            for (uint32_t i = 0; i < fft.size; i++)
                fft.samples[i] = i < count ? (float)(gain * samples[first + i]) : 0;
            fft_forward(&fft);
            spectrum_store(&fft, spectrum);
            spectrum += level->groups;
        }
    }
    free(memory);
    return true;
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
    atomic_init(&response->references, 1);
    response->frames = impulse->frames;
    response->channels = MIN(impulse->channels, format->channels);
    response->original_gain = (float)original_gain;
    response->partitioning = partitioning_for(format, impulse->frames);
    for (uint32_t i = 0; i < response->partitioning.count; i++) {
        if (!transform_level(response, i, impulse, 1 / original_gain)) {
            convolution_response_release(response);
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

const struct convolution_response *
convolution_response_retain(const struct convolution_response *response)
{
    atomic_fetch_add(&((struct convolution_response *)response)->references, 1);
    return response;
}

void convolution_response_release(const struct convolution_response *response)
{
    struct convolution_response *own = (struct convolution_response *)response;
    if (!own || atomic_fetch_sub(&own->references, 1) > 1)
        return;
    for (uint32_t i = 0; i < own->partitioning.count; i++)
        free(own->spectra[i]);
    free(own);
}
