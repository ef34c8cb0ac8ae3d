#include "dsp/binaural/short_filters.h"

#include <math.h>
#include <string.h>

#include "base/macros.h"
#include "dsp/binaural/levels.h"

#define WIDEST_BIN_HZ 100

/* Every octave counts alike, down to this frequency. */
#define WEIGHT_CORNER_HZ 400.0f
#define INAUDIBLE_WEIGHT 0.02f
/* The flat bass is narrower than a short filter can resolve, so it needs more weight to be met. */
#define BASS_WEIGHT 3.0f

static void weigh_bins(struct short_filters *filters, uint32_t rate)
{
    for (uint32_t i = 0; i < filters->fft.bins; i++) {
        float hz = (float)i * (float)rate / (float)filters->fft.size;
        float weight = hz < FLAT_BELOW_HZ         ? BASS_WEIGHT
                       : hz > HIGHEST_MEASURED_HZ ? INAUDIBLE_WEIGHT
                                                  : 1;
        filters->weights[i] = weight / fmaxf(hz, WEIGHT_CORNER_HZ) / (float)filters->fft.size;
    }
}

/* The axes must be orthonormal under the weights. Levinson's recursion yields such filters, each a
 * tap longer than the last, from the autocorrelation that the weights are the spectrum of. */
static void find_axes(struct short_filters *filters, struct arena *arena)
{
    const struct fft *fft = &filters->fft;
    for (uint32_t i = 0; i < fft->bins; i++)
        fft->spectrum[i] = (kiss_fft_cpx){filters->weights[i], 0};
    fft_inverse(fft);

    size_t taps = filters->taps;
    double *predictor = ARENA_NEW(arena, double, taps), energy = fft->samples[0];
    predictor[0] = 1;
    for (size_t n = 0; n < taps; n++) {
        double reflection = 0;
        for (size_t k = 0; k < n; k++)
            reflection -= predictor[k] * fft->samples[n - k] / energy;
        for (size_t k = 0; 2 * k <= n; k++) {
            double early = predictor[k], late = predictor[n - k];
            predictor[k] = early + reflection * late;
            predictor[n - k] = late + reflection * early;
        }
        energy *= 1 - reflection * reflection;
        for (size_t k = 0; k <= n; k++)
            filters->axes[n * taps + k] = filters->transposed[k * taps + n] =
                (float)(predictor[n - k] / sqrt(energy));
    }
}

struct short_filters short_filters_create(struct arena *arena, uint32_t rate, uint32_t taps)
{
    struct short_filters filters = {.taps = taps};
    filters.fft = fft_create(arena, MAX(rate / WIDEST_BIN_HZ, 4 * taps));
    filters.weights = ARENA_NEW(arena, float, filters.fft.bins);
    filters.axes = arena_alloc(arena, taps, taps * sizeof(float));
    filters.transposed = arena_alloc(arena, taps, taps * sizeof(float));
    weigh_bins(&filters, rate);
    find_axes(&filters, arena);
    return filters;
}

/* Leaves the logarithm of the minimum-phase spectrum, by folding the cepstrum onto its first half.
 */
static void add_minimum_phase(const struct fft *fft, const float *levels)
{
    for (uint32_t i = 0; i < fft->bins; i++)
        fft->spectrum[i] = (kiss_fft_cpx){levels[i] / (float)fft->size, 0};
    fft_inverse(fft);
    for (uint32_t i = 1; i < fft->size / 2; i++) {
        fft->samples[i] *= 2;
        fft->samples[fft->size - i] = 0;
    }
    fft_forward(fft);
}

void short_filter_fit(const struct short_filters *filters, const float *levels, float *coordinates)
{
    const struct fft *fft = &filters->fft;
    add_minimum_phase(fft, levels);
    for (uint32_t i = 0; i < fft->bins; i++) {
        float gain = filters->weights[i] * expf(fft->spectrum[i].r), phase = fft->spectrum[i].i;
        fft->spectrum[i] = (kiss_fft_cpx){gain * cosf(phase), gain * sinf(phase)};
    }
    fft_inverse(fft);
    kernels_for(ISA_PORTABLE)
        ->sum_rows(filters->transposed, filters->taps, fft->samples, filters->taps, coordinates,
                   filters->taps);
}

void short_filter_taps(const struct short_filters *filters, const float *coordinates, float *taps)
{
    kernels_for(ISA_PORTABLE)
        ->sum_rows(filters->axes, filters->taps, coordinates, filters->taps, taps, filters->taps);
}
