#include "engine/modulation/lfo.h"

#include "base/random.h"
#include "base/units.h"

/* In -1...1. */
static double wave(const struct lfo_def *lfo, double cycles, uint64_t seed)
{
    double x = cycles - floor(cycles);
    switch (lfo->shape) {
    case LFO_SINE:
        return sin(2 * PI * x);
    case LFO_TRIANGLE:
        return x < 0.25 ? 4 * x : x < 0.75 ? 2 - 4 * x : 4 * x - 4;
    case LFO_SQUARE:
        return x < lfo->width ? 1 : -1;
    case LFO_SAW_UP:
        return 2 * x - 1;
    case LFO_SAW_DOWN:
        return 1 - 2 * x;
    case LFO_EXPONENTIAL:
        return 2 * x * x - 1;
    case LFO_RANDOM:
        break;
    }
    struct random random = {seed + scramble((uint64_t)(int64_t)floor(cycles))};
    return random_between(&random, -1, 1);
}

float lfo_at(const struct lfo_def *lfo, double seconds, uint64_t seed)
{
    double cycles = seconds * lfo->frequency;
    if (!lfo->loop)
        cycles = fmin(cycles, 1 - 1e-9); /* it holds the cycle's last value, not the next's first */
    return clampf(lfo->offset + lfo->amplitude * wave(lfo, cycles + lfo->phase, seed), 0, 1);
}
