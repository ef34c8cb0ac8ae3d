/* A low-frequency oscillator. */
#include "base/macros.h"
#include "base/random.h"
#include "base/units.h"
#include "model/generators/generators.h"

/* An LFO without `loop` holds the last value of its cycle, not the first of the next. */
#define END_OF_CYCLE (1 - 1e-9)

enum { SHAPE, FREQUENCY, AMPLITUDE, OFFSET, PHASE, WIDTH, LOOP };
enum shape { SINE, TRIANGLE, SQUARE, SAW_UP, SAW_DOWN, EXPONENTIAL, RANDOM };

static const char *const shapes[] = {
    "sine", "triangle", "square", "saw_up", "saw_down", "exponential", "random", NULL,
};

static const struct foleyd_setting settings[] = {
    [SHAPE] = {"shape", FOLEYD_UNIT_WORD, SINE, RANDOM, SINE, shapes},
    [FREQUENCY] = {"frequency", FOLEYD_UNIT_HZ, 0, 100, 1, NULL},
    [AMPLITUDE] = {"amplitude", FOLEYD_UNIT_NONE, -10, 10, 0.5f, NULL},
    [OFFSET] = {"offset", FOLEYD_UNIT_NONE, -10, 10, 0.5f, NULL},
    [PHASE] = {"phase", FOLEYD_UNIT_NONE, 0, 1, 0, NULL},
    [WIDTH] = {"width", FOLEYD_UNIT_NONE, 0, 1, 0.5f, NULL},
    [LOOP] = {"loop", FOLEYD_UNIT_FLAG, 0, 1, 1, NULL},
};

const char *const lfo_setting_help[FOLEYD_MAX_SETTINGS] = {
    [SHAPE] = "The shape of the wave.",
    [FREQUENCY] = "The rate of the wave, in Hz.",
    [AMPLITUDE] = "How far the wave goes either way.",
    [OFFSET] = "The middle of the wave.",
    [PHASE] = "Where in its cycle it starts.",
    [WIDTH] = "The share of a cycle for which a square is high.",
    [LOOP] = "If false, it holds after one cycle.",
};

/* The LFO counts cycles, not seconds, so a new frequency carries on from the same phase. */
struct lfo {
    uint64_t cycles; /* The number of completed cycles. */
    double progress; /* The share of the current cycle, before the `phase` setting is added. */
    double wave;
};

/* Returns a value in -1...1. */
static double wave_at(const struct lfo *lfo, const struct foleyd_tick *tick)
{
    double shifted = lfo->progress + tick->settings[PHASE], x = shifted - floor(shifted);
    switch ((enum shape)tick->settings[SHAPE]) {
    case SINE:
        return sin(2 * PI * x);
    case TRIANGLE:
        return x < 0.25 ? 4 * x : x < 0.75 ? 2 - 4 * x : 4 * x - 4;
    case SQUARE:
        return x < tick->settings[WIDTH] ? 1 : -1;
    case SAW_UP:
        return 2 * x - 1;
    case SAW_DOWN:
        return 1 - 2 * x;
    case EXPONENTIAL:
        return 2 * x * x - 1;
    case RANDOM:
        break;
    }
    struct random random = {tick->seed + scramble(lfo->cycles + (uint64_t)shifted)};
    return random_between(&random, -1, 1);
}

static float run(void *state, const struct foleyd_tick *tick)
{
    struct lfo *lfo = state;
    const float *setting = tick->settings;
    double progress = lfo->progress + tick->seconds * setting[FREQUENCY];
    if (setting[LOOP] == 0)
        progress = fmin(progress, END_OF_CYCLE);
    lfo->cycles += (uint64_t)progress;
    lfo->progress = progress - floor(progress);
    lfo->wave = wave_at(lfo, tick);
    return clampf(setting[OFFSET] + setting[AMPLITUDE] * (float)lfo->wave, 0, 1);
}

static void debug(const void *state, float *values)
{
    const struct lfo *lfo = state;
    values[0] = (float)lfo->cycles;
    values[1] = (float)lfo->progress;
    values[2] = (float)lfo->wave;
}

const struct foleyd_generator lfo_generator = {
    .name = "lfo",
    .settings = settings,
    .setting_count = COUNT_OF(settings),
    .state_size = sizeof(struct lfo),
    .tick = run,
    .debug_names = (const char *const[]){"cycles", "position", "wave", NULL},
    .debug = debug,
};
