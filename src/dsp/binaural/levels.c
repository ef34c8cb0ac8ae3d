#include "dsp/binaural/levels.h"

#include <string.h>

#include "base/macros.h"
#include "base/units.h"
#include "dsp/fft.h"

#define SMOOTHING_OCTAVES (1 / 6.0f)
#define DEEPEST_NOTCH 1e-5f /* The depth is a ratio of powers. */

struct powers {
    float *rows;
    uint32_t row_count, bins;
    float bin_hz;
};

/* Returns the mean of the values from one position to another, or else the nearest value. */
static float mean_between(const float *values, uint32_t count, float from, float to)
{
    uint32_t first = (uint32_t)clampf(from + 0.5f, 0, (float)count - 1);
    uint32_t last = (uint32_t)clampf(to + 0.5f, 0, (float)count - 1);
    float sum = 0;
    for (uint32_t i = first; i <= last; i++)
        sum += values[i];
    return sum / (float)(last - first + 1);
}

/* Only powers are carried from the file's rate to the engine's, so nothing needs resampling. */
static void measure_powers(struct powers *powers, struct arena *arena,
                           const struct measurements *measurements, const struct grid *grid)
{
    uint32_t fine_enough = (uint32_t)(2 * measurements->rate / powers->bin_hz);
    struct fft fft = fft_create(arena, MAX(measurements->length, fine_enough));
    float *own = ARENA_NEW(arena, float, fft.bins);
    float ratio = powers->bin_hz * (float)fft.size / measurements->rate;
    for (uint32_t row = 0; row < powers->row_count; row++) {
        memcpy(fft.samples,
               measured_response(measurements, grid->measurements[row / EARS], (int)(row % EARS)),
               measurements->length * sizeof(float));
        fft_forward(&fft);
        for (uint32_t i = 0; i < fft.bins; i++)
            own[i] = fft.spectrum[i].r * fft.spectrum[i].r + fft.spectrum[i].i * fft.spectrum[i].i;
        for (uint32_t i = 0; i < powers->bins; i++)
            powers->rows[(size_t)row * powers->bins + i] =
                mean_between(own, fft.bins, ((float)i - 0.25f) * ratio, ((float)i + 0.25f) * ratio);
    }
}

static void divide_by_diffuse_field(struct powers *powers, struct arena *arena,
                                    const struct grid *grid)
{
    uint32_t bins = powers->bins;
    float *mean = ARENA_NEW(arena, float, bins), *smoothed = ARENA_NEW(arena, float, bins);
    for (size_t row = 0; row < powers->row_count; row++) {
        for (uint32_t i = 0; i < bins; i++)
            mean[i] += grid->areas[row / EARS] / EARS * powers->rows[row * bins + i];
    }
    /* A band that the file lacks altogether comes out flat. */
    float least = 1e-10f * mean_between(mean, bins, 0, (float)bins) + 1e-30f;
    float reach = exp2f(SMOOTHING_OCTAVES / 2);
    for (uint32_t i = 0; i < bins; i++)
        smoothed[i] = mean_between(mean, bins, (float)i / reach, (float)i * reach) + least;
    for (float *row = powers->rows; row < powers->rows + (size_t)powers->row_count * bins;
         row += bins) {
        for (uint32_t i = 0; i < bins; i++)
            row[i] = clampf((row[i] + least) / smoothed[i], DEEPEST_NOTCH, 1 / DEEPEST_NOTCH);
    }
}

static float share_of_way(float hz, float from, float to)
{
    return clampf((hz - from) / (to - from), 0, 1);
}

/* Takes logarithms, flattens the bass, and holds the level steady above `top_hz`. */
static void finish_row(const struct powers *powers, float *row, float top_hz)
{
    float top = top_hz / powers->bin_hz;
    float held = logf(mean_between(row, powers->bins, 0.9f * top, top));
    for (uint32_t i = 0; i < powers->bins; i++) {
        float hz = (float)i * powers->bin_hz, holding = share_of_way(hz, top_hz, 1.08f * top_hz);
        float level = holding < 1 ? lerpf(logf(row[i]), held, holding) : held;
        row[i] = (level * share_of_way(hz, FLAT_BELOW_HZ, MEASURED_FROM_HZ) - logf(EARS)) / 2;
    }
}

float *levels_create(struct arena *arena, const struct measurements *measurements,
                     const struct grid *grid, uint32_t bins, float bin_hz)
{
    struct powers powers = {NULL, grid->count * EARS, bins, bin_hz};
    powers.rows = arena_alloc(arena, powers.row_count, bins * sizeof(float));
    measure_powers(&powers, arena, measurements, grid);
    divide_by_diffuse_field(&powers, arena, grid);
    /* A recording's own low-pass begins somewhat below half its rate. */
    float top_hz = fminf(HIGHEST_MEASURED_HZ, 0.42f * measurements->rate);
    for (size_t row = 0; row < powers.row_count; row++)
        finish_row(&powers, powers.rows + row * bins, top_hz);
    return powers.rows;
}
