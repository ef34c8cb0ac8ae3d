#include "dsp/binaural/fractional_delay.h"

#include "base/units.h"
#include "dsp/least_squares.h"

/* The filters are fitted up to this share of the rate, which is 17 kHz at 44.1 kHz. */
#define BANDWIDTH 0.385
enum { FITTED_FREQUENCIES = 32 };

static void fit_taps(double fraction, float taps[FRACTIONAL_TAPS])
{
    struct least_squares fit = {.unknowns = FRACTIONAL_TAPS};
    double real[FRACTIONAL_TAPS], imaginary[FRACTIONAL_TAPS], solution[FRACTIONAL_TAPS];
    for (int i = 0; i < FITTED_FREQUENCIES; i++) {
        double radians = 2 * PI * BANDWIDTH * (i + 0.5) / FITTED_FREQUENCIES;
        for (int tap = 0; tap < FRACTIONAL_TAPS; tap++) {
            double excess = FRACTIONAL_TAPS - 1 - tap - (FRACTIONAL_LAG + fraction);
            real[tap] = cos(radians * excess);
            imaginary[tap] = sin(radians * excess);
        }
        /* Most sound lies low, and an error there would flutter as a source moves. */
        double weight = 1 / sqrt(radians);
        least_squares_add(&fit, real, 1, weight);
        least_squares_add(&fit, imaginary, 0, weight);
    }
    least_squares_solve(&fit, solution);
    for (int tap = 0; tap < FRACTIONAL_TAPS; tap++)
        taps[tap] = (float)solution[tap];
}

void fractional_delay_init(struct fractional_delay *delay)
{
    for (int step = 0; step <= FRACTIONAL_STEPS; step++)
        fit_taps((double)step / FRACTIONAL_STEPS, delay->taps[step]);
}

void fractional_delay_run(const struct fractional_delay *delay, const struct kernels *kernels,
                          const float *in, float frames, float *out, uint32_t count)
{
    float position = frames * FRACTIONAL_STEPS, taps[FRACTIONAL_TAPS];
    uint32_t steps = (uint32_t)position, step = steps % FRACTIONAL_STEPS;
    for (int tap = 0; tap < FRACTIONAL_TAPS; tap++)
        taps[tap] =
            lerpf(delay->taps[step][tap], delay->taps[step + 1][tap], position - (float)steps);
    const float *oldest = in - steps / FRACTIONAL_STEPS - (FRACTIONAL_TAPS - 1);
    kernels->sum_rows(oldest, 1, taps, FRACTIONAL_TAPS, out, count);
}
