#include "dsp/binaural/delay_meter.h"

#include "base/units.h"
#include "dsp/simd/kernels.h"

#define LOWEST_HZ 200.0
#define HIGHEST_HZ 1500.0

/* A spectrum has a real and an imaginary part for each frequency. */
enum { FREQUENCIES = 32, PARTS = 2 * FREQUENCIES, LAGS = 64 };

struct delay_meter {
    uint32_t length;
    float (*to_spectrum)[PARTS]; /* There is a row for each sample of a response. */
    float to_correlation[PARTS][LAGS];
};

static double radians_a_second(int frequency)
{
    return 2 * PI * (LOWEST_HZ + (HIGHEST_HZ - LOWEST_HZ) * (frequency + 0.5) / FREQUENCIES);
}

static float seconds_of_lag(float lag)
{
    return LONGEST_DELAY_SECONDS * (2 * lag / (LAGS - 1) - 1);
}

struct delay_meter *delay_meter_create(struct arena *arena, float rate, uint32_t length)
{
    struct delay_meter *meter = ARENA_NEW(arena, struct delay_meter, 1);
    meter->length = length;
    meter->to_spectrum = arena_alloc(arena, length, sizeof *meter->to_spectrum);
    for (int k = 0; k < FREQUENCIES; k++) {
        for (uint32_t i = 0; i < length; i++) {
            double angle = radians_a_second(k) * i / rate;
            meter->to_spectrum[i][2 * k] = (float)cos(angle);
            meter->to_spectrum[i][2 * k + 1] = (float)-sin(angle);
        }
        for (int lag = 0; lag < LAGS; lag++) {
            double angle = radians_a_second(k) * seconds_of_lag((float)lag);
            meter->to_correlation[2 * k][lag] = (float)cos(angle);
            meter->to_correlation[2 * k + 1][lag] = (float)sin(angle);
        }
    }
    return meter;
}

/* Returns the position of the highest value, refined by a parabola through its neighbours. */
static float find_peak(const float values[LAGS])
{
    int peak = LAGS / 2;
    for (int lag = 1; lag < LAGS - 1; lag++)
        peak = values[lag] > values[peak] ? lag : peak;
    float before = values[peak - 1], after = values[peak + 1];
    float bend = fmaxf(2 * values[peak] - before - after, 1e-9f);
    return (float)peak + clampf((after - before) / (2 * bend), -1, 1);
}

float delay_meter_run(const struct delay_meter *meter, const float *left, const float *right,
                      float offset)
{
    const struct kernels *kernels = kernels_for(ISA_PORTABLE);
    float first[PARTS], second[PARTS], lead[PARTS], correlation[LAGS];
    kernels->sum_rows((const float *)meter->to_spectrum, PARTS, left, meter->length, first, PARTS);
    kernels->sum_rows((const float *)meter->to_spectrum, PARTS, right, meter->length, second,
                      PARTS);
    for (int k = 0; k < FREQUENCIES; k++) {
        float angle = atan2f(first[2 * k + 1], first[2 * k]) -
                      atan2f(second[2 * k + 1], second[2 * k]) +
                      (float)radians_a_second(k) * offset;
        lead[2 * k] = cosf(angle);
        lead[2 * k + 1] = sinf(angle);
    }
    kernels->sum_rows((const float *)meter->to_correlation, LAGS, lead, PARTS, correlation, LAGS);
    return seconds_of_lag(find_peak(correlation));
}
